#!/bin/bash
# What a file the size of the Minor Planet Center's MPCORB.DAT costs. It fails if one answer is over its limits.
set -euo pipefail

program=${EARTHSHINE:-build/earthshine}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# 800,000 numbered asteroids and 600,000 others. One in forty crosses the Earth's orbit.
awk 'BEGIN {
    srand(1)
    split("A B C D E F G H J K L M N O P Q R S T U V W X Y", letters)
    for (row = 0; row < 1400000; row++) {
        provisional = sprintf("%d %s%s%d", 1990 + row % 35, letters[1 + int(row / 35) % 24], letters[1 + int(row / 840) % 24], 1 + row / 20160)
        name = row < 800000 ? sprintf("%8s %s", "(" row + 1 ")", provisional) : "         " provisional
        near = row % 40 == 39
        printf "%-7s %5.2f  0.15 K2555 %9.5f  %9.5f  %9.5f  %9.5f  %9.7f  0.21424651 %11.7f", "0000000", 6 + log(row + 1) * 0.85 + 5 * near,
            rand() * 360, rand() * 360, rand() * 360, rand() * 20, rand() * 0.25 + 0.4 * near, 2.1 + rand() * 1.2 - 0.8 * near
        printf "  0 E2024-V47  7330 125 1801-2024 0.80 M-v 30k MPCLINUX   4000 %-28s20241101\n", name
    }
}' >"$work/MPCORB.DAT"

# Prints processor seconds and peak megabytes.
cost_of() {
    command time -o "$work/cost" -f '%U %S %M' "$program" "$@" --orbits-file "$work/MPCORB.DAT" >/dev/null
    awk '{ printf "%.2f %.0f\n", $1 + $2, $3 / 1024 }' "$work/cost"
}

seq 1 80 800000 | sed '1i body' >"$work/rows.csv"
one=$(cost_of where "2024 YY69" --time 2025-05-05)
batch=$(cost_of where --batch "$work/rows.csv" --time 2025-05-05)
search=$(cost_of find "2024 yy6")
picture=$(cost_of render --site 0,0 --time 2025-05-05T00:00Z --pitch 60 --size 640x360 -o "$work/night.png")

echo "one of 1,400,000 asteroids: ${one% *} s and ${one#* } MB; the limits are 10 s and 400 MB"
echo "10,000 of them in a batch: ${batch% *} s and ${batch#* } MB"
echo "a search among them: ${search% *} s and ${search#* } MB"
echo "a night sky with them all: ${picture% *} s and ${picture#* } MB"
awk -v seconds="${one% *}" -v megabytes="${one#* }" 'BEGIN { exit !(seconds < 10 && megabytes < 400) }'
