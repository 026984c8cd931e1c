/* What each of Stellarium's pictures is of, and where it lies. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "base/number.h"
#include "pictures.h"

#define FOLDER "stellarium-data/nebulae/default/"

enum { MOST_FILES = 600 };

typedef struct override {
    const char *file, *subject;
    treatment treatment;
    double vmag;
} override;

static const override overrides[] = {
#include "objects.def"
};

es_vec3 row_direction(const es_deep_sky_row *row) {
    return es_unit((es_vec3){row->direction[0], row->direction[1], row->direction[2]});
}

/* From -1 to 1 across the picture, with y upward. z is how far the direction is ahead. */
static es_vec3 place_in(const es_deep_sky_object *object, es_vec3 direction) {
    const es_vec3 normal = es_cross(object->right, object->up);
    const double ahead = es_dot(direction, object->centre) * es_dot(normal, normal);
    return (es_vec3){es_dot(direction, es_cross(object->up, normal)) / ahead,
                     es_dot(direction, es_cross(normal, object->right)) / ahead, ahead};
}

bool pixel_of(const es_deep_sky_object *object, es_vec3 direction, double reach, double *x, double *y) {
    if (es_dot(direction, object->centre) < 0.9) return false;
    const es_vec3 place = place_in(object, direction);
    *x = (1 + place.x) / 2 * object->size, *y = (1 - place.y) / 2 * object->size;
    return fabs(place.x) < reach && fabs(place.y) < reach;
}

es_vec3 direction_of(const es_deep_sky_object *object, double x, double y) {
    return es_add_scaled(es_add_scaled(object->centre, object->right, 2 * x / object->size - 1), object->up,
                         1 - 2 * y / object->size);
}

double pixel_angle(const es_deep_sky_object *object) {
    return 2 * sqrt(es_length(es_cross(object->right, object->up))) / object->size;
}

/* The list is not quite JSON: it has numbers like "-.97". Corners run anticlockwise from the lower left. */
static void read_tile(tile *into, const char *list, char *at) {
    sscanf(at, "imageUrl\" : \"%47[^.]", into->file);
    const char *entry = at;
    while (entry > list && strncasecmp(entry, "\"short\"", 7) != 0) entry--;
    sscanf(entry + 7, " : \"%199[^\"]", into->maker);
    if (!into->file[0] || !(at = strstr(at, "worldCoords")))
        bake_fail("textures.json has changed its layout");
    es_deep_sky_object *object = &into->place;
    es_vec3 corners[4], sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const double right_ascension = strtod(at + strcspn(at, "-.0123456789"), &at);
        const double declination = strtod(at + strcspn(at, "-.0123456789"), &at);
        corners[corner] = es_direction(right_ascension * ES_DEGREE, declination * ES_DEGREE);
        sum = es_add(sum, corners[corner]);
    }
    object->centre = es_unit(sum);
    for (int corner = 0; corner < 4; corner++) {
        const es_vec3 offset =
            es_sub(es_scale(corners[corner], 1 / es_dot(corners[corner], object->centre)), object->centre);
        object->right = es_add_scaled(object->right, offset, corner == 1 || corner == 2 ? 0.25 : -0.25);
        object->up = es_add_scaled(object->up, offset, corner >= 2 ? 0.25 : -0.25);
    }
}

static const override *override_for(const char *file) {
    for (const override *one = overrides; one < overrides + ES_COUNT(overrides); one++)
        if (!strncmp(one->file, file, strchr(one->file, '*') ? strlen(one->file) - 1 : SIZE_MAX)) return one;
    return NULL;
}

/* The least square round all the tiles, turned as the first is. */
static void frame_mosaic(picture_plan *plan) {
    es_deep_sky_object *whole = &plan->object;
    es_vec3 sum = {0};
    for (int i = 0; i < plan->tile_count; i++) sum = es_add(sum, plan->tiles[i]->place.centre);
    whole->centre = es_unit(sum);
    whole->up = es_unit(es_cross(plan->tiles[0]->place.right, whole->centre));
    whole->right = es_cross(whole->centre, whole->up);
    double half_side = 0;
    for (int i = 0; i < 4 * plan->tile_count; i++) {
        es_deep_sky_object one = plan->tiles[i / 4]->place;
        one.size = 1;
        const es_vec3 corner = place_in(whole, direction_of(&one, i % 2, i >> 1 & 1));
        half_side = fmax(half_side, fmax(fabs(corner.x), fabs(corner.y)));
    }
    whole->right = es_scale(whole->right, half_side), whole->up = es_scale(whole->up, half_side);
}

static const es_deep_sky_row *row_named(const es_world *world, const es_table *catalogue, const char *name) {
    es_object object;
    bool found = false;
    BAKE_TRY(es_try_resolve(world, (es_seed){0}, name, &object, &found, &error));
    return found ? es_table_find(catalogue, sizeof(es_deep_sky_row), object.system) : NULL;
}

static const es_deep_sky_row *subject_of(const picture_plan *plan, const es_world *world,
                                         const es_table *catalogue) {
    static const char *const prefixes[][2] = {{"m", "M "},   {"n", "NGC "}, {"ic", "IC "},  {"sh2-", "Sh2-"},
                                              {"u", "UGC "}, {"p", "PGC "}, {"rcw", "RCW "}};
    const char *file = plan->tiles[0]->file;
    double x = 0, y = 0;
    for (int i = 0; i < ES_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i][0]);
        if (strncmp(file, prefixes[i][0], length) != 0 || !isdigit((unsigned char)file[length])) continue;
        char name[32];
        es_format(name, sizeof name, "%s%ld", prefixes[i][1], strtol(file + length, NULL, 10));
        const es_deep_sky_row *row = row_named(world, catalogue, name);
        if (row && pixel_of(&plan->object, row_direction(row), 1, &x, &y)) return row;
    }
    const es_deep_sky_row *rows = catalogue->rows, *largest = NULL;
    for (const es_deep_sky_row *row = rows; row < rows + catalogue->row_count; row++)
        if (row->kind < ES_DARK_NEBULA && row->size < 3 * es_length(plan->object.right) &&
            pixel_of(&plan->object, row_direction(row), 0.4, &x, &y) &&
            (!largest || row->size > largest->size))
            largest = row;
    return largest;
}

static const globular *globular_of(const es_deep_sky_row *row, const es_world *world,
                                   const es_table *catalogue) {
    static const globular globulars[] = {
#define GLOBULAR(ngc, vmag, b_v, modulus, half_light_arcmin, central) {ngc, vmag, half_light_arcmin, central},
#include "globulars.def"
#undef GLOBULAR
    };
    for (const globular *one = globulars; one < globulars + ES_COUNT(globulars); one++) {
        char name[32];
        es_format(name, sizeof name, "NGC %d", one->ngc);
        if ((float)one->vmag == row->vmag && row_named(world, catalogue, name) == row) return one;
    }
    return NULL;
}

static treatment treatment_of(const es_deep_sky_row *row) {
    if (!row) return NEBULA;
    if (row->kind <= ES_GALAXY_CLUSTER) return GALAXY;
    if (row->kind == ES_GLOBULAR_CLUSTER) return GLOBULAR;
    if (row->kind == ES_PLANETARY_NEBULA) return SHELL;
    if (row->kind == ES_OPEN_CLUSTER) return OPEN_CLUSTER;
    return row->kind > ES_PLANETARY_NEBULA && row->kind <= ES_NEBULA ? NEBULA : LEFT_OUT;
}

static void settle(picture_plan *plan, const es_world *world, const es_table *catalogue) {
    const override *given = override_for(plan->tiles[0]->file);
    plan->object = plan->tiles[0]->place;
    if (plan->tile_count > 1) frame_mosaic(plan);
    plan->subject = given && given->subject ? row_named(world, catalogue, given->subject)
                                            : subject_of(plan, world, catalogue);
    plan->object.id = plan->subject ? plan->subject->id : 0;
    plan->treatment = given ? given->treatment : treatment_of(plan->subject);
    if (plan->treatment == GLOBULAR && plan->subject)
        plan->globular = globular_of(plan->subject, world, catalogue);
    /* A nebula's catalogued magnitude is often its star's or its cluster's. */
    plan->vmag = given ? given->vmag : plan->subject && plan->treatment != NEBULA ? plan->subject->vmag : NAN;
}

static int compare_brightness(const void *a, const void *b) {
    const float first = (*(const es_deep_sky_row *const *)a)->vmag,
                second = (*(const es_deep_sky_row *const *)b)->vmag;
    return (first > second) - (first < second);
}

/* A galaxy belongs to the first picture of galaxies that has it well inside, unless it has one of its own. */
static void share_out(picture_plan *plan, const es_table *catalogue, bool *claimed) {
    const es_deep_sky_row *rows = catalogue->rows;
    for (const es_deep_sky_row *row = rows; row < rows + catalogue->row_count; row++) {
        es_light_profile profile;
        double x = 0, y = 0;
        if (!pixel_of(&plan->object, row_direction(row), 1, &x, &y) || !es_light_profile_of(row, &profile))
            continue;
        const bool is_own =
            row == plan->subject || (plan->treatment == GALAXY && es_is_galaxy(row->kind) &&
                                     !claimed[row - rows] && plan->member_count < MOST_MEMBERS - 1 &&
                                     pixel_of(&plan->object, row_direction(row), 0.7, &x, &y));
        if (is_own) plan->members[plan->member_count++] = row, claimed[row - rows] = true;
        if (!is_own && plan->intruder_count < MOST_INTRUDERS && row->size < es_length(plan->object.right) &&
            (plan->treatment != STAR_CLOUD || row->vmag < 7))
            plan->intruders[plan->intruder_count++] = row;
    }
    qsort((void *)plan->members, (size_t)plan->member_count, sizeof(void *), compare_brightness);
}

picture_plan *plan_pictures(const es_world *world, const es_table *catalogue, bool *claimed, int *count) {
    char *list = bake_read_text(FOLDER "textures.json");
    tile *tiles = bake_allocate(MOST_FILES, sizeof *tiles), *next = tiles;
    picture_plan *plans = bake_allocate(MOST_FILES, sizeof *plans);
    int gathered = 0;
    for (char *at = list; next < tiles + MOST_FILES && (at = strstr(at + 1, "imageUrl")); next++) {
        read_tile(next, list, at);
        const override *given = override_for(next->file);
        picture_plan *plan = plans;
        while (plan < plans + gathered && !(given && given == override_for(plan->tiles[0]->file))) plan++;
        gathered += plan == plans + gathered;
        plan->tiles[plan->tile_count++] = next;
    }
    free(list);
    *count = 0;
    for (picture_plan *plan = plans; plan < plans + gathered; plan++) {
        settle(plan, world, catalogue);
        bool *taken = plan->subject ? &claimed[plan->subject - (const es_deep_sky_row *)catalogue->rows]
                                    : &(bool){false};
        if (plan->treatment == LEFT_OUT || *taken) continue;
        *taken = true;
        plans[(*count)++] = *plan;
    }
    for (picture_plan *plan = plans; plan < plans + *count; plan++) share_out(plan, catalogue, claimed);
    return plans;
}

static image read_square(const tile *source, int widest) {
    char name[PATH_MAX];
    es_format(name, sizeof name, FOLDER "%s.png", source->file);
    image picture = image_read(name, 3);
    const int size = (int)es_clamp(exp2(round(log2(picture.width))), 128, widest);
    if (picture.width != size || picture.height != size) image_resize(&picture, size, size);
    return picture;
}

/* Tiles are not quite parallelograms, so each reaches a little past its edge, and the nearest wins. */
static void lay_tile(const image *whole, float *nearest, const es_deep_sky_object *frame,
                     const tile *source) {
    const image part = read_square(source, ES_DEEP_SKY_WIDEST / 2);
    for (int at = 0; at < whole->width * whole->height; at++) {
        const int column = at % whole->width, row = at / whole->width;
        const es_vec3 place = place_in(&source->place, direction_of(frame, column + 0.5, row + 0.5));
        const float inside = (float)(1.03 - fmax(fabs(place.x), fabs(place.y)));
        if (inside <= nearest[at]) continue;
        nearest[at] = inside;
        const double x = es_clamp((1 + place.x) / 2 * part.width - 0.5, 0, part.width - 1.001),
                     y = es_clamp((1 - place.y) / 2 * part.width - 0.5, 0, part.width - 1.001);
        const uint8_t *top = image_at(&part, (int)x, (int)y), *bottom = image_at(&part, (int)x, (int)y + 1);
        for (int c = 0; c < 3; c++)
            image_at(whole, column, row)[c] =
                rounded_code(es_mix(es_mix(top[c], top[c + 3], x - floor(x)),
                                    es_mix(bottom[c], bottom[c + 3], x - floor(x)), y - floor(y)));
    }
    free(part.codes);
}

image read_picture(picture_plan *plan) {
    if (plan->tile_count == 1) {
        const image picture = read_square(plan->tiles[0], ES_DEEP_SKY_WIDEST / 2);
        plan->object.size = picture.width;
        return picture;
    }
    const int size = plan->object.size = ES_DEEP_SKY_WIDEST / (plan->treatment == STAR_CLOUD ? 1 : 2);
    const image whole = image_new(size, size, 3);
    float *nearest = bake_allocate((size_t)size * size, sizeof *nearest);
    for (int i = 0; i < plan->tile_count; i++) lay_tile(&whole, nearest, &plan->object, plan->tiles[i]);
    free(nearest);
    return whole;
}
