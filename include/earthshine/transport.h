/* The day transport previews the hours of one day over a sky's or a view's own clock. See docs/air.md.
 *
 * Any control arms it, and releasing it brings back the time that it found. If something else sets the time
 * or the place meanwhile, it is dropped instead: that writer's picture stays. */
#ifndef EARTHSHINE_TRANSPORT_H
#define EARTHSHINE_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>

#include "earthshine/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to the sky or the view that gave it: es_sky_transport, es_view_transport. */
typedef struct es_transport es_transport;

typedef enum es_day_phase {
    ES_DAY_NIGHT,
    ES_DAY_DAWN,
    ES_DAY_MORNING,
    ES_DAY_MIDDAY,
    ES_DAY_AFTERNOON,
    ES_DAY_SUNSET,
    ES_DAY_DUSK,
} es_day_phase;

/* "Night", "Dawn" and so on; "" for a value that is no phase. */
ES_API const char *es_day_phase_name(es_day_phase phase);

/* Noon and midnight are the Sun's: its highest and lowest. */
typedef enum es_day_mark { ES_TO_SUNRISE, ES_TO_NOON, ES_TO_SUNSET, ES_TO_MIDNIGHT } es_day_mark;

/* Members are only ever appended. Set `size` to sizeof(es_transport_state). */
typedef struct es_transport_state {
    size_t size;
    bool available; /* false at a star and under a skybox, which have no day: every control then fails */
    bool armed, playing, loop;
    double hour;  /* 0 to 24: the zone's on the Earth. With no zone, and elsewhere, a sundial's */
    double speed; /* hours a second */
    es_day_phase phase;
    const char *reason; /* for a person: why it is not available, or NULL. It is never freed */
} es_transport_state;

ES_API void es_transport_read(es_transport *transport, es_transport_state *state);

ES_API es_status es_transport_scrub(es_transport *transport, double hour, es_error *error);
/* ES_BAD_INPUT on a day with no such event. */
ES_API es_status es_transport_jump(es_transport *transport, es_day_mark mark, es_error *error);
ES_API es_status es_transport_play(es_transport *transport, bool playing, es_error *error);
/* Plays from hour 0. */
ES_API es_status es_transport_restart(es_transport *transport, es_error *error);
/* Without a loop, play stops at hour 24. */
ES_API es_status es_transport_set_loop(es_transport *transport, bool loop, es_error *error);
/* From 0.25 to 16 hours a second. */
ES_API es_status es_transport_set_speed(es_transport *transport, double speed, es_error *error);

/* Real time passes. es_view_advance calls it for a view's transport. */
ES_API void es_transport_advance(es_transport *transport, double seconds);

/* True if it brought back what it found; false if it was not armed, or had been dropped. */
ES_API bool es_transport_release(es_transport *transport);

#ifdef __cplusplus
}
#endif

#endif
