# Three nodes behind nginx, with etcd and a MinIO of four. On one host it shows the parts; it protects against no failure of that host.
#
#   COFFER_PASSPHRASE=... COFFER_ADMIN_TOKEN=... MINIO_SECRET=... docker compose up --build
name: coffer-cluster

x-node: &node
  build: { context: ../.., dockerfile: docker/Dockerfile }
  image: coffer
  restart: unless-stopped
  # COFFER_CLUSTER_DRAIN, and a minute for the stop itself.
  stop_grace_period: 6m
  depends_on:
    bucket: { condition: service_completed_successfully }
    etcd-1: { condition: service_started }
    etcd-2: { condition: service_started }
    etcd-3: { condition: service_started }

x-settings: &settings
  COFFER_CLUSTER_ETCD: http://etcd-1:2379,http://etcd-2:2379,http://etcd-3:2379
  COFFER_PASSPHRASE: ${COFFER_PASSPHRASE:?all nodes need the same}
  COFFER_ADMIN_TOKEN: ${COFFER_ADMIN_TOKEN:?all nodes need the same}
  # Docker's networks, in which nginx is.
  COFFER_ACCESS_TRUSTEDPROXIES: 172.16.0.0/12
  COFFER_STORE_URL: s3://coffer
  # Docker answers this name with the addresses of all four.
  COFFER_STORE_ENDPOINT: http://minio:9000
  COFFER_STORE_REGION: us-east-1
  COFFER_STORE_USER: coffer
  COFFER_STORE_SECRET: ${MINIO_SECRET:?8 or more characters}

x-etcd: &etcd
  image: quay.io/coreos/etcd:v3.5.21
  restart: unless-stopped

x-etcd-settings: &etcd-settings
  ETCD_DATA_DIR: /data
  ETCD_LISTEN_CLIENT_URLS: http://0.0.0.0:2379
  ETCD_LISTEN_PEER_URLS: http://0.0.0.0:2380
  ETCD_INITIAL_CLUSTER: etcd-1=http://etcd-1:2380,etcd-2=http://etcd-2:2380,etcd-3=http://etcd-3:2380
  # Coffer never reads an old revision. Without this, etcd keeps them all until it is full.
  ETCD_AUTO_COMPACTION_RETENTION: 10m

x-minio: &minio
  image: quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z
  restart: unless-stopped
  command: server http://minio-{1...4}/data
  environment:
    MINIO_ROOT_USER: coffer
    MINIO_ROOT_PASSWORD: ${MINIO_SECRET:?8 or more characters}
  networks:
    default: { aliases: [minio] }

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8200:8200"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on: [coffer-1, coffer-2, coffer-3]

  coffer-1:
    <<: *node
    environment: { <<: *settings, COFFER_CLUSTER_URL: "http://coffer-1:8200" }
    volumes: ["coffer-1:/var/lib/coffer"]
  coffer-2:
    <<: *node
    environment: { <<: *settings, COFFER_CLUSTER_URL: "http://coffer-2:8200" }
    volumes: ["coffer-2:/var/lib/coffer"]
  coffer-3:
    <<: *node
    environment: { <<: *settings, COFFER_CLUSTER_URL: "http://coffer-3:8200" }
    volumes: ["coffer-3:/var/lib/coffer"]

  etcd-1:
    <<: *etcd
    environment:
      <<: *etcd-settings
      ETCD_NAME: etcd-1
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-1:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-1:2380
    volumes: ["etcd-1:/data"]
  etcd-2:
    <<: *etcd
    environment:
      <<: *etcd-settings
      ETCD_NAME: etcd-2
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-2:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-2:2380
    volumes: ["etcd-2:/data"]
  etcd-3:
    <<: *etcd
    environment:
      <<: *etcd-settings
      ETCD_NAME: etcd-3
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-3:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-3:2380
    volumes: ["etcd-3:/data"]

  minio-1: { <<: *minio, volumes: ["minio-1:/data"] }
  minio-2: { <<: *minio, volumes: ["minio-2:/data"] }
  minio-3: { <<: *minio, volumes: ["minio-3:/data"] }
  minio-4: { <<: *minio, volumes: ["minio-4:/data"] }

  bucket:
    image: quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z
    entrypoint: [sh, -c]
    command:
      - until mc alias set store http://minio:9000 coffer "$$SECRET" && mc mb --ignore-existing store/coffer; do sleep 1; done
    environment:
      SECRET: ${MINIO_SECRET:?8 or more characters}
    depends_on: [minio-1, minio-2, minio-3, minio-4]

volumes:
  coffer-1:
  coffer-2:
  coffer-3:
  etcd-1:
  etcd-2:
  etcd-3:
  minio-1:
  minio-2:
  minio-3:
  minio-4:
