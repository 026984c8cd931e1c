#include "universe/terrain_detail.h"

#include "base/random.h"
#include "universe/terrain_craters.h"

enum { LONGEST_OCTAVE = -3 };
static const double CELLS_A_BUMP = 4; /* of the noise's lattice */

es_geology es_geology_of(const es_body *body, bool mapped) {
    const double radius_m = fmin(body->radii_m.y, body->radii_m.z), density_guess = 2000;
    const double gravity = body->gm_m3_s2 > 0 ? body->gm_m3_s2 / (body->radii_m.x * radius_m)
                                              : 2.8e-10 * density_guess * radius_m;
    const bool airless = body->surface == ES_SURFACE_ROCK || body->surface == ES_SURFACE_ICE;
    const bool io = body->naif_id == 501,
               europa = body->naif_id == 502; /* resurfaced faster than they are hit */
    es_geology geology = {
        /* Rock bears taller loads where gravity is weaker, until a body is too small to be round. */
        .broad_m = fmin(0.16 * radius_m,
                        1900 * pow(9.8 / gravity, 0.25) * (body->surface == ES_SURFACE_ICE ? 0.5 : 1)),
        .mountains = body->surface == ES_SURFACE_TEMPERATE ? 1
                     : airless                             ? 0.1
                                                           : 0.55,
        .craters = io || europa                         ? 0.02
                   : airless                            ? 1
                   : body->surface == ES_SURFACE_DESERT ? 0.12
                                                        : 0,
        .largest_crater_m = mapped && radius_m > 150e3 ? 0.012 * radius_m : 0.4 * radius_m,
        .complex_crater_m = 7500 * pow(1.62 / gravity, 0.6),
        .rocks = body->surface == ES_SURFACE_DESERT ? 1
                 : airless                          ? 0.35
                                                    : 0.1,
    };
    /* Broad heights are nearly normal, and the logistic curve is close to that distribution's. */
    const double wet = es_clamp(body->sea_share, 0.002, 0.998);
    if (body->sea_share > 0) geology.datum_m = 0.25 * geology.broad_m * log(wet / (1 - wet));
    return geology;
}

static float corner_slope(uint64_t key, float x, float y, float z) {
    const uint64_t bits = (key ^ key >> 32) * 0xd6e8feb86659fd93U;
    return (float)(int8_t)(bits >> 56) * x + (float)(int8_t)(bits >> 48) * y +
           (float)(int8_t)(bits >> 40) * z;
}

static float fade(float t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* Gradient noise (Perlin 2002) with a standard deviation near 0.3. */
static float noise(uint64_t seed, es_vec3 at) {
    static const uint64_t step_x = 0x9e3779b97f4a7c15U, step_y = 0xc2b2ae3d27d4eb4fU,
                          step_z = 0x165667b19e3779f9U;
    const double shift = 0x1p30; /* makes every coordinate positive, so that a cast is a floor */
    const int64_t cell_x = (int64_t)(at.x + shift), cell_y = (int64_t)(at.y + shift),
                  cell_z = (int64_t)(at.z + shift);
    const float x = (float)(at.x + shift - (double)cell_x), y = (float)(at.y + shift - (double)cell_y),
                z = (float)(at.z + shift - (double)cell_z);
    const uint64_t key = seed + cell_x * step_x + cell_y * step_y + cell_z * step_z;
    const float along = fade(x);
    float edges[4];
    for (int edge = 0; edge < 4; edge++) {
        const uint64_t start = key + (edge & 1) * step_y + (edge >> 1) * step_z;
        const float up = y - (float)(edge & 1), out = z - (float)(edge >> 1),
                    from = corner_slope(start, x, up, out);
        edges[edge] = from + along * (corner_slope(start + step_x, x - 1, up, out) - from);
    }
    const float near = edges[0] + fade(y) * (edges[1] - edges[0]),
                far = edges[2] + fade(y) * (edges[3] - edges[2]);
    return (near + fade(z) * (far - near)) / 82;
}

/* Each octave's lattice is turned its own way, so that no direction stands out. */
static es_mat3 lattice_of(uint64_t seed, double frequency) {
    es_random random = {.seed = seed};
    const double longitude = es_random_between(&random, 0, ES_TAU);
    const es_vec3 a = es_direction(longitude, es_random_between(&random, 0.3, 1.2));
    const es_vec3 b = es_turn(es_perpendicular(a), a, es_random_between(&random, 0.3, 1.2));
    return (es_mat3){{es_scale(a, frequency), es_scale(b, frequency), es_scale(es_cross(a, b), frequency)}};
}

/* Mountains rise in belts, with plains between them. */
static void lay_out_provinces(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    const uint64_t seed = es_hash(terrain->body.seed, 100);
    const es_mat3 lattice = lattice_of(seed, 2.5);
    for (int index = 0; index < grid->side * grid->side; index++) {
        const es_vec3 at = es_apply(lattice, places[index]);
        const double belt =
            es_smoothstep(0.3, 0, fabs(noise(seed, at) + 0.4 * noise(seed + 1, es_scale(at, 2.7))));
        grid->samples[index].rugged = (float)(0.03 + 0.4 * terrain->geology.mountains * (0.08 + belt * belt));
        grid->samples[index].height_m = (float)-terrain->geology.datum_m;
    }
}

static void add_octave(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places, int level) {
    const es_geology *geology = &terrain->geology;
    const double bump = CELLS_A_BUMP * es_grid_spacing(level), bump_m = bump * terrain->radius_m;
    const uint64_t seed = es_hash(terrain->body.seed, 200 + level);
    const es_mat3 lattice = lattice_of(seed, 1 / bump);

    /* Rolling ground at the broad scales, clods and gravel at the finest, and ridges between them. */
    const double broad_m =
        terrain->measured.width
            ? 0
            : geology->broad_m * pow(bump, geology->broad_m > 0.05 * terrain->radius_m ? 1.05 : 0.6);
    const double gravel = 0.1 * es_smoothstep(log(8), log(0.1), log(bump_m));
    const float rolling_m =
        (float)(fmin(broad_m, fmax(0.025, 1.5 * geology->broad_m / terrain->radius_m) * bump_m) +
                gravel * bump_m);
    const double worn = es_clamp(pow(bump_m / 600, 0.22), 0.25, 1);
    const float ridge_m = bump > 0.03 ? 0 : (float)fmin(0.62 * worn * bump_m, 2.5 * geology->broad_m);
    const float mottle = bump > 0.02 ? 0.2F : 0.11F;
    const float patchy = bump > 0.03 ? 0 : 0.75F;
    for (int index = 0; index < grid->side * grid->side; index++) {
        es_terrain_sample *sample = &grid->samples[index];
        const float value = noise(seed, es_apply(lattice, places[index]));
        const float ridge = 0.25F - sqrtf(value * value + 0.002F); /* near zero on average */
        sample->height_m += rolling_m * value + ridge_m * sample->rugged * 1.6F * ridge;
        /* Crests are rougher than valley floors, which fill with debris. */
        sample->rugged = fminf(sample->rugged * (1 + patchy * fmaxf(ridge, -0.6F) * 1.5F), 0.55F);
        sample->tone += mottle * (value + ridge);
    }
}

void es_terrain_add_detail(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places) {
    if (grid->level < terrain->measured_level || grid->level > terrain->finest_level) return;
    if (grid->level == 0 && !terrain->measured.width) lay_out_provinces(terrain, grid, places);
    for (int level = grid->level == 0 ? LONGEST_OCTAVE : grid->level; level <= grid->level; level++) {
        add_octave(terrain, grid, places, level);
        es_terrain_add_craters(terrain, grid, places, level);
    }
}
