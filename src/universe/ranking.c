#include "universe/ranking.h"

#include <stdio.h>
#include <string.h>

#include "universe/body_names.h"
#include "universe/catalogue/names.h"
#include "universe/world.h"

void es_ranking_offer(es_ranking *ranking, es_object object, int city, const char *matched, int cost,
                      double rank) {
    const double score = cost + rank / 2 - (cost ? 0 : 20); /* no fame beats the very name */
    es_ranked *best = ranking->best;
    if (cost >= ES_NO_MATCH || (ranking->count == ranking->most && score >= best[ranking->count - 1].score))
        return;
    int freed = 0;
    while (freed < ranking->count && (best[freed].object.system != object.system ||
                                      best[freed].object.body != object.body || best[freed].city != city))
        freed++;
    if (freed < ranking->count && best[freed].score <= score) return;
    if (freed == ranking->most) freed--;
    if (freed == ranking->count) ranking->count++;
    for (; freed > 0 && best[freed - 1].score > score; freed--) best[freed] = best[freed - 1];
    best[freed] = (es_ranked){.object = object, .city = city, .score = score};
    snprintf(best[freed].matched, ES_NAME_TEXT, "%s", matched);
}

void es_rank_bodies(es_ranking *ranking, const es_system *system, const es_terms *terms) {
    for (int body = 0; body < system->body_count; body++) {
        const es_body *record = es_system_body(system, body);
        const double rank = record->kind <= ES_PLANET ? -6 : 5 - log10(record->radii_m.x + 1);
        es_body_names names;
        es_names_of_body(system, body, &names);
        for (int name = 0; name < names.count; name++) {
            const es_key key = es_fold(names.text[name]);
            if (!es_terms_may_match(terms, es_letters_of(key.text))) continue;
            es_ranking_offer(ranking, (es_object){system->id, body}, -1, names.text[name],
                             es_match_cost(terms, key.text, NULL), record->projected ? 12 : rank);
        }
    }
}

es_status es_rank_catalogue(es_ranking *ranking, const es_world *world, const es_terms *terms,
                            es_error *error) {
    es_table names;
    ES_TRY(es_names_read(es_world_pack(world), &names, error));
    const es_name_row *rows = names.rows;
    for (const es_name_row *row = rows; row < rows + names.row_count; row++)
        if (es_terms_may_match(terms, row->letters))
            es_ranking_offer(ranking, (es_object){row->id, 0}, -1, es_table_text(&names, row->text),
                             es_match_cost(terms, es_table_text(&names, row->key), NULL), row->rank);
    return ES_OK;
}
