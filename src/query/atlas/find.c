#include "query/atlas/find.h"

#include <string.h>

#include "astro/address.h"
#include "astro/body_names.h"
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "base/json.h"
#include "base/number.h"
#include "base/typed.h"
#include "places/cities.h"
#include "query/atlas/traits.h"

enum { HOSTS = 2, ABOVE_ALL = -1000, LONGEST_TEXT = 2 * ES_ADDRESS_TEXT - 1 };

static bool is_numeral(const es_terms *terms, int term) {
    return term > 0 &&
           (int)strspn(terms->key.text + terms->term[term].start, "ivx") == terms->term[term].length;
}

/* "tau cetti iii": the worlds with that numeral, of the stars that fit the words before it. */
static es_status rank_worlds_of_hosts(es_ranking *ranking, const es_system *here, const es_terms *terms,
                                      es_error *error) {
    es_terms host = *terms;
    host.count -= is_numeral(terms, terms->count - 2)   ? 2
                  : is_numeral(terms, terms->count - 1) ? 1
                                                        : terms->count;
    es_ranking hosts = {.most = HOSTS};
    if (host.count) ES_TRY(es_rank_catalogue(&hosts, here->world, &host, error));
    for (const es_ranked *star = hosts.best; star < hosts.best + hosts.count; star++) {
        if (es_is_deep_sky(star->object.system)) continue;
        es_system system;
        ES_TRY(es_system_open_seeded(here->world, here->seed, star->object.system, &system, error));
        for (int body = 1; body < system.body_count; body++) {
            char name[ES_NAME_TEXT];
            const char *own = system.own_bodies[body].name,
                       *numeral = own + strnlen(own, strlen(system.own_bodies[0].name));
            es_format(name, sizeof name, "%s%s", star->matched, numeral);
            es_ranking_offer(ranking, (es_object){system.id, body}, -1, name,
                             es_match_cost(terms, es_fold(name).text, NULL), star->score);
        }
    }
    return ES_OK;
}

static es_status rank_objects(es_ranking *ranking, const es_system *here, const es_terms *terms,
                              es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(here->world, ES_SOL, &sol, error));
    es_rank_bodies(ranking, &sol, terms);
    if (here->id != ES_SOL) es_rank_bodies(ranking, here, terms);
    ES_TRY(es_rank_catalogue(ranking, here->world, terms, error));
    return rank_worlds_of_hosts(ranking, here, terms, error);
}

static es_status rank_names(es_ranking *ranking, const es_system *here, const es_terms *terms,
                            es_find_among among, es_error *error) {
    const es_status objects = among & ES_FIND_OBJECTS ? rank_objects(ranking, here, terms, error) : ES_OK;
    if (objects != ES_OK && objects != ES_PENDING) return objects;
    if (among & ES_FIND_CITIES) ES_TRY(es_rank_cities(ranking, here->world, terms, error));
    return objects;
}

/* What the text would open as an address or a name. One that is half typed is no error here. */
static es_status put_exact_first(es_ranking *ranking, const es_system *here, const char *text,
                                 es_error *error) {
    es_object object;
    bool found = false;
    const es_status status = es_try_resolve(here->world, here->seed, text, &object, &found, error);
    if (status != ES_OK || !found) return status == ES_BAD_INPUT ? ES_OK : status;
    char matched[ES_NAME_TEXT];
    es_format(matched, sizeof matched, "%s", text + strspn(text, " "));
    for (const es_ranked *ranked = ranking->best; ranked < ranking->best + ranking->count; ranked++)
        if (ranked->city < 0 && ranked->object.system == object.system && ranked->object.body == object.body)
            memcpy(matched, ranked->matched, sizeof matched);
    es_ranking_offer(ranking, object, -1, matched, 0, ABOVE_ALL);
    return ES_OK;
}

static void add_marks(cJSON *match, const char *matched, const es_terms *terms) {
    const es_key key = es_fold(matched);
    bool in_key[ES_KEY_TEXT] = {0}, in_name[UINT8_MAX + 2] = {0};
    es_match_cost(terms, key.text, in_key);
    for (int i = 0; i < key.length; i++) in_name[key.origin[i]] |= in_key[i];
    cJSON_AddStringToObject(match, "matched", matched);
    cJSON *marks = cJSON_AddArrayToObject(match, "marks");
    for (int start = 0, end = 0; marks && start <= UINT8_MAX; start = ++end) {
        while (in_name[end]) end++;
        if (end > start) cJSON_AddItemToArray(marks, cJSON_CreateIntArray((int[]){start, end}, 2));
    }
}

static es_status city_match(const es_system *here, const es_ranked *ranked, const es_terms *terms,
                            cJSON *list, es_error *error) {
    es_city city;
    ES_TRY(es_city_get(here->world, ranked->city, &city, error));
    char site[ES_CITY_TEXT], matched[ES_CITY_TEXT];
    const char *place = es_city_label(&city, site) + strlen(city.name);
    es_format(matched, sizeof matched, "%s%s", ranked->matched, place);
    cJSON *match = es_entry(city.name, "g:milky-way/s:SOL/b:3", "city", false);
    cJSON_AddStringToObject(match, "detail", place + strlen(", "));
    const bool by_name = es_match_cost(terms, es_fold(ranked->matched).text, NULL) < ES_NO_MATCH;
    add_marks(match,
              !by_name && es_match_cost(terms, es_fold(matched).text, NULL) < ES_NO_MATCH ? matched
                                                                                          : ranked->matched,
              terms);
    cJSON_AddStringToObject(match, "site", site);
    cJSON_AddStringToObject(match, "zone", city.zone);
    es_add_rounded(match, "latitude_deg", city.latitude / ES_DEGREE, 7);
    es_add_rounded(match, "longitude_deg", city.longitude / ES_DEGREE, 7);
    return cJSON_AddItemToArray(list, match) ? ES_OK : es_out_of_memory(error);
}

/* A star's distance would wait for its part of the catalogue, so its detail is another of its names. */
static es_status far_entry(const es_pack *pack, es_system_id id, cJSON **entry, es_error *error) {
    char name[ES_NAME_TEXT], address[ES_ADDRESS_TEXT];
    es_table names;
    es_deep_sky_entry deep_sky = {0};
    ES_TRY(es_names_read(pack, &names, error));
    ES_TRY(es_catalogue_name(pack, id, name, error));
    if (es_is_deep_sky(id)) ES_TRY(es_deep_sky_entry_get(pack, id, &deep_sky, error));
    const char *detail = deep_sky.kind ? deep_sky.kind : es_name_at(&names, id, 1);
    *entry = es_entry(name, es_system_address(id, address), deep_sky.kind ? "deep-sky" : "star",
                      es_id_kind_of(id) == ES_ID_PROJECTED);
    cJSON_AddStringToObject(*entry, "detail", detail ? detail : "");
    return ES_OK;
}

static es_status object_match(const es_system *here, const es_ranked *ranked, const es_terms *terms,
                              cJSON *list, es_error *error) {
    cJSON *match = NULL;
    if (ranked->object.body == 0) {
        ES_TRY(far_entry(es_world_pack(here->world), ranked->object.system, &match, error));
    } else {
        es_system system;
        ES_TRY(es_system_open_seeded(here->world, here->seed, ranked->object.system, &system, error));
        match = es_body_entry(&system, ranked->object.body);
        cJSON_AddStringToObject(
            match, "detail",
            es_system_body(&system, es_system_body(&system, ranked->object.body)->parent)->name);
    }
    add_marks(match, ranked->matched, terms);
    return cJSON_AddItemToArray(list, match) ? ES_OK : es_out_of_memory(error);
}

static int count_words(const char *text) {
    char plain[LONGEST_TEXT + 1];
    int count = 0;
    es_typed_plain(text, plain, sizeof plain);
    for (const char *word = plain; *word; word = es_next_word(word)) count++;
    return count;
}

es_status es_find(const es_system *here, const char *text, es_find_among among, int most, cJSON **matches,
                  es_error *error) {
    if (most < 1 || most > ES_MOST_RANKED)
        return es_fail(error, ES_BAD_INPUT, "a search gives from 1 to %d matches, not %d", ES_MOST_RANKED,
                       most);
    if (strlen(text) > LONGEST_TEXT)
        return es_fail(error, ES_BAD_INPUT, "a search has at most %d bytes, not %zu", LONGEST_TEXT,
                       strlen(text));
    if (count_words(text) > ES_MOST_TERMS)
        return es_fail(error, ES_BAD_INPUT, "a search has at most %d words, not %d", ES_MOST_TERMS,
                       count_words(text));
    es_ranking ranking = {.most = most};
    es_terms terms = es_terms_of(text, 1);
    ES_TRY(rank_names(&ranking, here, &terms, among, error));
    if (among & ES_FIND_OBJECTS) ES_TRY(put_exact_first(&ranking, here, text, error));
    if (!ranking.count && !strchr(text, ':')) {
        terms = es_terms_loosened(terms);
        ES_TRY(rank_names(&ranking, here, &terms, among, error));
    }
    cJSON *list = cJSON_CreateArray();
    es_status status = list ? ES_OK : es_out_of_memory(error);
    for (const es_ranked *ranked = ranking.best; ranked < ranking.best + ranking.count && status == ES_OK;
         ranked++)
        status = (ranked->city < 0 ? object_match : city_match)(here, ranked, &terms, list, error);
    if (status == ES_OK)
        *matches = list;
    else
        cJSON_Delete(list);
    return status;
}
