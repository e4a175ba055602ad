# One node on an Intel or AMD GPU. The device's group has a number of the host's own, so first:
#   echo "ORRERY_RENDER_GID=$(stat -c %g /dev/dri/renderD128)" >> docker/.env
# docker compose -f docker/compose.yaml -f docker/compose.dri.yaml up -d
services:
  orrery:
    devices:
      - /dev/dri:/dev/dri
    group_add:
      - "${ORRERY_RENDER_GID:?must be the number of the group that owns /dev/dri/renderD128}"
