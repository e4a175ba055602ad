# shellcheck shell=bash disable=SC2154  # sourced by scripts/prove, after packages.sh
# What a newcomer does, on a freshly bootstrapped Debian and as a user who is not root.

# Usage: bootstrap SUITE TARGET [OPTION...]     From this machine's own Debian mirror.
bootstrap() {
  local mirror
  # shellcheck disable=SC2016  # apt's placeholder
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)
  mmdebstrap --variant=apt --aptopt="$(apt-config dump Acquire | grep -iE 'check-|proxy' || true)" \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    "${@:3}" "$1" "$2" "deb $mirror $1 main"
}

# Sets $bare. npm there trusts the certificates that this machine does, and no package starts a service.
make_bare_root() {
  ((EUID == 0)) || { say "this proof needs root, for its chroot"; exit 1; }
  need_packages mmdebstrap debian-archive-keyring ffmpeg
  need_node_modules
  bare=$root/build/bare-$1
  rm -rf "$bare"
  mkdir -p build
  bootstrap "$1" "$bare" --include="passwd,$2"
  cp /etc/hosts /etc/resolv.conf "$bare/etc/"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$bare/usr/sbin/policy-rc.d"
  chroot "$bare" useradd --create-home visitor
  echo "visitor ALL=(ALL) NOPASSWD: ALL" | install -D -m 440 /dev/stdin "$bare/etc/sudoers.d/visitor"
  cp /etc/ssl/certs/ca-certificates.crt "$bare/etc/host-certificates"
  echo cafile=/etc/host-certificates >"$bare/home/visitor/.npmrc"
}

# Runs a line of shell there. Its mounts and its processes end with it.
as_visitor() {
  # shellcheck disable=SC2016  # expanded by the inner shell
  unshare --mount --pid --fork --kill-child bash -ec '
    mount --rbind "$1" "$1"
    cd "$1"
    mount -t proc proc proc
    mount --rbind /dev dev
    mount --rbind /sys sys
    mount --move . /
    chroot . setpriv --reuid visitor --regid visitor --init-groups --reset-env bash -ec "cd; $2"
  ' bash "$bare" "$1"
}

# The line must start a server, which stops when its input ends.
visit_served_by() (
  local log=$bare.log port
  : >"$log"
  exec {input}> >(as_visitor "$1 --host 127.0.0.1 --port 0 </dev/null & cat" >"$log" 2>&1)
  port=$(grep -m1 -oP 'http://127.0.0.1:\K\d+' <(timeout 120 tail -n +1 -F "$log" {input}>&-)) ||
    { tail -40 "$log" >&2; exit 1; }
  node tests/install/visit.js "$port"
)

prove_debian13() {
  make_bare_root trixie sudo,git,ca-certificates
  git clone --quiet --bare --no-local "$root" "$bare/srv/orrery.git"
  chroot "$bare" chown -R visitor /srv/orrery.git
  as_visitor 'git clone --quiet file:///srv/orrery.git && orrery/scripts/build'
  visit_served_by 'orrery/scripts/run'
  as_visitor 'orrery/scripts/test'
}

prove_package() {
  scripts/package
  # shellcheck source=/dev/null
  make_bare_root "$(source /etc/os-release && echo "$VERSION_CODENAME")" sudo
  cp build/release/orrery_*.deb "$bare/tmp/"
  as_visitor 'sudo apt-get update -qq
    sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/orrery_*.deb >/dev/null'
  visit_served_by 'orrery serve'
}
