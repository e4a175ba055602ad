# One node: docker compose -f docker/compose.yaml up -d
# Settings go in docker/.env, as ORRERY_* variables: see docs/deploy.md.
name: orrery

services:
  orrery:
    extends: { file: node.yaml, service: node }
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
    command: caddy reverse-proxy --from ${ORRERY_DOMAIN:-localhost} --to orrery:4177
    restart: unless-stopped
    depends_on: [orrery]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    networks:
      default: { ipv4_address: "${ORRERY_SUBNET:-172.29.41}.2" }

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
