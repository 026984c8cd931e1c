/* A star's own rows. */
#include "astro/catalogue/format.h"
#include "astro/solar/activity.h"
#include "astro/stars/exoplanets.h"
#include "query/atlas/record_builder.h"

static const char unseen[] = "No telescope has picked it out";

static const char *basis_of(const es_star *star, bool read_directly) {
    return star->projected ? "projected" : read_directly || es_star_is_sun(star) ? "measured" : "estimated";
}

static bool lacks_distance(const es_star *star) {
    return !star->has_parallax && !star->projected;
}

static void describe_physique(es_record_builder *builder, const es_star *star,
                              const es_star_physics *physics) {
    char type[ES_NAME_TEXT];
    const bool sun = es_star_is_sun(star),
               blind = !star->projected && !star->has_colour && !star->spectrum[0];
    es_record_group(builder, "Physical");
    es_record_unless(builder, blind && !star->has_parallax,
                     "Neither its spectrum nor its colour has reached this record");
    builder->basis = basis_of(star, star->spectrum[0]);
    es_record_words(builder, "spectral_type", "Spectral type", es_spectral_type(star, type));
    builder->basis = basis_of(star, physics->is_published);
    es_record_number(builder, "temperature", "Temperature",
                     sun ? physics->temperature_k : 10 * round(physics->temperature_k / 10), "K", 3);
    es_record_unless(builder, lacks_distance(star), ES_NO_PARALLAX);
    es_record_number(builder, "luminosity", "Luminosity", physics->luminosity, "Suns", 3);
    es_record_number(builder, "radius", "Radius", physics->radius, "Suns", 3);
    es_record_number(builder, "mass", "Mass", physics->mass, "Suns", 2);
    es_record_unless(builder, !sun,
                     star->projected ? unseen : "Its brightness and colour alone do not tell its age");
    es_record_number(builder, "age", "Age", 4.57, "billion years", 3);
}

static void describe_spin(es_record_builder *builder, const es_star *star, const es_body *body) {
    es_record_group(builder, "Rotation");
    es_record_unless(builder, !es_star_is_sun(star),
                     star->projected ? unseen : "No timing of its spots has reached this record");
    es_record_number(builder, "rotation_period", "Rotation period", ES_TAU / body->spin.rate_rad_s, "s", 4);
    es_record_unless(builder, !es_star_is_sun(star),
                     star->projected ? unseen : "No image of its disc has reached this record");
    es_record_direction(builder, "pole_", "Pole's", body->spin.pole);
}

static void describe_cycle(es_record_builder *builder, const es_body *sun, es_instant at) {
    es_record_group(builder, "Activity");
    builder->basis = "estimated";
    es_record_number(builder, "sunspot_number", "Usual sunspot number",
                     round(es_star_cycle_at(sun, at).sunspots), "", 3);
    builder->basis = "projected";
    es_record_words(builder, "spots", "Spots and corona",
                    "They follow the cycle, and are not those of the day");
}

static void describe_light(es_record_builder *builder, const es_star *star) {
    es_record_group(builder, "Light");
    builder->basis = basis_of(star, es_has_photometry(star));
    es_record_unless(builder, lacks_distance(star), ES_NO_PARALLAX);
    es_record_number(builder, "absolute_magnitude", "Absolute magnitude", star->absolute_vmag, "mag", 0);
    es_record_unless(builder, !star->has_colour && !star->projected,
                     "No measure of its blue light has reached this record");
    es_record_number(builder, "colour_index", "Colour index B-V", star->b_v, "mag", 0);
}

static void describe_motion(es_record_builder *builder, const es_star *star) {
    const double distance_m = es_length(star->state.position_m), to_mas = ES_YEAR_S / distance_m / ES_MAS;
    const es_vec3 out = es_unit(star->state.position_m), east = es_unit(es_cross((es_vec3){0, 0, 1}, out));
    const es_vec3 velocity = star->state.velocity_m_s;
    const double east_mas = es_dot(velocity, east) * to_mas,
                 north_mas = es_dot(velocity, es_cross(out, east)) * to_mas;
    es_record_group(builder, "Motion");
    es_record_unless(builder, !star->has_parallax, star->projected ? unseen : ES_NO_PARALLAX);
    es_record_number(builder, "parallax", "Parallax", ES_AU_M / distance_m / ES_MAS, "mas", 4);
    if (star->parallax_error > 0)
        es_record_number(builder, "parallax_error", "Parallax error", star->parallax_error / ES_MAS, "mas",
                         2);
    builder->basis = basis_of(star, true);
    es_record_unless(builder, star->projected || (star->host && star->host->flags & ES_HOST_ADDED),
                     star->projected ? unseen : "No measure of its drift has reached this record");
    es_record_number(builder, "proper_motion", "Proper motion", hypot(east_mas, north_mas), "mas/yr", 3);
    es_record_number(builder, "proper_motion_east", "Proper motion east", east_mas, "mas/yr", 3);
    es_record_number(builder, "proper_motion_north", "Proper motion north", north_mas, "mas/yr", 3);
    es_record_unless(builder, !star->has_radial_velocity,
                     star->projected ? unseen : "No Doppler shift of its light has reached this record");
    es_record_number(builder, "radial_velocity", "Radial velocity", es_dot(velocity, out) / 1e3, "km/s", 3);
}

static void describe_system(es_record_builder *builder, const es_system *system, int own, const es_star *star,
                            const es_star_physics *physics) {
    const es_habitable_zone zone = es_habitable_zone_of(physics->temperature_k);
    int counts[ES_COMET + 1] = {0};
    for (int body = 0; body < system->body_count; body++)
        counts[es_system_body(system, body)->kind] += es_star_of_body(system, body) == own;
    es_record_group(builder, "System");
    builder->basis = es_star_is_sun(star) || star->planets ? "measured" : "projected";
    es_record_number(builder, "planets", star->planets ? "Discovered planets" : "Planets", counts[ES_PLANET],
                     "", 3);
    es_record_number(builder, "moons", "Charted moons", counts[ES_MOON], "", 3);
    builder->basis = star->projected ? "projected" : "estimated";
    es_record_unless(builder, lacks_distance(star), ES_NO_PARALLAX);
    es_record_number(builder, "habitable_inner", "Habitable zone from",
                     sqrt(physics->luminosity / zone.most_sunlight), "au", 3);
    es_record_number(builder, "habitable_outer", "Habitable zone to",
                     sqrt(physics->luminosity / zone.least_sunlight), "au", 3);
}

void es_describe_star(es_record_builder *builder, const es_system *system, int body, const es_star *star,
                      es_instant at) {
    const es_star_physics physics = es_star_physics_of(star);
    describe_physique(builder, star, &physics);
    describe_spin(builder, star, es_system_body(system, body));
    describe_light(builder, star);
    if (es_star_is_sun(star)) describe_cycle(builder, es_system_body(system, body), at);
    if (star->variable) es_describe_variation(builder, star->variable, at);
    if (star->pair) es_describe_pair(builder, system, body, star->pair, at);
    if (!es_star_is_sun(star)) describe_motion(builder, star);
    describe_system(builder, system, body, star, &physics);
}
