version: v2
managed:
  enabled: true
  disable:
    - path: buf/validate
  override:
    - file_option: go_package_prefix
      value: example.com/saccade-client/gen
inputs:
  - directory: ../..
    paths: [../../proto/saccade/v1]
plugins:
  - local: [go, tool, protoc-gen-go]
    out: gen
    opt: paths=source_relative
  - local: [go, tool, protoc-gen-go-grpc]
    out: gen
    opt: paths=source_relative
