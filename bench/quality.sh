#!/usr/bin/env bash
# How close medium quality is to high, with noise off.
source bench/views.bash

table View "PSNR, dB"
for name in "${names[@]}" $(basename -s .json presets/*.json); do
    for quality in medium high; do
        on_view render "$name" --noise off --quality $quality -o "$work/$quality.png" >/dev/null 2>&1
    done
    [[ -v utc[$name] ]] || name="\`$name\`"
    ffmpeg -nostdin -i "$work/medium.png" -i "$work/high.png" -lavfi psnr -f null - 2>&1 |
        awk -v name="$name" -F 'average:' 'NF == 2 { printf "| %s | %.1f |\n", name, $2 }'
done
