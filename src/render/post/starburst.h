/* The spikes that an aperture's straight edges, or a spider's vanes, give a bright source. */
#ifndef ES_RENDER_POST_STARBURST_H
#define ES_RENDER_POST_STARBURST_H

#include "camera/lens.h"
#include "gpu/gpu.h"
#include "render/post/highlight.h"
#include "scene/points.h"

enum { ES_MOST_BRIGHT_POINTS = 256 };

typedef struct es_starburst {
    float x, y, radius_px, length_px; /* in the whole picture */
    float flux[3];                    /* exposed, and summed over its pixels */
} es_starburst;

/* Zero is an empty one. */
typedef struct es_starbursts {
    int count, spikes;
    double airy_px, longest_px;
    es_starburst items[ES_MOST_BRIGHT_POINTS + 2];
    es_mesh mesh;
} es_starbursts;

/* Empties the list, for a picture `height` tall. */
void es_starbursts_begin(es_starbursts *bursts, const es_lens *lens, int blades, int height);

/* Lists those of the highlights and of a drawing's points whose spikes can be seen. That drawing was
 * of `drawn`, which is the `whole` picture or a smaller copy of it. */
void es_starbursts_gather(es_starbursts *bursts, const es_highlights *highlights, const es_points *points,
                          const es_scene *drawn, const es_projection *whole);

/* Moves light from each source into its spikes, in `light`, which begins at `x`, `y` of the picture. */
void es_starbursts_draw(es_starbursts *bursts, es_gpu *gpu, const es_target *light, int x, int y);

#endif
