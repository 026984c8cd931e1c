#include "query/planning/position.h"

#include <string.h>

#include "astro/address.h"
#include "astro/features/features.h"
#include "astro/satellites/flight.h"
#include "astro/world.h"
#include "base/number.h"
#include "query/almanac/watch.h"
#include "time/scales.h"
#include "time/text.h"

#define COLUMN(member, decimals)                                                                             \
    { #member, offsetof(es_position, member), decimals }
const es_position_column es_position_columns[ES_POSITION_COLUMNS] = {COLUMN(ra_icrs_deg, 7),
                                                                     COLUMN(dec_icrs_deg, 7),
                                                                     COLUMN(az_deg, 6),
                                                                     COLUMN(alt_deg, 6),
                                                                     COLUMN(refracted_alt_deg, 4),
                                                                     COLUMN(distance_km, 3),
                                                                     COLUMN(vmag, 3),
                                                                     COLUMN(diameter_arcsec, 3),
                                                                     COLUMN(phase_angle_deg, 4),
                                                                     COLUMN(illuminated, 4),
                                                                     COLUMN(elongation_deg, 4),
                                                                     COLUMN(parallactic_angle_deg, 3),
                                                                     COLUMN(bright_limb_deg, 3),
                                                                     COLUMN(tilt_deg, 3),
                                                                     COLUMN(pole_angle_deg, 3),
                                                                     COLUMN(libration_lon_deg, 3),
                                                                     COLUMN(libration_lat_deg, 3)};

const es_air *es_site_air_at(es_site_air *air, double height_m) {
    if (height_m != air->height_m)
        air->exists = es_air_around(air->body, air->environment, height_m, fmin(height_m, 0), &air->air);
    air->height_m = height_m;
    return air->exists ? &air->air : NULL;
}

/* Counterclockwise about a line of sight, as the eye at its start sees it. */
static double turn_deg(es_vec3 sight, es_vec3 from, es_vec3 to) {
    const double along = es_dot(from, to) - es_dot(from, sight) * es_dot(to, sight);
    return atan2(es_dot(sight, es_cross(to, from)), along) / ES_DEGREE;
}

static void orient(const es_observer *observer, es_vec3 north, es_object object, const es_sight *sight,
                   es_position *position) {
    const es_vec3 up = observer->icrf_to_horizon.row[2], toward = sight->apparent;
    const bool is_lit = !isnan(position->illuminated);
    position->parallactic_angle_deg = turn_deg(toward, north, up);
    position->bright_limb_deg = is_lit ? turn_deg(toward, north, sight->to_star_m) : NAN;
    position->tilt_deg = is_lit ? turn_deg(toward, up, sight->to_star_m) : NAN;
    position->pole_angle_deg = position->libration_lon_deg = position->libration_lat_deg = NAN;
    if (object.system != observer->system->id) return;
    const es_body *body = es_system_body(observer->system, object.body);
    if (body->assumed & ES_ASSUMED_POLE) return;
    const es_mat3 axes = es_body_orientation(observer->system, object.body, sight->emitted);
    const es_vec3 facing = es_apply(axes, es_scale(sight->astrometric, -1));
    position->pole_angle_deg = turn_deg(toward, north, axes.row[2]);
    position->libration_lat_deg = es_latitude(facing) / ES_DEGREE;
    if (!(body->assumed & ES_ASSUMED_DAY)) position->libration_lon_deg = es_longitude(facing) / ES_DEGREE;
}

/* A feature has a size of its own, and is lit or not as the Sun is up there. */
static es_status measure_feature(const es_world *world, es_object object, const es_sight *sight,
                                 es_position *position, es_error *error) {
    es_system sol;
    es_feature feature;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_feature_get(world, object, &feature, error));
    const double size_m = object.body == ES_EARTH ? feature.tall_m : feature.diameter_m;
    position->diameter_arcsec = size_m > 0 ? 2 * atan2(size_m / 2, sight->distance_m) / ES_ARCSEC : NAN;
    position->illuminated = es_feature_aspect_of(&sol, &feature, sight).star_altitude > 0;
    /* The air lifts only what is seen through all of it. */
    if (sight->distance_m < es_largest_radius(es_system_body(&sol, object.body)))
        position->refracted_alt_deg = NAN;
    return ES_OK;
}

es_status es_position_of(const es_observer *observer, const es_vec3 *north, const es_air *air,
                         double height_m, es_object object, es_position *position, es_error *error) {
    const es_system *system = observer->system;
    if (es_same_object(object, es_system_object(system, observer->anchor)))
        return es_fail(error, ES_BAD_INPUT, "%s is where it is seen from; name something else",
                       es_system_body(system, object.body)->name);
    es_sight sight;
    ES_TRY(es_see_object(observer, object, &sight, error));
    const es_horizontal toward = es_horizontal_of(observer, sight.apparent);
    const es_vec3 star_m = es_sub(
        es_body_state(system, es_light_of(system, observer->anchor, observer->at), observer->at).position_m,
        observer->state.position_m);
    const bool is_near = object.system == system->id, is_lit = object.body != sight.star;
    *position = (es_position){
        .size = sizeof *position,
        .ra_icrs_deg = fmod(es_longitude(sight.astrometric) / ES_DEGREE + 360, 360),
        .dec_icrs_deg = es_latitude(sight.astrometric) / ES_DEGREE,
        .az_deg = toward.azimuth / ES_DEGREE,
        .alt_deg = toward.altitude / ES_DEGREE,
        .refracted_alt_deg =
            (toward.altitude + (air ? es_air_lift(air, height_m, toward.altitude) : 0)) / ES_DEGREE,
        .distance_km = sight.distance_m / 1e3,
        .vmag = sight.vmag,
        .diameter_arcsec =
            is_near ? 2 * es_angular_radius(system, object, sight.distance_m) / ES_ARCSEC : NAN,
        .phase_angle_deg = is_lit ? sight.phase_angle / ES_DEGREE : NAN,
        .illuminated = is_lit ? (1 + cos(sight.phase_angle)) / 2 : NAN,
        .elongation_deg = es_angle(star_m, sight.astrometric) / ES_DEGREE,
    };
    if (es_is_satellite(object.body) && is_near) { /* its size is only assumed */
        const double sunlit = es_luminance(es_satellite_sunlight(system, object.body, sight.emitted));
        position->vmag = sunlit >= ES_SUNLIT_SHARE ? sight.vmag - 2.5 * log10(sunlit) : NAN;
        position->illuminated *= sunlit >= ES_SUNLIT_SHARE;
        position->diameter_arcsec = NAN;
    }
    if (north) orient(observer, *north, object, &sight, position);
    return object.feature ? measure_feature(system->world, object, &sight, position, error) : ES_OK;
}

static es_status check_site(es_location site, es_error *error) {
    if (fabs(site.latitude_deg) <= 90 && fabs(site.longitude_deg) <= 360 &&
        es_is_usable_height(site.height_m))
        return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "site: give a latitude within 90 degrees, a longitude within 360, and a height from "
                   "-20 km to a million km");
}

static es_status check_time(double unix_s, es_error *error) {
    if (fabs(unix_s) < 1e12 && es_time_in_range(es_instant_of_unix(unix_s))) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "time: %g s lies outside the years -13000 to 17000", unix_s);
}

/* Names the element at fault, if its array has several. */
static es_status blame_element(size_t index, size_t count, es_status status, es_error *error) {
    char name[ES_NUMBER_TEXT];
    if (status == ES_OK || count == 1) return status;
    es_format(name, sizeof name, "element %zu", index);
    return es_blame(name, status, error);
}

es_status es_where_many(const es_world *world, const char *name, const es_location *sites, size_t site_count,
                        const double *unix_s, size_t time_count, es_position *positions, es_error *error) {
    if (site_count != time_count && site_count != 1 && time_count != 1)
        return es_fail(error, ES_BAD_INPUT,
                       "%zu sites do not pair with %zu times; give as many of each, or one", site_count,
                       time_count);
    const size_t count = site_count == 1 ? time_count : site_count, stride = count ? positions->size : 0;
    if (count && stride < offsetof(es_position, dec_icrs_deg))
        return es_fail(error, ES_BAD_INPUT, "the position needs its `size` set to sizeof(es_position)");
    for (size_t i = 0; i < site_count; i++)
        ES_TRY(blame_element(i, site_count, check_site(sites[i], error), error));
    for (size_t i = 0; i < time_count; i++)
        ES_TRY(blame_element(i, time_count, check_time(unix_s[i], error), error));
    es_resolved subject = {0};
    es_system sol;
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    es_site_air air = es_site_air_of(es_system_body(&sol, ES_EARTH), NULL);
    es_body_frame earth = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || (i < time_count && unix_s[i] != unix_s[i - 1])) {
            const es_instant at = es_instant_of_unix(unix_s[i]);
            ES_TRY(es_resolve_again(world, es_world_seed(world), at, name, &subject, error));
            ES_TRY(es_world_prepare(world, at, error));
            earth = es_body_frame_at(&sol, ES_EARTH, at);
        }
        const es_location site = sites[site_count == 1 ? 0 : i];
        const es_observer observer = es_observer_in(
            &earth, (es_place){site.latitude_deg * ES_DEGREE, site.longitude_deg * ES_DEGREE, site.height_m});
        es_position found;
        ES_TRY(es_position_of(&observer, &earth.icrf_to_body.row[2], es_site_air_at(&air, site.height_m),
                              site.height_m, subject.object, &found, error));
        found.size = stride < sizeof found ? stride : sizeof found;
        memcpy((char *)positions + i * stride, &found, found.size);
    }
    return es_pack_check(es_world_pack(world), ES_OK, error);
}

es_status es_where(const es_world *world, const char *name, es_location site, double unix_s,
                   es_position *position, es_error *error) {
    return es_where_many(world, name, &site, 1, &unix_s, 1, position, error);
}
