/* The pixels that a disc really covers, in level bands. Its bounds are those of a sphere round its rings,
 * which may be four times as many. */
#ifndef ES_RENDER_PASSES_GLOBE_COVER_H
#define ES_RENDER_PASSES_GLOBE_COVER_H

#include "render/passes/body_plan.h"

enum { ES_MOST_BANDS = 48 };

typedef struct es_cover {
    int count;
    es_pixel_box touched[ES_MOST_BANDS];
    es_pixel_box globe[ES_MOST_BANDS];  /* the part of each that is more than rings */
    es_pixel_box within[ES_MOST_BANDS]; /* the part of each that is clear of the limb and the rings */
} es_cover;

es_cover es_cover_of(const es_scene *scene, const es_body_plan *plan);

#endif
