#!/usr/bin/env bash
# Where a frame's time goes, in milliseconds.
source bench/views.bash

row() {
    on_view bench "${@:2}" --frames 30 2>/dev/null | awk -v name="$1" '
        $1 == "frame_ms" { frame = $2 }
        listed { ms[$1 == "meter" || $1 == "glare" || $1 == "display" || $1 == "stars" || $1 == "sky" ? $1 : "rest"] += $(NF - 3) }
        $1 == "pass" { listed = 1 }
        END { printf "| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", name, frame,
                  ms["sky"], ms["stars"], ms["rest"], ms["meter"], ms["glare"], ms["display"] }'
}

table View Frame Sky Stars "Bodies, ground and clouds" Meter Glare "Tone curve and noise"
for name in "${names[@]}"; do row "$name" "$name"; done
row "Night, Automatic" Night --mode automatic
for preset in blue-marble saturn moon-base cumulus; do row "\`$preset\`" "$preset"; done
