#include "query/atlas/find_worlds.h"

#include <string.h>

#include "astro/stars/star_system.h"
#include "astro/stars/stars.h"
#include "astro/stars/world_names.h"
#include "astro/world.h"
#include "base/number.h"

enum { HOSTS = 2 };
/* About as obscure as a star of this magnitude. */
static const double NAMED_PLANET_RANK = 8;

/* A pair's second star is listed as the body that it is, and once. */
static es_status settle_companions(es_ranking *ranking, const es_system *here, es_error *error) {
    int kept = 0;
    for (int i = 0; i < ranking->count; i++) {
        es_ranked one = ranking->best[i];
        ES_TRY(es_object_of_star(es_world_pack(here->world), here->seed, &one.object, error));
        bool twice = false;
        for (int before = 0; before < kept; before++)
            twice |= ranking->best[before].city == one.city &&
                     es_same_object(ranking->best[before].object, one.object);
        if (!twice) ranking->best[kept++] = one;
    }
    ranking->count = kept;
    return ES_OK;
}

static int star_in(const es_system *system, es_system_id id) {
    return id == system->id ? ES_PRIMARY : ES_COMPANION;
}

/* How many of the last terms could be a planet's numeral or letter, and a moon's letter. */
static int suffix_terms(const es_terms *terms) {
    for (int count = 2; count > 0; count--) {
        if (terms->count <= count) continue;
        const es_term *term = &terms->term[terms->count - count];
        const char *word = terms->key.text + term->start;
        if (es_numeral_value(word, term->length) ||
            (count == 1 && term->length == 1 && strchr("bcdefgh", *word)))
            return count;
    }
    return 0;
}

static void offer_as(es_ranking *ranking, es_object world, const es_ranked *star, const char *suffix,
                     const es_terms *terms) {
    char name[ES_NAME_TEXT];
    es_format(name, sizeof name, "%s%s", star->matched, suffix);
    es_ranking_offer(ranking, world, -1, name, es_match_cost(terms, es_fold(name).text, NULL), star->score);
}

/* "tau cetti iii" and "trapist 1 e": the worlds of the stars that fit the words before the numeral or the
 * letter. */
static es_status rank_by_suffix(es_ranking *ranking, const es_system *here, const es_terms *terms,
                                es_error *error) {
    es_terms stem = *terms;
    es_ranking hosts = {.most = HOSTS};
    stem.count -= suffix_terms(terms);
    if (stem.count < terms->count) ES_TRY(es_rank_catalogue(&hosts, here->world, &stem, error));
    for (const es_ranked *star = hosts.best; star < hosts.best + hosts.count; star++) {
        if (es_is_deep_sky(star->object.system)) continue;
        es_system system;
        ES_TRY(es_system_open_seeded(here->world, here->seed, star->object.system, &system, error));
        const int host = star_in(&system, star->object.system);
        const size_t length = strlen(es_system_body(&system, host)->name);
        for (int index = system.light_count; index < system.body_count; index++) {
            const es_body *body = es_system_body(&system, index);
            const char *counted = body->discovery ? body->designation : body->name;
            const es_object world = es_system_object(&system, index);
            if (es_star_of_body(&system, index) != host) continue;
            offer_as(ranking, world, star, counted + strnlen(counted, length), terms);
            if (body->discovery) offer_as(ranking, world, star, strrchr(body->name, ' '), terms);
        }
    }
    return ES_OK;
}

static es_status offer_planet(es_ranking *ranking, const es_system *here, const es_planet_host *host,
                              const es_exoplanet *planet, const char *name, int cost, double rank,
                              es_error *error) {
    if (!es_ranking_admits(ranking, cost, rank)) return ES_OK;
    es_system system;
    ES_TRY(es_system_open_seeded(here->world, here->seed, host->id, &system, error));
    const int body = es_planet_lettered(&system, star_in(&system, host->id), planet->letter);
    if (body >= 0) es_ranking_offer(ranking, es_system_object(&system, body), -1, name, cost, rank);
    return ES_OK;
}

static es_status rank_discovered(es_ranking *ranking, const es_system *here, const es_terms *terms,
                                 es_error *error) {
    es_table hosts;
    ES_TRY(es_exoplanets_read(es_world_pack(here->world), &hosts, error));
    const es_ranked best = ranking->best[0];
    const es_planet_host *host = ranking->count && es_is_catalogued(best.object)
                                     ? es_planet_host_with(&hosts, best.object.system)
                                     : NULL;
    for (int i = 0; host && i < host->count; i++) {
        const es_exoplanet *planet = (const es_exoplanet *)hosts.groups + host->first + i;
        char name[ES_NAME_TEXT];
        es_format(name, sizeof name, "%s %c", best.matched, planet->letter);
        const int cost = es_match_cost(terms, es_fold(name).text, NULL);
        const double just_after = 2 * (best.score + 0.01 * (i + 1) - es_ranking_score(cost, 0));
        ES_TRY(offer_planet(ranking, here, host, planet, name, cost, fmax(just_after, NAMED_PLANET_RANK),
                            error));
    }
    for (const es_exoplanet *planet = NULL; (planet = es_next_named_planet(&hosts, planet));) {
        if (es_least_match_cost(terms, es_possible_letters(planet->proper_name)) == ES_NO_MATCH) continue;
        const int cost = es_match_cost(terms, es_fold(planet->proper_name).text, NULL);
        host = es_ranking_admits(ranking, cost, NAMED_PLANET_RANK) ? es_host_of_planet(&hosts, planet) : NULL;
        if (host)
            ES_TRY(offer_planet(ranking, here, host, planet, planet->proper_name, cost, NAMED_PLANET_RANK,
                                error));
    }
    return ES_OK;
}

es_status es_rank_worlds(es_ranking *ranking, const es_system *here, const es_terms *terms, es_error *error) {
    if (es_uses_discoveries(here->seed)) ES_TRY(rank_discovered(ranking, here, terms, error));
    ES_TRY(rank_by_suffix(ranking, here, terms, error));
    return settle_companions(ranking, here, error);
}
