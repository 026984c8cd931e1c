#include "terrain/detail.h"

#include "base/noise.h"
#include "base/random.h"
#include "terrain/craters.h"
#include "terrain/landforms/carve.h"

enum { LONGEST_OCTAVE = -3 };
static const double CELLS_A_BUMP = 4; /* of the noise's lattice */

es_geology es_geology_of(const es_body *body, int map_width) {
    const bool mapped = map_width > 0;
    const double radius_m = fmin(body->radii_m.y, body->radii_m.z), density_guess = 2000;
    const double gravity = body->gm_m3_s2 > 0 ? body->gm_m3_s2 / (body->radii_m.x * radius_m)
                                              : 2.8e-10 * density_guess * radius_m;
    const bool airless = body->air == ES_AIR_NONE;
    const bool io = body->naif_id == 501,
               europa = body->naif_id == 502; /* resurfaced faster than they are hit */
    es_geology geology = {
        /* Rock bears taller loads where gravity is weaker, until a body is too small to be round. */
        .broad_m = fmin(0.16 * radius_m,
                        1900 * pow(9.8 / gravity, 0.25) * (body->surface == ES_SURFACE_ICE ? 0.5 : 1)),
        .mountains = body->surface == ES_SURFACE_TEMPERATE ? 1
                     : airless                             ? 0.06
                                                           : 0.4,
        .erosion = body->surface == ES_SURFACE_TEMPERATE ? 0.7
                   : airless                             ? 0
                                                         : 0.45,
        .craters = io || europa                         ? 0.02
                   : airless                            ? 1
                   : body->surface == ES_SURFACE_DESERT ? 0.12
                                                        : 0,
        .largest_crater_m = mapped && radius_m > 150e3 ? 0.012 * radius_m : 0.4 * radius_m,
        .complex_crater_m = 7500 * pow(1.62 / gravity, 0.6),
        .widest_mottle = mapped ? 1.5 * ES_TAU / map_width : INFINITY,
        .highest_m = body->naif_id == 399 ? 8849 : INFINITY, /* Everest */
        .rocks = body->surface == ES_SURFACE_DESERT ? 1
                 : airless                          ? 0.22
                                                    : 0.1,
    };
    /* Broad heights are nearly normal, and the logistic curve is close to that distribution's. */
    const double wet = es_clamp(body->sea_share, 0.002, 0.998);
    if (body->sea_share > 0) geology.datum_m = 0.3 * geology.broad_m * log(wet / (1 - wet));
    return geology;
}

/* Mountains rise in belts, with plains between them. */
static void lay_out_provinces(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    const int count = grid->side * grid->side;
    const es_noise broad = es_noise_of(es_hash(terrain->body.seed, 100), 2.5),
                   fine = es_noise_of(es_hash(terrain->body.seed, 101), 6.75);
    float course[ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE], wander[ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE];
    es_noise_fill(&broad, places, count, course);
    es_noise_fill(&fine, places, count, wander);
    for (int index = 0; index < count; index++) {
        const double belt = es_smoothstep(0.3, 0, fabs(course[index] + 0.4 * wander[index]));
        grid->samples[index].rugged =
            (float)(0.02 + 0.32 * terrain->geology.mountains * (0.08 + belt * belt));
        grid->samples[index].height_m = (float)-terrain->geology.datum_m;
    }
}

static void add_octave(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places, int level) {
    const es_geology *geology = &terrain->geology;
    const double bump = CELLS_A_BUMP * es_grid_spacing(level), bump_m = bump * terrain->radius_m;
    const es_noise noise = es_noise_of(es_hash(terrain->body.seed, 200 + level), 1 / bump);
    float values[ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE];
    es_noise_fill(&noise, places, grid->side * grid->side, values);

    /* Rolling ground at the broad scales, clods and gravel at the finest, and ridges between them. */
    const double broad_m = terrain->measured.width
                               ? 0
                               : geology->broad_m * (terrain->body.sea_share > 0 ? 1.8 : 1) *
                                     pow(bump, geology->broad_m > 0.05 * terrain->radius_m ? 1.05 : 0.8);
    const double gravel = (terrain->body.surface == ES_SURFACE_TEMPERATE ? 0.035 : 0.1) *
                          es_smoothstep(log(8), log(0.1), log(bump_m));
    const float rolling_m =
        (float)(es_landforms_broad_share(terrain, bump) *
                    fmin(broad_m, fmax(0.025, 1.5 * geology->broad_m / terrain->radius_m) * bump_m) +
                gravel * bump_m);
    const double worn = terrain->shores ? es_clamp(pow(bump_m / 2500, 0.62), 0.075, 1.25)
                                        : es_clamp(pow(bump_m / 2500, 0.36), 0.14, 1);
    const float ridge_m =
        bump > 0.03 ? 0 : (float)fmin(0.62 * worn * bump_m, (terrain->shores ? 1.3 : 2.5) * geology->broad_m);
    const float mottle = bump > geology->widest_mottle ? 0 : bump > 0.15 ? 0.3F : bump > 0.04 ? 0.15F : 0.1F;
    const float patchy = bump > 0.03 ? 0 : terrain->shores ? 0.4F : 0.75F;
    /* The Earth's crests may not rise over its measured ground, so they are sunk and not sliced off. */
    const float sunk = terrain->shores ? (float)(0.16 * es_smoothstep(100, 1500, bump_m)) : 0;
    for (int index = 0; index < grid->side * grid->side; index++) {
        es_terrain_sample *sample = &grid->samples[index];
        const float value = values[index];
        const float ridge = 0.25F - sqrtf(value * value + 0.002F); /* near zero on average */
        sample->height_m += rolling_m * value + ridge_m * sample->rugged * 1.6F *
                                                    (ridge - sunk * fminf(5 * sample->rugged, 1)) *
                                                    es_pin_calm(terrain, places[index], bump);
        /* Crests are rougher than valley floors, which fill with debris. */
        const float rugged = sample->rugged * (1 + patchy * 1.5F * (ridge > -0.6F ? ridge : -0.6F));
        sample->rugged = rugged < 0.55F ? rugged : 0.55F;
        sample->tone += mottle * (value + (geology->erosion > 0 ? ridge : 0));
    }
}

void es_terrain_add_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    if (grid->level < terrain->measured_level || grid->level > terrain->finest_level) return;
    if (grid->level == 0 && !terrain->measured.width) lay_out_provinces(terrain, grid, places);
    es_terrain_add_landforms(terrain, grid, places, grid->level);
    for (int level = grid->level == 0 ? LONGEST_OCTAVE : grid->level; level <= grid->level; level++) {
        add_octave(terrain, grid, places, level);
        es_terrain_add_craters(terrain, grid, places, level);
    }
}

void es_terrain_preview_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    if (terrain->settings.kind != ES_TERRAIN_DETAILED || grid->level < terrain->measured_level ||
        grid->level < terrain->dem_level)
        return;
    es_terrain_add_landforms(terrain, grid, places, grid->level + 1);
    add_octave(terrain, grid, places, grid->level + 1);
    es_terrain_add_craters(terrain, grid, places, grid->level + 1);
}
