#!/bin/bash
# The time and the peak memory of a clear HDRI, over level ground and over relief. Give a size to try another.
set -euo pipefail

size=${1:-4096x2048}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

measure() { # SIZE TERRAIN
    /usr/bin/time -f '%e %U %S %M' -o "$work/usage" build/earthshine hdri --site 38.72,-9.14 --time 2025-06-21T14:30Z \
        --size "$1" --terrain "$2" -o "$work/sky.exr"
    awk -v name="$1, terrain $2" \
        '{ printf "%s: %.1f s, %.1f s of processor time, %.0f MB at the peak\n", name, $1, $2 + $3, $4 * 1024 / 1e6 }' "$work/usage"
}

for terrain in off detailed; do
    measure 2560x1280 "$terrain" >/dev/null # fills the driver's shader cache
    measure "$size" "$terrain"
done
