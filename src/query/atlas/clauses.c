#include "query/atlas/clauses.h"

#include <limits.h>
#include <string.h>

#include "astro/body_names.h"
#include "base/field.h"
#include "base/number.h"
#include "base/typed.h"
#include "earthshine/atlas.h"
#include "query/atlas/neighbourhood.h"

static es_status refuse(const char *key, const char *text, const char *accepted, es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "%s: \"%s\" is not accepted; give %s", key, text, accepted);
}

static es_status read_wish(const char *key, const char *text, es_wish *wish, es_error *error) {
    bool wanted = false;
    const es_field field = {.key = key, .type = ES_FIELD_SWITCH, .size = sizeof wanted};
    if (es_field_parse(&field, text, &wanted, NULL) == ES_OK)
        *wish = wanted ? ES_WITH : ES_WITHOUT;
    else if (es_is_word(text, "any"))
        *wish = ES_EITHER;
    else
        return refuse(key, text, "yes, no or any", error);
    return ES_OK;
}

static es_status read_integer(const char *key, const char *text, int low, int high, int *value,
                              es_error *error) {
    const es_field field = {
        .key = key, .type = ES_FIELD_INTEGER, .size = sizeof *value, .low = low, .high = high};
    return es_field_parse(&field, text, value, error);
}

static es_status read_radius(const char *text, double *radius_ly, es_error *error) {
    const es_field field = {.key = "radius", .size = sizeof *radius_ly, .high = ES_WIDEST_NEIGHBOURHOOD_LY};
    char number[ES_CLAUSE_TEXT];
    const char *unit = text + strcspn(text, "l");
    es_format(number, sizeof number, "%.*s", (int)(unit - text), text);
    es_typed_word(&unit, "ly|light years|light-years|light year");
    if (!*unit && es_field_parse(&field, number, radius_ly, NULL) == ES_OK && *radius_ly > 0) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "radius: \"%s\" is not accepted; give more than 0 and at most %d light years", text,
                   ES_WIDEST_NEIGHBOURHOOD_LY);
}

static es_status read_stars(const char *text, unsigned *stars, es_error *error) {
    static const char classes[] = ES_SPECTRAL_CLASSES;
    *stars = 0;
    for (const char *at = text; *at && !es_is_word(text, "any"); at++) {
        const char *class = es_is_letter(*at) ? strchr(classes, *at - 'a' + 'A') : NULL;
        if (class)
            *stars |= 1U << (class - classes);
        else if (!strchr(", ", *at))
            return refuse("star", text, "any of O, B, A, F, G, K, M and D, as in G,K", error);
    }
    return ES_OK;
}

/* A name, with a space for its hyphen or in the plural. */
static bool skip_name(const char **text, const char *name) {
    const char *at = *text;
    for (; *name; name++, at++)
        if (*at != *name && !(*name == '-' && (*at == ' ' || *at == '_'))) return false;
    at += *at == 's';
    if (!es_is_letter(*at)) *text = at;
    return !es_is_letter(*at);
}

static es_status read_bodies(const char *text, es_clauses *clauses, es_error *error) {
    clauses->classes = clauses->kinds = 0;
    for (const char *at = text; *(at += strspn(at, ", "));) {
        const char *start = at;
        for (es_body_class class = ES_CLASS_ROCKY; class < ES_CLASS_STELLAR; class ++)
            if (skip_name(&at, es_class_name(class))) clauses->classes |= 1U << class;
        for (es_body_kind kind = ES_PLANET; kind <= ES_COMET; kind++)
            if (skip_name(&at, es_body_kind_name(kind))) clauses->kinds |= 1U << kind;
        if (at == start && !skip_name(&at, "any"))
            return refuse("body", text,
                          "any of rocky, icy, ice-giant, gas-giant, planet, moon, dwarf, asteroid and comet",
                          error);
    }
    return ES_OK;
}

static es_status read_moons(const char *text, es_clauses *clauses, es_error *error) {
    const char *at = text;
    es_wish wish;
    if (es_typed_digits(&at, &clauses->fewest_moons)) {
        clauses->most_moons = *at == '+' ? INT_MAX : clauses->fewest_moons;
        const char *after = at + (*at != '\0');
        if (*at == '+' || (*at == '-' && es_typed_digits(&after, &clauses->most_moons))) at = after;
        if (!*at && clauses->most_moons >= clauses->fewest_moons) return ES_OK;
    } else if (read_wish("moons", text, &wish, NULL) == ES_OK) {
        clauses->fewest_moons = wish == ES_WITH;
        clauses->most_moons = wish == ES_WITHOUT ? 0 : INT_MAX;
        return ES_OK;
    }
    return refuse("moons", text, "a count such as 0, 2+ or 1-3, or yes, no or any", error);
}

static es_status read_clause(const char *key, const char *text, es_clauses *clauses, es_error *error) {
    if (!strcmp(key, "radius")) return read_radius(text, &clauses->radius_ly, error);
    if (!strcmp(key, "star")) return read_stars(text, &clauses->stars, error);
    if (!strcmp(key, "body")) return read_bodies(text, clauses, error);
    if (!strcmp(key, "moons")) return read_moons(text, clauses, error);
    if (!strcmp(key, "air")) return read_wish(key, text, &clauses->air, error);
    if (!strcmp(key, "sea")) return read_wish(key, text, &clauses->sea, error);
    if (!strcmp(key, "rings")) return read_wish(key, text, &clauses->rings, error);
    if (!strcmp(key, "habitable")) return read_wish(key, text, &clauses->habitable, error);
    if (!strcmp(key, "landable")) return read_wish(key, text, &clauses->landable, error);
    if (!strcmp(key, "seed")) return read_integer(key, text, 0, INT_MAX, &clauses->seed, error);
    if (!strcmp(key, "generator"))
        return read_integer(key, text, 1, ES_GENERATOR_VERSION, &clauses->generator, error);
    if (!strcmp(key, "part")) return read_integer(key, text, 0, 255, &clauses->part, error);
    if (!strcmp(key, "parts")) return read_integer(key, text, 1, 256, &clauses->parts, error);
#define CLAUSE(name, value, help) " " #name
    return es_fail(error, ES_BAD_INPUT, "\"%.80s\" is no clause of a survey; these are:%s", key,
                   ES_SURVEY_CLAUSES(CLAUSE));
#undef CLAUSE
}

es_clauses es_clauses_none(void) {
    return (es_clauses){.from = "Sun", .seed = -1, .parts = 1, .most_moons = INT_MAX};
}

es_status es_clauses_set(es_clauses *clauses, const char *key, const char *text, es_error *error) {
    char plain[ES_CLAUSE_TEXT];
    es_typed_plain(text, plain, sizeof plain);
    if (strcmp(key, "from") != 0) return read_clause(key, plain, clauses, error);
    es_format(clauses->from, sizeof clauses->from, "%s", text);
    return ES_OK;
}

es_status es_clauses_check(const es_clauses *clauses, es_error *error) {
    if (clauses->radius_ly == 0)
        return es_fail(error, ES_BAD_INPUT, "radius: a survey needs one, of at most %d light years",
                       ES_WIDEST_NEIGHBOURHOOD_LY);
    if (clauses->part >= clauses->parts)
        return es_fail(error, ES_BAD_INPUT, "part: %d is not below parts, which is %d", clauses->part,
                       clauses->parts);
    return ES_OK;
}

static bool among(unsigned set, int member) {
    return !set || (set >> member & 1);
}

static bool grants(es_wish wish, bool fact) {
    return wish != (fact ? ES_WITHOUT : ES_WITH);
}

bool es_star_passes(const es_clauses *clauses, const es_star_physics *star) {
    static const char classes[] = ES_SPECTRAL_CLASSES;
    return among(clauses->stars, (int)(strchr(classes, star->spectral_class) - classes));
}

bool es_body_passes(const es_clauses *clauses, const es_system *system, int body,
                    const es_star_physics *star) {
    const es_body *record = es_system_body(system, body);
    if (!among(clauses->kinds, record->kind) || !among(clauses->classes, es_class_of(record)) ||
        !grants(clauses->air, record->air != ES_AIR_NONE) || !grants(clauses->sea, record->sea_share > 0) ||
        !grants(clauses->rings, es_has_known_rings(record)) ||
        !grants(clauses->landable, es_is_landable(record)) ||
        (clauses->habitable && !grants(clauses->habitable, es_in_habitable_zone(system, body, star))))
        return false;
    const int moons = record->kind == ES_MOON ? 0 : es_known_moon_count(system, body);
    return moons >= clauses->fewest_moons && moons <= clauses->most_moons;
}
