# What the frame benchmarks share: a scratch folder, and three views from Mauna Kea that Stellarium can show too.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

site=(19.82 -155.47 4200)
names=(Night Sunset Noon)
declare -A utc=([Night]=2025-06-26T09:00:00 [Sunset]=2025-06-27T05:05:00 [Noon]=2025-06-26T22:00:00)
declare -A heading=([Night]=170 [Sunset]=290 [Noon]=180) pitch=([Night]=25 [Sunset]=12 [Noon]=25)

# Runs a command of the program on one of those views, or on a preset. Later flags win.
on_view() {
    local command=$1 name=$2 view=(--preset "$2")
    [[ -v utc[$name] ]] && view=(--site "${site[0]},${site[1]},${site[2]}" --time "${utc[$name]}Z"
        --heading "${heading[$name]}" --pitch "${pitch[$name]}" --terrain off)
    command time -f '%e %M' -o "$work/cost" \
        build/earthshine "$command" "${view[@]}" --size 1280x720 --quality medium "${@:3}"
}

# Of the last on_view.
last_seconds() { awk '{ print $1 }' "$work/cost"; }
last_megabytes() { awk '{ printf "%.0f", $2 * 1024 / 1e6 }' "$work/cost"; }

# A Markdown table's first two lines.
table() {
    printf '| %s ' "$@"
    printf '|\n'
    printf '|---%.0s' "$@"
    printf '|\n'
}
