#include "astro/stars/world_names.h"

#include <string.h>

#include "astro/address.h"
#include "astro/stars/star_system.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/text/fold.h"
#include "base/typed.h"

typedef struct question {
    const es_world *world;
    es_seed seed;
    es_object *object;
    bool *found;
    es_system system;
    int star; /* in that; -1 if the start of the text names none */
} question;

int es_numeral_value(const char *word, int length) {
    static const char *const numerals[] = {"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"};
    for (int i = 0; i < ES_COUNT(numerals); i++)
        if (!strncmp(numerals[i], word, (size_t)length) && !numerals[i][length]) return i + 1;
    return 0;
}

static es_status open_host(question *q, const char *text, size_t length, es_error *error) {
    char name[2 * ES_ADDRESS_TEXT];
    es_object host;
    bool known = false;
    q->star = -1;
    es_format(name, sizeof name, "%.*s", (int)length, text);
    ES_TRY(es_try_resolve_beyond_sol(q->world, q->seed, name, &host, &known, error));
    if (!known || es_is_solar(host) || es_is_deep_sky(host.system)) return ES_OK;
    ES_TRY(es_system_open_seeded(q->world, q->seed, host.system, &q->system, error));
    if (es_system_body(&q->system, host.body)->kind == ES_STAR) q->star = host.body;
    return ES_OK;
}

static void take(question *q, int body) {
    if (body >= 0) *q->object = es_system_object(&q->system, body), *q->found = true;
}

/* The last character, if it is a letter on its own or after a number. */
static char last_letter(const char *text) {
    const size_t length = strlen(text);
    const bool apart = length > 2 && (text[length - 2] == ' ' || es_is_digit(text[length - 2]));
    return apart && es_is_letter(text[length - 1]) ? text[length - 1] : '\0';
}

es_status es_planet_by_letter(const es_world *world, es_seed seed, const char *text, es_object *object,
                              bool *found, es_error *error) {
    const char letter = last_letter(text);
    if (letter < 'b' || letter > 'i' || !es_uses_discoveries(seed)) return ES_OK;
    question q = {.world = world, .seed = seed, .object = object, .found = found};
    const es_status status = open_host(&q, text, strlen(text) - 1, error);
    if (q.star >= 0) take(&q, es_planet_lettered(&q.system, q.star, letter));
    return status == ES_BAD_INPUT ? ES_OK : status;
}

/* "Tau Ceti III" and "Tau Ceti III a". */
static es_status by_numeral(question *q, const char *text, es_error *error) {
    size_t length = strlen(text);
    for (int words = 1; words <= 2 && !*q->found; words++) {
        while (length && text[length - 1] != ' ') length--;
        while (length && text[length - 1] == ' ') length--;
        const es_key rest = es_fold(text + length);
        const char *moon = es_next_word(rest.text);
        const int number = es_numeral_value(rest.text, es_word_length(rest.text));
        if (!length || !number || strlen(moon) > 1) continue;
        ES_TRY(open_host(q, text, length, error));
        const int planet = q->star < 0 ? -1 : es_nth_outward(&q->system, q->star, number);
        take(q, planet >= 0 && *moon ? es_nth_outward(&q->system, planet, *moon - 'a' + 1) : planet);
    }
    return ES_OK;
}

/* A star of a pair, or a planet whose letter is typed as a capital. */
static es_status by_any_letter(question *q, const char *text, es_error *error) {
    const char letter = (char)(last_letter(text) | ('a' - 'A'));
    if (letter < 'a' || letter > 'i') return ES_OK;
    ES_TRY(open_host(q, text, strlen(text) - 1, error));
    if (q->star < 0) return ES_OK;
    if (q->system.light_count == 1 || q->star != ES_PRIMARY || letter > 'b') {
        take(q, es_planet_lettered(&q->system, q->star, letter));
        return ES_OK;
    }
    *q->object = es_object_of(letter == 'a' ? q->system.id : q->system.companion, ES_PRIMARY);
    *q->found = true;
    return ES_OK;
}

static es_status by_proper_name(question *q, const char *text, es_error *error) {
    es_table hosts;
    const es_key key = es_fold(text);
    ES_TRY(es_exoplanets_read(es_world_pack(q->world), &hosts, error));
    for (const es_exoplanet *planet = NULL; (planet = es_next_named_planet(&hosts, planet));) {
        if (strcmp(es_fold(planet->proper_name).text, key.text) != 0) continue;
        const es_planet_host *host = es_host_of_planet(&hosts, planet);
        if (!host) continue;
        ES_TRY(es_system_open_seeded(q->world, q->seed, host->id, &q->system, error));
        take(q, es_planet_lettered(&q->system, host->id == q->system.id ? ES_PRIMARY : ES_COMPANION,
                                   planet->letter));
        break;
    }
    return ES_OK;
}

es_status es_world_by_name(const es_world *world, es_seed seed, const char *text, es_object *object,
                           bool *found, es_error *error) {
    question q = {.world = world, .seed = seed, .object = object, .found = found};
    ES_TRY(by_numeral(&q, text, error));
    if (!*found) ES_TRY(by_any_letter(&q, text, error));
    return *found || !es_uses_discoveries(seed) ? ES_OK : by_proper_name(&q, text, error);
}

es_seed es_seed_that_has(const es_world *world, es_seed seed, const char *text) {
    const es_seed newest = {seed.number, ES_GENERATOR_VERSION};
    es_object object;
    bool found = false;
    if (seed.generator == newest.generator) return seed;
    if (es_try_resolve(world, seed, text, &object, &found, NULL) == ES_PENDING || found) return seed;
    const es_status status = es_try_resolve(world, newest, text, &object, &found, NULL);
    return status == ES_PENDING || found ? newest : seed;
}
