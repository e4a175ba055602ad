# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and says so.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # each list is read by the scripts that need it
{
  build_packages=(
    g++ cmake ninja-build ccache pkg-config libboost-dev libboost-url-dev libepoxy-dev libegl-dev
    libegl-mesa0 libgl1-mesa-dri libopengl0 libglm-dev nlohmann-json3-dev libturbojpeg0-dev libx264-dev
    libyuv-dev libpng-dev zlib1g-dev libfreetype-dev libnova-dev liberfa-dev libcli11-dev libspdlog-dev
    libfmt-dev libssl-dev libutf8proc-dev libqrencode-dev libcsv-dev libexif-dev libicu-dev
    libraqm-dev libavformat-dev libcurl4-openssl-dev libcctz-dev libjemalloc-dev tzdata libgtest-dev libgmock-dev
  )
  test_packages=(
    git chromium firefox-esr webkit2gtk-driver gstreamer1.0-libav xvfb ffmpeg gdal-bin python3 haproxy openssl
  )
  deb_packages=(dpkg-dev file)
  sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
  image_packages=(mmdebstrap podman buildah iproute2)
  lint_packages=(git clang-format-19 clang-tidy-19 shellcheck flake8 mypy python3-numpy python3-pil)
  bench_packages=(chromium git stellarium xvfb xplanet xplanet-images ffmpeg gcc python3)
}

say() { echo "orrery: $*" >&2; }

# Such as debian-13 or ubuntu-24.04.
# shellcheck source=/dev/null
system=$(source /etc/os-release 2>/dev/null && echo "$ID-${VERSION_ID:-}") || true

# The lists have Debian 13's names.
name_here() {
  case $system:$1 in
    debian-12:libboost-dev | debian-12:libboost-url-dev) echo "${1%-dev}1.81-dev" ;;
    ubuntu-*:chromium) echo chromium-browser ;;
    ubuntu-*:firefox-esr) echo firefox ;;
    *) echo "$1" ;;
  esac
}

need_packages() {
  if [[ ! $system =~ ^(debian-1[23]|ubuntu-24\.04)$ ]]; then
    [[ ${ORRERY_SKIP_INSTALL:-} ]] && return
    say "these scripts install packages on Debian 12 and 13 and Ubuntu 24.04. Use Docker (docs/deploy.md), or"
    say "install your system's equivalents of the following and run again with ORRERY_SKIP_INSTALL=1:"
    echo "  $* nodejs npm" >&2
    exit 1
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    package=$(name_here "$package")
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  command -v npm >/dev/null || missing+=(nodejs npm)
  ((${#missing[@]})) || return 0
  say "installing with apt: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_node_modules() {
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
  say "installing the web client's packages with npm"
  (cd "$root" && npm ci --no-audit --no-fund >&2)
}

# Builds the named targets of the release preset, or all of them.
build() {
  need_node_modules
  say "building in build/release (the first build takes a few minutes)"
  (
    cd "$root" || exit
    [[ -f build/release/build.ninja ]] || cmake --preset release
    cmake --build --preset release --parallel "$(nproc)" --target "${@:-all}"
  ) >&2
}
