#include "text/orbit_choice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "astro/brightness.h"
#include "astro/motion/orbit.h"
#include "astro/solar/minor_bodies.h"
#include "astro/solar/solar.h"
#include "text/orbit_file.h"

enum { MENTIONS_TEXT = 4096 };

typedef struct candidate {
    es_body body;
    double rank; /* a magnitude, less a bonus for being named */
    long order;
} candidate;

typedef struct choice {
    char mentions[MENTIONS_TEXT];
    es_instant at;
    es_vec3 earth_m; /* from the Sun */
    long seen;
    int room, count, worst;
    candidate kept[ES_MOST_BODIES];
} choice;

/* Letters and digits alone, so that "C/2023 A3" is found in the address "b:C2023A3". */
static const char *squashed(const char *text, char *letters, size_t size) {
    size_t used = 0;
    for (; *text && used + 1 < size; text++)
        if (isalnum((unsigned char)*text) || *text & 0x80)
            letters[used++] = (char)tolower((unsigned char)*text);
    letters[used] = '\0';
    return letters;
}

static bool is_mentioned(const choice *c, const char *text) {
    char letters[ES_NAME_TEXT];
    return text && *squashed(text, letters, sizeof letters) && strstr(c->mentions, letters);
}

static double rank_of(const choice *c, const es_body *body) {
    const es_vec3 place_m = es_orbit_state(&body->orbit, c->at).position_m;
    const double vmag =
        es_body_brightness(body, c->at, es_scale(place_m, -1), es_sub(c->earth_m, place_m)).vmag;
    const char *number = body->path + (body->naif_id ? strlen("MP") : 0);
    if (is_mentioned(c, number) || is_mentioned(c, body->name))
        return vmag - 200 - (double)strlen(body->path);
    return vmag - (body->kind == ES_COMET &&
                           is_mentioned(c, strpbrk(body->name, strchr(body->name, '(') ? "(" : "/"))
                       ? 100
                       : 0);
}

static es_status consider(void *user, const es_minor_body *given, es_error *error) {
    choice *c = user;
    candidate next = {.order = c->seen++};
    ES_TRY(es_body_of_minor(given, &next.body, error));
    next.rank = rank_of(c, &next.body);
    if (c->count == c->room && next.rank >= c->kept[c->worst].rank) return ES_OK;
    c->kept[c->count < c->room ? c->count++ : c->worst] = next;
    for (int i = 0; i < c->count; i++)
        if (c->kept[i].rank > c->kept[c->worst].rank) c->worst = i;
    return ES_OK;
}

static int by_order(const void *a, const void *b) {
    return (int)(((const candidate *)a)->order - ((const candidate *)b)->order);
}

es_status orbit_choice_load(es_world *world, const char *path, const char *mentions, es_instant at,
                            es_error *error) {
    es_solar *solar = es_world_solar(world);
    choice *c = calloc(1, sizeof *c);
    if (!c) return es_out_of_memory(error);
    squashed(mentions, c->mentions, sizeof c->mentions);
    c->at = at;
    c->earth_m = es_orbit_state(&solar->bodies[ES_EARTH].orbit, at).position_m;
    c->room = ES_MOST_BODIES - solar->body_count;
    es_status status = orbit_file_read(path, consider, c, error);
    qsort(c->kept, (size_t)c->count, sizeof *c->kept, by_order);
    for (int i = 0; i < c->count && status == ES_OK; i++)
        status = es_solar_adopt(solar, &c->kept[i].body, error);
    if (status == ES_OK && c->seen > c->count)
        es_world_warn(world,
                      "%s has %ld orbits and there is room for %d: those named in the command are used, and "
                      "then the brightest",
                      path, c->seen, c->room);
    free(c);
    return status;
}
