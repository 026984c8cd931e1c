#!/bin/sh
# Unpacks Debian's source package of each library that is compiled to WebAssembly into DIR/NAME.
set -eu
setup=$(dirname "$(readlink -f "$0")")/../../setup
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
"$setup/private-apt" "$work/apt" update
# shellcheck disable=SC2086 # one word for each package
"$setup/private-apt" "$work/apt" source $missing >/dev/null
for name in $missing; do
    mv "$name"-*/ "$sources/$name"
done
