# `docker compose up` starts a whole server. docs/server.md is the manual.
# A variable with no value here comes from the shell or from .env, and stays unset if neither has it.
name: coursewright

x-container: &container
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-service: &service
  <<: *container
  # `setup` builds it, once for all.
  image: &image ${LEARN_IMAGE:-coursewright:local}
  pull_policy: never
  init: true
  tmpfs: ["/tmp:mode=1777", "/home/node:uid=1000,gid=1000,mode=700"]
  volumes: ["secrets:/secrets:ro"]
  # Longer than LEARN_SHUTDOWN_GRACE_MS, in which a service finishes the model calls that are paid for.
  stop_grace_period: ${LEARN_STOP_TIMEOUT:-75s}
  depends_on: &stores
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-model-caller: &model-caller
  <<: *service
  # Compose stops these before the meter, which must settle their last calls.
  depends_on:
    <<: *stores
    meter: { condition: service_started }

x-settings: &settings # Under other names outside, so that another project's DATABASE_URL is never picked up.
  DATABASE_URL: ${LEARN_DATABASE_URL:-}
  NATS_URL: ${LEARN_NATS_URL:-}
  LEARN_LOG_LEVEL:
  LEARN_ACK_WAIT_MS:
  LEARN_RETRY_MS:
  LEARN_SHUTDOWN_GRACE_MS:
  LEARN_STREAM_REPLICAS:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_COMPRESSION:
  OTEL_EXPORTER_OTLP_TIMEOUT:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_BSP_SCHEDULE_DELAY:
  OTEL_SDK_DISABLED:

# Each caller gets every role's engine and model: a forecast and the reviewer's choice depend on all of them.
x-model-settings: &model-settings
  <<: *settings
  GEMINI_API_KEY:
  GOOGLE_API_KEY:
  GOOGLE_GEMINI_BASE_URL:
  AWS_BEARER_TOKEN_BEDROCK:
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_SESSION_TOKEN:
  AWS_REGION:
  AWS_DEFAULT_REGION:
  AWS_ENDPOINT_URL:
  AWS_ENDPOINT_URL_BEDROCK_RUNTIME:
  AWS_EC2_METADATA_DISABLED:
  OPENAI_API_KEY:
  OPENAI_BASE_URL:
  LEARN_PRICES:
  HTTPS_PROXY:
  HTTP_PROXY:
  NO_PROXY:
  https_proxy:
  http_proxy:
  no_proxy:
  LEARN_ENGINE:
  LEARN_MODEL_COMMAND:
  LEARN_MODEL_TIMEOUT_MS:
  LEARN_WRITER_MODEL:
  LEARN_INTAKE_ENGINE:
  LEARN_INTAKE_MODEL:
  LEARN_RESEARCHER_ENGINE:
  LEARN_RESEARCHER_MODEL:
  LEARN_CURRICULUM_ENGINE:
  LEARN_CURRICULUM_MODEL:
  LEARN_TEACHER_ENGINE:
  LEARN_TEACHER_MODEL:
  LEARN_REVIEWER_ENGINE:
  LEARN_REVIEWER_MODEL:
  LEARN_SOLVER_ENGINE:
  LEARN_SOLVER_MODEL:

services:
  setup:
    <<: *container
    build: .
    image: *image
    pull_policy: build
    command: [sh, /app/docker/make-secrets.sh]
    restart: "no"
    network_mode: none
    healthcheck: { disable: true }
    # Mounting `bus` here first hands it to the user that NATS runs as.
    volumes: ["secrets:/secrets", "bus:/bus"]

  nats:
    <<: *container
    image: nats:2.11-alpine
    command: [nats-server, --config, /secrets/nats.conf]
    user: "1000:1000"
    volumes: ["secrets:/secrets:ro", "bus:/bus"]
    depends_on: &after-setup
      setup: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 3s
      timeout: 5s
      start_period: 60s

  postgres:
    <<: *container
    image: postgres:18-alpine
    entrypoint: [sh, -c, 'POSTGRES_PASSWORD=$$(cat /secrets/postgres) exec docker-entrypoint.sh "$$@"', sh]
    # Each replica of a service opens up to six connections.
    command: [postgres, -c, max_connections=300]
    environment: { POSTGRES_USER: learn }
    # The image prepares its folder as root, and then runs the server as `postgres`.
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER, SETGID, SETUID]
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    volumes: ["secrets:/secrets:ro", "database:/var/lib/postgresql"]
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 60s
    depends_on: *after-setup
    healthcheck:
      # Over TCP, because the server that runs during the first set-up listens on a socket only.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, learn]
      interval: 3s
      timeout: 5s
      start_period: 120s

  intake:
    <<: *model-caller
    command: [intake]
    ports: ["${LEARN_PUBLISH_HOST:-127.0.0.1}:${LEARN_PUBLISH_PORT:-8080}:8080"]
    environment:
      <<: *model-settings
      LEARN_PUBLISHED_URL: http://${LEARN_PUBLISH_HOST:-127.0.0.1}:${LEARN_PUBLISH_PORT:-8080}
      LEARN_TOKEN:
      LEARN_TOKEN_RPM:
      LEARN_FAILED_AUTH_RPM:
      LEARN_TRUSTED_PROXIES:
      LEARN_INTAKE_SLOTS:

  researcher:
    <<: *model-caller
    command: [researcher]
    environment:
      <<: *model-settings
      LEARN_RESEARCHER_SLOTS:
      LEARN_ALLOWED_HOSTS:
      LEARN_MAX_PAGES:
      LEARN_CONTACT:
      LEARN_SEARCH_SERVERS:
      EXA_API_KEY:
      TAVILY_API_KEY:
      NPM_CONFIG_REGISTRY:

  curriculum:
    <<: *model-caller
    command: [curriculum]
    environment:
      <<: *model-settings
      LEARN_CURRICULUM_SLOTS:

  teacher:
    <<: *model-caller
    command: [teacher]
    environment:
      <<: *model-settings
      LEARN_TEACHER_SLOTS:

  reviewer:
    <<: *model-caller
    command: [reviewer]
    environment:
      <<: *model-settings
      LEARN_REVIEWER_SLOTS:

  sandbox:
    <<: *service
    command: [sandbox]
    # The entrypoint joins the socket's group and gives up root. An init process would stay root.
    user: root
    cap_add: [SETGID, SETUID]
    init: false
    volumes:
      - secrets:/secrets:ro
      - ${LEARN_DOCKER_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
    environment:
      <<: *settings
      LEARN_SANDBOX: docker
      LEARN_SANDBOX_SLOTS:
      LEARN_NODE_IMAGE:
      LEARN_MICROMAMBA_MIRROR:
      CONDA_CHANNEL_ALIAS:
      GOPROXY:
      GOSUMDB:
      HTTPS_PROXY:
      HTTP_PROXY:
      NO_PROXY:
      https_proxy:
      http_proxy:
      no_proxy:
      NPM_CONFIG_REGISTRY:
      PIP_INDEX_URL:
      PIP_EXTRA_INDEX_URL:
      TF_CLI_CONFIG_FILE:

  meter:
    <<: *service
    command: [meter]
    environment:
      <<: *settings
      LEARN_METER_SLOTS:
      LEARN_DAILY_CAP_USD:
      LEARN_GEMINI_CONCURRENCY:
      LEARN_GEMINI_RPM:
      LEARN_GEMINI_TPM:
      LEARN_BEDROCK_CONCURRENCY:
      LEARN_BEDROCK_RPM:
      LEARN_BEDROCK_TPM:
      LEARN_OPENAI_CONCURRENCY:
      LEARN_OPENAI_RPM:
      LEARN_OPENAI_TPM:
      LEARN_COMMAND_CONCURRENCY:
      LEARN_COMMAND_RPM:
      LEARN_COMMAND_TPM:

volumes:
  bus:
  database:
  secrets:
