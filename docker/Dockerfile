# From the top of the repository: docker build -f docker/Dockerfile -t orrery .
# BASE is any image of Debian 12.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
SHELL ["/bin/bash", "-c"]
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN source scripts/packages.sh && need_packages "${build_packages[@]}" "${deb_packages[@]}"
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --no-audit --no-fund
COPY . .
RUN --mount=type=cache,target=/root/.cache/ccache \
    cmake --preset release -DORRERY_TESTS=OFF \
    && cmake --build --preset release --parallel "$(nproc)" \
    && cpack --config build/release/CPackConfig.cmake -B /package

FROM ${BASE}
RUN --mount=type=bind,from=build,source=/package,target=/package \
    apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /package/orrery_*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/orrery --shell /usr/sbin/nologin orrery \
    && install -d -o orrery -g orrery /var/lib/orrery
# NVIDIA's container toolkit mounts the driver, but not always the file by which EGL finds it.
COPY docker/10_nvidia.json /usr/share/glvnd/egl_vendor.d/

# Nothing is written outside the volume, so the root can be read-only.
ENV ORRERY_HOST=0.0.0.0 \
    ORRERY_STATE_DIR=/var/lib/orrery \
    MESA_SHADER_CACHE_DIR=/var/lib/orrery/shaders \
    NVIDIA_DRIVER_CAPABILITIES=graphics,utility
USER 10001:10001
VOLUME /var/lib/orrery
EXPOSE 4177
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["orrery", "health", "--host", "127.0.0.1"]
ENTRYPOINT ["orrery"]
CMD ["serve"]
