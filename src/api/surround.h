/* Everything round the eye, drawn as radiance on a host's axes: level, with +Y up. */
#ifndef ES_API_SURROUND_H
#define ES_API_SURROUND_H

#include "api/graphics.h"
#include "daylight/clear_sky.h"
#include "daylight/light_cube.h"

/* Zero is an empty one. Large: keep it off the stack. */
typedef struct es_surround {
    es_clear_sky clear;
    es_light_cube cube; /* without the discs of the Sun and Moon; only its first level is filled */
    es_daylight daylight;
} es_surround;

/* Measures the daylight from a small drawn sphere: with clouds, relief, eclipses and the real stars. */
es_status es_surround_measure(es_surround *surround, es_graphics *graphics, const es_observatory *observatory,
                              double north_deg, es_error *error);

/* Draws the cube, and measures the daylight from that. */
es_status es_surround_draw(es_surround *surround, es_graphics *graphics, const es_observatory *observatory,
                           int side, double north_deg, es_error *error);
void es_surround_release(es_surround *surround);

/* The equirectangular sphere at the settings' size, in strips of floats. Its centre column is +Z. */
es_status es_surround_sphere(es_graphics *graphics, const es_observatory *observatory, double north_deg,
                             es_row_sink *sink, void *sink_user, es_error *error);

#endif
