// Patches lie side by side in atlases, by their slot.
const uint ATLAS_COLUMNS = 31u;

ivec2 slot_corner(uint slot, int side) {
    return ivec2(slot % ATLAS_COLUMNS, slot / ATLAS_COLUMNS) * side;
}
