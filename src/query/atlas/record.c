#include "query/atlas/record.h"

#include <string.h>

#include "astro/catalogue/constellations.h"
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/sight.h"
#include "astro/stars/exoplanets.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/atlas/record_builder.h"

typedef struct subject {
    es_object object;
    es_instant at;
    es_system sol, system; /* the second is not opened for a deep-sky object */
    es_star star;          /* itself, or the one that it circles */
    es_deep_sky_entry deep_sky;
    es_table names[ES_NAME_LISTS]; /* empty in the Solar System */
    int watcher;                   /* the body that it is seen from */
    es_sight sight;
    const es_constellation *constellation;
} subject;

/* Reads everything that could fail or keep the caller waiting. */
static es_status look_up(const es_world *world, es_seed seed, subject *s, es_error *error) {
    const es_pack *pack = es_world_pack(world);
    const es_system_id id = s->object.system;
    ES_TRY(es_world_prepare(world, s->at, error));
    ES_TRY(es_system_open_seeded(world, seed, ES_SOL, &s->sol, error));
    if (!es_is_solar(s->object)) ES_TRY(es_names_read_all(pack, s->names, error));
    if (es_is_deep_sky(id)) {
        ES_TRY(es_deep_sky_entry_get(pack, id, &s->deep_sky, error));
    } else {
        ES_TRY(es_system_open_seeded(world, seed, id, &s->system, error));
        const bool of_second = es_star_of_body(&s->system, s->object.body) == ES_COMPANION;
        ES_TRY(es_star_get(world, seed, of_second ? s->system.companion : id, &s->star, error));
    }
    s->watcher = es_is_solar(s->object) && s->object.body == ES_EARTH ? ES_LUNA : ES_EARTH;
    const es_observer observer = es_observer_near(&s->sol, s->watcher, (es_vec3){0}, s->at);
    ES_TRY(es_see_object(&observer, s->object, &s->sight, error));
    return es_constellation_at(pack, s->sight.astrometric, &s->constellation, error);
}

/* NULL for a star or a deep-sky object. */
static const es_body *world_of(const subject *s) {
    const es_body *body = es_is_catalogued(s->object) ? NULL : es_system_body(&s->system, s->object.body);
    return body && body->kind != ES_STAR ? body : NULL;
}

static const char *light_basis(const subject *s) {
    if (world_of(s)) return world_of(s)->projected ? "projected" : "measured";
    return s->star.projected                                  ? "projected"
           : s->star.variable || !es_has_photometry(&s->star) ? "estimated"
                                                              : "measured";
}

static void describe_disc(es_record_builder *builder, const subject *s) {
    const es_body *body = es_system_body(&s->system, s->object.body);
    es_record_number(builder, "light_time", "Light time", s->sight.distance_m / ES_LIGHT_M_S, "s", 3);
    if (body->kind != ES_STAR)
        es_record_number(builder, "lit_share", "Lit", 50 + 50 * cos(s->sight.phase_angle), "%", 3);
    if (!(body->assumed & ES_ASSUMED_SIZE))
        es_record_number(builder, "apparent_diameter", "Apparent diameter",
                         2 * asin(body->radii_m.x / s->sight.distance_m) / ES_ARCSEC, "arcsec", 3);
}

static void describe_sight(es_record_builder *builder, const subject *s, bool projected) {
    const bool deep_sky = es_is_deep_sky(s->object.system);
    es_record_group(builder, s->watcher == ES_EARTH ? "From the Earth" : "From the Moon");
    builder->basis = projected ? "projected" : "measured";
    es_record_words(builder, "constellation", "Constellation", s->constellation->name);
    es_record_direction(builder, "", "", s->sight.astrometric);
    if (deep_sky && s->deep_sky.type >= ES_RADIANT) return;
    es_record_unless(builder, !isfinite(s->sight.vmag), "No sum of its light has reached this record");
    builder->basis = light_basis(s);
    es_record_number(builder, "apparent_magnitude", "Apparent magnitude", s->sight.vmag, "mag", 0);
    builder->basis = projected ? "projected" : "measured";
    es_record_unless(builder,
                     deep_sky ? isnan(s->deep_sky.distance_ly) : !s->star.has_parallax && !s->star.projected,
                     deep_sky ? "It is charted as a direction on the sky, with no range" : ES_NO_PARALLAX);
    es_record_number(
        builder, "distance", "Distance",
        (deep_sky ? es_significant(s->deep_sky.distance_ly, 3) * ES_LIGHT_YEAR_M : s->sight.distance_m) / 1e3,
        "km", deep_sky ? 2 : 4);
    if (es_is_solar(s->object)) describe_disc(builder, s);
    if (!deep_sky) return;
    es_record_unless(builder, isnan(s->deep_sky.size), "No measure of its extent has reached this record");
    es_record_number(builder, "apparent_diameter", "Apparent size", s->deep_sky.size / ES_ARCSEC, "arcsec",
                     3);
}

static const char *body_in_words(const es_body *body) {
    const es_body_class class = es_class_of(body);
    const bool moon = body->kind == ES_MOON;
    if (es_is_giant(class)) return class == ES_CLASS_GAS_GIANT ? "gas giant" : "ice giant";
    if (body->kind == ES_SATELLITE) return "artificial satellite";
    if (body->discovery) return "planet";
    if (body->kind > ES_MOON)
        return body->kind == ES_DWARF ? "dwarf planet" : body->kind == ES_COMET ? "comet" : "asteroid";
    switch (body->surface) {
    case ES_SURFACE_TEMPERATE: return moon ? "temperate moon" : "temperate planet";
    case ES_SURFACE_DESERT: return moon ? "desert moon" : "desert planet";
    case ES_SURFACE_VEILED: return moon ? "veiled moon" : "veiled planet";
    default:
        return class == ES_CLASS_ICY ? (moon ? "icy moon" : "icy planet")
               : moon                ? "rocky moon"
                                     : "rocky planet";
    }
}

/* "A projected icy moon of Ran VII". */
static void summarise(const subject *s, bool projected, char text[ES_ROW_TEXT]) {
    const es_body *body = world_of(s);
    char words[ES_NAME_TEXT];
    const char *what = s->deep_sky.kind ? s->deep_sky.kind
                       : body           ? body_in_words(body)
                                        : es_star_in_words(&s->star, words);
    const char *article = body && body->discovery           ? "A discovered"
                          : projected                       ? "A projected"
                          : !strncmp(what, "centre", 6)     ? "The"
                          : *what && strchr("aeiou", *what) ? "An"
                                                            : "A";
    if (es_is_sun(s->object))
        es_format(text, ES_ROW_TEXT, "%s %s, the star of the Solar System", article, what);
    else if (!strcmp(what, "constellation"))
        es_format(text, ES_ROW_TEXT, "One of the %d constellations", ES_CONSTELLATIONS);
    else if (!body)
        es_format(text, ES_ROW_TEXT, "%s %s in %s", article, what, s->constellation->name);
    else {
        const es_body *parent = es_system_body(&s->system, body->parent);
        const bool the = es_is_solar(s->object) && (body->parent == ES_SUN || body->parent == ES_EARTH);
        es_format(text, ES_ROW_TEXT, "%s %s of %s%s", article, what, the ? "the " : "", parent->name);
    }
}

static void add_name(es_record *record, const char *name) {
    for (int i = 0; i < record->name_count; i++)
        if (!strcmp(record->names[i], name)) return;
    if (*name && strcmp(name, record->entry.name) != 0 && record->name_count < ES_MOST_OTHER_NAMES)
        es_format(record->names[record->name_count++], ES_NAME_TEXT, "%s", name);
}

static void add_number(es_record *record, const char *catalogue, uint64_t number) {
    char text[ES_NAME_TEXT];
    es_format(text, sizeof text, "%s %llu", catalogue, (unsigned long long)number);
    if (number) add_name(record, text);
}

static void add_other_names(es_record *record, const subject *s) {
    const es_system_id id = es_is_deep_sky(s->object.system) ? s->object.system : s->star.id;
    const es_body *world = world_of(s);
    const char *name = NULL;
    if (world && world->discovery) add_name(record, world->discovery->proper_name);
    if (!es_is_deep_sky(id)) add_name(record, es_system_body(&s->system, s->object.body)->designation);
    if (world || es_is_sun(s->object)) return;
    for (int list = 0; list < ES_NAME_LISTS; list++)
        for (int i = 0; (name = es_name_at(&s->names[list], id, i)); i++) add_name(record, name);
    if (es_id_kind_of(id) == ES_ID_HIPPARCOS) add_number(record, "HIP", es_id_key(id));
    add_number(record, "HD", s->star.hd);
    add_number(record, "HR", s->star.hr);
    add_number(record, "SAO", s->star.sao);
}

es_status es_record_of(const es_world *world, es_seed seed, es_object object, es_instant at,
                       es_record *record, es_error *error) {
    subject s = {.object = object, .at = at};
    const bool deep_sky = es_is_deep_sky(object.system);
    ES_TRY(look_up(world, seed, &s, error));
    record->at = at;
    record->name_count = record->row_count = 0;
    if (object.feature)
        return es_describe_feature(&(es_record_builder){.record = record, .basis = "measured"}, &s.sol,
                                   object, &s.sight, error);
    if (deep_sky)
        ES_TRY(es_entry_of_far(world, object.system, &record->entry, error));
    else
        record->entry = es_entry_of_body(&s.system, object.body);
    const bool projected = record->entry.projected;
    summarise(&s, projected, record->summary);
    add_other_names(record, &s);
    es_record_builder builder = {.record = record, .basis = projected ? "projected" : "measured"};
    if (world_of(&s))
        es_describe_body(&builder, &s.system, object.body, &s.star, at);
    else if (!deep_sky)
        es_describe_star(&builder, &s.system, object.body, &s.star, at);
    else
        ES_TRY(es_describe_deep_sky(&builder, es_world_pack(world), object.system, &s.deep_sky, at, error));
    if (!es_is_satellite(object.body)) describe_sight(&builder, &s, projected);
    return ES_OK;
}

const es_record_row *es_record_row_named(const es_record *record, const char *key) {
    for (const es_record_row *row = record->rows; row < record->rows + record->row_count; row++)
        if (row->type != ES_ROW_GAP && strcmp(row->key, key) == 0) return row;
    return NULL;
}
