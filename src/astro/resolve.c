/* From typed text to an object. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "astro/address.h"
#include "astro/body_lookup.h"
#include "astro/catalogue/names.h"
#include "astro/catalogue/sky_place.h"
#include "astro/catalogue/tiers.h"
#include "astro/features/feature_names.h"
#include "astro/namesakes.h"
#include "astro/orbit_files/designation.h"
#include "astro/ranking.h"
#include "astro/satellites/names.h"
#include "astro/solar/solar.h"
#include "astro/stars/star_system.h"
#include "astro/stars/stars.h"
#include "astro/stars/world_names.h"
#include "astro/world.h"
#include "base/number.h"

#define ADDRESS_FORM "an address reads g:milky-way/s:SOL/b:5, g:milky-way/s:HIP32349 or d:M31"

enum { SUGGESTIONS = 3 };

/* A moon smaller than this is beyond any amateur's telescope. */
#define OBSCURE_MOON_RADIUS_M 60e3

/* What is asked. The seed decides what projected stars and worlds there are, and the time which of several
 * comets is the brightest. */
typedef struct question {
    const es_world *world;
    es_seed seed;
    es_instant at;
    bool beyond_sol; /* nothing of the Solar System is wanted, so its long lists are not read */
} question;

/* A step's answer. A step that finds nothing leaves it alone, and is ES_OK. */
typedef struct answer {
    es_object object;
    bool found;
    es_body_match bodies; /* the Solar System's that have the name, whether or not one is the answer */
    es_name_match listed; /* the stars and deep-sky objects that have it, if one of them is */
} answer;

static bool skip(const char **text, const char *prefix) {
    const bool there = !strncasecmp(*text, prefix, strlen(prefix));
    if (there) *text += strlen(prefix);
    return there;
}

bool es_is_address(const char *text) {
    return *text && strchr("gsbdGSBD", *text) && text[1] == ':';
}

static es_status body_at_path(const question *q, const char *path, es_object *object, es_error *error) {
    es_system system;
    char unpacked[ES_NAME_TEXT];
    ES_TRY(es_system_open_seeded(q->world, q->seed, object->system, &system, error));
    const int world = es_is_solar(*object) ? -1 : es_world_at_path(&system, object->system, path);
    es_body_match match = es_is_solar(*object) ? es_body_at_path(&system, path)
                                               : (es_body_match){.count = world >= 0, .body = world};
    if (!match.count && es_unpack_designation(path, unpacked))
        match = es_body_named(&system, es_fold(unpacked).text, q->at);
    if (!match.count && !strncasecmp(path, ES_SATELLITE_PATH, strlen(ES_SATELLITE_PATH)))
        ES_TRY(es_satellite_check_wanted(es_world_fleet(q->world), es_fold(strchr(path, '.')).text, path,
                                         error));
    if (!match.count)
        return es_fail(error, ES_BAD_INPUT, "%s has no body at b:%s; " ADDRESS_FORM,
                       es_is_solar(*object) ? "the Solar System" : es_system_body(&system, ES_PRIMARY)->name,
                       path);
    *object = es_system_object(&system, match.body);
    return es_body_accept(&system, &match, path, error);
}

/* A body's path, and then perhaps "/f:" and a feature's. */
static es_status object_at_path(const question *q, const char *path, es_object *object, es_error *error) {
    const char *feature = strstr(path, "/f:");
    if (!feature) return body_at_path(q, path, object, error);
    char own[2 * ES_ADDRESS_TEXT];
    es_system system;
    snprintf(own, sizeof own, "%.*s", (int)(feature - path), path);
    ES_TRY(body_at_path(q, own, object, error));
    ES_TRY(es_system_open_seeded(q->world, q->seed, object->system, &system, error));
    return es_feature_at_path(&system, feature + strlen("/f:"), object, error);
}

/* By coordinates, by its own code, or by another of its designations. */
static es_status deep_sky_at(const question *q, const char *code, es_system_id *id, es_error *error) {
    const es_pack *pack = es_world_pack(q->world);
    es_vec3 direction;
    es_table objects;
    bool found;
    ES_TRY(es_sky_place_parse(code, &direction, &found, error));
    *id = found ? es_id_of_direction(direction) : es_id_of_deep_sky(code);
    if (found) return ES_OK;
    ES_TRY(es_deep_sky_read(pack, &objects, error));
    if (es_table_find(&objects, sizeof(es_deep_sky_row), *id)) return ES_OK;
    char spaced[ES_KEY_TEXT];
    const int prefix = strncasecmp(code, "SH2", 3) ? 0 : 3;
    es_format(spaced, sizeof spaced, "%.*s %s", prefix, code, code + prefix);
    es_key key = es_fold(spaced), other;
    es_name_match match;
    ES_TRY(es_names_match(pack, code, key.text, &match, error));
    if (!match.count && es_reworded(key.text, &other))
        ES_TRY(es_names_match(pack, code, other.text, &match, error));
    if (!match.count || !es_is_deep_sky(match.each[0].id))
        return es_fail(error, ES_BAD_INPUT, "there is no deep-sky object %.64s; " ADDRESS_FORM, code);
    *id = match.each[0].id;
    return ES_OK;
}

/* The galaxy may be left out, and the star too if it is the Sun. */
static es_status parse_address(const question *q, const char *address, es_object *object, es_error *error) {
    const char *text = address;
    *object = es_solar_object(ES_SUN);
    if (skip(&text, "d:")) return deep_sky_at(q, text, &object->system, error);
    skip(&text, "g:milky-way/");
    if (skip(&text, "s:")) {
        const size_t length = strcspn(text, "/");
        if (!es_id_parse(text, length, &object->system))
            return es_fail(error, ES_BAD_INPUT, "\"%s\" names no star; " ADDRESS_FORM, address);
        text += length;
        skip(&text, "/");
        es_star star;
        ES_TRY(es_star_get(q->world, q->seed, object->system, &star, error));
        object->system = star.id; /* a Tycho number may be another name */
        if (!*text) return ES_OK;
    }
    if (!skip(&text, "b:"))
        return es_fail(error, ES_BAD_INPUT, "\"%s\" is incomplete; " ADDRESS_FORM, address);
    return object_at_path(q, text, object, error);
}

static es_status take_body(const es_system *system, const es_body_match *match, const char *text,
                           answer *result, es_error *error) {
    if (!match->count) return ES_OK;
    result->object = es_system_object(system, match->body), result->found = true;
    return es_body_accept(system, match, text, error);
}

/* "HIP 32349", "TYC 1-13-1", "PS 1207", "J105628.9+070053". */
static es_status by_designation(const question *q, const char *text, answer *result, es_error *error) {
    es_system_id id;
    if (!es_id_parse(text, strlen(text), &id)) return ES_OK;
    es_star star;
    ES_TRY(es_star_get(q->world, q->seed, id, &star, error));
    result->object = es_object_of(star.id, ES_PRIMARY), result->found = true;
    return ES_OK;
}

/* "HD 48915", and the same for HR, SAO and HIP. */
static es_status by_number(const question *q, const char *key, answer *result, es_error *error) {
    char catalogue[4] = {0};
    const char *digits = es_next_word(key);
    const size_t count = strspn(digits, "0123456789");
    if (es_word_length(key) >= (int)sizeof catalogue || !count || count > 9 || digits[count]) return ES_OK;
    memcpy(catalogue, key, (size_t)es_word_length(key));
    if (!strcmp(catalogue, "hip")) return by_designation(q, key, result, error);
    if (strcmp(catalogue, "hd") != 0 && strcmp(catalogue, "hr") != 0 && strcmp(catalogue, "sao") != 0)
        return ES_OK;
    ES_TRY(es_star_numbered(es_world_pack(q->world), catalogue, (uint32_t)strtoul(digits, NULL, 10),
                            &result->object.system, error));
    result->found = !es_is_solar(result->object);
    return ES_OK;
}

static void take_listed(answer *result) {
    if (result->listed.count)
        result->object = es_object_of(result->listed.each[0].id, ES_PRIMARY), result->found = true;
}

static es_status by_catalogue_name(const question *q, const char *text, const char *key, answer *result,
                                   es_error *error) {
    ES_TRY(by_number(q, key, result, error));
    if (result->found) return ES_OK;
    ES_TRY(es_names_match(es_world_pack(q->world), text, key, &result->listed, error));
    /* "ATLAS" is the survey's comets, and "Atlas" the star. */
    if (result->bodies.by_date && !result->listed.same_case && !strpbrk(text, "abcdefghijklmnopqrstuvwxyz"))
        result->listed.count = 0;
    take_listed(result);
    return ES_OK;
}

static es_status by_short_name(const question *q, const char *key, answer *result, es_error *error) {
    ES_TRY(es_names_match_short(es_world_pack(q->world), key, &result->listed, error));
    take_listed(result);
    return ES_OK;
}

static es_status by_coordinates(const char *text, answer *result, es_error *error) {
    es_vec3 direction;
    ES_TRY(es_sky_place_parse(text, &direction, &result->found, error));
    if (result->found) result->object = es_object_of(es_id_of_direction(direction), ES_PRIMARY);
    return ES_OK;
}

/* `other` is the key reworded, or NULL. */
static es_body_match solar_bodies_named(const question *q, const es_system *sol, const char *text,
                                        const char *key, const char *other) {
    char unpacked[ES_NAME_TEXT];
    es_body_match match = es_body_named(sol, key, q->at);
    if (!match.count && other) match = es_body_named(sol, other, q->at);
    if (!match.count && es_unpack_designation(text, unpacked))
        match = es_body_named(sol, es_fold(unpacked).text, q->at);
    return match;
}

static es_status by_feature_name(const question *q, const char *text, answer *result, es_error *error) {
    es_object feature;
    ES_TRY(es_feature_named(q->world, text, ES_ANY_BODY, &feature, error));
    if (feature.feature) *result = (answer){.object = feature, .found = true};
    return ES_OK;
}

/* Whether a star or a deep-sky object of the same name is more likely to be meant. */
static bool bodies_yield(const es_system *sol, const es_body_match *bodies, const char *key) {
    if (!bodies->count || !strncmp(key, "comet ", strlen("comet "))) return false;
    if (bodies->yields || bodies->fault || bodies->body >= sol->body_count) return bodies->yields;
    const es_body *body = es_system_body(sol, bodies->body);
    return body->kind == ES_COMET || (body->kind == ES_MOON && body->radii_m.x < OBSCURE_MOON_RADIUS_M);
}

static es_status by_satellite_name(const es_system *sol, const char *text, const char *key, answer *result,
                                   es_error *error) {
    const es_fleet *fleet = es_world_fleet(sol->world);
    const int body = es_satellite_named(fleet, key);
    if (body < 0) return es_satellite_check_wanted(fleet, key, text, error);
    *result = (answer){.object = es_solar_object(body), .found = true};
    return es_system_promote(sol, body, error);
}

static es_status by_name(const question *q, const char *text, answer *result, es_error *error) {
    const es_key key = es_fold(text);
    es_key other;
    if (!key.length || !key.whole) return ES_OK;
    const bool has_other = es_reworded(key.text, &other);
    ES_TRY(es_planet_by_letter(q->world, q->seed, text, &result->object, &result->found, error));
    if (!result->found) ES_TRY(by_designation(q, text, result, error));
    if (result->found) return ES_OK;
    es_system sol;
    ES_TRY(es_system_open_seeded(q->world, q->seed, ES_SOL, &sol, error));
    if (!q->beyond_sol)
        result->bodies = solar_bodies_named(q, &sol, text, key.text, has_other ? other.text : NULL);
    if (!bodies_yield(&sol, &result->bodies, key.text))
        ES_TRY(take_body(&sol, &result->bodies, text, result, error));
    if (!result->found) ES_TRY(by_catalogue_name(q, text, key.text, result, error));
    if (!result->found && has_other) ES_TRY(by_catalogue_name(q, text, other.text, result, error));
    if (!result->found && !result->bodies.yields)
        ES_TRY(take_body(&sol, &result->bodies, text, result, error));
    if (!result->found && !result->bodies.has_users)
        ES_TRY(by_short_name(q, has_other ? other.text : key.text, result, error));
    if (!result->found && !q->beyond_sol) ES_TRY(by_satellite_name(&sol, text, key.text, result, error));
    /* Many asteroids honour the same people as the Moon's craters, which are far more often meant. */
    if (!result->found && !result->bodies.has_users && !q->beyond_sol)
        ES_TRY(by_feature_name(q, text, result, error));
    if (!result->found) ES_TRY(take_body(&sol, &result->bodies, text, result, error));
    return result->found ? ES_OK
                         : es_world_by_name(q->world, q->seed, text, &result->object, &result->found, error);
}

/* Anything but an address. A star may be named for its coordinates, and then it is the star that is meant. */
static es_status by_words(const question *q, const char *text, answer *result, es_error *error) {
    es_system_id star;
    if (es_id_parse(text, strlen(text), &star) && es_id_kind_of(star) == ES_ID_POSITION) {
        const es_status status = by_designation(q, text, result, error);
        if (status != ES_BAD_INPUT) return status;
    }
    ES_TRY(by_coordinates(text, result, error));
    return result->found ? ES_OK : by_name(q, text, result, error);
}

static es_status by_text(const question *q, const char *text, answer *result, es_error *error) {
    static const char blank[] = " \t\r\n";
    text += strspn(text, blank);
    size_t length = strlen(text);
    while (length && strchr(blank, text[length - 1])) length--;
    char trimmed[2 * ES_ADDRESS_TEXT];
    if (length >= sizeof trimmed)
        return es_fail(error, ES_BAD_INPUT, "a name or an address has at most %zu bytes, not %zu",
                       sizeof trimmed - 1, length);
    memcpy(trimmed, text, length);
    trimmed[length] = '\0';

    result->found = es_is_address(trimmed);
    ES_TRY(result->found ? parse_address(q, trimmed, &result->object, error)
                         : by_words(q, trimmed, result, error));
    return result->found ? es_object_of_star(es_world_pack(q->world), q->seed, &result->object, error)
                         : ES_OK;
}

static es_status try_text(const question *q, const char *text, es_object *object, bool *found,
                          es_error *error) {
    answer result = {0};
    *found = false;
    ES_TRY(by_text(q, text, &result, error));
    if (result.found) *object = result.object;
    *found = result.found;
    return ES_OK;
}

es_status es_try_resolve(const es_world *world, es_seed seed, const char *text, es_object *object,
                         bool *found, es_error *error) {
    return try_text(&(question){world, seed, es_world_time(world), false}, text, object, found, error);
}

es_status es_try_resolve_beyond_sol(const es_world *world, es_seed seed, const char *text, es_object *object,
                                    bool *found, es_error *error) {
    return try_text(&(question){world, seed, es_world_time(world), true}, text, object, found, error);
}

static es_status refuse(const es_world *world, const char *text, es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    es_ranking nearest = {.most = SUGGESTIONS};
    es_terms terms = es_terms_of(text, 1);
    for (int attempt = 0; attempt < 2 && !nearest.count; attempt++, terms = es_terms_loosened(terms)) {
        ES_TRY(es_rank_bodies(&nearest, &sol, &terms, error));
        ES_TRY(es_rank_catalogue(&nearest, world, &terms, error));
        ES_TRY(es_rank_features(&nearest, world, ES_ANY_BODY, &terms, error));
    }
    char list[SUGGESTIONS * (ES_NAME_TEXT + 4)] = "";
    for (int i = 0; i < nearest.count; i++)
        es_append(list, sizeof list, i + 1 < nearest.count ? ", " : " or ", "%s", nearest.best[i].matched);
    if (nearest.count)
        return es_fail(error, ES_BAD_INPUT, "nothing is called \"%.300s\"; did you mean %s?", text, list);
    return es_fail(
        error, ES_BAD_INPUT,
        "nothing is called \"%.300s\"; give a name such as Io, Sirius, HIP 32349 or M31, or an address",
        text);
}

es_status es_resolve_again(const es_world *world, es_seed seed, es_instant at, const char *text,
                           es_resolved *kept, es_error *error) {
    es_system sol;
    es_solar_system(es_world_solar(world), seed, &sol);
    if (!kept->known || kept->dated) {
        answer result = {0};
        ES_TRY(by_text(&(question){world, seed, at, false}, text, &result, error));
        if (!result.found) return refuse(world, text, error);
        *kept = (es_resolved){result.object, true, result.bodies.by_date};
        if (result.listed.count)
            es_note_listed_namesakes(&sol, text, &result.listed, &result.bodies);
        else
            es_body_note_namesakes(&sol, &result.bodies, text, kept->object);
        if (result.object.feature) es_feature_note_namesakes(world, text, result.object);
    }
    return es_is_solar(kept->object) ? es_body_check_date(&sol, kept->object.body, at, error) : ES_OK;
}

es_status es_resolve_at(const es_world *world, es_seed seed, es_instant at, const char *text,
                        es_object *object, es_error *error) {
    es_resolved resolved = {0};
    ES_TRY(es_resolve_again(world, seed, at, text, &resolved, error));
    *object = resolved.object;
    return ES_OK;
}

es_status es_resolve_seeded(const es_world *world, es_seed seed, const char *text, es_object *object,
                            es_error *error) {
    bool found;
    ES_TRY(es_try_resolve(world, seed, text, object, &found, error));
    return found ? ES_OK : refuse(world, text, error);
}

es_status es_resolve(const es_world *world, const char *text, es_object *object, es_error *error) {
    return es_resolve_seeded(world, es_world_seed(world), text, object, error);
}
