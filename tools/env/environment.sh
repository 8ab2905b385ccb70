# shellcheck shell=bash
# Creates conda-forge environments in the cache. Source this file.

readonly MICROMAMBA_URL=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
readonly MICROMAMBA_SHA256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

die() {
  echo "augbench: $*" >&2
  exit 1
}

get_cache_directory() {
  realpath -m "${AUGBENCH_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/augbench}"
}

require_supported_system() {
  local system glibc
  system=$(uname -sm)
  [[ $system == "Linux x86_64" ]] || die "this is $system; only Linux on x86-64 is supported"
  glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || die "this system has no glibc; 2.28 or later is needed"
  printf '%s\n' "glibc 2.28" "$glibc" | sort -CV || die "this system has $glibc; 2.28 or later is needed"
}

# Prints the path of a conda client, fetching micromamba if the system has none.
conda_client() {
  local client
  for client in micromamba mamba conda; do
    if command -v "$client"; then return; fi
  done
  client=$(get_cache_directory)/micromamba
  if [[ ! -x $client ]]; then
    curl -fsSL --retry 3 -o "$client.part" "$MICROMAMBA_URL" ||
      die "cannot download $MICROMAMBA_URL; put micromamba, mamba or conda on PATH"
    sha256sum --check --status <<<"$MICROMAMBA_SHA256  $client.part" ||
      die "$MICROMAMBA_URL does not have the pinned checksum"
    chmod +x "$client.part"
    mv "$client.part" "$client"
  fi
  echo "$client"
}

# create_environment PREFIX ARGUMENT...: replaces PREFIX with what the arguments ask the client for.
create_environment() {
  local prefix=$1 cache client
  cache=$(get_cache_directory)
  client=$(conda_client) || exit
  rm -rf "$prefix"
  # The override lets a machine without a GPU build for one.
  CONDA_PKGS_DIRS=$cache/packages MAMBA_ROOT_PREFIX=$cache/mamba CONDA_OVERRIDE_CUDA=13.0 \
    "$client" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "${@:2}" >"$prefix.log" 2>&1 ||
    die "$client could not create $prefix:"$'\n'"$(tail -n 20 "$prefix.log")"
}

# ensure_environment NAME PACKAGE_LIST...: prints the environment's path, creating it if needed.
ensure_environment() (
  require_supported_system
  local name=$1 cache prefix packages
  shift
  cache=$(get_cache_directory)
  [[ $cache != *[[:space:]]* ]] ||
    die "conda's compilers cannot live in '$cache'; set AUGBENCH_CACHE to a path without spaces"
  prefix=$cache/env/$name-$(cat "$@" | sha256sum | cut -c1-12)
  mkdir -p "$cache/env" || die "cannot write to $cache; set AUGBENCH_CACHE to a writable directory"
  exec 9>"$prefix.lock"
  flock 9
  if [[ ! -e $prefix/.complete ]]; then
    echo "augbench: creating the $name environment in $prefix (first use only)" >&2
    mapfile -t packages < <(cat "$@")
    create_environment "$prefix" "${packages[@]}"
    touch "$prefix/.complete"
  fi
  echo "$prefix"
)
