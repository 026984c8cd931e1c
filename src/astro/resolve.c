/* From typed text to an object. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/catalogue/names.h"
#include "astro/catalogue/tiers.h"
#include "astro/ranking.h"
#include "astro/world.h"

#define ADDRESS_FORM "an address reads g:milky-way/s:SOL/b:5, g:milky-way/s:HIP32349 or d:M31"

enum { SUGGESTIONS = 3 };

/* A step's answer. A step that finds nothing leaves it alone, and is ES_OK. */
typedef struct answer {
    es_object object;
    bool found;
} answer;

static bool skip(const char **text, const char *prefix) {
    const bool there = !strncasecmp(*text, prefix, strlen(prefix));
    if (there) *text += strlen(prefix);
    return there;
}

static bool is_address(const char *text) {
    return *text && strchr("gsbdGSBD", *text) && text[1] == ':';
}

static es_status body_at_path(const es_world *world, uint64_t seed, const char *path, es_object *object,
                              es_error *error) {
    es_system system;
    ES_TRY(es_system_open_seeded(world, seed, object->system, &system, error));
    for (object->body = 1; object->body < system.body_count; object->body++)
        if (!strcasecmp(es_system_body(&system, object->body)->path, path)) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s has no body at b:%s; " ADDRESS_FORM,
                   object->system == ES_SOL ? "the Solar System" : es_system_body(&system, 0)->name, path);
}

/* The galaxy may be left out, and the star too if it is the Sun. */
static es_status parse_address(const es_world *world, uint64_t seed, const char *address, es_object *object,
                               es_error *error) {
    const char *text = address;
    *object = (es_object){ES_SOL, 0};
    if (skip(&text, "d:") && (object->system = es_id_of_deep_sky(text))) {
        es_deep_sky_entry entry;
        return es_deep_sky_entry_get(es_world_pack(world), object->system, &entry, error);
    }
    text = address;
    skip(&text, "g:milky-way/");
    if (skip(&text, "s:")) {
        const size_t length = strcspn(text, "/");
        if (!es_id_parse(text, length, &object->system))
            return es_fail(error, ES_BAD_INPUT, "\"%s\" names no star; " ADDRESS_FORM, address);
        text += length;
        skip(&text, "/");
        es_star star;
        if (!*text) return es_star_get(world, seed, object->system, &star, error);
    }
    if (!skip(&text, "b:"))
        return es_fail(error, ES_BAD_INPUT, "\"%s\" is incomplete; " ADDRESS_FORM, address);
    return body_at_path(world, seed, text, object, error);
}

/* A body's own name comes before another's second one, and the largest before the rest. */
static es_status by_body_name(const es_world *world, uint64_t seed, es_system_id id, const char *key,
                              answer *result, es_error *error) {
    es_system system;
    ES_TRY(es_system_open_seeded(world, seed, id, &system, error));
    for (int body = 0; body < system.body_count; body++) {
        es_body_names names;
        es_names_of_body(&system, body, &names);
        for (int name = 0; name < names.count; name++) {
            if (!es_same_words(es_fold(names.text[name]).text, key)) continue;
            if (name == 0 || !result->found) *result = (answer){{id, body}, true};
            if (name == 0) return ES_OK;
        }
    }
    return ES_OK;
}

/* "HIP 32349", "PS 1207", "J105628.9+070053". */
static es_status by_designation(const es_world *world, uint64_t seed, const char *text, answer *result,
                                es_error *error) {
    es_system_id id;
    if (!es_id_parse(text, strlen(text), &id)) return ES_OK;
    es_star star;
    const es_status status = es_star_get(world, seed, id, &star, error);
    *result = (answer){{id, 0}, status == ES_OK};
    return status;
}

/* "HD 48915", and the same for HR, SAO and HIP. */
static es_status by_number(const es_world *world, uint64_t seed, const char *key, answer *result,
                           es_error *error) {
    char catalogue[4] = {0};
    const char *digits = es_next_word(key);
    const size_t count = strspn(digits, "0123456789");
    if (es_word_length(key) >= (int)sizeof catalogue || !count || count > 9 || digits[count]) return ES_OK;
    memcpy(catalogue, key, (size_t)es_word_length(key));
    if (!strcmp(catalogue, "hip")) return by_designation(world, seed, key, result, error);
    if (strcmp(catalogue, "hd") != 0 && strcmp(catalogue, "hr") != 0 && strcmp(catalogue, "sao") != 0)
        return ES_OK;
    ES_TRY(es_star_numbered(es_world_pack(world), catalogue, (uint32_t)strtoul(digits, NULL, 10),
                            &result->object.system, error));
    result->found = result->object.system != ES_SOL;
    return ES_OK;
}

/* Letter case decides only between names that differ in nothing else, such as "b Cen" and "B Cen". */
static es_status by_listed_name(const es_world *world, const char *text, const char *key, answer *result,
                                es_error *error) {
    es_table names;
    ES_TRY(es_names_read(es_world_pack(world), &names, error));
    const uint32_t word_set = es_word_set_hash(key);
    const es_name_row *rows = names.rows;
    double least = INFINITY;
    for (const es_name_row *row = rows; row < rows + names.row_count; row++) {
        if (row->word_set != word_set || !es_same_words(es_table_text(&names, row->key), key)) continue;
        const double rank = row->rank - (strcmp(es_table_text(&names, row->text), text) ? 0 : 100);
        if (rank < least) *result = (answer){{row->id, 0}, true};
        least = fmin(least, rank);
    }
    return ES_OK;
}

static es_status by_catalogue_name(const es_world *world, uint64_t seed, const char *text, const char *key,
                                   answer *result, es_error *error) {
    ES_TRY(by_number(world, seed, key, result, error));
    return result->found ? ES_OK : by_listed_name(world, text, key, result, error);
}

/* The word that the catalogue has for another in common use. */
static const char *usual_word(const char *word, int length) {
    static const char *const pairs[][2] = {
        {"alf", "alpha"},     {"alp", "alpha"},   {"alfa", "alpha"}, {"bet", "beta"},    {"gam", "gamma"},
        {"del", "delta"},     {"eps", "epsilon"}, {"zet", "zeta"},   {"tet", "theta"},   {"iot", "iota"},
        {"kap", "kappa"},     {"lam", "lambda"},  {"ksi", "xi"},     {"omi", "omicron"}, {"sig", "sigma"},
        {"ups", "upsilon"},   {"ome", "omega"},   {"gl", "gj"},      {"gliese", "gj"},   {"messier", "m"},
        {"hipparcos", "hip"}, {"the", ""},        {"comet", ""},     {"planet", ""}};
    for (int i = 0; i < ES_COUNT(pairs); i++)
        if (!strncmp(pairs[i][0], word, (size_t)length) && !pairs[i][0][length]) return pairs[i][1];
    return NULL;
}

/* Only the first word is looked at, since "Del" is Delphinus in any other place. */
static bool reworded(const char *key, es_key *other) {
    const char *word = usual_word(key, es_word_length(key));
    char text[2 * ES_KEY_TEXT];
    if (word) snprintf(text, sizeof text, "%s %s", word, es_next_word(key));
    if (word) *other = es_fold(text);
    return word && other->length;
}

/* "Tau Ceti III" and "Tau Ceti III a": a star's name and one or two more words. */
static es_status by_host_name(const es_world *world, uint64_t seed, const char *text, answer *result,
                              es_error *error) {
    char host[2 * ES_ADDRESS_TEXT];
    snprintf(host, sizeof host, "%s", text);
    for (int words = 1; words <= 2 && !result->found; words++) {
        char *space = strrchr(host, ' ');
        if (!space) break;
        while (space > host && space[-1] == ' ') space--;
        *space = '\0';
        const es_key rest = es_fold(text + (space - host));
        const char *numeral = rest.text;
        if (!rest.length || (int)strspn(numeral, "ivx") != es_word_length(numeral)) continue;
        answer star = {0};
        char name[ES_NAME_TEXT], full[2 * ES_KEY_TEXT];
        ES_TRY(es_try_resolve(world, seed, host, &star.object, &star.found, error));
        if (!star.found || star.object.system == ES_SOL ||
            es_id_kind_of(star.object.system) == ES_ID_DEEP_SKY)
            continue;
        ES_TRY(es_catalogue_name(es_world_pack(world), star.object.system, name, error));
        snprintf(full, sizeof full, "%s %s", name, numeral);
        ES_TRY(by_body_name(world, seed, star.object.system, es_fold(full).text, result, error));
    }
    return ES_OK;
}

static es_status by_name(const es_world *world, uint64_t seed, const char *text, answer *result,
                         es_error *error) {
    const es_key key = es_fold(text);
    es_key other;
    if (!key.length || !key.whole) return ES_OK;
    const bool has_other = reworded(key.text, &other);
    ES_TRY(by_designation(world, seed, text, result, error));
    if (!result->found) ES_TRY(by_body_name(world, seed, ES_SOL, key.text, result, error));
    if (!result->found && has_other) ES_TRY(by_body_name(world, seed, ES_SOL, other.text, result, error));
    if (!result->found) ES_TRY(by_catalogue_name(world, seed, text, key.text, result, error));
    if (!result->found && has_other) ES_TRY(by_catalogue_name(world, seed, text, other.text, result, error));
    return result->found ? ES_OK : by_host_name(world, seed, text, result, error);
}

es_status es_try_resolve(const es_world *world, uint64_t seed, const char *text, es_object *object,
                         bool *found, es_error *error) {
    static const char blank[] = " \t\r\n";
    text += strspn(text, blank);
    size_t length = strlen(text);
    while (length && strchr(blank, text[length - 1])) length--;
    char trimmed[2 * ES_ADDRESS_TEXT];
    *found = false;
    if (length >= sizeof trimmed)
        return es_fail(error, ES_BAD_INPUT, "a name or an address has at most %zu bytes, not %zu",
                       sizeof trimmed - 1, length);
    memcpy(trimmed, text, length);
    trimmed[length] = '\0';

    answer result = {.found = is_address(trimmed)};
    ES_TRY(result.found ? parse_address(world, seed, trimmed, &result.object, error)
                        : by_name(world, seed, trimmed, &result, error));
    if (result.found) *object = result.object;
    *found = result.found;
    return ES_OK;
}

static es_status refuse(const es_world *world, const char *text, es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    es_ranking nearest = {.most = SUGGESTIONS};
    es_terms terms = es_terms_of(text, 1);
    for (int attempt = 0; attempt < 2 && !nearest.count; attempt++, terms = es_terms_loosened(terms)) {
        es_rank_bodies(&nearest, &sol, &terms);
        ES_TRY(es_rank_catalogue(&nearest, world, &terms, error));
    }
    char list[SUGGESTIONS * (ES_NAME_TEXT + 4)] = "";
    for (int i = 0, used = 0; i < nearest.count; i++)
        used += snprintf(list + used, sizeof list - (size_t)used, "%s%s",
                         i == 0                  ? ""
                         : i + 1 < nearest.count ? ", "
                                                 : " or ",
                         nearest.best[i].matched);
    if (nearest.count)
        return es_fail(error, ES_BAD_INPUT, "nothing is called \"%.300s\"; did you mean %s?", text, list);
    return es_fail(
        error, ES_BAD_INPUT,
        "nothing is called \"%.300s\"; give a name such as Io, Sirius, HIP 32349 or M31, or an address",
        text);
}

es_status es_resolve_seeded(const es_world *world, uint64_t seed, const char *text, es_object *object,
                            es_error *error) {
    bool found;
    ES_TRY(es_try_resolve(world, seed, text, object, &found, error));
    return found ? ES_OK : refuse(world, text, error);
}

es_status es_resolve(const es_world *world, const char *text, es_object *object, es_error *error) {
    return es_resolve_seeded(world, es_world_seed(world), text, object, error);
}
