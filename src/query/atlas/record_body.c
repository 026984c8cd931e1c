/* The own rows of a planet, a moon or a small body. */
#include "astro/motion/orbit.h"
#include "astro/satellites/flight.h"
#include "astro/sight.h"
#include "query/atlas/record_builder.h"
#include "time/text.h"

/* Air by volume, and the dipole's strength on the equator, as commonly published from NASA's planetary fact
 * sheets. A field of 0 was looked for and not found. */
static const struct probed {
    int naif_id;
    double field_ut;
    const char *air;
} probed[] = {
    {199, 0.19, NULL},
    {299, 0, "96.5% carbon dioxide, 3.5% nitrogen"},
    {399, 30, "78.1% nitrogen, 20.9% oxygen, 0.9% argon"},
    {301, 0, NULL},
    {499, 0, "95.1% carbon dioxide, 2.6% nitrogen, 1.9% argon"},
    {599, 420, "89.8% hydrogen, 10.2% helium"},
    {501, 0, NULL},
    {502, 0, NULL},
    {503, 0.72, NULL},
    {504, 0, NULL},
    {699, 21, "96.3% hydrogen, 3.3% helium"},
    {606, 0, "95% nitrogen, 5% methane"},
    {799, 23, "82.5% hydrogen, 15.2% helium, 2.3% methane"},
    {899, 14, "80% hydrogen, 19% helium, 1.5% methane"},
    {801, NAN, "nitrogen, with traces of methane"},
    {999, NAN, "nitrogen, with traces of methane and carbon monoxide"},
};

static const char unsized[] = "No measure of its size has reached this record, only of its light";

static struct probed probed_of(const es_body *body) {
    for (int i = 0; i < ES_COUNT(probed); i++)
        if (probed[i].naif_id == body->naif_id) return probed[i];
    return (struct probed){.field_ut = NAN};
}

static void describe_size(es_record_builder *builder, const es_body *body) {
    const es_vec3 km = es_scale(body->radii_m, 1e-3);
    const int digits = body->projected || km.x < 100 ? 3 : 5;
    es_record_unless(builder, body->assumed & ES_ASSUMED_SIZE, unsized);
    es_record_number(builder, "mean_radius", "Mean radius", es_mean_radius(body) / 1e3, "km", digits);
    if (builder->unknown || km.x == km.z) return;
    es_record_number(builder, "equatorial_radius", km.x == km.y ? "Equatorial radius" : "Longest radius",
                     km.x, "km", digits);
    es_record_number(builder, "polar_radius", "Polar radius", km.z, "km", digits);
    if (km.x == km.y) es_record_number(builder, "flattening", "Flattening", 1 - km.z / km.x, "", 3);
}

static void describe_physique(es_record_builder *builder, const es_system *system, int index) {
    const es_body *body = es_system_body(system, index);
    const double radius_m = es_mean_radius(body), field_ut = probed_of(body).field_ut;
    es_record_group(builder, "Physical");
    es_record_words(builder, "class", "Class", es_class_name(es_class_of(body)));
    describe_size(builder, body);
    es_record_unless(builder, body->gm_m3_s2 == 0,
                     "No measure of its pull on a moon or a probe has reached this record");
    es_record_number(builder, "mass", "Mass", body->gm_m3_s2 / ES_GRAVITATION, "kg", 4);
    if (!builder->unknown) es_record_unless(builder, body->assumed & ES_ASSUMED_SIZE, unsized);
    es_record_number(builder, "density", "Density", es_density(body), "kg/m3", 3);
    es_record_number(builder, "gravity", "Gravity", body->gm_m3_s2 / es_square(radius_m), "m/s2", 3);
    es_record_number(builder, "escape_speed", "Escape speed", sqrt(2 * body->gm_m3_s2 / radius_m) / 1e3,
                     "km/s", 3);
    es_record_unless(builder, body->temperature_k == 0, "No measure of its heat has reached this record");
    es_record_number(builder, "temperature",
                     es_is_landable(body) ? "Mean temperature" : "Temperature at 1 bar",
                     round(body->temperature_k), "K", 3);
    es_record_unless(builder, isnan(field_ut),
                     body->projected ? "No magnetometer has been flown past it"
                                     : "No magnetometer has found a field of its own");
    es_record_number(builder, "magnetic_field", "Global magnetic field", field_ut, "uT", 2);
    builder->unknown = NULL;
    es_record_flag(builder, "landable", "Ground to stand on", es_is_landable(body));
    if (body->kind <= ES_PLANET || es_satellite_count(system, index))
        es_record_number(builder, "moons", "Charted moons", es_satellite_count(system, index), "", 3);
    if (!body->rings) return;
    es_record_number(builder, "ring_inner", "Rings from", body->ring_inner_m / 1e3, "km", 4);
    es_record_number(builder, "ring_outer", "Rings to", body->ring_outer_m / 1e3, "km", 4);
}

/* The way that it turns anticlockwise about. */
static es_vec3 spin_axis(const es_body *body) {
    return es_scale(body->spin.pole, body->spin.rate_rad_s < 0 ? -1 : 1);
}

static void describe_age(es_record_builder *builder, const es_system *system, int body, es_instant at) {
    const es_elements_age age = es_age_of(system, body, at);
    char epoch[ES_TIME_TEXT];
    if (isnan(age.days)) return;
    es_record_words(builder, "epoch", "Elements of",
                    es_time_rounded(es_instant_after(at, -age.days * ES_DAY_S), epoch));
    es_record_number(builder, "elements_age", age.days < 0 ? "Time before them" : "Their age",
                     fabs(age.days) * ES_DAY_S, "s", 2);
    if (age.doubt) es_record_words(builder, "doubt", "Doubt", age.doubt);
}

static void describe_orbit(es_record_builder *builder, const es_system *system, int index,
                           const es_star_physics *star, es_instant at) {
    const es_body *body = es_system_body(system, index), *parent = es_system_body(system, body->parent);
    const es_orbit *orbit = &body->orbit;
    const es_state now = es_body_state_from_parent(system, index, at);
    const bool by_ecliptic = es_is_sun(es_system_object(system, body->parent)) ||
                             es_is_earth(es_system_object(system, body->parent));
    const es_vec3 pole = by_ecliptic ? es_icrf_to_ecliptic().row[2] : spin_axis(parent);
    es_record_group(builder, "Orbit");
    es_record_words(builder, "parent", "Goes round", parent->name);
    es_record_number(builder, "periapsis", "Nearest", orbit->periapsis_m / 1e3, "km", 4);
    if (orbit->eccentricity < 1) {
        const double axis_km = es_semi_major_axis(body) / 1e3;
        es_record_number(builder, "apoapsis", "Furthest", axis_km * (1 + orbit->eccentricity), "km", 4);
        es_record_number(builder, "semi_major_axis", "Semi-major axis", axis_km, "km", 4);
        es_record_number(builder, "period", "Period", es_orbit_period(orbit), "s", 5);
    }
    es_record_number(builder, "eccentricity", "Eccentricity", orbit->eccentricity, "",
                     orbit->eccentricity > 0.9 ? 5 : 3);
    es_record_number(builder, "inclination",
                     by_ecliptic ? "Tilt to the ecliptic" : "Tilt to its parent's equator",
                     round(es_angle(orbit->icrf_to_plane.row[2], pole) / ES_DEGREE * 100) / 100, "deg", 3);
    es_record_number(builder, "distance_from_parent", "Distance now", es_length(now.position_m) / 1e3, "km",
                     4);
    es_record_number(builder, "speed", "Speed now", es_length(now.velocity_m_s) / 1e3, "km/s", 3);
    if (orbit->eccentricity < 1)
        es_record_number(builder, "sunlight", "Mean starlight", es_mean_sunlight(system, index, star),
                         "Earths", 3);
    describe_age(builder, system, index, at);
    es_record_flag(builder, "habitable", "In the habitable zone", es_in_habitable_zone(system, index, star));
}

static void describe_spin(es_record_builder *builder, const es_system *system, int index) {
    const es_body *body = es_system_body(system, index);
    const es_body *planet =
        es_system_body(system, body->parent)->kind == ES_STAR ? body : es_system_body(system, body->parent);
    const bool locked = es_is_locked(body) && !(body->assumed & ES_ASSUMED_DAY);
    const double backward = es_dot(spin_axis(body), planet->orbit.icrf_to_plane.row[2]) < 0 ? -1 : 1;
    const double turns_s = fabs(body->spin.rate_rad_s) / ES_TAU;
    es_record_group(builder, "Rotation");
    es_record_unless(builder, body->assumed & ES_ASSUMED_DAY,
                     "No light curve that times its turning has reached this record");
    es_record_number(builder, "rotation_period", "Sidereal day", 1 / turns_s, "s", 5);
    if (locked && planet == body)
        es_record_words(builder, "solar_day", "Solar day", "endless");
    else
        es_record_number(builder, "solar_day", "Solar day",
                         1 / fabs(turns_s - backward / es_orbit_period(&planet->orbit)), "s", 5);
    es_record_flag(builder, "locked", "One face to its parent", locked);
    es_record_unless(builder, body->assumed & ES_ASSUMED_POLE,
                     body->naif_id == 607 ? "It tumbles, and has no steady pole"
                                          : "No fix on its axis has reached this record");
    if (!locked)
        es_record_number(builder, "axial_tilt", "Axial tilt",
                         es_angle(spin_axis(body), body->orbit.icrf_to_plane.row[2]) / ES_DEGREE, "deg", 4);
    es_record_direction(builder, "pole_", "Pole's", body->spin.pole);
}

static void describe_air(es_record_builder *builder, const es_body *body) {
    const char *air = probed_of(body).air;
    es_record_group(builder, "Air and sea");
    if (!es_is_landable(body))
        es_record_words(builder, "pressure", "Pressure", "rises without a floor");
    else if (body->pressure_pa > 0 || !air)
        es_record_number(builder, "pressure", "Surface pressure", body->pressure_pa, "Pa", 3);
    es_record_unless(builder, !air, "No spectrum of its air has reached this record");
    if (air || body->air) es_record_words(builder, "air", "Air", air ? air : "");
    builder->unknown = NULL;
    if (es_is_landable(body))
        es_record_number(builder, "sea_share", "Under sea", 100 * body->sea_share, "%", 3);
    if (body->sea_share > 0) es_record_words(builder, "sea", "Sea", es_sea_liquid(body));
}

static void describe_light(es_record_builder *builder, const es_body *body) {
    es_record_group(builder, "Light");
    es_record_unless(builder, body->assumed & ES_ASSUMED_ALBEDO,
                     "Its brightness cannot tell a small bright body from a large dark one");
    es_record_number(builder, "albedo", "Geometric albedo", body->geometric_albedo, "", 2);
    builder->unknown = NULL;
    if (body->coma_slope > 0)
        es_record_number(builder, "absolute_magnitude", "Absolute magnitude, with coma", body->coma_vmag,
                         "mag", 0);
    else
        es_record_number(builder, "absolute_magnitude", "Absolute magnitude", body->absolute_vmag, "mag", 0);
}

static void describe_satellite(es_record_builder *builder, const es_system *sol, int body, es_instant at) {
    const es_fleet *fleet = es_world_fleet(sol->world);
    const es_satellite *satellite = es_satellite_of(fleet, body);
    const es_sgp4 *model = &es_satellite_set_at(fleet, body, at)->model;
    const double radius_km = ES_SGP4_RADIUS_M / 1e3, axis_km = model->axis * radius_km,
                 e = model->epoch.eccentricity;
    es_record_group(builder, "Orbit");
    es_record_words(builder, "parent", "Goes round", "Earth");
    if (satellite->launch[0]) es_record_words(builder, "launch", "Launch", satellite->launch);
    es_record_number(builder, "perigee_height", "Lowest", axis_km * (1 - e) - radius_km, "km", 3);
    es_record_number(builder, "apogee_height", "Highest", axis_km * (1 + e) - radius_km, "km", 3);
    es_record_number(builder, "period", "Period", 60 * ES_TAU / model->epoch.motion, "s", 4);
    es_record_number(builder, "eccentricity", "Eccentricity", e, "", 3);
    es_record_number(builder, "inclination", "Tilt to the equator", model->epoch.inclination / ES_DEGREE,
                     "deg", 4);
    describe_age(builder, sol, body, at);

    const es_state now = es_body_state_from_parent(sol, body, at);
    const es_place under = es_place_at(es_system_body(sol, ES_EARTH),
                                       es_apply(es_body_orientation(sol, ES_EARTH, at), now.position_m));
    es_record_group(builder, "Now");
    es_record_number(builder, "latitude", "Latitude", under.latitude / ES_DEGREE, "deg", 4);
    es_record_number(builder, "longitude", "Longitude", under.longitude / ES_DEGREE, "deg", 4);
    es_record_number(builder, "height", "Height", under.height_m / 1e3, "km", 4);
    es_record_number(builder, "speed", "Speed", es_length(now.velocity_m_s) / 1e3, "km/s", 3);
    es_record_flag(builder, "sunlit", "In sunlight",
                   es_luminance(es_satellite_sunlight(sol, body, at)) >= ES_SUNLIT_SHARE);
    es_record_group(builder, "Light");
    if (!satellite->is_measured) builder->basis = "estimated";
    es_record_number(builder, "standard_magnitude", "Magnitude at 1,000 km, fully lit",
                     satellite->standard_vmag, "mag", 0);
}

void es_describe_body(es_record_builder *builder, const es_system *system, int body, const es_star *star,
                      es_instant at) {
    if (es_is_satellite(body)) {
        describe_satellite(builder, system, body, at);
        return;
    }
    const es_star_physics physics = es_star_physics_of(star);
    describe_physique(builder, system, body);
    describe_orbit(builder, system, body, &physics, at);
    describe_spin(builder, system, body);
    describe_air(builder, es_system_body(system, body));
    describe_light(builder, es_system_body(system, body));
    if (es_system_body(system, body)->discovery)
        es_describe_discovery(builder, es_system_body(system, body)->discovery);
}
