version: v2
inputs:
  - directory: ../..
    paths: [../../proto/saccade/v1, ../../third_party/proto/google, ../../third_party/proto/buf]
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: gen
    opt: [target=ts, import_extension=js]
