#include "query/planning/position.h"

#include "query/almanac/watch.h"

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
