#!/usr/bin/env bash
# A whole `render` of the night view to a JPEG at high quality, by its size.
source bench/views.bash

on_view render Night --quality high --size 2400x1350 -o "$work/view.jpg" >/dev/null # fills the driver's shader cache
table Size Megapixels Seconds "Seconds a megapixel" "Memory, MB"
for size in 1344x756 1920x1080 2880x1620 4224x2376 16384x8192; do
    on_view render Night --quality high --size $size -o "$work/view.jpg" >/dev/null
    echo "${size/x/ } $(last_seconds) $(last_megabytes)" |
        awk '{ printf "| %dx%d | %.1f | %.2f | %.2f | %d |\n", $1, $2, $1 * $2 / 1e6, $3, $3 * 1e6 / $1 / $2, $4 }'
done
