#include "query/planning/position.h"

#include <string.h>

#include "astro/address.h"
#include "astro/world.h"
#include "query/almanac/watch.h"
#include "time/scales.h"
#include "time/text.h"

#define COLUMN(member, decimals)                                                                             \
    { #member, offsetof(es_position, member), decimals }
const es_position_column es_position_columns[ES_POSITION_COLUMNS] = {
    COLUMN(ra_icrs_deg, 7), COLUMN(dec_icrs_deg, 7),      COLUMN(az_deg, 6),
    COLUMN(alt_deg, 6),     COLUMN(refracted_alt_deg, 4), COLUMN(distance_km, 3),
    COLUMN(vmag, 3),        COLUMN(diameter_arcsec, 3),   COLUMN(phase_angle_deg, 4),
    COLUMN(illuminated, 4), COLUMN(elongation_deg, 4)};

es_status es_position_of(const es_observer *observer, const es_air *air, double height_m, es_object object,
                         es_position *position, es_error *error) {
    const es_system *system = observer->system;
    if (object.system == system->id && object.body == observer->anchor)
        return es_fail(error, ES_BAD_INPUT, "%s is where it is seen from; name something else",
                       es_system_body(system, object.body)->name);
    es_sight sight;
    ES_TRY(es_see_object(observer, object, &sight, error));
    const es_horizontal toward = es_horizontal_of(observer, sight.apparent);
    const es_vec3 star_m =
        es_sub(es_body_state(system, 0, observer->at).position_m, observer->state.position_m);
    const bool is_near = object.system == system->id, is_lit = object.body > 0;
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
    return ES_OK;
}

es_status es_where(const es_world *world, const char *name, es_location site, double unix_s,
                   es_position *position, es_error *error) {
    if (position->size < offsetof(es_position, dec_icrs_deg))
        return es_fail(error, ES_BAD_INPUT, "the position needs its `size` set to sizeof(es_position)");
    if (!(fabs(site.latitude_deg) <= 90 && fabs(site.longitude_deg) <= 360 && site.height_m >= -2e4 &&
          site.height_m <= 1e9))
        return es_fail(error, ES_BAD_INPUT,
                       "site: give a latitude within 90 degrees, a longitude within 360, and a height from "
                       "-20 km to a million km");
    const es_instant at = fabs(unix_s) < 1e12 ? es_instant_of_unix(unix_s) : (es_instant){NAN, 0};
    if (!es_time_in_range(at))
        return es_fail(error, ES_BAD_INPUT, "time: %g s lies outside the years -13000 to 17000", unix_s);
    es_object object;
    es_system sol;
    es_air air;
    es_position found;
    ES_TRY(es_resolve(world, name, &object, error));
    ES_TRY(es_system_open(world, ES_SOL, &sol, error));
    ES_TRY(es_world_prepare(world, at, error));
    const es_place place = {site.latitude_deg * ES_DEGREE, site.longitude_deg * ES_DEGREE, site.height_m};
    const es_observer observer = es_observer_on(&sol, ES_EARTH, place, at);
    const bool has_air =
        es_air_around(es_system_body(&sol, ES_EARTH), NULL, site.height_m, fmin(site.height_m, 0), &air);
    ES_TRY(es_position_of(&observer, has_air ? &air : NULL, site.height_m, object, &found, error));
    ES_TRY(es_pack_check(es_world_pack(world), ES_OK, error));
    found.size = position->size < sizeof found ? position->size : sizeof found;
    memcpy(position, &found, found.size);
    return ES_OK;
}
