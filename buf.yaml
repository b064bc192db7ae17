version: v2
modules:
  - path: proto
    lint:
      use: [STANDARD, COMMENTS]
      disallow_comment_ignores: true
    breaking:
      use: [FILE]
      ignore_unstable_packages: true
  - path: third_party/proto
    lint:
      ignore: [third_party/proto]
    breaking:
      ignore: [third_party/proto]
