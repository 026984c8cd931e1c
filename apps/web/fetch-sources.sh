#!/bin/sh
# Unpacks Debian's source packages of ERFA and cJSON, which are compiled to WebAssembly, into DIR/erfa and
# DIR/cjson. apt gets a private list of the system's own mirrors, so the system is left as it is.
set -eu
sources=${1:?usage: fetch-sources.sh DIR}
[ -d "$sources/erfa" ] && [ -d "$sources/cjson" ] && exit 0

echo "Downloading the source packages of ERFA and cJSON"
mkdir -p "$sources"
work=$(mktemp -d "$sources/fetch.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial parts

# shellcheck disable=SC2016 # apt expands these itself
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' 'Origin: Debian' 'Component: main' | sort -u >sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no Debian mirror yet: run 'sudo apt-get update', then make again" >&2
    exit 1
fi

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Retries=3 "$@"
}
private_apt update
private_apt source erfa cjson >/dev/null
for name in erfa cjson; do
    rm -rf "${sources:?}/$name"
    mv "$name"-*/ "$sources/$name"
done
