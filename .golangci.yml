version: "2"
run:
  build-tags: [grpcnotrace, editors, examples, models] # the longer suites too
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/saccade-run/saccade]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
