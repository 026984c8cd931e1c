/* Volcanoes, basins, ranges and valleys: those with published figures, and then the rest of the named ones.
 */
#include <string.h>

#include "base/random.h"
#include "model.h"

/* Profiles are drawn by eye, after MOLA's sections of Olympus Mons, Ascraeus Mons, Hellas and Coprates
 * Chasma. */
// clang-format off
static const shape
    swell =   {0.15,  0.3,  0,    0,   {{0, 1}, {0.15, 1}, {0.4, 0.72}, {0.75, 0.22}, {1.1, 0}}},
    landing_ground = {0.15, 0.3, 0, 1.5, {{0, 1}, {0.2, 1}, {0.45, 0.72}, {0.75, 0.22}, {1.1, 0}}},
    mound = {0.03, 0.25, 0.8, 0, {{0, 1}, {0.15, 0.98}, {0.45, 0.68}, {0.75, 0.15}, {1, 0}}},
    plateau = {0.03,  0.3,  0.6,  0,   {{0, 1}, {0.3, 1}, {0.55, 0.9}, {0.95, 0.12}, {1.15, 0}}},
    lobes =   {0.01,  0.45, 1.5,  0,   {{0, 1}, {0.88, 0.8}, {0.95, 0.1}, {1.05, 0}}},
    basin =   {0.02,  0.2,  20,   1,   {{0, 1}, {0.55, 0.98}, {0.68, 0.8}, {0.88, 0.28}, {1.05, -0.02}, {1.25, -0.06}, {1.7, 0}}},
    pit =     {0.012, 0.1,  0.1,  2,   {{0, 1}, {0.84, 1}, {0.91, 0.7}, {0.99, 0.03}, {1.05, 0}}},
    canyon =  {0.012, 0.45, 0.45, 1,   {{0, 1}, {0.55, 0.96}, {0.7, 0.72}, {0.93, 0.04}, {1, 0}}},
    valley =  {0.1,   0.2,  0.1,  0.5, {{0, 1}, {0.4, 0.95}, {1, 0}}},
    range =   {0.04,  0.6,  1.5,  0,   {{0, 1}, {0.1, 0.97}, {0.6, 0.35}, {1.1, 0}}},
    peak =    {0.08,  0.45, 0.3,  0,   {{0, 1}, {0.12, 0.97}, {0.7, 0.15}, {1, 0}}},
    dome =    {0.03,  0.15, 0.1,  0,   {{0, 1}, {0.33, 0.97}, {0.6, 0.7}, {0.85, 0.28}, {1, 0.02}, {1.1, 0}}},
    cone =    {0.02,  0.2,  0.1,  0,   {{0, 1}, {0.04, 1}, {0.3, 0.5}, {0.6, 0.17}, {1.1, 0}}},
    shield =  {0.02,  0.2,  0.1,  0,   {{0, 1}, {0.16, 0.99}, {0.4, 0.68}, {0.7, 0.24}, {0.95, 0.04}, {1.2, 0}}},
    broad_shield = {0.02, 0.2, 0.1, 0,   {{0, 1}, {0.33, 0.99}, {0.55, 0.6}, {0.85, 0.14}, {1.15, 0}}},
    scarped_shield = {0.003, 0.2, 0.3, 0.5, {{0, 1}, {0.17, 0.995}, {0.28, 0.9}, {0.42, 0.71}, {0.58, 0.5}, {0.74, 0.37},
                                        {0.89, 0.3}, {0.915, 0.16}, {0.96, 0.04}, {1.15, 0}}};
// clang-format on

typedef enum step_kind {
    OF_BODY,
    CLAIM,
    BY_NAME,
    BEGIN_BY_LEVEL,
    BEGIN_BY_HEIGHT,
    FIRST_NODE,
    NEXT_NODE
} step_kind;

typedef struct step {
    step_kind kind;
    int naif_id;
    const char *name;
    const shape *form;
    site at;
} step;

#define SITE(north, east, radius, height)                                                                    \
    { north, east, 1e3 * (radius), 1e3 * (height) }
#define BODY(id) {OF_BODY, .naif_id = (id)},
#define DRAWN(called) {CLAIM, .name = (called)},
#define NAMED(called, kind, height)                                                                          \
    {BY_NAME, .name = (called), .form = &(kind), .at.height_m = 1e3 * (height)},
#define COURSE(kind) {BEGIN_BY_LEVEL, .form = &(kind)},
#define RISING(kind) {BEGIN_BY_HEIGHT, .form = &(kind)},
#define FROM(...) {FIRST_NODE, .at = SITE(__VA_ARGS__)},
#define TO(...) {NEXT_NODE, .at = SITE(__VA_ARGS__)},
#define FORM(kind, ...) COURSE(kind) FROM(__VA_ARGS__)
#define RISE(kind, ...) RISING(kind) FROM(__VA_ARGS__)

static const step steps[] = {
#include "published.def"
};

static void add_named(model *world, const gazetteer_entry *entry, const shape *form, double height_m) {
    /* A range is longer than it is wide, and only its length is listed. */
    const double radius_m = entry->diameter_m / (strstr(entry->name, "Montes") ? 3.5 : 2);
    model_add(world, form, (site){entry->latitude_deg, entry->longitude_deg, radius_m, height_m});
}

void add_published_landforms(model *world) {
    bool ours = false, by_level = false;
    for (const step *next = steps; next < steps + ES_COUNT(steps); next++) {
        site at = next->at;
        if (next->kind == OF_BODY) ours = next->naif_id == world->body->naif_id;
        if (!ours || next->kind == OF_BODY) continue;
        if (next->kind == CLAIM) {
            model_claim(world, next->name);
        } else if (next->kind == BY_NAME) {
            add_named(world, model_claim(world, next->name), next->form, at.height_m);
        } else if (next->form) {
            model_begin(world, next->form);
            by_level = next->kind == BEGIN_BY_LEVEL;
        } else {
            if (by_level) at.height_m -= model_height_m(world, at.latitude_deg, at.longitude_deg, true);
            model_add_node(world, at, next->kind == NEXT_NODE);
        }
    }
}

/* A mountain's height over its width, and the most that it is given: about the mean of those that were
 * measured. */
static double usual_height_m(const model *world, double diameter_m) {
    static const struct {
        int naif_id;
        double steepness, most_m;
    } usual[] = {
        {299, 0.007, 2000}, {499, 0.04, 2000}, {501, 0.08, 6000}, {606, 0.015, 800}, {608, 0.15, 9000}};
    for (int i = 0; i < ES_COUNT(usual); i++)
        if (usual[i].naif_id == world->body->naif_id)
            return fmin(usual[i].steepness * diameter_m, usual[i].most_m);
    return fmin(0.08 * diameter_m, 3000);
}

static void add_mountain(model *world, const gazetteer_entry *entry) {
    const bool many = strstr(entry->name, "Montes") || strstr(entry->name, "Tholi");
    const shape *form = many                             ? &range
                        : !strcmp(entry->type, "tholus") ? &dome
                        : world->body->naif_id == 299    ? &shield
                                                         : &peak;
    double height_m = usual_height_m(world, entry->diameter_m) / (many || form == &dome ? 2 : 1);
    if (world->measured.width) {
        if (many) return; /* the heights have it, and know its outline */
        const fit found = fit_to_measured(
            world, form, (site){entry->latitude_deg, entry->longitude_deg, entry->diameter_m / 2, 0});
        height_m = es_clamp(es_mix(height_m, found.height_m, 1 / (1 + es_square(found.error_m / height_m))),
                            0, 2 * height_m);
    }
    add_named(world, entry, form, height_m);
}

static double downhill(const model *world, site at, double reach_m) {
    double fall_m[2];
    for (int axis = 0; axis < 2; axis++) {
        const site ahead = site_beyond(world, at, axis * ES_PI / 2, reach_m),
                   behind = site_beyond(world, at, axis * ES_PI / 2, -reach_m);
        fall_m[axis] = model_height_m(world, behind.latitude_deg, behind.longitude_deg, false) -
                       model_height_m(world, ahead.latitude_deg, ahead.longitude_deg, false);
    }
    return atan2(fall_m[1], fall_m[0]);
}

/* The list gives a middle and a length, but no course. On Mars it is taken to run downhill, and elsewhere by
 * lot. Widths and depths are by eye, after Nirgal Vallis, Venus's channels and Ariel's chasmata. */
static void add_valley(model *world, const gazetteer_entry *entry) {
    enum { STRETCHES = 6 };
    es_random random = {.seed = es_hash_bytes(0, entry->name, strlen(entry->name))};
    const bool chasma = !strcmp(entry->type, "chasma"), channel = !chasma && world->body->naif_id == 299;
    const double length_m = fmin(entry->diameter_m, world->radius_m);
    const double radius_m = chasma ? fmin(0.06 * length_m, fmin(40e3, 0.04 * world->radius_m))
                                   : fmin(0.02 * length_m, channel ? 1500 : 5000);
    const site middle = {entry->latitude_deg, entry->longitude_deg, radius_m,
                         -fmin((channel ? 0.04 : 0.12) * radius_m, 2000)};
    const double azimuth =
        world->regions ? downhill(world, middle, length_m / 2) : es_random_between(&random, 0, ES_PI);
    model_begin(world, chasma ? &canyon : &valley);
    for (int node = 0; node <= STRETCHES; node++) {
        const double along = (double)node / STRETCHES - 0.5, taper = 1 - 2 * along * along;
        site at =
            site_beyond(world, middle, azimuth + es_random_between(&random, -0.15, 0.15), along * length_m);
        at.radius_m *= taper, at.height_m *= taper;
        model_add_node(world, at, node > 0);
    }
}

void add_named_mountains_and_valleys(model *world) {
    /* Gale's mound stands on the crater's floor, 5.5 km over its northern part. */
    if (world->body->naif_id == NAIF_MARS) {
        model_claim(world, "Aeolis Mons");
        model_add(world, &mound,
                  (site){-5.3, 137.85, 42e3, 900 - model_height_m(world, -5.3, 137.85, false)});
    }
    for (int i = 0; i < world->named.count; i++) {
        const gazetteer_entry *entry = &world->named.entries[i];
        const char *type = entry->type;
        if (world->drawn[i] || entry->diameter_m <= 0) continue;
        if (!strcmp(type, "mons") || !strcmp(type, "tholus")) add_mountain(world, entry);
        /* A telescope would show a wrong course on the Moon. */
        if ((!strcmp(type, "vallis") || !strcmp(type, "chasma")) && !world->measured.width)
            add_valley(world, entry);
        /* The volcanoes of Mars have their own. */
        if (!strcmp(type, "patera") && entry->diameter_m < 250e3 &&
            (world->body->naif_id != NAIF_MARS || entry->latitude_deg < -45))
            add_named(world, entry, &pit, -fmin(0.02 * entry->diameter_m, 1000));
    }
}

/* The landers' levels, from their radio tracking and MOLA. The ground round each is eased to it. */
void pin_published_heights(model *world) {
    static const site landers[] = {
        {22.27, -47.95, 300e3, -3627},    {47.64, 134.29, 300e3, -4505},  {19.10, -33.25, 200e3, -3682},
        {-14.568, 175.473, 160e3, -1920}, {-1.946, -5.527, 300e3, -1385}, {-4.590, 137.442, 70e3, -4501},
        {4.502, 135.623, 200e3, -2613},   {18.445, 77.451, 120e3, -2570}, {68.22, -125.75, 300e3, -4130}};
    for (int i = 0; i < ES_COUNT(landers) && world->body->naif_id == NAIF_MARS; i++) {
        site at = landers[i];
        at.height_m -= model_height_m(world, at.latitude_deg, at.longitude_deg, false);
        model_add(world, &landing_ground, at);
    }
}
