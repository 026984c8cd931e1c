/* A view's surroundings as light for a host's own objects: a filtered cube, and the Sun and Moon. */
#ifndef EARTHSHINE_LIGHTING_H
#define EARTHSHINE_LIGHTING_H

#include "earthshine/earthshine.h"
#include "earthshine/sky.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Members are only ever appended. Set `size` to sizeof(es_lighting). */
typedef struct es_lighting {
    size_t size;

    /* A GL_TEXTURE_CUBE_MAP of RGBA16F on the host's axes, which the view owns. Level n is filtered for a GGX
     * roughness of n / (levels - 1), so the last is the cosine's: times an albedo, it is a matte surface's
     * radiance. The discs of the Sun and Moon are left out, so light with them from es_daylight. */
    unsigned cube;
    int levels;
    double cd_m2_per_unit; /* what a texel of 1 stands for; it changes with the cube */
    bool rebuilt;          /* by this call */
} es_lighting;

/* Call it each frame. The cube is drawn again only when the Sun, the Moon, the clouds or the eye have moved
 * enough, or a field has changed. `side` is a power of two from 16 to 1024, and the host's axes are turned by
 * the view's `north` field plus `north_deg`, which is usually 0. Needs a current context, and changes its
 * state as es_view_draw does. ES_PENDING: nothing was filled in, because the host is still fetching data. */
ES_API es_status es_view_lighting(es_view *view, int side, double north_deg, es_lighting *lighting,
                                  es_daylight *daylight, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
