/* What can be seen in the frame and named: for labels, for a click, and for a description of the view. */
#ifndef ES_OVERLAY_LANDMARKS_H
#define ES_OVERLAY_LANDMARKS_H

#include "overlay/canvas.h"

enum { ES_MOST_LANDMARKS = 256 };

typedef struct es_landmark {
    es_object object;
    const es_scene_body *body; /* NULL outside the eye's system */
    double x, y;               /* of its centre, which for a disc may be outside the frame */
    double radius_px;          /* of its globe, on the lens's axis */
    double vmag;               /* above the air, with any eclipse */
    double prominence;
    double glow_px; /* the radius of a galaxy, a cluster or a nebula */
} es_landmark;

/* Of one that is a body of the scene. */
static inline int es_landmark_slot(const es_landmark *landmark, const es_canvas *canvas) {
    return (int)(landmark->body - canvas->scene->bodies);
}

/* The most prominent first: the subject, then bodies by size in the frame, then points by brightness. */
typedef struct es_landmarks {
    int count;
    es_landmark items[ES_MOST_LANDMARKS];
} es_landmarks;

/* Leaves out what a solid body hides, the body underfoot, and stars that daylight drowns. It goes faint
 * enough to find about `stars` of them. May be ES_PENDING, with those at hand. */
es_status es_landmarks_gather(es_landmarks *landmarks, const es_canvas *canvas, int stars, es_error *error);

/* What a pointer means: a small thing within `reach_px`, or else the disc or the glow under it. May be NULL.
 */
const es_landmark *es_landmark_at(const es_landmarks *landmarks, const es_canvas *canvas, double x, double y,
                                  double reach_px);

/* Whether all of it is behind the ground's relief. This costs what es_canvas_behind_relief does. */
bool es_landmark_behind_relief(const es_landmark *landmark, const es_canvas *canvas);

/* Whether it was invented, and not measured. */
bool es_landmark_is_projected(const es_landmark *landmark);

/* ES_PENDING while the names of stars are on their way. */
es_status es_landmark_name(const es_landmark *landmark, const es_canvas *canvas, char name[ES_NAME_TEXT],
                           es_error *error);

/* About the faintest star that shows through daylight or twilight. INFINITY at night and without air. */
double es_twilight_limit_vmag(const es_scene *scene);

#endif
