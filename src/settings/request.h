/* Fields as people give them, in any order. rig/solve.h solves them against the world. */
#ifndef ES_SETTINGS_REQUEST_H
#define ES_SETTINGS_REQUEST_H

#include "settings/fields.h"

enum { ES_PHRASE_TEXT = 256, ES_LARGEST_SIDE = 32768, ES_MOST_PIXELS = 1 << 28 };

/* Large: keep it off the stack. */
typedef struct es_request {
    es_settings settings; /* first, so that a field's offset serves for both structs */

    /* What means something only with the world or other fields at hand. */
    struct {
        char time[ES_PHRASE_TEXT], site[ES_PHRASE_TEXT], aim[ES_PHRASE_TEXT], phase[ES_PHRASE_TEXT];
        char size[ES_PHRASE_TEXT], landmark[ES_PHRASE_TEXT];
        char camera[ES_PHRASE_TEXT], lens_model[ES_PHRASE_TEXT], sensor[ES_PHRASE_TEXT];
        char telescope[ES_PHRASE_TEXT], filter[ES_PHRASE_TEXT], attitude[ES_PHRASE_TEXT],
            slew[ES_PHRASE_TEXT];
        bool portrait;
        double fov, fill, distance_radii;
        int weather;
    } asked;
    char path[ES_FIELD_TEXT]; /* of any host field, which is only checked: the host keeps its own */

    es_field_scope widest;   /* fields of a later scope are refused */
    bool fresh;              /* it began from the defaults, and not from a solved view */
    bool sizes;              /* no window sets its size, so a sensor may */
    int order[ES_KEY_COUNT]; /* when each field was last given, counting from 1 */
    int count;
    char notes[ES_FIELD_TEXT]; /* lines that say how the solution took what was not plain */
} es_request;

/* Begins from solved settings, or from the defaults if `from` is NULL. */
void es_request_begin(es_request *request, const es_settings *from, es_field_scope widest);

/* Begins a new picture, keeping the viewer's fields of `from`. */
void es_request_begin_picture(es_request *request, const es_settings *from);

/* A value that is wrong in itself is refused here, and one that is wrong for this world on solving. */
es_status es_request_give(es_request *request, es_field_id key, const char *text, es_error *error);
es_status es_request_give_number(es_request *request, es_field_id key, double value, es_error *error);

/* The same unless the request has given that field, and without counting as given. */
es_status es_request_offer(es_request *request, es_field_id key, const char *text, es_error *error);
es_status es_request_offer_number(es_request *request, es_field_id key, double value, es_error *error);

/* Adds a line to its notes. */
void es_request_note(es_request *request, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Two lengths above 0, in mm unless they say otherwise, with a comma, a slash or an x between. */
bool es_request_read_lengths(const char *text, double lengths_mm[2]);

/* es_request_give by a name that a user typed. */
es_status es_request_set(es_request *request, const char *name, const char *text, es_error *error);
es_status es_request_set_all(es_request *request, const es_setting *settings, int count, es_error *error);

/* 0 if the field was not given, and otherwise higher for one given later. */
static inline int es_request_order(const es_request *request, es_field_id key) {
    return request->order[key];
}

/* The order of whichever of these keys was given last. */
#define ES_LATEST(request, ...) es_request_latest(request, (const es_field_id[]){__VA_ARGS__, ES_KEY_COUNT})
int es_request_latest(const es_request *request, const es_field_id *keys);

/* Needs no world: brings `settings.lens` into line with `fov`. es_request_solve does this too. */
es_status es_request_solve_lens(es_request *request, es_error *error);

#endif
