# Kafka, MongoDB and the six services on one machine. There are no default secrets:
#   printf 'MONGODB_PASSWORD=%s\nFOLDSMITH_API_TOKEN=%s\n' "$(openssl rand -hex 24)" "$(openssl rand -hex 24)" > .env
#   docker compose up --build --scale verifier=4
name: foldsmith

x-environment: &environment
  KAFKA_BOOTSTRAP_SERVERS: kafka:19092
  QUARKUS_HTTP_HOST: 0.0.0.0
  QUARKUS_HTTP_PORT: "8080"
  FOLDSMITH_REQUIRE_ALIVE2: ${FOLDSMITH_REQUIRE_ALIVE2:-false}

x-worker-environment: &worker-environment
  <<: *environment
  FOLDSMITH_WORKER_SCRATCH: /scratch/work
  FOLDSMITH_WORKER_THREADS: "1"

x-service: &service
  command:
    - java
    - -Djava.io.tmpdir=/scratch/tmp
    - -XX:+UseSerialGC
    - -XX:TieredStopAtLevel=1
    - -XX:+ExitOnOutOfMemoryError
    - -Xmx384m
    - --enable-native-access=ALL-UNNAMED
    - -jar
    - /app/quarkus-run.jar
  environment: *worker-environment
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  # Without a name, so that each replica has its own.
  volumes: [/scratch]
  depends_on:
    kafka: {condition: service_healthy}
  healthcheck:
    test: [CMD, is-ready]
    interval: 10s
    timeout: 10s
    start_period: 90s

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INNER://:19092,OUTER://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INNER://kafka:19092,OUTER://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INNER:PLAINTEXT,OUTER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INNER
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "localhost:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  mongodb:
    image: mongo:8.0
    restart: unless-stopped
    networks: [database]
    volumes: ["mongodb:/data/db"]
    environment:
      MONGO_INITDB_ROOT_USERNAME: foldsmith
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, mongosh, --quiet, --host, mongodb, --eval, "db.adminCommand('ping')"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  orchestrator:
    <<: *service
    image: foldsmith/orchestrator:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: orchestrator}}
    ports: ["127.0.0.1:8080:8080"]
    networks: [default, database]
    environment:
      <<: *environment
      # A name without a value is passed on only where it is set.
      FOLDSMITH_LLM_MODEL:
      FOLDSMITH_LLM_CALLS:
      FOLDSMITH_LLM_TOKENS:
      FOLDSMITH_LLM_REPLY_TOKENS:
      FOLDSMITH_API_TOKEN: ${FOLDSMITH_API_TOKEN:?set it in .env}
      QUARKUS_MONGODB_CONNECTION_STRING: mongodb://mongodb:27017
      QUARKUS_MONGODB_CREDENTIALS_AUTH_SOURCE: admin
      QUARKUS_MONGODB_CREDENTIALS_USERNAME: foldsmith
      QUARKUS_MONGODB_CREDENTIALS_PASSWORD: ${MONGODB_PASSWORD:?set it in .env}
    depends_on:
      kafka: {condition: service_healthy}
      mongodb: {condition: service_healthy}

  proposer:
    <<: *service
    image: foldsmith/proposer:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: proposer, PACKAGES: llvm-22}}
    environment:
      <<: *worker-environment
      FOLDSMITH_LLM_URL:
      FOLDSMITH_LLM_KEY:
      FOLDSMITH_LLM_TIMEOUT:
      FOLDSMITH_LLM_RETRIES:
      FOLDSMITH_LLM_CONCURRENCY:
      FOLDSMITH_LLM_CACHE:

  syntax-checker:
    <<: *service
    image: foldsmith/syntax-checker:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: syntax-checker}}

  verifier:
    <<: *service
    image: foldsmith/verifier:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: verifier}}

  profitability:
    <<: *service
    image: foldsmith/profitability:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: profitability, PACKAGES: llvm-22}}
    environment:
      <<: *worker-environment
      FOLDSMITH_REQUIRE_LLVM: "true"

  instantiator:
    <<: *service
    image: foldsmith/instantiator:0.1.0
    build: {dockerfile: deploy/Dockerfile, context: ., args: {SERVICE: instantiator}}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/monitoring:/etc/prometheus:ro", "prometheus:/prometheus"]

networks:
  database: {internal: true}

volumes:
  kafka:
  mongodb:
  prometheus:
