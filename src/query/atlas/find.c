#include "query/atlas/find.h"
#include "places/site.h"

#include <string.h>

#include "astro/address.h"
#include "astro/body_class.h"
#include "astro/body_names.h"
#include "astro/catalogue/id.h"
#include "astro/catalogue/names.h"
#include "astro/features/feature_names.h"
#include "astro/ranking.h"
#include "astro/satellites/names.h"
#include "astro/solar/solar.h"
#include "astro/stars/stars.h"
#include "astro/stars/world_names.h"
#include "astro/world.h"
#include "base/number.h"
#include "base/typed.h"
#include "query/atlas/find_worlds.h"

enum { ABOVE_ALL = -1000, LONGEST_TEXT = 2 * ES_ADDRESS_TEXT - 1 };

_Static_assert((int)ES_MOST_MATCHES <= (int)ES_MOST_RANKED, "a ranking holds every match");

static es_status rank_objects(es_ranking *ranking, const es_system *here, const es_terms *terms,
                              es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(here->world, ES_SOL, &sol, error));
    ES_TRY(es_rank_bodies(ranking, &sol, terms, error));
    if (here->id != sol.id) ES_TRY(es_rank_bodies(ranking, here, terms, error));
    ES_TRY(es_rank_catalogue(ranking, here->world, terms, error));
    return es_rank_worlds(ranking, here, terms, error);
}

static es_status rank_names(es_ranking *ranking, const es_system *here, const es_terms *terms,
                            es_find_among among, es_error *error) {
    const es_status objects = among & ES_FIND_OBJECTS ? rank_objects(ranking, here, terms, error) : ES_OK;
    if (objects != ES_OK && objects != ES_PENDING) return objects;
    const es_status features = es_rank_features(
        ranking, here->world, among & ES_FIND_OBJECTS ? ES_ANY_BODY : ES_EARTH, terms, error);
    if (features != ES_OK && features != ES_PENDING) return features;
    if (among & ES_FIND_CITIES) ES_TRY(es_rank_cities(ranking, here->world, terms, error));
    return objects == ES_OK ? features : objects;
}

/* What the text would open as an address or a name. One that is half typed is no error here. */
static es_status put_exact_first(es_ranking *ranking, const es_system *here, const char *text,
                                 es_error *error) {
    es_object object;
    bool found = false;
    const es_status status = es_try_resolve(here->world, here->seed, text, &object, &found, error);
    if (status != ES_OK || !found) return status == ES_BAD_INPUT ? ES_OK : status;
    /* A feature does not pass the town of the same name. */
    if (object.feature && ranking->count && ranking->best[0].city >= 0 &&
        !strcmp(es_fold(ranking->best[0].matched).text, es_fold(text).text))
        return ES_OK;
    char matched[ES_NAME_TEXT];
    es_format(matched, sizeof matched, "%s", text + strspn(text, " "));
    for (const es_ranked *ranked = ranking->best; ranked < ranking->best + ranking->count; ranked++)
        if (ranked->city < 0 && es_same_object(ranked->object, object))
            memcpy(matched, ranked->matched, sizeof matched);
    es_ranking_offer(ranking, object, -1, matched, 0, ABOVE_ALL);
    return ES_OK;
}

static void mark(es_match *match, const char *matched, const es_terms *terms) {
    bool in_key[ES_KEY_TEXT] = {0};
    es_format(match->matched, sizeof match->matched, "%s", matched);
    const es_key key = es_fold(match->matched);
    es_match_cost(terms, key.text, in_key);
    for (int i = 0; i < key.length; i++) match->marked[key.origin[i]] |= in_key[i];
}

static es_status city_match(const es_system *here, const es_ranked *ranked, const es_terms *terms,
                            es_match *match, es_error *error) {
    char with_place[ES_CITY_TEXT];
    *match = (es_match){.entry = {.address = "g:milky-way/s:SOL/b:3", .kind = "city"}, .is_city = true};
    ES_TRY(es_city_get(here->world, ranked->city, &match->city, error));
    const char *place = es_city_label(&match->city, match->site) + strlen(match->city.name);
    es_format(match->entry.name, sizeof match->entry.name, "%s", match->city.name);
    es_format(match->detail, sizeof match->detail, "%s", place + strlen(", "));
    es_format(with_place, sizeof with_place, "%s%s", ranked->matched, place);
    const bool by_place = es_match_cost(terms, es_fold(ranked->matched).text, NULL) >= ES_NO_MATCH &&
                          es_match_cost(terms, es_fold(with_place).text, NULL) < ES_NO_MATCH;
    mark(match, by_place ? with_place : ranked->matched, terms);
    return ES_OK;
}

/* A star's distance would wait for its part of the catalogue, so its detail is another of its names. */
static es_status far_detail(const es_pack *pack, es_system_id id, const char **detail, es_error *error) {
    es_table names;
    es_deep_sky_entry deep_sky = {0};
    ES_TRY(es_names_read(pack, es_name_list_of(id), &names, error));
    if (es_is_deep_sky(id)) ES_TRY(es_deep_sky_entry_get(pack, id, &deep_sky, error));
    *detail = deep_sky.kind ? deep_sky.kind : es_name_at(&names, id, 1);
    return ES_OK;
}

static es_status feature_match(const es_world *world, const es_ranked *ranked, const es_terms *terms,
                               es_match *match, es_error *error) {
    es_system sol;
    const es_feature *feature = &match->feature;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_feature_get(world, ranked->object, &match->feature, error));
    match->entry = es_entry_of_feature(&sol, feature);
    es_format(match->detail, sizeof match->detail, "%s, %s", es_feature_kind(feature),
              *feature->region ? feature->region : es_system_body(&sol, feature->object.body)->name);
    if (feature->object.body == ES_EARTH)
        es_format(match->site, sizeof match->site, "%s, %s", feature->name, feature->type);
    mark(match, ranked->matched, terms);
    return ES_OK;
}

static es_status object_match(const es_system *here, const es_ranked *ranked, const es_terms *terms,
                              es_match *match, es_error *error) {
    const es_object object = ranked->object;
    const char *detail = NULL;
    es_system system;
    *match = (es_match){0};
    if (object.feature) return feature_match(here->world, ranked, terms, match, error);
    if (es_is_catalogued(object)) {
        ES_TRY(far_detail(es_world_pack(here->world), object.system, &detail, error));
        ES_TRY(es_entry_of_far(here->world, object.system, &match->entry, error));
    } else {
        ES_TRY(es_system_open_seeded(here->world, here->seed, object.system, &system, error));
        match->entry = es_entry_of_body(&system, object.body);
        detail = es_system_body(&system, es_system_body(&system, object.body)->parent)->name;
    }
    es_format(match->detail, sizeof match->detail, "%s", detail ? detail : "");
    mark(match, ranked->matched, terms);
    return ES_OK;
}

/* Two plain numbers are a place before they are a direction on the sky. */
static void put_place_first(es_matches *matches, const char *text, int most) {
    es_site site;
    if (es_site_parse(NULL, text, &site, NULL) != ES_OK) return;
    matches->count = (int)fmin(matches->count + 1, most);
    memmove(matches->each + 1, matches->each, (size_t)(matches->count - 1) * sizeof *matches->each);
    es_match *match = matches->each;
    *match = (es_match){.entry = {.address = "g:milky-way/s:SOL/b:3", .kind = "place"}, .detail = "Earth"};
    es_format(match->entry.name, sizeof match->entry.name, "%.10g, %.10g", site.latitude_deg,
              site.longitude_deg);
    es_format(match->matched, sizeof match->matched, "%s", match->entry.name);
    es_format(match->site, sizeof match->site, "%s", text);
}

static int count_words(const char *text) {
    char plain[LONGEST_TEXT + 1];
    int count = 0;
    es_typed_plain(text, plain, sizeof plain);
    for (const char *word = plain; *word; word = es_next_word(word)) count++;
    return count;
}

es_status es_find(const es_system *here, const char *text, es_find_among among, int most, es_matches *matches,
                  es_error *error) {
    if (most < 1 || most > ES_MOST_MATCHES)
        return es_fail(error, ES_BAD_INPUT, "a search gives from 1 to %d matches, not %d", ES_MOST_MATCHES,
                       most);
    if (strlen(text) > LONGEST_TEXT)
        return es_fail(error, ES_BAD_INPUT, "a search has at most %d bytes, not %zu", LONGEST_TEXT,
                       strlen(text));
    if (count_words(text) > ES_MOST_TERMS)
        return es_fail(error, ES_BAD_INPUT, "a search has at most %d words, not %d", ES_MOST_TERMS,
                       count_words(text));
    if (among < ES_FIND_OBJECTS || among > ES_FIND_ALL)
        return es_fail(error, ES_BAD_INPUT, "a search is among objects, cities or all");
    if (among & ES_FIND_OBJECTS)
        ES_TRY(es_satellite_check_wanted(es_world_fleet(here->world), es_fold(text).text, text, error));
    const es_seed seed = es_seed_that_has(here->world, here->seed, text);
    if (seed.generator != here->seed.generator) {
        es_system sol;
        ES_TRY(es_system_open_seeded(here->world, seed, ES_SOL, &sol, error));
        return es_find(&sol, text, among, most, matches, error);
    }
    es_ranking ranking = {.most = most};
    es_terms terms = es_terms_of(text, 1);
    ES_TRY(rank_names(&ranking, here, &terms, among, error));
    if (among & ES_FIND_OBJECTS) ES_TRY(put_exact_first(&ranking, here, text, error));
    if (!ranking.count && !strchr(text, ':')) {
        terms = es_terms_loosened(terms);
        ES_TRY(rank_names(&ranking, here, &terms, among, error));
    }
    matches->count = ranking.count;
    for (int i = 0; i < ranking.count; i++) {
        const es_ranked *ranked = &ranking.best[i];
        ES_TRY(
            (ranked->city < 0 ? object_match : city_match)(here, ranked, &terms, &matches->each[i], error));
    }
    if (among == ES_FIND_ALL) put_place_first(matches, text, most);
    return ES_OK;
}
