#!/usr/bin/env bash
# A frame with clouds at medium quality over a clear one, in processor time. The limit is 3.
source bench/views.bash

frame_ms() { on_view bench "$@" --frames 30 | awk '$1 == "frame_cpu_ms" { print $2 }'; }

table View Coverage "Clear, ms" "Cloudy, ms" Ratio
for name in "${names[@]}" cumulus; do
    clear=$(frame_ms "$name" --clouds 0)
    for coverage in 0.15 0.4 1; do
        frame_ms "$name" --clouds $coverage |
            awk -v row="$name | $coverage" -v clear="$clear" '{ printf "| %s | %.0f | %.0f | %.1f |\n", row, clear, $1, $1 / clear }'
    done
done
