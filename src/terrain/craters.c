#include "terrain/craters.h"

#include "base/random.h"
#include "terrain/landforms/carve.h"

/* In cells of the level: each box of a lattice in space holds at most one crater. */
static const double BOX = 12, SMALLEST_CRATER = 3, REACH_RADII = 2.1;

typedef struct crater {
    es_vec3 centre;
    double radius;         /* radians */
    double depth_m, floor; /* the floor is flat out to this share of the radius */
    double fresh;          /* 1 is sharp and bright; 0 is worn to a dimple */
} crater;

/* A bowl under a raised rim, whose ejecta thin with the cube of distance. `x` is in radii. */
static double crater_profile(const crater *one, double x) {
    const double rim = 0.1 + 0.14 * one->fresh, softness = 0.5 - 0.44 * one->fresh;
    const double wall = fmax(0, x - one->floor) / (1 - one->floor);
    const double peak = one->floor > 0 ? 0.45 * es_smoothstep(0.22, 0, x) : 0;
    const double inside = wall * wall - 1 + rim + peak;
    const double outside = rim * es_square((REACH_RADII - x) / (REACH_RADII - 1)) / fmax(x, 0.7);
    const double blend = fmax(softness - fabs(inside - outside), 0);
    return fmin(inside, outside) - blend * blend / (4 * softness);
}

static void stamp(const crater *one, es_terrain_grid *grid, const es_vec3 *places) {
    const double reach = one->radius * REACH_RADII;
    const double cells =
        1.6 * reach / es_grid_spacing(grid->level); /* cells are smaller toward a face's corners */
    double x = 0, y = 0;
    const bool local = es_grid_locate(grid->face, grid->level, one->centre, &x, &y) && reach < 0.2;
    const int last = grid->side - 1;
    const int left = local ? (int)es_clamp(x - cells - grid->x, 0, grid->side) : 0,
              right = local ? (int)es_clamp(x + cells + 1 - grid->x, -1, last) : last;
    const int bottom = local ? (int)es_clamp(y - cells - grid->y, 0, grid->side) : 0,
              top = local ? (int)es_clamp(y + cells + 1 - grid->y, -1, last) : last;
    for (int row = bottom; row <= top; row++)
        for (int column = left; column <= right; column++) {
            const es_vec3 apart = es_sub(places[row * grid->side + column], one->centre);
            if (es_dot(apart, apart) >= reach * reach) continue;
            es_terrain_sample *sample = &grid->samples[row * grid->side + column];
            const double out = es_length(apart) / one->radius;
            const double ejecta = es_smoothstep(REACH_RADII, 0.8, out) * es_square(es_square(one->fresh));
            sample->height_m += (float)(one->depth_m * crater_profile(one, out));
            /* Bright ejecta round a darker floor, so that the ground's mean stays the map's. */
            sample->tone += (float)(one->floor > 0 ? 0.6 * ejecta - 0.12 * es_smoothstep(1, 0.6, out)
                                                   : 0.3 * ejecta - 0.035 * es_smoothstep(1.6, 0.6, out));
            sample->rugged += (float)(0.12 * ejecta);
        }
}

/* False where the box is empty. */
static bool draw_crater(const es_terrain *terrain, es_random *random, double spacing, crater *one) {
    const es_geology *geology = &terrain->geology;
    const double spacing_m = spacing * terrain->radius_m, chance = es_random_between(random, 0, 1);
    /* Wind fills small craters, and air stops the stones that would make them. */
    const double craters = 0.42 * geology->craters *
                           es_smoothstep(0.01, 0.2, spacing_m / (terrain->body.air ? 100 : 1)) *
                           es_landforms_cratering(terrain, one->centre, 1.4 * SMALLEST_CRATER * spacing_m);
    if (chance >= craters) return false;
    const double size = es_random_between(random, 0.25, 1), age = es_random_between(random, 0, 1);
    one->radius = spacing * SMALLEST_CRATER / sqrt(size); /* number falls with the square of size */
    const double radius_m = one->radius * terrain->radius_m, complex = radius_m / geology->complex_crater_m;
    /* A fresh simple crater is a fifth as deep as it is wide; larger ones slump (Pike 1977). Most are old. */
    one->fresh = pow(age, radius_m < 500 ? 3.5 : 1.8);
    one->depth_m = 0.4 * radius_m * (0.16 + 0.84 * one->fresh) * fmin(1, pow(complex, -0.7));
    one->floor = complex > 1 ? fmin(0.6, 0.25 + 0.12 * log(complex)) : 0;
    return radius_m <= geology->largest_crater_m &&
           !es_landforms_forbid_crater(terrain, one->centre, radius_m);
}

static void span_of(const es_terrain_grid *grid, const es_vec3 *places, double margin, es_vec3 *low,
                    es_vec3 *high) {
    *low = *high = places[0];
    const int last = grid->side - 1;
    for (int row = 0; row <= 4; row++)
        for (int column = 0; column <= 4; column++) {
            const es_vec3 place = places[row * last / 4 * grid->side + column * last / 4];
            *low = es_least(*low, place);
            *high = es_most(*high, place);
        }
    *low = es_sub(*low, (es_vec3){margin, margin, margin});
    *high = es_add(*high, (es_vec3){margin, margin, margin});
}

void es_terrain_add_craters(const es_terrain *terrain, es_terrain_grid *grid, const es_vec3 *places,
                            int level) {
    const double spacing = es_grid_spacing(level), box = BOX * spacing;
    const bool too_large = SMALLEST_CRATER * spacing * terrain->radius_m > terrain->geology.largest_crater_m;
    const bool none = terrain->geology.craters == 0;
    /* At the data's own level, craters of this size are real ones. */
    const bool is_shape = terrain->measured.width <= ES_SHAPE_WIDTH; /* which shows only the largest */
    if (too_large || none || (!is_shape && level <= terrain->measured_level + 1)) return;
    es_vec3 low, high;
    span_of(grid, places, 2 * SMALLEST_CRATER * REACH_RADII * spacing + 0.7 * box, &low, &high);
    const uint64_t seed = es_hash(terrain->body.seed, 300 + level);
    for (int64_t z = (int64_t)floor(low.z / box); (double)z * box < high.z; z++)
        for (int64_t y = (int64_t)floor(low.y / box); (double)y * box < high.y; y++)
            for (int64_t x = (int64_t)floor(low.x / box); (double)x * box < high.x; x++) {
                es_random random = {.seed = es_hash(es_hash(es_hash(seed, x), y), z)};
                es_vec3 at = {(double)x, (double)y, (double)z};
                at.x += es_random_between(&random, 0, 1);
                at.y += es_random_between(&random, 0, 1);
                at.z += es_random_between(&random, 0, 1);
                /* A shell one box thick holds the same number for each area, however the lattice cuts it. */
                if (fabs(es_length(at) - 1 / box) > 0.5) continue;
                crater one = {.centre = es_unit(at)};
                if (draw_crater(terrain, &random, spacing, &one)) stamp(&one, grid, places);
            }
}
