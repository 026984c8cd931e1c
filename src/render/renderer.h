/* The camera's chain on the GPU: radiance, exposure, optics, sensor and display. */
#ifndef ES_RENDER_RENDERER_H
#define ES_RENDER_RENDERER_H

#include <stdint.h>

#include "camera/look/readout.h"
#include "camera/sensor.h"
#include "earthshine/raster.h"
#include "gpu/gpu.h"
#include "render/patience.h"
#include "scene/cache.h"

/* Everything that makes one picture. */
typedef struct es_shot {
    es_lens lens;
    es_sensor sensor;
    es_processing processing;
    es_display display;
    es_override override;
    const es_environment *environment;
    es_projection_kind projection;
    int width, height;
    double resolution; /* of that size over the display's, where the live view is scaled; else 0 */
    es_quality quality;
    uint64_t seed;        /* of the sensor's noise, with the instant */
    double metered_cd_m2; /* above 0, it stands in for the meter: a time-lapse gives a smoothed reading */

    void *user;
    /* The pose `seconds` after the shutter opens, which is the picture's time. An untracked camera on the
     * ground keeps the heading and pitch that it had at 0. The pose's system outlives the call that drew. */
    es_status (*pose_at)(void *user, double seconds, es_pose *pose, es_error *error);
    /* May be NULL. Draws over the displayed picture in `output`. For a large picture it
     * is called once a tile: `whole` is the scene of the whole picture and `tile` the part that `output`
     * shows. With `overlay_behind_relief`, `ground` has alpha above 0 where relief stands in the tile. It may
     * be NULL. */
    void (*overlay)(void *user, const es_target *output, const es_scene *whole, const es_projection *tile,
                    const es_texture *ground);
    bool overlay_behind_relief;
    es_patience patience;
} es_shot;

typedef struct es_renderer es_renderer;

/* `gpu` and an empty `cache` must outlive it, and be released with it. NULL when out of memory. */
es_renderer *es_renderer_create(es_gpu *gpu, es_scene_cache *cache);
void es_renderer_destroy(es_renderer *renderer);

/* What has happened to the live view since its last frame. */
typedef enum es_live_change {
    ES_MOVED,
    ES_UNCHANGED, /* it is the very same shot, and what that points to is as it was */
    ES_AGED,      /* its still is complete, and the clock has crept on: that stays while another is taken */
} es_live_change;

/* How far a view at rest has come toward the still that it settles to. */
typedef enum es_refinement { ES_UNREFINED, ES_REFINING, ES_AWAITING_DATA, ES_REFINED } es_refinement;

/* One frame of the live view, into a framebuffer of the shot's size. A view that has moved gets a draft at
 * the shot's quality, without waiting for the GPU; at rest, each frame does a little of the still at high
 * quality. The meter adapts by `elapsed_s` of the viewer's own time. ES_PENDING: drawn, and sharper once more
 * data has come. */
es_status es_renderer_draw(es_renderer *renderer, const es_shot *shot, es_live_change change,
                           unsigned framebuffer, double elapsed_s, es_error *error);
es_refinement es_renderer_refinement(const es_renderer *renderer);
/* Whether the last draw was held back, as the shot's patience allowed, and is to be tried again. */
bool es_renderer_withheld(const es_renderer *renderer);

/* Forgets what the meter has seen: after a cut or a scrub of the time. A change of mode does so itself. */
void es_renderer_cut(es_renderer *renderer);

/* A still picture of any size, metered to convergence and handed to `sink` in strips from the top. It leaves
 * the live view's meter alone. After ES_PENDING, discard the rows and call again when more data has come. */
es_status es_renderer_photograph(es_renderer *renderer, const es_shot *shot, es_sample_kind samples,
                                 es_row_sink *sink, void *sink_user, es_error *error);

/* What the meter converges to for a still, in cd/m2; 0 where the shot uses no meter. */
es_status es_renderer_meter(es_renderer *renderer, const es_shot *shot, double *cd_m2, es_error *error);

/* Of the last frame or still, or of the one whose rows are being handed over. */
const es_readout *es_renderer_readout(const es_renderer *renderer);

/* Of the last still. */
const es_exposure *es_renderer_exposure(const es_renderer *renderer);

/* The whole picture's scene as the shutter opened on the last frame or still. */
const es_scene *es_renderer_scene(const es_renderer *renderer);

/* How the exposed light of the live view is spread, in any mode: the share of the picture in each quarter of
 * a stop from 14 stops under white to 2 over. While asked for, it follows a frame or two behind. */
void es_renderer_histogram(es_renderer *renderer, float shares[ES_METER_BINS]);

#endif
