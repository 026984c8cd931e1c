/* Inside es_view, for the files that implement earthshine/earthshine.h. */
#ifndef ES_API_VIEW_H
#define ES_API_VIEW_H

#include "api/graphics.h"
#include "api/history.h"
#include "daylight/transport.h"
#include "earthshine/atlas.h"
#include "earthshine/cameras.h"
#include "settings/request.h"

struct es_view {
    const es_world *world;
    es_observatory picture; /* what fields and links describe: during a journey, its end */
    es_override override;
    double clock_rate;
    es_transport transport;
    es_vec3 keys;   /* held down, for es_act_walk */
    bool aiming;    /* a drop */
    double receded; /* how far overlays have faded for it, from 0 to 1 */

    struct {
        double elapsed_s, duration_s; /* no duration when there is none */
        es_observatory start, here;
    } journey;

    es_skybox_image skyboxes[ES_SKYBOX_SLOTS];
    es_cube *cube;
    es_own_horizon *horizon;
    es_dem heights;
    es_patience patience; /* of the draw under way */
    es_graphics graphics;
    struct {
        bool drawn;
        bool stale;    /* something has changed since it was drawn */
        bool resting;  /* it was of the graphics' `at_rest` */
        bool waiting;  /* for data, without which it is not worth refining */
        bool withheld; /* the last try at one */
        es_readout readout;
        es_instant at;
        double pixels_per_s; /* how fast the photographic clock moves the picture */
        double since_s;      /* real time */
        double refining_s;   /* the real time that its still has taken */
    } frame;

    es_survey *survey; /* that a command began, or NULL */
    es_history history;
    double lived_s, edited_s;

    es_request request; /* these two are scratch, too large for a small stack */
    es_observatory trial;
    char *text; /* the last that was returned */
};

/* What is on screen: the picture, or how far a journey to it has come. */
const es_observatory *es_view_shown(const es_view *view);

/* Cuts to settings that were solved elsewhere, host's files and all, with the clock paused. */
void es_view_adopt(es_view *view, const es_observatory *observatory);

/* Solves `view->request` and goes there, taking `seconds` over any move of the camera. */
es_status es_view_commit(es_view *view, double seconds, es_error *error);

/* The same, facing the subject from where all of it shows unless the request gives a fill. */
es_status es_view_commit_framed(es_view *view, double seconds, es_error *error);

/* The same for a request that names a site. Unless that says otherwise, it ends standing, level and facing
 * the star. */
es_status es_view_land(es_view *view, double seconds, es_error *error);

/* es_view_take_after. Without `sizes` it keeps the size, which is a window's. */
es_status es_view_imitate(es_view *view, const es_photo_tags *given, bool sizes, const es_setting *settings,
                          int count, es_error *error);

/* es_view_undo or es_view_redo, of some parts alone. */
bool es_view_step_history(es_view *view, es_edit_parts parts, bool forward);

/* Whether a journey, the keys or the clock will have moved the next frame by a pixel or more. */
bool es_view_in_motion(const es_view *view);

/* Readies it to draw. ES_PENDING if the positions or the ground under the camera will change when more data
 * has come. */
es_status es_view_prepare(es_view *view, es_error *error);

/* es_dem_refresh. If the heights have changed, the camera is stood on them at the next frame. */
void es_view_refresh_heights(es_view *view);

/* Ends a journey where it has come to, so that a hand can take the camera. */
void es_view_take_camera(es_view *view);

/* As es_view_advance, but a stall, such as a shader's compiling, delays a journey and skips none of it. */
void es_view_advance_live(es_view *view, double seconds);

/* Takes over `text` as the view's returned text. NULL gives "". */
const char *es_view_keep(es_view *view, char *text);

#endif
