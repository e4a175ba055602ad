# One node on an NVIDIA GPU, with NVIDIA's container toolkit on the host:
# docker compose -f docker/compose.yaml -f docker/compose.nvidia.yaml up -d
services:
  orrery:
    environment:
      ORRERY_REQUIRE_GPU: "true"
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu, graphics, utility] }
