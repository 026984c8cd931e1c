#include "astro/stars/projected_stars.h"

#include "astro/catalogue/id.h"
#include "astro/stars/star_physics.h"
#include "base/random.h"

/* Space is cut into cubes, each with a few places that may hold a star. */
#define CUBE_M (10 * ES_LIGHT_YEAR_M)
enum { PLACES = 8, AXIS_BITS = 14, FARTHEST_CUBE = (1 << (AXIS_BITS - 1)) - 1 };

/* 1,400 systems within 50 light years. */
#define SYSTEMS_PER_CUBE 2.674
#define WHITE_DWARF_SHARE 0.05

/* The share of the Sun's neighbours that are brighter than each absolute magnitude from 1 to 18: a smooth
 * stand-in for the local luminosity function, which peaks among the M3 dwarfs. */
static const double brighter_share[] = {0,    0.006, 0.017, 0.04, 0.08, 0.125, 0.17, 0.215, 0.27,
                                        0.35, 0.46,  0.60,  0.73, 0.83, 0.90,  0.95, 0.98,  1};

/* The share of the systems at a distance that the catalogue lacks, fitted to its counts. */
static double missing_share(double distance_m) {
    const double light_years = distance_m / ES_LIGHT_YEAR_M;
    return light_years < 17 ? 0 : 1 - 14 / light_years;
}

/* The luminosity function from `brightest` down, at `share` of the way along it. */
static double absolute_vmag_at(double brightest, double share) {
    const int last = ES_COUNT(brighter_share) - 1;
    const double from = es_clamp(brightest - 1, 0, last - 1);
    int row = (int)from;
    const double wanted = es_mix(es_mix(brighter_share[row], brighter_share[row + 1], from - row), 1, share);
    while (row < last - 1 && brighter_share[row + 1] < wanted) row++;
    return 1 + row + (wanted - brighter_share[row]) / (brighter_share[row + 1] - brighter_share[row]);
}

/* The three axes' bits take turns, with the sign lowest, so that near stars have short numbers. */
static uint64_t key_of_cube(const int cube[3]) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t code = (uint64_t)(cube[axis] < 0 ? -2 * cube[axis] - 1 : 2 * cube[axis]);
        for (int bit = axis; code; code >>= 1, bit += 3) key |= (code & 1) << bit;
    }
    return key;
}

static void cube_of_key(uint64_t key, int cube[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int code = 0;
        for (int bit = 0; bit < AXIS_BITS; bit++) code |= (int)(key >> (3 * bit + axis) & 1) << bit;
        cube[axis] = code & 1 ? -(code + 1) / 2 : code / 2;
    }
}

static es_random random_of(es_seed seed, es_system_id id) {
    return (es_random){.seed = es_hash(es_hash(seed.number, 1), id)};
}

static bool is_filled(const int cube[3], es_random *random, es_vec3 *position_m) {
    const double chance = es_random_between(random, 0, PLACES / SYSTEMS_PER_CUBE);
    if (chance >= 1) return false;
    double at_m[3];
    for (int axis = 0; axis < 3; axis++) at_m[axis] = (cube[axis] + es_random_between(random, 0, 1)) * CUBE_M;
    *position_m = (es_vec3){at_m[0], at_m[1], at_m[2]};
    return chance < missing_share(es_length(*position_m));
}

static es_star star_at(es_system_id id, es_vec3 position_m, es_random *random) {
    es_star star = {.id = id, .state.position_m = position_m, .spectrum = "", .projected = true};
    const double brightest = ES_PROJECTED_BRIGHTEST_VMAG - es_distance_modulus(es_length(position_m));
    const bool white_dwarf = es_random_between(random, 0, 1) < WHITE_DWARF_SHARE;
    const double share = es_random_between(random, 0, 1);
    if (white_dwarf) {
        /* They redden as they cool and fade, and linger longest when cool. */
        star.absolute_vmag = es_mix(fmax(brightest, 11), 15.5, sqrt(share));
        star.b_v = (star.absolute_vmag - 11.5) / 4.2;
    } else {
        star.absolute_vmag = absolute_vmag_at(brightest, share);
        star.b_v = es_dwarf_b_v(star.absolute_vmag);
    }
    return star;
}

bool es_projected_star(es_seed seed, es_system_id id, es_star *star) {
    const uint64_t key = es_id_key(id) / PLACES;
    if (es_id_kind_of(id) != ES_ID_PROJECTED || key >> 3 * AXIS_BITS) return false;
    int cube[3];
    cube_of_key(key, cube);
    es_random random = random_of(seed, id);
    es_vec3 position_m;
    if (!is_filled(cube, &random, &position_m)) return false;
    *star = star_at(id, position_m, &random);
    return true;
}

static int cube_at(double coordinate_m) {
    return (int)fmin(fmax(floor(coordinate_m / CUBE_M), -FARTHEST_CUBE), FARTHEST_CUBE);
}

void es_projected_stars_near(es_seed seed, es_vec3 centre_m, double radius_m, es_star_visitor visit,
                             void *user) {
    int cube[3];
    for (cube[0] = cube_at(centre_m.x - radius_m); cube[0] <= cube_at(centre_m.x + radius_m); cube[0]++)
        for (cube[1] = cube_at(centre_m.y - radius_m); cube[1] <= cube_at(centre_m.y + radius_m); cube[1]++)
            for (cube[2] = cube_at(centre_m.z - radius_m); cube[2] <= cube_at(centre_m.z + radius_m);
                 cube[2]++) {
                const es_vec3 middle_m =
                    es_scale((es_vec3){cube[0] + 0.5, cube[1] + 0.5, cube[2] + 0.5}, CUBE_M);
                if (es_length(es_sub(middle_m, centre_m)) > radius_m + 0.87 * CUBE_M) continue;
                const uint64_t first = key_of_cube(cube) * PLACES;
                for (uint64_t key = first; key < first + PLACES; key++) {
                    const es_system_id id = es_id_of(ES_ID_PROJECTED, key);
                    es_random random = random_of(seed, id);
                    es_vec3 position_m;
                    if (!is_filled(cube, &random, &position_m) ||
                        es_length(es_sub(position_m, centre_m)) > radius_m)
                        continue;
                    const es_star star = star_at(id, position_m, &random);
                    visit(user, &star);
                }
            }
}
