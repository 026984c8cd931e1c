#include "query/planning/tonight/tonight.h"

#include <string.h>

#include "astro/address.h"
#include "base/grow.h"
#include "query/planning/tonight/sources.h"

enum { MOST_OF_A_KIND = 5, MOST_OF_THE_DEEP_SKY = 12 };

es_status es_tonight_add(const es_night_sky *sky, es_tonight *tonight, const es_showpiece *piece,
                         es_error *error) {
    const es_system *sol = &sky->question->here.system;
    if (!(piece->worth > 0)) return ES_OK;
    es_showpiece *each = es_grow(tonight->each, &tonight->capacity, tonight->count + 1, sizeof *each);
    if (!each) return es_out_of_memory(error);
    tonight->each = each;
    es_showpiece *added = &each[tonight->count++];
    *added = *piece;
    return added->name[0]
               ? ES_OK
               : es_object_identify(sol->world, sol->seed, piece->plan.object, added->name, NULL, error);
}

static int by_worth(const void *first, const void *second) {
    const es_showpiece *a = first, *b = second;
    return a->worth != b->worth ? (a->worth < b->worth ? 1 : -1) : strcmp(a->name, b->name);
}

static int most_of(const char *kind) {
    if (strcmp(kind, "planet") == 0) return ES_NEPTUNE;
    return strcmp(kind, "deep_sky") == 0 ? MOST_OF_THE_DEEP_SKY : MOST_OF_A_KIND;
}

static void keep_the_best(es_tonight *tonight) {
    int kept = 0;
    for (int i = 0; i < tonight->count; i++) {
        int alike = 0;
        for (int better = 0; better < kept; better++)
            alike += strcmp(tonight->each[better].kind, tonight->each[i].kind) == 0;
        if (alike < most_of(tonight->each[i].kind)) tonight->each[kept++] = tonight->each[i];
    }
    tonight->count = kept;
}

/* Every source is asked even while one waits, so that a browser fetches their data side by side. */
static es_status gather(const es_night_sky *sky, es_tonight *tonight, es_error *error) {
    static es_showpiece_source *const sources[] = {es_tonight_worlds, es_tonight_comets, es_tonight_events,
                                                   es_tonight_showers, es_tonight_deep_sky};
    es_status status = ES_OK;
    for (int i = 0; i < ES_COUNT(sources) && sky->count > 0; i++) {
        const es_status found = sources[i](sky, tonight, error);
        if (found != ES_OK && found != ES_PENDING) return found;
        if (found == ES_PENDING) status = found;
    }
    return status;
}

es_status es_tonight_find(es_question *question, es_tonight *tonight, es_error *error) {
    *tonight = (es_tonight){0};
    ES_TRY(es_question_stand(question, error));
    es_night_sky *sky = calloc(1, sizeof *sky);
    if (!sky) return es_out_of_memory(error);
    es_status status = es_night_sky_find(question, sky, error);
    if (status == ES_OK) status = gather(sky, tonight, error);
    tonight->day_number = sky->day_number;
    free(sky);
    ES_TRY(status);
    if (tonight->count > 0) qsort(tonight->each, (size_t)tonight->count, sizeof *tonight->each, by_worth);
    if (!question->all) keep_the_best(tonight);
    return ES_OK;
}
