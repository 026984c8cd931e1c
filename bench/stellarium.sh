#!/bin/bash
# A frame beside one of Stellarium's: the same view, size and GL driver, one after the other.
set -euo pipefail

site=(19.82 -155.47 4200)
watch_s=8
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Its frame limit is lifted, and nothing that would use the network is loaded.
sed -E -e 's/^(fullscreen *=).*/\1 false/; s/^(screen_w *=).*/\1 1280/; s/^(screen_h *=).*/\1 720/' \
    -e 's/^(minimum_fps *=).*/\1 10000/; s/^(location *=).*/\1 Paris, Western Europe/' \
    "$(dpkg -L stellarium-data | grep 'default_cfg.ini$')" >"$work/defaults.ini"
printf '[plugins_load_at_startup]\n' >>"$work/defaults.ini"
printf '%s = false\n' Exoplanets MeteorShowers Novae Oculars Satellites SolarSystemEditor >>"$work/defaults.ini"

seconds_of() {
    local TIMEFORMAT=%R
    { time "$@" >/dev/null 2>&1; } 2>&1
}

# Mesa's own counter writes the frames of each second to a file.
run_stellarium() {
    cp "$work/defaults.ini" "$work/config.ini"
    cat >"$work/view.ssc" <<END
core.setGuiVisible(false);
core.setObserverLocation(${site[1]}, ${site[0]}, ${site[2]}, 0, "site", "Earth");
core.setDate("$1", "utc"); core.setTimeRate(1);
core.moveToAltAzi($3, $2, 0); StelMovementMgr.zoomTo(65, 0);
core.wait($watch_s); core.quitStellarium();
END
    GALLIUM_HUD=fps GALLIUM_HUD_PERIOD=1 GALLIUM_HUD_DUMP_DIR=$work timeout 120 \
        xvfb-run -a -s '-screen 0 1280x720x24' stellarium --user-dir "$work" --startup-script "$work/view.ssc"
}

compare() {
    local view=(--site "${site[0]},${site[1]},${site[2]}" --time "$2Z" --heading "$3" --pitch "$4"
        --size 1280x720 --terrain off --quality medium)
    local render_s frame_ms peer_s peer_fps
    build/earthshine render "${view[@]}" -o "$work/view.png" >/dev/null # fills the driver's shader cache
    render_s=$(seconds_of build/earthshine render "${view[@]}" -o "$work/view.png")
    frame_ms=$(build/earthshine bench "${view[@]}" --frames 100 | awk '$1 == "frame_ms" { print $2 }')
    peer_s=$(seconds_of run_stellarium "$2" "$3" "$4")
    peer_fps=$(sort -n "$work/fps" | awk '{ rates[NR] = $1 } END { print rates[int((NR + 1) / 2)] }')
    awk -v name="$1" -v frame="$frame_ms" -v fps="$peer_fps" -v render="$render_s" -v start="$peer_s" \
        -v watch="$watch_s" 'BEGIN {
        printf "| %s | %.1f | %.1f | %.2f | %.2f | %.2f | %.2f |\n", name, frame, 1000 / fps, frame * fps / 1000,
            render, start - watch, render / (start - watch) }'
}

echo "| View | Frame, ms | Stellarium's, ms | Ratio | \`render\`, s | Stellarium's start-up, s | Ratio |"
echo "|---|---|---|---|---|---|---|"
compare Night 2025-06-26T09:00:00 170 25
compare Sunset 2025-06-27T05:05:00 290 12
compare Noon 2025-06-26T22:00:00 180 25
