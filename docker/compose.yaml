# One node: docker compose -f docker/compose.yaml up -d
# Settings go in docker/.env, as ORRERY_* variables: see docs/deploy.md.
name: orrery

services:
  orrery:
    extends: { file: node.yaml, service: builder }
    ports:
      - "${ORRERY_HOST:-0.0.0.0}:${ORRERY_PORT:-4177}:4177"
    environment:
      ORRERY_TRUSTED_PROXIES: "${ORRERY_SUBNET:-172.29.41}.2,${ORRERY_TRUSTED_PROXIES:-}"
      ORRERY_ALLOWED_HOSTS: "${ORRERY_DOMAIN:-localhost},${ORRERY_ALLOWED_HOSTS:-}"
    volumes:
      - state:/var/lib/orrery

  # With --profile tls: HTTPS for ORRERY_DOMAIN, with a certificate that Caddy fetches and renews.
  tls:
    profiles: [tls]
    image: docker.io/library/caddy:2
    environment:
      ORRERY_DOMAIN: ${ORRERY_DOMAIN:-localhost}
    restart: unless-stopped
    depends_on: [orrery]
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default: { ipv4_address: "${ORRERY_SUBNET:-172.29.41}.2" }
      edge: {}

volumes:
  state:
  certificates:

# The proxy has a fixed address, outside the range that others get, so that it alone is trusted.
networks:
  default:
    ipam:
      config:
        - subnet: "${ORRERY_SUBNET:-172.29.41}.0/24"
          gateway: "${ORRERY_SUBNET:-172.29.41}.1"
          ip_range: "${ORRERY_SUBNET:-172.29.41}.128/25"
  # Without IPv6 here, Docker relays IPv6 visitors, and they all get the gateway's address.
  edge:
    enable_ipv6: ${ORRERY_IPV6:-true}
