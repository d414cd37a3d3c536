# Servers for `npm test` on a machine that has Docker but not the programs themselves:
#
#   docker compose up -d
#   export JOURNAL_PG_URL=postgres://postgres:journal@127.0.0.1:55432/postgres
#   export JOURNAL_REDIS_URL=redis://127.0.0.1:56379
#   export JOURNAL_S3_URL=http://journal:journal-secret@127.0.0.1:59000
#
# Tests that kill or reconfigure a server still start their own, from a program on the machine or from micromamba.
services:
  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_PASSWORD: journal
    ports: ["127.0.0.1:55432:5432"]

  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always]
    ports: ["127.0.0.1:56379:6379"]

  minio:
    # MinIO has withdrawn its images, so this builds one from the package that the tests use.
    build:
      dockerfile_inline: |
        FROM mambaorg/micromamba:2
        RUN micromamba install --yes --name base --override-channels --channel conda-forge minio-server
    command: [minio, server, /tmp/data]
    environment:
      MINIO_ROOT_USER: journal
      MINIO_ROOT_PASSWORD: journal-secret
    ports: ["127.0.0.1:59000:9000"]
