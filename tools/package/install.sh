#!/usr/bin/env bash
# ./bazelw run //tools:install -- PREFIX
# Installs PREFIX/bin/augbench, with the libraries that it was built against in a conda environment
# of its own. It then needs nothing of the checkout or the cache.
set -euo pipefail

# shellcheck source=tools/env/environment.sh
source "$BUILD_WORKSPACE_DIRECTORY/tools/env/environment.sh"
# shellcheck source=tools/package/libraries.sh
source "$BUILD_WORKSPACE_DIRECTORY/tools/package/libraries.sh"
[[ $# == 2 && -n $2 && $2 != -* ]] || die "usage: ./bazelw run //tools:install -- PREFIX"
binary=$(realpath "$1")
cd "$BUILD_WORKING_DIRECTORY"
prefix=$(realpath -m "$2")
home=$prefix/libexec/augbench
mkdir -p "$prefix/bin" "$prefix/libexec" || die "cannot write to $prefix"

list=$(mktemp --suffix=.txt)
trap 'rm -f "$list"' EXIT
{
  echo @EXPLICIT
  package_records "$binary" | while read -r record; do record_field url "$record"; done
} >"$list"

if ! cmp -s "$list" "$home/packages.txt"; then
  [[ ! -e $home || -d $home/conda-meta ]] || die "$home exists, and is not an installation"
  echo "augbench: installing libraries in $home" >&2
  # Fetching comes first, so that a failure there leaves an earlier installation working.
  if [[ -e $home ]]; then
    trial=$(mktemp -d)
    create_environment "$trial/env" --download-only --file "$list"
    rm -rf "$trial"
  fi
  create_environment "$home" --file "$list"
  rm "$home.log"
  install -m 644 "$list" "$home/packages.txt"
fi
install -D -m 755 "$binary" "$home/bin/augbench"
ln -sfn ../libexec/augbench/bin/augbench "$prefix/bin/augbench"
version=$("$prefix/bin/augbench" --version)
echo "Installed $prefix/bin/augbench, build $version"
