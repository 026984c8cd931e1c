#include "rig/wheel.h"

#include "rig/acts.h"
#include "rig/attitude.h"

/* Angles across the frame. The whole sky leaves room round the horizon for the compass points. */
static const double NARROWEST = 50 * ES_DEGREE / 3600, WIDEST_RECTILINEAR = 115 * ES_DEGREE,
                    LIFTING_FROM = 110 * ES_DEGREE, WHOLE_SKY = 190 * ES_DEGREE;
/* From this share of the ground arm's ceiling, where the horizon begins to curve. */
static const double TURNING_FROM = 0.02;

static double field_across(const es_projection *projection, double side_px) {
    return 2 * es_projection_angle(projection->kind, side_px / 2 / projection->y_per_radian);
}

static double scale_for(const es_projection *projection, double side_px, double field) {
    return side_px / 2 / es_projection_reach(projection->kind, field / 2);
}

/* Turns an unrolled head so that its `ray` looks along `toward`, on axes east, north and up. */
static void hold_ray(es_ground_arm *arm, double pitch, es_vec3 ray, es_vec3 toward) {
    const double ahead = -ray.z, above = atan2(ray.y, ahead);
    const double rise = asin(es_clamp(toward.z / hypot(ahead, ray.y), -1, 1));
    const double near = rise - above, over = ES_PI - rise - above; /* the second passes over the zenith */
    pitch = es_clamp(fabs(near - pitch) <= fabs(over - pitch) ? near : over, -ES_PI / 2, ES_PI / 2);
    const double aside = atan2(ray.x, ahead * cos(pitch) - ray.y * sin(pitch));
    arm->heading = es_wrap_degrees((atan2(toward.x, toward.y) - aside) / ES_DEGREE);
    arm->pitch = pitch / ES_DEGREE;
}

void es_act_zoom(es_observatory *observatory, double factor, double x, double y) {
    es_settings *settings = &observatory->settings;
    if (settings->projection == ES_EQUIRECT) return;
    const es_projection before = es_settings_projection(settings);
    const double short_px = fmin(before.width, before.height), long_px = fmax(before.width, before.height);
    double scale = before.y_per_radian * factor;
    if (before.kind == ES_RECTILINEAR && factor < 1 &&
        scale < scale_for(&before, long_px, WIDEST_RECTILINEAR))
        settings->projection = ES_STEREOGRAPHIC;
    es_projection after = es_settings_projection(settings);
    const double least = after.kind == ES_RECTILINEAR ? 0 : scale_for(&after, short_px, WHOLE_SKY);
    scale = es_clamp(scale, fmin(least, before.y_per_radian),
                     fmax(scale_for(&after, short_px, NARROWEST), before.y_per_radian));
    settings->lens.focal_mm *= scale / before.y_per_radian;
    after = es_settings_projection(settings);

    es_ground_arm *arm = &settings->framing.ground;
    if (settings->framing.arm != ES_ARM_SURFACE || observatory->follows) return;
    const double pitch_deg = es_observatory_pitch(observatory);
    const double was_left = 1 - es_smoothstep(LIFTING_FROM, WHOLE_SKY, field_across(&before, short_px)),
                 left = 1 - es_smoothstep(LIFTING_FROM, WHOLE_SKY, field_across(&after, short_px));
    if (left < was_left) {
        arm->pitch = 90 - (90 - pitch_deg) * left / was_left;
    } else if (factor > 1 && arm->roll == 0) {
        const es_pose pose = es_observatory_pose(observatory, settings->time);
        const es_vec3 seen = es_unapply(pose.icrf_to_camera, es_unproject(&before, x, y));
        hold_ray(arm, pitch_deg * ES_DEGREE, es_unproject(&after, x, y),
                 es_apply(pose.observer.icrf_to_horizon, seen));
    }
}

void es_act_recede(es_observatory *observatory, double factor) {
    es_ground_arm *arm = &observatory->settings.framing.ground;
    if (observatory->settings.framing.arm != ES_ARM_SURFACE || factor <= 1) {
        es_act_dolly(observatory, factor);
        return;
    }
    const double ceiling_m = es_ground_ceiling(observatory), from_m = arm->height_m;
    const double pitch_deg = es_observatory_pitch(observatory);
    es_act_dolly(observatory, factor);
    if (arm->height_m <= TURNING_FROM * ceiling_m) return;
    es_observatory_let_go(observatory);
    const double was_left = log(ceiling_m / fmax(from_m, TURNING_FROM * ceiling_m));
    arm->pitch = -90 + (pitch_deg + 90) * log(ceiling_m / arm->height_m) / fmax(was_left, 1e-9);
    if (arm->height_m < ceiling_m) return;
    arm->height_m *= 1 + 1e-6;
    es_observatory_settle(observatory);
}
