#include "terrain/gullies.h"

#include "base/lanes.h"
#include "base/random.h"
#include "terrain/detail.h"
#include "terrain/landforms/carve.h"

/* In cells. Stripes start afresh from each node of a lattice, since the way downhill keeps changing. */
enum { NODE_SHIFT = 3, NODE_CELLS = 1 << NODE_SHIFT };
static const float WAVELENGTH = 6;

/* Close to the sine of a number of turns, for any over -64. */
static es_floats wave(es_floats turns) {
    const es_floats part = turns + 64 - es_floats_of(__builtin_convertvector(turns + 64, es_ints)) - 0.5F;
    return part * (16 * es_floats_pick(part < 0, -part, part) - 8);
}

static float eased(float t) {
    return t * t * (3 - 2 * t);
}
static float total(es_floats lanes) {
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

/* From -1 in a gully to 1 on a spur. `across` is the unit direction of the contour. */
static float stripes(uint32_t seed, int x, int y, float across_x, float across_y) {
    const es_words node_x = (es_words){0, 1, 0, 1} + ((uint32_t)x >> NODE_SHIFT),
                   node_y = (es_words){0, 0, 1, 1} + ((uint32_t)y >> NODE_SHIFT);
    es_words key = node_x * 0x9e3779b1U + node_y * 0x85ebca77U + seed;
    key = (key ^ key >> 15) * 0x2c1b3c6dU;
    const float in_x = (float)(x & (NODE_CELLS - 1)), in_y = (float)(y & (NODE_CELLS - 1));
    const es_floats from_x = in_x - (es_floats){0, NODE_CELLS, 0, NODE_CELLS},
                    from_y = in_y - (es_floats){0, 0, NODE_CELLS, NODE_CELLS};
    const es_floats turns =
        (from_x * across_x + from_y * across_y) / WAVELENGTH + es_floats_of((es_ints)(key >> 16)) / 65536;
    const float u = eased(in_x / NODE_CELLS), v = eased(in_y / NODE_CELLS);
    const es_floats weights = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    const float sine = total(weights * wave(turns)), cosine = total(weights * wave(turns + 0.25F));
    return sine / sqrtf(sine * sine + cosine * cosine + 0.1F);
}

/* The parent's rise over one of its cells, at the sample `at` or halfway on from it along either axis. */
static float rise(const es_terrain_sample *at, ptrdiff_t step, bool halfway, ptrdiff_t aside) {
    const ptrdiff_t back = halfway ? 0 : -step;
    return (at[step].height_m - at[back].height_m + at[step + aside].height_m - at[back + aside].height_m) *
           (halfway ? 0.5F : 0.25F);
}

/* Two faces measure a slope differently, so gullies die away toward the edge between them. */
static float inside_face(int cell, int level) {
    const int cells = ES_FACE_CELLS << level;
    return eased((float)es_clamp(((cell < cells - cell ? cell : cells - cell) - 1) / 6.0, 0, 1));
}

void es_terrain_add_gullies(const es_terrain *terrain, const es_terrain_grid *parent, es_terrain_grid *grid,
                            const es_vec3 *places) {
    const double wavelength = WAVELENGTH * es_grid_spacing(grid->level),
                 wavelength_m = wavelength * terrain->radius_m;
    const double strength = terrain->geology.erosion * es_smoothstep(log(2), log(200), log(wavelength_m)) *
                            es_smoothstep(log(40e3), log(8e3), log(wavelength_m));
    if (strength == 0 || grid->level <= terrain->measured_level) return;
    const uint32_t seed = (uint32_t)es_hash(terrain->body.seed, 500 + 32 * grid->face + grid->level);
    const float per_run = (float)(0.5 * WAVELENGTH / wavelength_m),
                depth_m = (float)(strength * wavelength_m / ES_TAU);
    for (int row = 0; row < grid->side; row++)
        for (int column = 0; column < grid->side; column++) {
            const int x = grid->x + column, y = grid->y + row, index = row * grid->side + column;
            const es_terrain_sample *at = &parent->samples[(es_parent_cell(y) - parent->y) * parent->side +
                                                           es_parent_cell(x) - parent->x];
            const float slope_x = per_run * rise(at, 1, x & 1, y & 1 ? parent->side : 0),
                        slope_y = per_run * rise(at, parent->side, y & 1, x & 1);
            const float slope = sqrtf(slope_x * slope_x + slope_y * slope_y);
            /* Gentle ground is hardly cut, and cliffs collapse. */
            const float cut = slope * slope / (slope + 0.03F) / (1 + 2 * slope * slope) *
                              inside_face(x, grid->level) * inside_face(y, grid->level);
            if (cut < 1e-4F) continue;
            const float stripe = stripes(seed, x, y, -slope_y / slope, slope_x / slope);
            /* Rain leaves the Earth's spurs sharp. */
            const float shape = cut * es_landforms_gully_share(terrain, grid->samples[index].rugged) *
                                es_pin_calm(terrain, places[index], wavelength) *
                                (terrain->shores ? 1.7F - 2.1F * sqrtf(1 - stripe) : stripe);
            grid->samples[index].height_m += depth_m * shape;
            grid->samples[index].tone += 0.16F * shape;
        }
}
