#!/bin/bash
# Python's positions beside `where --batch`, and a star tracker's frames from one process.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export EARTHSHINE_LIBRARY=$PWD/build/lib/libearthshine.so PYTHONPATH=bindings/python

seconds_of() {
    command time -o "$work/cost" -f %e "$@" >/dev/null
    cat "$work/cost"
}

awk 'BEGIN {
    srand(1)
    print "utc,lat_deg,lon_deg,body"
    for (row = 0; row < 100000; row++)
        printf "%d-%02d-%02dT%02d:00:00,%.4f,%.4f,Moon\n", 1950 + rand() * 100, 1 + rand() * 12, 1 + rand() * 28, rand() * 24,
            rand() * 180 - 90, rand() * 360 - 180
}' >"$work/rows.csv"
batch_s=$(seconds_of build/earthshine where --batch "$work/rows.csv")
python_s=$(seconds_of /usr/bin/python3 -B -c 'import sys, numpy, earthshine
rows = numpy.loadtxt(sys.argv[1], [("utc", "M8[s]"), ("site", float, 2)], delimiter=",", skiprows=1, usecols=(0, 1, 2))
earthshine.where("Moon", rows["site"], rows["utc"])' "$work/rows.csv")
awk -v batch="$batch_s" -v python="$python_s" 'BEGIN {
    printf "Python: %.0f positions a second, %.2f of the rate of where --batch (wanted 0.5)\n", 1e5 / python, batch / python
}'

frames() {
    awk -v rows="$1" 'BEGIN {
        srand(2)
        print "ra,dec,roll"
        for (row = 0; row < rows; row++) printf "%.3f,%.3f,%.1f\n", rand() * 360, rand() * 160 - 80, rand() * 360
    }' >"$work/frames.csv"
    seconds_of build/earthshine render --time 2026-02-01T00:00Z --sensor 5.6x5.6 --size 1024x1024 --focal 25 --fstop 1.4 \
        --shutter 0.1 --mosaic mono --gain 2 --bit-depth 12 --distortion -0.02 --view raw --frames "$work/frames.csv" \
        -o "$work/%03d.fits" --truth "$work/%03d.csv"
}
frames 1 >/dev/null # fills the driver's shader cache
awk -v one="$(frames 1)" -v many="$(frames 41)" 'BEGIN {
    printf "a 1024x1024 star-tracker frame with its truth: %.3f s after the first (wanted under 0.2)\n", (many - one) / 40
}'
