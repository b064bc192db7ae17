# What the generated OpenAPI document cannot learn from the .proto files.
openapiOptions:
  file:
    - file: saccade/v1/action.proto # the first of those that are merged
      option:
        info:
          title: Saccade
          version: v1
          description: Drives Chromium towards a goal in plain words. A streaming route answers with one JSON object a line.
        securityDefinitions:
          security:
            token:
              type: TYPE_API_KEY
              in: IN_HEADER
              name: Authorization
              description: Bearer TOKEN
        security:
          - securityRequirement:
              token: {}
