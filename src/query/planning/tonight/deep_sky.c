/* The Milky Way, well-known open clusters, and the galaxies, nebulae and globular clusters that have a
 * picture. */
#include <ctype.h>
#include <string.h>

#include "astro/address.h"
#include "astro/catalogue/deep_sky_light.h"
#include "astro/catalogue/names.h"
#include "astro/world.h"
#include "query/planning/tonight/sources.h"

static const double FAINTEST_PICTURE_VMAG = 9.6, FAINTEST_CLUSTER_VMAG = 6.5;
/* Clusters outside these widths are a knot, or too loose to stand out. */
static const double NARROWEST_CLUSTER_DEG = 0.1, WIDEST_CLUSTER_DEG = 6;
/* A cluster looks like one when about its tenth brightest star shows, which is this much fainter than the
 * whole in the Pleiades. */
static const double TENTH_STAR_MAG = 4;
/* The Milky Way's brightest clouds stand out of a sky that is darker than this: class 5 on Bortle's scale. */
static const double MILKY_WAY_SKY_MAG_ARCSEC2 = 19.8, MILKY_WAY_WORTH = 95;

typedef struct candidate {
    es_system_id id;
    es_deep_sky_entry entry;
    es_glow glows[2]; /* the whole, and its core or its stars */
} candidate;

/* Brighter is better. For its magnitude a galaxy or a planetary nebula is a rarer sight than a cluster. */
static double worth_of(const es_deep_sky_entry *entry) {
    const double bonus = es_is_galaxy(entry->type)            ? 2
                         : entry->type == ES_PLANETARY_NEBULA ? 3.2
                         : entry->type == ES_OPEN_CLUSTER     ? -0.8
                                                              : 1.2;
    /* A cluster that is wider than binoculars' field is only some bright stars. */
    const double looseness = entry->type == ES_OPEN_CLUSTER && entry->size > 2.2 * ES_DEGREE ? 15 : 0;
    return fmin(78 - 6 * (entry->vmag - bonus), 72) - looseness;
}

static double rate_object(const es_glance *glance, const void *subject, es_aid *aid) {
    const candidate *object = subject;
    return worth_of(&object->entry) * es_ease_of_seeing(glance, object->glows, ES_COUNT(object->glows), aid);
}

static es_status add_object(const es_night_sky *sky, const candidate *object, double fov, es_tonight *tonight,
                            es_error *error) {
    es_sky_target target;
    es_glance best;
    ES_TRY(es_target_of(&sky->question->here.system, es_object_of(object->id, ES_PRIMARY), sky->noon, &target,
                        error));
    es_showpiece piece = es_showpiece_at_best(sky, &target, rate_object, object, &best);
    piece.kind = "deep_sky";
    piece.vmag = object->entry.vmag;
    piece.plan.fov_deg = fov / ES_DEGREE;
    es_showpiece_say(&piece, "%s", object->entry.kind);
    return es_tonight_add(sky, tonight, &piece, error);
}

static es_glow whole_of(const es_deep_sky_entry *entry) {
    return (es_glow){entry->vmag,
                     ES_PI / 4 * entry->size * (isnan(entry->minor) ? entry->size : entry->minor)};
}

/* The brightest texel of its thumbnail, as a patch of twice that width. */
static es_glow core_of(const es_deep_sky_object *picture) {
    const double steradians = es_square(4 * es_length(picture->right) / ES_DEEP_SKY_THUMBNAIL);
    return (es_glow){fmax(picture->vmag, es_vmag_of_lux(picture->thumbnail_coding.white_cd_m2 * steradians)),
                     steradians};
}

/* It has a name of words, or a Messier number. */
static bool is_well_known(const char *name) {
    return !strpbrk(name, "0123456789") || (name[0] == 'M' && !isalpha((unsigned char)name[1]));
}

static es_status add_pictured(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_system *sol = &sky->question->here.system;
    const es_pack *pack = es_world_pack(sol->world);
    es_deep_sky pictures;
    ES_TRY(es_deep_sky_open(pack, &pictures, error));
    for (const es_deep_sky_object *picture = pictures.objects;
         picture < pictures.objects + pictures.count && picture->vmag < FAINTEST_PICTURE_VMAG; picture++) {
        char name[ES_NAME_TEXT];
        if (!picture->id) continue;
        candidate object = {.id = picture->id};
        ES_TRY(es_catalogue_name(pack, object.id, name, error));
        ES_TRY(es_deep_sky_entry_get(pack, object.id, &object.entry, error));
        if (object.entry.type == ES_OPEN_CLUSTER || isnan(object.entry.size) || !is_well_known(name))
            continue;
        object.entry.vmag = picture->vmag;
        object.glows[0] = whole_of(&object.entry), object.glows[1] = core_of(picture);
        const double fov =
            es_clamp(1.5 * object.entry.size, es_length(picture->up), 2.4 * es_length(picture->up));
        ES_TRY(add_object(sky, &object, fov, tonight, error));
    }
    return ES_OK;
}

static es_status add_clusters(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_pack *pack = es_world_pack(sky->question->here.system.world);
    es_table table;
    ES_TRY(es_deep_sky_read(pack, &table, error));
    const es_deep_sky_row *rows = table.rows;
    for (const es_deep_sky_row *row = rows; row < rows + table.row_count; row++) {
        if ((row->kind != ES_OPEN_CLUSTER && row->kind != ES_CLUSTER_PAIR) ||
            !(row->vmag < FAINTEST_CLUSTER_VMAG) ||
            !(row->size > NARROWEST_CLUSTER_DEG * ES_DEGREE && row->size < WIDEST_CLUSTER_DEG * ES_DEGREE))
            continue;
        char name[ES_NAME_TEXT];
        candidate object = {.id = row->id};
        ES_TRY(es_catalogue_name(pack, row->id, name, error));
        if (!is_well_known(name)) continue;
        ES_TRY(es_deep_sky_entry_get(pack, row->id, &object.entry, error));
        object.glows[0] = whole_of(&object.entry), object.glows[1] = (es_glow){row->vmag + TENTH_STAR_MAG, 0};
        ES_TRY(add_object(sky, &object, fmax(2 * row->size, 0.7 * ES_DEGREE), tonight, error));
    }
    return ES_OK;
}

static double rate_milky_way(const es_glance *glance, const void *subject, es_aid *aid) {
    (void)subject;
    const double margin = es_sky_brightness(glance->sky, glance->step, glance->toward) -
                          es_sky_dimming(glance->sky, glance->toward) - MILKY_WAY_SKY_MAG_ARCSEC2;
    *aid = ES_AID_EYE;
    return margin > 0 ? MILKY_WAY_WORTH * (0.5 + 0.5 * fmin(1, margin / 1.5)) : 0;
}

static es_status add_milky_way(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    const es_system *sol = &sky->question->here.system;
    es_object centre;
    es_sky_target target;
    es_glance best;
    ES_TRY(es_resolve(sol->world, "galactic centre", &centre, error));
    ES_TRY(es_target_of(sol, centre, sky->noon, &target, error));
    es_showpiece piece = es_showpiece_at_best(sky, &target, rate_milky_way, NULL, &best);
    es_format(piece.name, sizeof piece.name, "Milky Way");
    piece.kind = "deep_sky";
    piece.vmag = NAN;
    piece.plan.fov_deg = 62;
    piece.plan.with_horizon = true, piece.plan.follows = false;
    es_showpiece_say(&piece, "the star clouds round its centre");
    return es_tonight_add(sky, tonight, &piece, error);
}

es_status es_tonight_deep_sky(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    ES_TRY(add_milky_way(sky, tonight, error));
    ES_TRY(add_pictured(sky, tonight, error));
    return add_clusters(sky, tonight, error);
}
