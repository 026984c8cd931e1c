#include "scene/star_limits.h"

#include "astro/faint_stars/faint_stars.h"
#include "scene/bounds.h"

static const double MOST_STARS_A_PIXEL = 2, MOST_STARS = 4e6; /* a picture may have the greater */

/* Beyond the tiers a star must add this share to a pixel of the night sky. Fainter ones are many, and are
 * lost in its noise. */
static const double LEAST_SHARE_OF_SKY = 0.5;

static double axis_solid_angle(const es_projection *projection) {
    return 1 / (projection->x_per_radian * projection->y_per_radian);
}

double es_deepest_vmag(const es_projection *whole) {
    const double pixels = (double)whole->width * whole->height;
    const double solid_angle = fmin(4 * ES_PI, pixels * axis_solid_angle(whole));
    return es_vmag_of_crowding(fmax(MOST_STARS_A_PIXEL * pixels, MOST_STARS) / solid_angle);
}

double es_shown_vmag(const es_scene *scene, const es_exposure *exposure) {
    return es_look_faintest_vmag(exposure, axis_solid_angle(&scene->projection));
}

/* A frame that sweeps past many times its own width meets countless stars, each spread too thin to show. */
static double swept_vmag(const es_scene *scene, es_cone sky) {
    const double most_stars = 1e5;
    const es_projection whole = es_projection_whole(scene->projection);
    const double swing = sky.half_angle - es_projection_cone(&scene->projection, 0).half_angle;
    if (swing < 4 * es_projection_cone(&whole, 0).half_angle) return INFINITY;
    return es_vmag_of_crowding(most_stars / (ES_TAU * (1 - cos(swing))));
}

es_status es_frame_stars_visit(const es_scene *scene, const es_exposure *exposure, es_cone sky,
                               void (*visit)(void *user, const es_seen_star *stars, int count), void *user,
                               double *complete_vmag, es_error *error) {
    const es_observer *observer = &scene->pose.observer;
    const bool asked = !isnan(scene->faintest_vmag) && !exposure->surroundings_only;
    es_star_query query = {.eye = {observer->system, observer->state.position_m, observer->at},
                           .axis = sky.axis,
                           .half_angle = sky.half_angle,
                           .faintest_vmag = asked ? scene->faintest_vmag : es_shown_vmag(scene, exposure),
                           .visit = visit,
                           .user = user};
    query.faintest_vmag = fmin(query.faintest_vmag, swept_vmag(scene, sky));
    *complete_vmag = query.faintest_vmag;
    ES_TRY(es_stars_visit(&query, complete_vmag, error));
    const double resolved_lux =
        LEAST_SHARE_OF_SKY * ES_NIGHT_SKY_CD_M2 * axis_solid_angle(&scene->projection);
    if (!asked)
        query.faintest_vmag = fmin(query.faintest_vmag, fmax(es_vmag_of_lux(resolved_lux), ES_TIERS_VMAG));
    return es_faint_stars_visit(&query, complete_vmag, error);
}
