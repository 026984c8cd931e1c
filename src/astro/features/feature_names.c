#include "astro/features/feature_names.h"

#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "base/number.h"

/* Words that may be left out of a name, or added to it. */
static const char optional_words[] = "mount mt the of on";

/* One name of one feature. */
typedef struct name {
    const es_features *features;
    const es_body *body;
    const es_feature_row *row;
} name;

typedef void name_visitor(void *user, const name *one);

static const char *key_of(const name *one) {
    return es_table_text(&one->features->table, one->row->key);
}

static es_feature feature_of(const name *one) {
    return es_features_at(one->features, (int)one->row->own - one->features->first);
}

/* Only names that may have the term, and have no letter but these, are visited. */
typedef struct visit {
    name_visitor *visitor;
    void *user;
    es_term term;
    uint64_t letters;
} visit;

static bool is_worth_visiting(const visit *wanted, const es_feature_row *row) {
    return es_may_have_term(&wanted->term, row->letters) && !(row->letters & ~wanted->letters);
}

static es_status visit_body(const es_system *sol, int body, visit wanted, es_error *error) {
    es_features features;
    ES_TRY(es_features_open(sol, body, &features, error));
    if (!features.count) return ES_OK;
    const es_feature_row *rows = features.table.rows, *own = rows + features.first;
    name one = {&features, es_system_body(sol, body), own};
    for (; one.row < own + features.count; one.row++)
        if (is_worth_visiting(&wanted, one.row)) wanted.visitor(wanted.user, &one);
    for (one.row = rows + features.table.row_count - 1; one.row->own < (size_t)(one.row - rows); one.row--)
        if (one.row->own - (uint32_t)features.first < (uint32_t)features.count &&
            is_worth_visiting(&wanted, one.row))
            wanted.visitor(wanted.user, &one);
    return ES_OK;
}

static es_status visit_names(const es_world *world, int only, visit wanted, es_error *error) {
    es_system sol;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    if (only != ES_ANY_BODY) return visit_body(&sol, only, wanted, error);
    es_status worst = ES_OK; /* both files are asked for at once */
    for (int body = 0; body < sol.body_count && (worst == ES_OK || worst == ES_PENDING); body++) {
        const es_status status = visit_body(&sol, body, wanted, error);
        if (status != ES_OK) worst = status;
    }
    return worst;
}

static int count_word(const char *key, const char *word) {
    const int length = es_word_length(word);
    int count = 0;
    for (; *key; key = es_next_word(key))
        count += es_word_length(key) == length && !strncmp(key, word, (size_t)length);
    return count;
}

static bool has_own_words(const char *typed, const char *key) {
    for (const char *word = key; *word; word = es_next_word(word))
        if (count_word(typed, word) < count_word(key, word) && !count_word(optional_words, word))
            return false;
    return true;
}

/* How many typed words are not the name's own, but say its kind or its body. -1 if any is something else. */
static int spare_words(const char *typed, const name *one) {
    const es_feature feature = feature_of(one);
    char allowed[ES_KEY_TEXT];
    es_format(allowed, sizeof allowed, "%s %s %s %s", one->body->name, feature.type,
              es_feature_kind(&feature), feature.region);
    const es_key said = es_fold(allowed);
    int spare = 0;
    for (const char *word = typed; *word; word = es_next_word(word)) {
        if (count_word(typed, word) <= count_word(key_of(one), word)) continue;
        if (!count_word(said.text, word) && !count_word(optional_words, word)) return -1;
        spare++;
    }
    return spare;
}

typedef struct search {
    es_key typed;
    es_object best;
    double best_rank;
    es_object taken; /* if set, the bodies of its namesakes are listed */
    char others[4 * ES_NAME_TEXT];
} search;

static void try_name(void *user, const name *one) {
    search *work = user;
    if (!has_own_words(work->typed.text, key_of(one))) return;
    const int spare = spare_words(work->typed.text, one), body = one->features->body;
    if (spare < 0) return;
    const es_feature feature = feature_of(one);
    const double rank = 4 * spare +
                        (body == ES_EARTH  ? 0
                         : body == ES_LUNA ? 1
                                           : 2) -
                        feature.diameter_m / 1e8;
    if (rank < work->best_rank) work->best = feature.object, work->best_rank = rank;
    if (work->taken.feature && body != work->taken.body)
        es_append(work->others, sizeof work->others, ", ", "\"%s on %s%s\"", feature.name,
                  es_body_article(body), one->body->name);
}

static uint64_t letters_allowed(const search *work) {
    return es_letters_of(work->typed.text) | es_letters_of(optional_words);
}

es_status es_feature_named(const es_world *world, const char *text, int body, es_object *object,
                           es_error *error) {
    search work = {.typed = es_fold(text), .best_rank = INFINITY};
    *object = (es_object){0};
    if (!work.typed.length || !work.typed.whole) return ES_OK;
    ES_TRY(visit_names(world, body, (visit){try_name, &work, .letters = letters_allowed(&work)}, error));
    *object = work.best;
    return ES_OK;
}

void es_feature_note_namesakes(const es_world *world, const char *text, es_object taken) {
    search work = {.typed = es_fold(text), .best_rank = INFINITY};
    es_system sol;
    work.taken = taken;
    if (visit_names(world, ES_ANY_BODY, (visit){try_name, &work, .letters = letters_allowed(&work)}, NULL) !=
            ES_OK ||
        !work.others[0] || es_system_open(world, ES_SOL, &sol, NULL) != ES_OK)
        return;
    es_world_warn(world, "\"%s\" is taken as the one on %s%s; there is also %s", text,
                  es_body_article(taken.body), es_system_body(&sol, taken.body)->name, work.others);
}

char *es_feature_address(const es_system *sol, const es_feature *feature, char text[ES_ADDRESS_TEXT]) {
    es_append(es_address_format(sol, feature->object.body, text), ES_ADDRESS_TEXT, "/", "f:%s",
              es_fold(feature->name).text);
    for (char *space = text; (space = strchr(space, ' '));) *space = '-';
    return text;
}

es_status es_feature_at_path(const es_system *system, const char *path, es_object *object, es_error *error) {
    es_features features;
    ES_TRY(es_features_open(system, object->body, &features, error));
    const es_key key = es_fold(path);
    for (int index = features.first; index < features.first + features.count; index++) {
        const es_feature_row *row = (const es_feature_row *)features.table.rows + index;
        if (strcmp(es_table_text(&features.table, row->key), key.text) != 0) continue;
        object->feature = index + 1;
        return ES_OK;
    }
    return es_fail(error, ES_BAD_INPUT, "%s has no named feature at f:%s; look for it with `find`",
                   es_system_body(system, object->body)->name, path);
}

typedef struct ranker {
    es_ranking *ranking;
    const es_terms *terms;
} ranker;

/* On the scale of a star's magnitude: Olympus Mons as a naked-eye star, and a lettered crater as a faint one.
 */
static double rank_of(const es_feature *feature) {
    if (feature->object.body == ES_EARTH) return 5;
    return 12 - 2 * log10(1 + feature->diameter_m / 1e3) - (feature->object.body == ES_LUNA ? 1.5 : 0) +
           (strcmp(feature->type, "satellite feature") ? 0 : 4);
}

/* Mars's craters under 100 km are named after towns, so one ranks as a town of 3,000 people would. */
enum { SMALL_TOWN_COST = 6, SMALL_TOWN_RANK = 8 };

static bool is_named_after_town(const es_feature *feature) {
    return feature->object.body == ES_MARS && feature->diameter_m < 100e3 && !strcmp(feature->type, "crater");
}

static void rank_name(void *user, const name *one) {
    const ranker *work = user;
    if (es_least_match_cost(work->terms, one->row->letters) == ES_NO_MATCH) return;
    const int cost = es_match_cost(work->terms, key_of(one), NULL);
    if (cost >= ES_NO_MATCH) return;
    const es_feature feature = feature_of(one);
    const bool borrowed = !cost && is_named_after_town(&feature);
    es_ranking_offer(work->ranking, feature.object, -1, es_table_text(&one->features->table, one->row->name),
                     borrowed ? SMALL_TOWN_COST : cost, borrowed ? SMALL_TOWN_RANK : rank_of(&feature));
}

es_status es_rank_features(es_ranking *ranking, const es_world *world, int body, const es_terms *terms,
                           es_error *error) {
    return visit_names(world, body,
                       (visit){rank_name, &(ranker){ranking, terms}, es_longest_term(terms), UINT64_MAX},
                       error);
}
