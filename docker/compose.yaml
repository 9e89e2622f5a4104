# A cluster on one machine. Run it from an unpacked distribution: see docs/containers.md.
name: winnow

x-role: &role
  image: winnow
  pull_policy: never
  environment:
    WINNOW_ADMIN_CREDENTIALS: ${WINNOW_ADMIN_CREDENTIALS:?set it to USER:PASSWORD or a token, see docs/containers.md}
    WINNOW_READ_CREDENTIALS: ${WINNOW_READ_CREDENTIALS:-}
    WINNOW_ZOOKEEPER_CREDENTIALS: ${WINNOW_ZOOKEEPER_CREDENTIALS:?set it to USER:PASSWORD, see docs/containers.md}
    JAVA_OPTS: -Xmx1g
  restart: unless-stopped
  # A role takes up to 25 s to stop.
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-health: &health
  interval: 5s
  timeout: 5s
  start_period: 2m

services:
  zookeeper:
    <<: *role
    command:
      - zookeeper
      - clientPortAddress=zookeeper
      - clientPort=2181
    volumes: ["zookeeper:/var/lib/winnow"]

  controller:
    <<: *role
    command:
      - controller
      - controller.zk.str=zookeeper:2181
      - controller.host=controller
      - controller.port=9000
      - controller.task.scheduler.enabled=true
      - access.openHealth=true
    ports: ["127.0.0.1:9000:9000"]
    depends_on: [zookeeper]
    healthcheck:
      <<: *health
      test: [CMD, /opt/winnow/bin/healthy, "controller:9000"]
    volumes: ["controller:/var/lib/winnow"]

  server-1:
    <<: *role
    command:
      - server
      - pinot.zk.server=zookeeper:2181
      - pinot.server.netty.host=server-1
      - pinot.server.adminapi.port=8097
      - access.openHealth=true
    depends_on:
      controller: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, /opt/winnow/bin/healthy, "server-1:8097"]
    volumes: ["server-1:/var/lib/winnow"]

  server-2:
    <<: *role
    command:
      - server
      - pinot.zk.server=zookeeper:2181
      - pinot.server.netty.host=server-2
      - pinot.server.adminapi.port=8097
      - access.openHealth=true
    depends_on:
      controller: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, /opt/winnow/bin/healthy, "server-2:8097"]
    volumes: ["server-2:/var/lib/winnow"]

  minion-1:
    <<: *role
    command:
      - minion
      - pinot.zk.server=zookeeper:2181
      - pinot.minion.host=minion-1
      - pinot.minion.port=9514
      - pinot.minion.max.concurrent.tasks.per.instance=2
      - access.openHealth=true
    depends_on:
      controller: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, /opt/winnow/bin/healthy, "minion-1:9514"]
    volumes: ["minion-1:/var/lib/winnow"]

  minion-2:
    <<: *role
    command:
      - minion
      - pinot.zk.server=zookeeper:2181
      - pinot.minion.host=minion-2
      - pinot.minion.port=9514
      - pinot.minion.max.concurrent.tasks.per.instance=2
      - access.openHealth=true
    depends_on:
      controller: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, /opt/winnow/bin/healthy, "minion-2:9514"]
    volumes: ["minion-2:/var/lib/winnow"]

  # Tables name it as kafka:9092, and programs on this machine as 127.0.0.1:9094. It asks for no credentials.
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://kafka:9092,CONTROLLER://kafka:9093,OUTSIDE://kafka:9094
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,OUTSIDE://127.0.0.1:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,OUTSIDE:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:9094:9094"]
    restart: unless-stopped
    volumes: ["kafka:/var/lib/kafka/data"]

volumes:
  zookeeper:
  controller:
  server-1:
  server-2:
  minion-1:
  minion-2:
  kafka:
