#!/usr/bin/env bash
# What crowds of satellites and asteroids add to a live frame, and what a far date costs a comet. It fails if any is
# over its limit.
source bench/views.bash

# 10,000 in low orbits, at dusk, when most of those overhead are lit.
awk 'BEGIN {
    srand(1)
    print "OBJECT_NAME,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,NORAD_CAT_ID,BSTAR"
    for (row = 0; row < 10000; row++)
        printf "SAT %d,2025-06-26T00:00:00,%.6f,0.0002,%.3f,%.3f,90,%.3f,%d,0.0001\n", row, 14 + rand() * 1.4, 43 + rand() * 55,
            rand() * 360, rand() * 360, 100000 + row
}' >"$work/satellites.csv"

awk 'BEGIN {
    srand(1)
    print "full_name,epoch,a,e,i,om,w,ma,H"
    for (row = 0; row < 7000; row++)
        printf "%d Rock%d,2460800.5,%.5f,%.4f,%.3f,%.3f,%.3f,%.3f,%.1f\n", 900000 + row, row, 2.1 + rand() * 1.2, rand() * 0.25,
            rand() * 20, rand() * 360, rand() * 360, rand() * 360, 6 + log(row + 1) * 0.85
}' >"$work/asteroids.csv"

least() { sort -n | head -1; }
frame_ms() {
    on_view bench Night --time 2025-06-26T06:30Z --frames 40 "$@" 2>/dev/null | awk '$1 == "frame_ms" { print $2 }'
}
where_ms() {
    local start=$EPOCHREALTIME
    build/earthshine where 2P --site 0,0 --time "$1" >/dev/null 2>&1
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print 1000 * (end - start) }'
}

for _ in 1 2 3 4 5; do
    frame_ms >>"$work/plain"
    frame_ms --satellites "$work/satellites.csv" >>"$work/satellites"
    frame_ms --orbits-file "$work/asteroids.csv" >>"$work/asteroids"
    where_ms 2026-01-03 >>"$work/near"
    where_ms 2076-01-03 >>"$work/far"
done

report() {
    awk -v what="$1" -v with="$(least <"$work/$2")" -v without="$(least <"$work/$3")" -v limit="$4" 'BEGIN {
        printf "%s: %.1f ms more, %.2f times as long; the limit is %d ms\n", what, with - without, with / without, limit
        exit !(with > 0 && with - without < limit)
    }'
}
report "a frame with 10,000 satellites" satellites plain 5
report "a frame with 7,000 more asteroids" asteroids plain 5
report "Encke's comet 50 years on" far near 50
