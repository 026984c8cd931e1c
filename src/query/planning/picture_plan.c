#include "query/planning/picture_plan.h"

#include "astro/address.h"
#include "base/number.h"
#include "settings/files.h"
#include "settings/picture.h"
#include "time/scales.h"

static double rounded(double value, double steps_a_unit) {
    return round(value * steps_a_unit) / steps_a_unit;
}

static void stand(es_settings *settings, const es_picture_plan *plan, const es_world *world) {
    const es_place *elsewhere = plan->elsewhere;
    const double steps_a_degree = plan->is_surveyed ? 1e7 : 1e4;
    es_ground_arm *arm = &settings->framing.ground;
    settings->framing.arm = ES_ARM_SURFACE;
    settings->framing.target[0] = settings->framing.follow[0] = settings->framing.selection[0] = '\0';
    arm->roll = 0;
    if (!elsewhere) return;
    es_format(settings->address, sizeof settings->address, "g:milky-way/s:SOL/b:3");
    *arm = (es_ground_arm){.latitude = rounded(elsewhere->latitude / ES_DEGREE, steps_a_degree),
                           .longitude = rounded(elsewhere->longitude / ES_DEGREE, steps_a_degree),
                           .elevation_m = plan->is_surveyed ? rounded(elsewhere->height_m, 100) : NAN,
                           .pin_latitude = NAN,
                           .pin_longitude = NAN,
                           .height_m = plan->is_surveyed ? arm->height_m : 2};
    /* The user's horizon was for another spot, and so may their heights be. */
    settings->horizon = NULL;
    settings->files[ES_FILE_HORIZON][0] = settings->files[ES_FILE_HEIGHTS][0] = '\0';
    es_files_record(settings, world);
}

/* The focal length is cut to two figures, as lenses are sold. */
double es_plan_focal_mm(const es_question *question, const es_picture_plan *plan) {
    es_lens lens = question->for_links.lens;
    if (question->has_lens) return lens.focal_mm;
    lens.zoom = 1;
    const double focal_mm = es_lens_focal_for_fov(&lens, plan->fov_deg * ES_DEGREE);
    const double unit_mm = pow(10, fmax(0, floor(log10(focal_mm)) - 1));
    return fmax(1, floor(focal_mm / unit_mm)) * unit_mm;
}

/* The answer was for a level horizon or for the user's heights, so no made-up hill may hide it. */
static es_terrain_kind terrain_for(const es_settings *settings, double altitude, double fov) {
    const es_ground_arm *site = &settings->framing.ground;
    if (es_dem_covers(settings->terrain.dem, site->latitude * ES_DEGREE, site->longitude * ES_DEGREE))
        return ES_TERRAIN_MEASURED;
    return altitude < 6 * ES_DEGREE && fov < 20 * ES_DEGREE ? ES_TERRAIN_OFF : ES_TERRAIN_DETAILED;
}

static es_status point(const es_question *question, const es_picture_plan *plan, es_settings *settings,
                       es_error *error) {
    const es_place place = plan->elsewhere ? *plan->elsewhere : question->eye;
    const es_observer observer = es_observer_on(&question->here.system, ES_EARTH, place, settings->time);
    es_sight object, other;
    ES_TRY(es_see_object(&observer, plan->object, &object, error));
    ES_TRY(es_see_object(&observer, plan->other, &other, error));
    const es_horizontal toward =
        es_horizontal_of(&observer, es_unit(es_add(object.apparent, other.apparent)));
    const es_lens *lens = &settings->lens;
    const double fov = 2 * atan(lens->gauge_mm / (2 * lens->focal_mm * lens->zoom));
    double pitch = es_question_refracted(question, toward.altitude);
    if (!question->has_terrain) settings->terrain.kind = terrain_for(settings, pitch, fov);
    if (plan->with_horizon && pitch < 0.6 * fov) pitch = fmin(0.3 * fov, pitch + 0.35 * fov);
    settings->framing.ground.heading = rounded(toward.azimuth / ES_DEGREE, 1e4);
    settings->framing.ground.pitch = es_clamp(rounded(pitch / ES_DEGREE, 1e4), -90, 90);
    return ES_OK;
}

static void point_as_surveyed(const es_question *question, const es_picture_plan *plan,
                              es_settings *settings) {
    if (!question->has_terrain) settings->terrain.kind = ES_TERRAIN_MEASURED;
    settings->framing.ground.heading = rounded(plan->toward.azimuth / ES_DEGREE, 1e4);
    settings->framing.ground.pitch = rounded(plan->toward.altitude / ES_DEGREE, 1e4);
}

es_status es_plan_link(const es_question *question, const es_picture_plan *plan, char **link,
                       es_error *error) {
    es_settings settings = question->for_links;
    es_format(settings.label, sizeof settings.label, "%s", plan->label);
    settings.time = es_instant_rounded(plan->at, es_is_satellite(plan->object.body) ? 100 : 1);
    stand(&settings, plan, question->here.system.world);
    settings.lens.focal_mm = es_plan_focal_mm(question, plan);
    if (!question->has_lens) settings.projection = ES_RECTILINEAR, settings.lens.zoom = 1;
    if (!question->has_fstop) settings.lens.fstop = es_clamp(round(settings.lens.focal_mm / 100), 2.8, 11);
    if (!question->has_exposure) settings.processing.mode = plan->mode;
    if (plan->is_surveyed)
        point_as_surveyed(question, plan, &settings);
    else
        ES_TRY(point(question, plan, &settings, error));
    if (plan->follows)
        ES_TRY(es_object_identify(question->here.system.world, question->here.system.seed, plan->object, NULL,
                                  settings.framing.follow, error));
    *link = es_picture_link(&settings);
    return *link ? ES_OK : es_out_of_memory(error);
}
