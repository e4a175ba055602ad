# What every node has. The compose files extend this.
services:
  node:
    image: orrery
    pull_policy: never
    env_file:
      - { path: .env, required: false }
    # In .env, these two say where the port is published.
    environment: { ORRERY_HOST: 0.0.0.0, ORRERY_PORT: 4177 }
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }
    logging: { driver: local }

  # The same, for the one node that builds the image.
  builder:
    extends: node
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE: ${ORRERY_BASE_IMAGE:-docker.io/library/debian:bookworm-slim}
