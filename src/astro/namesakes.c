#include "astro/namesakes.h"

#include <string.h>

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/catalogue/names.h"
#include "astro/features/feature_names.h"
#include "astro/solar/solar.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/random.h"

enum { PHRASE_TEXT = ES_NAME_TEXT + ES_ADDRESS_TEXT + 32, LIST_TEXT = 400 };

/* "the spiral galaxy Triangulum Galaxy (d:M33)". False while the catalogue is on its way. */
static bool describe(const es_pack *pack, es_system_id id, char phrase[PHRASE_TEXT]) {
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT];
    es_deep_sky_entry entry = {.kind = "star"};
    if (es_catalogue_name(pack, id, name, NULL) != ES_OK ||
        (es_is_deep_sky(id) && es_deep_sky_entry_get(pack, id, &entry, NULL) != ES_OK))
        return false;
    es_format(phrase, PHRASE_TEXT, "the %s %s (%s)", entry.kind, name, es_system_address(id, address));
    return true;
}

static void add_bodies(const es_system *sol, const es_body_match *bodies, char others[LIST_TEXT]) {
    for (int i = 0; i < bodies->count && i < ES_LISTED_NAMESAKES; i++) {
        const struct es_namesake *namesake = &bodies->namesakes[i];
        char address[ES_ADDRESS_TEXT];
        if (namesake->body < sol->body_count)
            es_append(others, LIST_TEXT, ", ", "the %s %s (%s)",
                      es_body_kind_name(es_system_body(sol, namesake->body)->kind), namesake->name,
                      es_address_format(sol, namesake->body, address));
        else
            es_append(others, LIST_TEXT, ", ", "%s", namesake->name);
    }
    if (bodies->count > ES_LISTED_NAMESAKES) es_append(others, LIST_TEXT, " ", "and more");
}

static void add_feature(const es_system *sol, const char *typed, char others[LIST_TEXT]) {
    es_object object;
    es_feature feature;
    if (es_feature_named(sol->world, typed, ES_ANY_BODY, &object, NULL) == ES_OK && object.feature &&
        es_feature_get(sol->world, object, &feature, NULL) == ES_OK)
        es_append(others, LIST_TEXT, ", ", "the %s \"%s on %s%s\"", es_feature_kind(&feature), feature.name,
                  es_body_article(object.body), es_system_body(sol, object.body)->name);
}

void es_note_listed_namesakes(const es_system *sol, const char *typed, const es_name_match *listed,
                              const es_body_match *bodies) {
    const es_pack *pack = es_world_pack(sol->world);
    const es_system_id taken = listed->each[0].id;
    char others[LIST_TEXT] = "", phrase[PHRASE_TEXT];
    /* Stars that share a designation are the parts of a multiple one. */
    for (const struct es_name_bearer *other = listed->each + 1; other < listed->each + listed->count; other++)
        if ((es_is_deep_sky(taken) || es_is_deep_sky(other->id)) && describe(pack, other->id, phrase))
            es_append(others, sizeof others, ", ", "%s", phrase);
    add_bodies(sol, bodies, others);
    if (!strpbrk(typed, "0123456789")) add_feature(sol, typed, others);
    /* One command may ask several times over. */
    uint64_t *last = &es_world_solar(sol->world)->last_note;
    const uint64_t note = es_hash_bytes(taken, others, strlen(others));
    if (!others[0] || note == *last || !describe(pack, taken, phrase)) return;
    *last = note;
    es_world_warn(sol->world, "\"%.64s\" is taken as %s; it is also the name of %s", typed, phrase, others);
}
