#include "rig/compose.h"

#include "astro/body_class.h"
#include "astro/catalogue/names.h"
#include "astro/features/features.h"
#include "astro/stars/stars.h"
#include "astro/world.h"
#include "atmosphere/air.h"
#include "base/number.h"
#include "rig/attitude.h"

static const double FRAMED_FILL = 0.6, FRAMED_RINGS = 0.85, FRAMED_PAIR = 0.8;
static const double USUAL_ELEVATION_DEG = 18;

bool es_phase_parse(const char *text, double *degrees) {
    static const struct {
        const char *name;
        double degrees;
    } named[] = {{"full", 0}, {"gibbous", ES_GIBBOUS_DEG}, {"half", 90}, {"crescent", 135}, {"rim", 165}};
    for (int i = 0; i < ES_COUNT(named); i++)
        if (es_is_word(text, named[i].name)) {
            *degrees = named[i].degrees;
            return true;
        }
    return es_number_scan(&text, degrees) && fabs(*degrees) <= 180 &&
           (es_is_word(text, "") || es_is_word(text, "deg") || es_is_word(text, "\u00b0"));
}

/* From the subject's centre. */
static es_vec3 position_of(const es_observatory *observatory, int body) {
    const es_instant at = observatory->settings.time;
    return es_sub(es_body_state(&observatory->system, body, at).position_m,
                  es_body_state(&observatory->system, observatory->subject, at).position_m);
}

/* From a satellite: along its way, with the limb a third of the way down, or at the whole Earth if that fits.
 */
static void look_ahead(es_observatory *observatory) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    const double earth = asin(fmin(1, ES_EARTH_RADIUS_M / es_length(position_of(observatory, ES_EARTH))));
    const double sixth =
        es_projection_angle(projection.kind, projection.height / 6.0 / projection.y_per_radian);
    es_orbit_arm *arm = &observatory->settings.framing.orbit;
    arm->azimuth = 0;
    arm->elevation = earth < 3 * sixth ? 89.9 : 90 - (earth - sixth) / ES_DEGREE;
}

bool es_compose_phase(es_observatory *observatory, double degrees) {
    es_orbit_arm *arm = &observatory->settings.framing.orbit;
    if (es_is_satellite(observatory->subject)) return look_ahead(observatory), true;
    const es_vec3 star = es_apply(es_observatory_axes(observatory), position_of(observatory, 0));
    const double star_deg = es_latitude(star) / ES_DEGREE, size = fabs(degrees);
    const bool ringed = es_observatory_subject(observatory)->rings != ES_RINGS_NONE;
    const double wanted =
        isnan(arm->elevation) ? copysign(USUAL_ELEVATION_DEG, ringed ? star_deg : 1) : arm->elevation;
    /* The circle of this phase reaches these latitudes, which fold back over the poles. */
    const double highest = 90 - fabs(90 - (star_deg + size)), lowest = fabs(90 + (star_deg - size)) - 90;
    const bool kept = isnan(arm->elevation) || (wanted >= lowest - 1e-9 && wanted <= highest + 1e-9);
    arm->elevation = es_clamp(wanted, lowest, highest);

    const double e = arm->elevation * ES_DEGREE, s = star_deg * ES_DEGREE;
    const double cosine = (cos(size * ES_DEGREE) - sin(e) * sin(s)) / fmax(cos(e) * cos(s), 1e-15);
    const double apart = copysign(acos(es_clamp(cosine, -1, 1)), degrees);
    arm->azimuth = es_wrap_degrees((es_longitude(star) + apart) / ES_DEGREE);
    return kept;
}

static double distance_for(const es_projection *projection, double radius_m, double radius_px) {
    const double reach = radius_px / projection->y_per_radian;
    return radius_m / sin(fmin(es_projection_angle(projection->kind, reach), ES_PI / 2));
}

double es_compose_distance(const es_observatory *observatory, double fill) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    return distance_for(&projection, es_largest_radius(es_observatory_subject(observatory)),
                        fill * projection.height / 2);
}

double es_compose_fill(const es_observatory *observatory, double distance_m) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    const double angle = asin(fmin(es_largest_radius(es_observatory_subject(observatory)) / distance_m, 1));
    return es_projection_reach(projection.kind, angle) * projection.y_per_radian * 2 / projection.height;
}

double es_compose_framed(const es_observatory *observatory) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    const es_body *body = es_observatory_subject(observatory);
    const double side_px = fmin(projection.height, 1.4 * projection.width);
    double distance_m = distance_for(&projection, es_largest_radius(body), FRAMED_FILL * side_px / 2);
    if (body->rings != ES_RINGS_NONE) {
        const double span_px = FRAMED_RINGS * fmin(projection.width, 1.4 * projection.height);
        distance_m = fmax(distance_m, distance_for(&projection, body->ring_outer_m, span_px / 2));
    }
    return es_clamp(distance_m, es_observatory_floor(observatory), ES_FARTHEST_M);
}

static bool fits(const es_projection *projection, es_mat3 camera, const es_body *body, es_vec3 from_eye_m) {
    const double radius_m = fmax(es_largest_radius(body), body->ring_outer_m);
    const double radius_px = radius_m / es_length(from_eye_m) * projection->y_per_radian;
    es_image_point centre;
    return es_project(projection, es_apply(camera, es_unit(from_eye_m)), &centre) &&
           fabs(centre.x - projection->axis_x) + radius_px <=
               FRAMED_PAIR * fmin(projection->width, 1.4 * projection->height) / 2 &&
           fabs(centre.y - projection->axis_y) + radius_px <= FRAMED_PAIR * projection->height / 2;
}

void es_compose_pair(es_observatory *observatory) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    const es_orbit_arm *arm = &observatory->settings.framing.orbit;
    const es_mat3 axes = es_observatory_axes(observatory);
    const es_vec3 outward =
        es_unapply(axes, es_direction(arm->azimuth * ES_DEGREE, arm->elevation * ES_DEGREE));
    const es_vec3 target_m = position_of(observatory, observatory->target);
    double distance_m = es_compose_framed(observatory);
    for (;;) {
        const es_vec3 eye_m = es_scale(outward, distance_m), to_target_m = es_sub(target_m, eye_m);
        const es_mat3 camera = es_axes_toward(es_unit(es_sub(es_unit(to_target_m), outward)), axes.row[2]);
        if (distance_m >= ES_FARTHEST_M ||
            (fits(&projection, camera, es_observatory_subject(observatory), es_scale(eye_m, -1)) &&
             fits(&projection, camera, es_system_body(&observatory->system, observatory->target),
                  to_target_m))) {
            es_observatory_hold(observatory, eye_m, camera);
            return;
        }
        distance_m = fmin(distance_m * 1.03, ES_FARTHEST_M);
    }
}

static double angular_radius(const es_observatory *observatory, es_object object, double distance_m) {
    es_deep_sky_entry entry;
    es_feature feature;
    if (object.feature)
        return observatory->system.id == ES_SOL &&
                       es_feature_get(observatory->system.world, object, &feature, NULL) == ES_OK
                   ? atan2(es_feature_span_m(&feature, es_system_body(&observatory->system, object.body)) / 2,
                           distance_m)
                   : NAN;
    if (es_is_deep_sky(object.system))
        return es_deep_sky_entry_get(es_world_pack(observatory->system.world), object.system, &entry, NULL) ==
                       ES_OK
                   ? entry.size / 2
                   : NAN;
    if (object.system != observatory->system.id) return NAN;
    const es_body *body = es_system_body(&observatory->system, object.body);
    return asin(fmax(es_largest_radius(body), body->ring_outer_m) / distance_m);
}

double es_compose_focal(const es_observatory *observatory, es_object object, double distance_m, double fill) {
    const es_settings *settings = &observatory->settings;
    const double radius = angular_radius(observatory, object, distance_m);
    return fill * settings->lens.gauge_mm / settings->lens.zoom / 2 /
           es_projection_reach(settings->projection, radius);
}

void es_compose_aim(es_observatory *observatory, es_vec3 apparent) {
    es_settings *settings = &observatory->settings;
    const es_pose pose = es_observatory_pose(observatory, settings->time);
    if (!pose.on_ground) {
        const es_orbit_arm before = settings->framing.orbit;
        es_observatory_hold(observatory, pose.observer.offset_m,
                            es_axes_toward(apparent, es_observatory_axes(observatory).row[2]));
        settings->framing.orbit.distance_m = before.distance_m;
        return;
    }
    es_horizontal toward = es_horizontal_of(&pose.observer, apparent);
    const double eye_m = pose.ground.height_m + settings->framing.ground.height_m;
    es_air air;
    if (es_air_around(es_observatory_subject(observatory), &settings->environment, eye_m,
                      pose.ground.height_m, &air))
        toward.altitude += es_air_lift(&air, eye_m, toward.altitude);
    settings->framing.ground.heading = toward.azimuth / ES_DEGREE;
    settings->framing.ground.pitch = es_clamp(toward.altitude / ES_DEGREE, -90, 90);
}
