#include "astro/ranking.h"

#include <stdio.h>
#include <string.h>

#include "astro/body_names.h"
#include "astro/catalogue/names.h"
#include "astro/satellites/names.h"
#include "astro/solar/solar.h"
#include "astro/world.h"
#include "base/typed.h"

void es_ranking_offer(es_ranking *ranking, es_object object, int city, const char *matched, int cost,
                      double rank) {
    if (!es_ranking_admits(ranking, cost, rank)) return;
    const double score = es_ranking_score(cost, rank);
    es_ranked *best = ranking->best;
    int freed = 0;
    while (freed < ranking->count &&
           (!es_same_object(best[freed].object, object) || best[freed].city != city))
        freed++;
    if (freed < ranking->count && best[freed].score <= score) return;
    if (freed == ranking->most) freed--;
    if (freed == ranking->count) ranking->count++;
    for (; freed > 0 && best[freed - 1].score > score; freed--) best[freed] = best[freed - 1];
    best[freed] = (es_ranked){.object = object, .city = city, .score = score};
    snprintf(best[freed].matched, ES_NAME_TEXT, "%s", matched);
}

static void offer_names(es_ranking *ranking, es_object object, const es_body_names *names,
                        const es_terms *terms, double rank) {
    for (int name = 0; name < names->count; name++) {
        const es_key key = es_fold(names->text[name]);
        if (es_least_match_cost(terms, es_letters_of(key.text)) == ES_NO_MATCH) continue;
        es_ranking_offer(ranking, object, -1, names->text[name], es_match_cost(terms, key.text, NULL), rank);
    }
}

static double rank_of_size(double radius_m) {
    return 5 - log10(radius_m + 1);
}

static void rank_swarm(es_ranking *ranking, const es_system *system, const es_terms *terms) {
    es_swarm *swarm = system->swarm;
    for (int body = system->body_count; body < swarm->first_body + swarm->count; body++) {
        const es_member *member = es_swarm_member(swarm, body);
        const int least_cost = es_least_match_cost(terms, member->letters);
        if (least_cost == ES_NO_MATCH || member->fault) continue;
        const double rank = rank_of_size(es_member_radius_m(member));
        if (!es_ranking_admits(ranking, least_cost, rank)) continue;
        es_body_names names;
        es_swarm_names(swarm, member, &names);
        offer_names(ranking, es_system_object(system, body), &names, terms, rank);
    }
}

/* There are thousands, so they come after any star that has a name. */
static void rank_listed(es_ranking *ranking, const es_listed *listed, int list, const es_terms *terms) {
    const es_table *table = &listed->lists[list].table;
    const es_listed_row *rows = table->rows;
    const es_term sieve = es_longest_term(terms);
    for (int row = 0; row < (int)table->row_count; row++) {
        if (!es_may_have_term(&sieve, rows[row].letters)) continue;
        const int least_cost = es_least_match_cost(terms, rows[row].letters),
                  body = es_listed_body(list, row);
        if (least_cost == ES_NO_MATCH || rows[row].is_always_there) continue;
        const double rank = 6 + (isnan(rows[row].magnitude) ? 15 : rows[row].magnitude) / 2;
        if (!es_ranking_admits(ranking, least_cost, rank)) continue;
        if (es_match_cost(terms, es_table_text(table, rows[row].words), NULL) == ES_NO_MATCH ||
            es_listed_is_replaced(listed, body))
            continue;
        es_body_names names;
        es_listed_names(listed, body, &names);
        offer_names(ranking, es_solar_object(body), &names, terms, rank);
    }
}

/* Thousands share a first word. One that fits just as the one before it did can add nothing to a full list.
 */
static void rank_fleet(es_ranking *ranking, const es_fleet *fleet, const es_terms *terms) {
    const es_satellite *refused = NULL;
    if (!fleet->count) return;
    for (const es_satellite *one = fleet->satellites; one < fleet->satellites + fleet->count; one++) {
        const int least_cost = es_least_match_cost(terms, one->letters);
        const double rank = 2 + one->standard_vmag;
        if (one->last_set < 0 || !es_ranking_admits(ranking, least_cost, rank)) continue;
        const size_t first_word = (size_t)es_word_length(one->words) + 1;
        if (refused && terms->count == 1 && !es_is_digit(terms->key.text[0]) &&
            es_is_digit(one->words[first_word]) && one->standard_vmag >= refused->standard_vmag &&
            !strncmp(one->words, refused->words, first_word))
            continue;
        const int cost = es_match_cost(terms, one->words, NULL);
        refused = es_ranking_admits(ranking, cost, rank) ? NULL : one;
        if (refused) continue;
        es_body_names names;
        es_satellite_names(one, &names);
        offer_names(ranking, es_solar_object(ES_FIRST_SATELLITE + (int)(one - fleet->satellites)), &names,
                    terms, rank);
    }
}

static es_status rank_bulk(es_ranking *ranking, const es_system *system, const es_terms *terms,
                           es_error *error) {
    es_listed *listed = &es_world_solar(system->world)->listed;
    rank_swarm(ranking, system, terms);
    rank_fleet(ranking, es_world_fleet(system->world), terms);
    es_status status = ES_OK; /* both lists are asked for at once */
    for (int list = 0; list < ES_LISTS && (status == ES_OK || status == ES_PENDING); list++) {
        const es_status read = es_listed_read(listed, list, error);
        if (read == ES_OK) rank_listed(ranking, listed, list, terms);
        if (read != ES_OK) status = read;
    }
    ES_TRY(status);
    for (const es_ranked *ranked = ranking->best; ranked < ranking->best + ranking->count; ranked++)
        if (ranked->city < 0 && ranked->object.system == system->id)
            ES_TRY(es_system_promote(system, ranked->object.body, error));
    return ES_OK;
}

es_status es_rank_bodies(es_ranking *ranking, const es_system *system, const es_terms *terms,
                         es_error *error) {
    for (int body = 0; body < system->body_count; body++) {
        const es_body *record = es_system_body(system, body);
        if (es_least_match_cost(terms, es_possible_letters(record->name)) == ES_NO_MATCH &&
            es_least_match_cost(terms, es_possible_letters(record->designation)) == ES_NO_MATCH)
            continue;
        const double rank = record->projected           ? 12
                            : record->kind <= ES_PLANET ? -6
                                                        : rank_of_size(record->radii_m.x);
        es_body_names names;
        es_names_of_body(system, body, &names);
        offer_names(ranking, es_system_object(system, body), &names, terms, rank);
    }
    return system->swarm ? rank_bulk(ranking, system, terms, error) : ES_OK;
}

static void rank_list(es_ranking *ranking, const es_table *names, const es_terms *terms) {
    const es_name_row *rows = names->rows;
    const es_term *last = &terms->term[terms->count ? terms->count - 1 : 0];
    char typed[ES_KEY_TEXT];
    snprintf(typed, sizeof typed, "%.*s", last->start + last->length - terms->term[0].start,
             terms->key.text + terms->term[0].start);
    const uint32_t word_set = es_word_set_hash(typed); /* only a name of these very words can cost nothing */
    const es_term sieve = es_longest_term(terms);
    for (const es_name_row *row = rows, *end = rows + names->row_count; row < end; row++) {
        /* Most are a catalogue's initials and a number, so four together seldom have the letters. */
        while (end - row > 4 &&
               !es_may_have_term(&sieve, row[0].letters | row[1].letters | row[2].letters | row[3].letters))
            row += 4;
        if (!es_may_have_term(&sieve, row->letters)) continue;
        const int least = es_least_match_cost(terms, row->letters) + (row->word_set != word_set);
        if (es_ranking_admits(ranking, least, row->rank))
            es_ranking_offer(ranking, es_object_of(row->id, 0), -1, es_table_text(names, row->text),
                             es_match_cost(terms, es_table_text(names, row->key), NULL), row->rank);
    }
}

es_status es_rank_catalogue(es_ranking *ranking, const es_world *world, const es_terms *terms,
                            es_error *error) {
    es_table lists[ES_NAME_LISTS];
    ES_TRY(es_names_read_all(es_world_pack(world), lists, error));
    for (int list = 0; list < ES_NAME_LISTS; list++) rank_list(ranking, &lists[list], terms);
    return ES_OK;
}
