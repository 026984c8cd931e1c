/* The stars beyond the catalogue's tiers. See docs/worlds.md. */
#include "faint_stars/faint_stars.h"

void bake_step(void) {
    const tycho_list tycho = read_tycho();
    write_tycho(&tycho);
    write_field_model(&tycho);
}
