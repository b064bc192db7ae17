# Run from the top of the repository. The stubs have a package of their own, which the client never links.
version: v2
inputs:
  - directory: proto
    paths: [proto/saccade/v1]
plugins:
  - local: [go, tool, protoc-gen-grpc-gateway]
    out: gateway/internal/rest
    opt:
      - paths=source_relative
      - standalone=true
      - grpc_api_configuration=gateway/internal/rest/routes.yaml
  - local: [go, tool, protoc-gen-openapiv2]
    out: gateway/internal/rest
    strategy: all
    opt:
      - allow_merge=true
      - merge_file_name=saccade
      - openapi_naming_strategy=simple
      - grpc_api_configuration=gateway/internal/rest/routes.yaml
      - openapi_configuration=gateway/internal/rest/openapi.yaml
