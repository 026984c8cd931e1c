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

# The live view's picture at rest is one of high quality, so a frame stands beside a live one at that quality.
view=(--site "46.5,8" --time 2025-06-26T16:00Z --heading 200 --pitch horizon --size 1280x720 --quality high)
seconds() { # FRAMES
    /usr/bin/time -f %e build/earthshine timelapse "${view[@]}" --to 2025-06-26T16:0$(($1 / 4))Z --frames "$1" \
        -o "$work/high$1/%04d.png" 2>&1 | tail -1
}
seconds 1 >/dev/null
echo "$(seconds 4) $(seconds 16) $(build/earthshine bench "${view[@]}" --frames 10 2>/dev/null | awk '$1 == "frame_ms" { print $2 }')" |
    awk '{ ms = 1000 * ($2 - $1) / 12; printf "a PNG frame of mountains: %.0f ms, %.2f times a live one of %.0f ms\n", ms, ms / $3, $3 }'
