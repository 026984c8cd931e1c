#include "query/planning/where.h"

#include "astro/address.h"
#include "astro/world.h"
#include "query/planning/position.h"
#include "time/zone.h"

static es_status locate(const es_question *question, es_position *position, es_error *error) {
    const es_observatory *here = &question->here;
    const es_instant at = here->settings.time;
    const es_observer observer = question->has_site
                                     ? es_observer_on(&here->system, here->subject, question->eye, at)
                                     : es_observer_near(&here->system, here->subject, (es_vec3){0, 0, 0}, at);
    const es_vec3 north = es_body_orientation(&here->system, here->subject, at).row[2];
    ES_TRY(es_world_prepare(here->system.world, at, error));
    ES_TRY(es_blame("object",
                    es_position_of(&observer, &north, question->has_air ? &question->air : NULL,
                                   question->eye.height_m, question->subject, position, error),
                    error));
    if (question->has_site) return ES_OK;
    position->az_deg = position->alt_deg = position->refracted_alt_deg = NAN;
    position->parallactic_angle_deg = position->tilt_deg = NAN;
    return ES_OK;
}

/* A disc as large as the Sun's or the Moon's fills a long lens. Anything else is shown among its stars. */
static es_picture_plan plan_of(const es_question *question, const es_position *position) {
    const bool is_disc = position->diameter_arcsec > 600;
    return (es_picture_plan){.label = question->object_name,
                             .at = question->here.settings.time,
                             .object = question->subject,
                             .other = question->subject,
                             .fov_deg = is_disc ? 1.1 : 26.9,
                             .with_horizon = true,
                             .follows = is_disc,
                             .mode = is_disc ? ES_MODE_AUTOMATIC : ES_MODE_ENHANCED};
}

es_status es_whereabouts_find(const es_question *question, es_whereabouts *found, es_error *error) {
    const es_settings *settings = &question->here.settings;
    const es_ground_arm *arm = &settings->framing.ground;
    if (!question->object[0])
        return es_fail(error, ES_BAD_INPUT, "object: say what to look for, such as Mars, Vega or M31");
    ES_TRY(locate(question, &found->position, error));
    ES_TRY(es_object_identify(question->here.system.world, question->here.system.seed, question->subject,
                              NULL, found->address, error));
    found->site = question->has_site ? (es_location){arm->latitude, arm->longitude, question->eye.height_m}
                                     : (es_location){NAN, NAN, NAN};
    found->has_picture = es_question_is_on_earth(question);
    found->plan = plan_of(question, &found->position);
    return es_zone_day(question->host, settings->zone, settings->time, &found->day_number, error);
}
