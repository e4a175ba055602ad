# Three nodes behind HAProxy with TLS: docker compose -f docker/compose.cluster.yaml up -d
# It needs ORRERY_SECRET and ORRERY_DOMAIN in docker/.env, and the certificate and its key in docker/orrery.pem.
name: orrery-cluster

x-node: &node
  extends: { file: node.yaml, service: node }
  environment:
    ORRERY_SECRET: "${ORRERY_SECRET:?the nodes must share a secret. Make one with: openssl rand -hex 32}"
    ORRERY_TRUSTED_PROXIES: "${ORRERY_SUBNET:-172.29.42}.2"
    ORRERY_ALLOWED_HOSTS: "${ORRERY_DOMAIN:-localhost},${ORRERY_ALLOWED_HOSTS:-}"

services:
  node1:
    <<: *node
    extends: { file: node.yaml, service: builder }
  # These run the image that node1 builds.
  node2: &copy
    <<: *node
    depends_on: [node1]
  node3: *copy

  proxy:
    image: docker.io/library/haproxy:2.8
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }
    logging: { driver: local }
    depends_on: [node1, node2, node3]
    # Each takes IPv4 too.
    environment: { ORRERY_PROXY_HTTP: ":::8080", ORRERY_PROXY_HTTPS: ":::8443" }
    ports: ["80:8080", "443:8443"]
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    secrets:
      - { source: certificate, target: /etc/haproxy/orrery.pem }
    networks:
      default: { ipv4_address: "${ORRERY_SUBNET:-172.29.42}.2" }
      edge: {}

secrets:
  certificate:
    file: ${ORRERY_CERTIFICATE:-./orrery.pem}

# The proxy has a fixed address, outside the range that others get, so that it alone is trusted.
networks:
  default:
    ipam:
      config:
        - subnet: "${ORRERY_SUBNET:-172.29.42}.0/24"
          gateway: "${ORRERY_SUBNET:-172.29.42}.1"
          ip_range: "${ORRERY_SUBNET:-172.29.42}.128/25"
  # Without IPv6 here, Docker relays IPv6 visitors, and they all get the gateway's address.
  edge:
    enable_ipv6: ${ORRERY_IPV6:-true}
