#!/usr/bin/env bash
# A frame beside one of Stellarium's: the same view, size and GL driver, one after the other.
source bench/views.bash
watch_s=8

# Its frame limit is lifted, and nothing that would use the network is loaded.
sed -E -e 's/^(fullscreen *=).*/\1 false/; s/^(screen_w *=).*/\1 1280/; s/^(screen_h *=).*/\1 720/' \
    -e 's/^(minimum_fps *=).*/\1 10000/; s/^(location *=).*/\1 Paris, Western Europe/' \
    "$(dpkg -L stellarium-data | grep 'default_cfg.ini$')" >"$work/defaults.ini"
printf '[plugins_load_at_startup]\n' >>"$work/defaults.ini"
printf '%s = false\n' Exoplanets MeteorShowers Novae Oculars Satellites SolarSystemEditor >>"$work/defaults.ini"

# Mesa's own counter writes the frames of each second to a file.
run_stellarium() {
    cp "$work/defaults.ini" "$work/config.ini"
    cat >"$work/view.ssc" <<END
core.setGuiVisible(false);
core.setObserverLocation(${site[1]}, ${site[0]}, ${site[2]}, 0, "site", "Earth");
core.setDate("${utc[$1]}", "utc"); core.setTimeRate(1);
core.moveToAltAzi(${pitch[$1]}, ${heading[$1]}, 0); StelMovementMgr.zoomTo(65, 0);
core.wait($watch_s); core.quitStellarium();
END
    GALLIUM_HUD=fps GALLIUM_HUD_PERIOD=1 GALLIUM_HUD_DUMP_DIR=$work command time -f '%e %M' -o "$work/cost" \
        timeout 120 xvfb-run -a -s '-screen 0 1280x720x24' \
        stellarium --user-dir "$work" --startup-script "$work/view.ssc" >/dev/null 2>&1
}

# The median of the last run_stellarium.
peer_fps() { sort -n "$work/fps" | awk '{ rates[NR] = $1 } END { print rates[int((NR + 1) / 2)] }'; }
frame_ms() { on_view bench "$@" --frames 100 | awk '$1 == "frame_ms" { print $2 }'; }

table View "Frame, ms" "Stellarium's" Ratio "\`render\`, s" "Stellarium's start-up" Ratio "Memory, MB" "Stellarium's"
for name in "${names[@]}"; do
    on_view render "$name" -o "$work/view.png" >/dev/null # fills the driver's shader cache
    on_view render "$name" -o "$work/view.png" >/dev/null
    render_s=$(last_seconds)
    frame_ms=$(frame_ms "$name")
    megabytes=$(last_megabytes)
    run_stellarium "$name"
    echo "$name $frame_ms $(peer_fps) $render_s $(last_seconds) $watch_s $megabytes $(last_megabytes)" | awk '{
        printf "| %s | %.1f | %.1f | %.2f | %.2f | %.1f | %.2f | %d | %d |\n",
            $1, $2, 1000 / $3, $2 * $3 / 1000, $4, $5 - $6, $4 / ($5 - $6), $7, $8 }'
done

# Stellarium draws no relief or clouds, so these stand beside its Night.
beside_night() { # TITLE VIEW [FLAG...]
    on_view bench "${@:2}" --frames 2 >/dev/null
    awk -v title="$1" -v ms="$(frame_ms "${@:2}")" -v fps="$(peer_fps)" \
        'BEGIN { printf "| %s | %.1f | %.1f | %.2f |\n", title, ms, 1000 / fps, ms * fps / 1000 }'
}
alps=(--site "46.5,8" --time 2025-06-26T16:00Z --heading 200 --pitch horizon --terrain detailed)
echo
table "With nothing turned off" "Frame, ms" "Stellarium's Night" Ratio
run_stellarium Night
beside_night "Mountains in the Alps" Noon "${alps[@]}"
beside_night "The Earth from orbit" blue-marble
beside_night Saturn saturn
beside_night "The same mountains under clouds" Noon "${alps[@]}" --clouds 0.4 --pitch 15
