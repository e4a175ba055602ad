# shellcheck shell=bash disable=SC2154  # sourced by scripts/prove, after packages.sh
# The Compose files and the image, checked with no container engine and no image registry.

prove_compose() {
  local version compose builders
  for version in 2.29 '*'; do
    compose=$root/build/compose-${version/\*/newest}
    [[ -d $compose ]] || micromamba create -y -q -p "$compose" -c conda-forge "docker-compose=$version"
    compose+=/bin/docker-compose
    "$compose" -f docker/compose.yaml --profile tls config --quiet
    "$compose" -f docker/compose.yaml -f docker/compose.nvidia.yaml config --quiet
    ORRERY_RENDER_GID=993 "$compose" -f docker/compose.yaml -f docker/compose.dri.yaml config --quiet
    fails_saying "number of the group" "$compose" -f docker/compose.yaml -f docker/compose.dri.yaml config
    builders=$(ORRERY_SECRET=some "$compose" -f docker/compose.cluster.yaml config | grep -c '^    build:')
    ((builders == 1)) || { say "$builders nodes build the image with Compose $version"; return 1; }
    fails_saying "must share a secret" env ORRERY_SECRET= "$compose" -f docker/compose.cluster.yaml config
  done
}

# Debian's Caddy with the shipped file, in front of a real node.
prove_caddy() {
  [[ -x build/caddy/usr/bin/caddy ]] ||
    (mkdir -p build/caddy && cd build/caddy && apt-get download -qq caddy && dpkg -x caddy_*.deb .)
  build orrery
  node tests/install/caddy.js build/caddy/usr/bin/caddy
}

fails_saying() {
  local output
  if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
    say "this should have failed, saying '$1': ${*:2}"$'\n'"$output"
    return 1
  fi
}

# Debian 12 bootstrapped here, in place of the registry's image.
import_base() {
  [[ -z $(buildah images --quiet "$1" 2>/dev/null) ]] || return 0
  bootstrap bookworm build/image/base.tar
  podman import --change ENV=PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    build/image/base.tar "$1"
}

# From a clone of HEAD, which is gone before the image runs.
# npm in the build stage trusts the certificates that this machine does. Mounts leave nothing in the image.
build_image() {
  echo "cafile=/run/host-certificates" >build/image/npmrc
  rm -rf build/image/clone
  git clone --quiet --depth 1 "file://$root" build/image/clone
  buildah bud --layers --format docker --build-arg BASE="$1" --tag "$2" --file build/image/clone/docker/Dockerfile \
    --volume /etc/ssl/certs/ca-certificates.crt:/run/host-certificates:ro \
    --volume "$root/build/image/npmrc:/root/.npmrc:ro" build/image/clone
  rm -rf build/image/clone
}

prove_image() (
  ((EUID == 0)) || { say "the image proof needs root, for its chroot"; exit 1; }
  need_packages "${image_packages[@]}" ffmpeg
  need_node_modules
  export BUILDAH_ISOLATION=chroot
  mkdir -p build/image
  import_base localhost/orrery-base
  build_image localhost/orrery-base localhost/orrery

  container=$(buildah from --pull-never localhost/orrery)
  state=$(mktemp -d)
  trap '[[ -z ${server:-} ]] || kill "$server"; buildah rm "$container" >/dev/null; rm -rf "$state"' EXIT
  chown 10001 "$state"
  run=(buildah run --volume "$state:/var/lib/orrery" "$container" --)
  inside() { "${run[@]}" "$@"; }

  [[ $(inside id -u) == 10001 ]]
  fails_saying "" inside bash -c 'type -P cc || type -P g++ || type -P cmake || type -P node || type -P make'
  fails_saying GPU inside orrery serve --host 127.0.0.1 --port 0 --require-gpu
  touch build/image/started
  : >build/image/serve.log

  inside orrery serve --host 127.0.0.1 --port 0 2>build/image/serve.log &
  port=$(timeout 60 grep -m1 -oP 'http://127.0.0.1:\K\d+' <(timeout 60 tail -F build/image/serve.log 2>/dev/null))
  server=$(ss -Hltnp "sport = $port" | grep -oP 'pid=\K\d+')
  inside orrery health --host 127.0.0.1 --port "$port"
  node tests/install/visit.js "$port" build/image/snapshot.jpg
  kill "$server"
  server=
  wait %%
  fails_saying "" inside orrery health --host 127.0.0.1 --port "$port"

  # buildah cannot make the root read-only, so this shows that nothing was written to it.
  written=$(find "$(buildah mount "$container")" -xdev -user 10001 -newer build/image/started)
  [[ -z $written && -s $state/secret ]] || { say "it should write to its volume alone: $written"; exit 1; }
  say "the image takes $(buildah images --format '{{.Size}}' localhost/orrery)"
)
