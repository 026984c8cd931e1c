#!/bin/sh
# Unpacks Debian's source package of each library that is compiled to WebAssembly into DIR/NAME.
# apt gets a private list of the system's own mirrors, so the system is left as it is.
set -eu
sources=${1:?usage: fetch-sources.sh DIR}
missing=
for name in erfa cjson libcsv utf8proc; do
    [ -d "$sources/$name" ] || missing="$missing $name"
done
[ -n "$missing" ] || exit 0

echo "Downloading the source packages of$missing"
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
for name in $missing; do
    private_apt source "$name" >/dev/null
    mv "$name"-*/ "$sources/$name"
done
