#!/bin/bash
# A time-lapse's peak memory and processor time, at one length and at ten times that.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

measure() { # FRAMES
    /usr/bin/time -f '%M %U %S' -o "$work/usage" build/earthshine timelapse --site 19.82,-155.47,4200 --terrain off \
        --time 2025-06-27T04:00Z --to 2025-06-27T07:00Z --heading 290 --pitch 20 --mode automatic --size 320x180 \
        --smoothing 0 --frames "$1" -o "$work/$1/%04d.jpg" 2>/dev/null
    echo "$1 $(cat "$work/usage")"
}

measure 1 >/dev/null # fills the driver's shader cache
{ measure 15 && measure 150; } | awk '
    { printf "%d frames: %.0f MB at the peak, %.2f s of processor time a frame\n", $1, $2 * 1024 / 1e6, ($3 + $4) / $1 }
    NR == 1 { short = $2 }
    NR == 2 { printf "ten times the frames take %.2f times the memory\n", $2 / short }'
