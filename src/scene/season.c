#include "scene/season.h"

es_season es_season_of(const es_scene *scene, const es_body *body) {
    const double tropical_year_days = 365.2422, coldest_day = 24; /* since J2000 */
    if (!scene->environment->seasons || body->air != ES_AIR_EARTH || body->projected) return (es_season){0};
    /* By whole days, so that the ground holds still through an exposure. */
    const double turn =
        ES_TAU * (floor(es_days_since_j2000(scene->pose.observer.at)) - coldest_day) / tropical_year_days;
    return (es_season){cos(turn), sin(turn)};
}
