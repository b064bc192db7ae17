# The five services, PostgreSQL and Jaeger on one machine. Run secrets/generate first.
name: saccade

x-settings: &settings
  SACCADE_HOME: /var/lib/saccade
  SACCADE_SERVICE_TOKEN_FILE: /run/secrets/service-token
  SACCADE_METRICS_TOKEN_FILE: /run/secrets/metrics-token
  SACCADE_DRAIN_GRACE: 30s
  OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4317

x-service: &service
  build: {context: .., dockerfile: deploy/Dockerfile, target: saccade}
  environment: *settings
  secrets: [service-token, metrics-token]
  networks: [services]
  restart: unless-stopped
  stop_grace_period: 60s
  read_only: true
  tmpfs: ["/tmp:mode=1777", "/var/lib/saccade:uid=10001,gid=10001,mode=700"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  gateway:
    <<: *service
    command: gateway --listen=0.0.0.0:7400 --ops-listen=0.0.0.0:7401 --orchestrator=dns:///orchestrator:7400
    environment:
      <<: *settings
      SACCADE_TOKENS_FILE: /run/secrets/tokens
    secrets: [service-token, metrics-token, tokens]
    networks: [services, outside]
    ports: ["127.0.0.1:7400:7400"]
    depends_on: [orchestrator]

  orchestrator:
    <<: *service
    command: >-
      orchestrator --listen=0.0.0.0:7400 --ops-listen=0.0.0.0:7401
      --executor=dns:///executor:7400 --observer=dns:///observer:7400 --decider=dns:///decider:7400
    env_file:
      - {path: secrets/generated/database.env}
    networks: [services, database]
    # They also stop after it, so that its runs can end.
    depends_on:
      saccade-postgres: {condition: service_healthy}
      executor: {condition: service_started}
      observer: {condition: service_started}
      decider: {condition: service_started}

  executor:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile, target: saccade-browser}
    command: executor --listen=0.0.0.0:7400 --ops-listen=0.0.0.0:7401
    environment:
      <<: *settings
      # Docker's default seccomp profile forbids the user namespaces that the sandbox needs.
      SACCADE_SANDBOX: "off"
      SACCADE_EGRESS: guarded
      SACCADE_MAX_SESSIONS: "16"
    networks: [services, outside]
    shm_size: 1gb
    tmpfs: ["/tmp:mode=1777"]
    volumes: ["executor:/var/lib/saccade"]

  observer:
    <<: *service
    command: observer --listen=0.0.0.0:7400 --ops-listen=0.0.0.0:7401

  decider:
    <<: *service
    command: decider --listen=0.0.0.0:7400 --ops-listen=0.0.0.0:7401
    # A model's settings and keys, if you use one.
    env_file:
      - {path: secrets/generated/decider.env, required: false}
    networks: [services, outside]
    deploy: {replicas: 2}

  saccade-postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: saccade
      POSTGRES_PASSWORD_FILE: /run/secrets/database-password
    secrets: [database-password]
    networks: [database]
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=saccade]
      interval: 2s
      retries: 30

  jaeger:
    image: jaegertracing/all-in-one:1.75.0
    networks: [services, outside]
    ports: ["127.0.0.1:16686:16686"]
    restart: unless-stopped

networks:
  outside: {}
  services: {internal: true}
  database: {internal: true}

volumes:
  executor: {}
  postgres: {}

secrets:
  service-token: {file: secrets/generated/service-token}
  metrics-token: {file: secrets/generated/metrics-token}
  tokens: {file: secrets/generated/tokens}
  database-password: {file: secrets/generated/database-password}
