#!/bin/bash
# How `where --batch` grows with its rows, and how long a year's almanac and a century's eclipses take.
set -euo pipefail

program=${EARTHSHINE:-build/earthshine}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints processor seconds and peak megabytes.
cost_of() {
    command time -o "$work/cost" -f '%U %S %M' "$program" "$@" >/dev/null 2>"$work/messages" || { cat "$work/messages" >&2; return 1; }
    awk '{ printf "%.2f %.1f\n", $1 + $2, $3 / 1024 }' "$work/cost"
}

write_rows() {
    awk -v rows="$1" 'BEGIN {
        srand(1)
        count = split("Sun,Moon,Venus,Mars,Jupiter,Io,Titan,Ceres,Halley,Sirius", bodies, ",")
        print "utc,lat_deg,lon_deg,height_m,body"
        for (row = 0; row < rows; row++)
            printf "%d-%02d-%02dT%02d:%02d:00Z,%.4f,%.4f,%d,%s\n", 1950 + rand() * 100, 1 + rand() * 12, 1 + rand() * 28,
                rand() * 24, rand() * 60, rand() * 180 - 90, rand() * 360 - 180, rand() * 3000, bodies[1 + row % count]
    }' >"$work/rows.csv"
}

write_rows 20000
read -r few_s few_mb < <(cost_of where --batch "$work/rows.csv")
write_rows 200000
read -r many_s many_mb < <(cost_of where --batch "$work/rows.csv")
read -r almanac_s _ < <(cost_of almanac --site Madrid --date 2026 --json)
read -r eclipses_s _ < <(cost_of events --site Madrid --from 2001 --to 2100 --kind eclipse --json)
read -r events_s _ < <(cost_of events --site Madrid --from 2001 --to 2100 --json)
read -r inside_s _ < <(cost_of events --site Madrid --from 2300 --to 2309 --json)
read -r outside_s _ < <(cost_of events --site Madrid --from 2500 --to 2509 --json)

awk -v few="$few_s" -v many="$many_s" 'BEGIN {
    printf "where --batch: %.0f rows a second (wanted 5000); ten times the rows take %.1f times as long\n", 200000 / many, many / few
}'
echo "where --batch: $few_mb MB for 20,000 rows and $many_mb MB for 200,000"
echo "a year's almanac: $almanac_s s (wanted under 2)"
echo "a century of eclipses: $eclipses_s s (wanted under 2)"
echo "a century of the default kinds of event: $events_s s"
awk -v inside="$inside_s" -v outside="$outside_s" 'BEGIN {
    printf "ten years of events outside the ephemeris take %.1f times as long as inside (wanted under 3)\n", outside / inside
}'
