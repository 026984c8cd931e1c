/* A star's own rows. */
#include "astro/catalogue/format.h"
#include "query/atlas/record_builder.h"

static const char unseen[] = "No telescope has picked it out";

static const char *basis_of(const es_star *star, bool read_directly) {
    return star->projected ? "projected" : read_directly || star->id == ES_SOL ? "measured" : "estimated";
}

static bool lacks_distance(const es_star *star) {
    return !star->has_parallax && !star->projected;
}

static void describe_physique(es_sheet *sheet, const es_star *star, const es_star_physics *physics) {
    char type[ES_NAME_TEXT];
    const bool sun = star->id == ES_SOL, blind = !star->projected && !star->has_colour && !star->spectrum[0];
    es_sheet_group(sheet, "Physical");
    es_sheet_unless(sheet, blind && !star->has_parallax,
                    "Neither its spectrum nor its colour has reached this record");
    sheet->basis = basis_of(star, star->spectrum[0]);
    es_sheet_words(sheet, "spectral_type", "Spectral type", es_spectral_type(star, type));
    sheet->basis = basis_of(star, false);
    es_sheet_number(sheet, "temperature", "Temperature",
                    sun ? physics->temperature_k : 10 * round(physics->temperature_k / 10), "K", 3);
    es_sheet_unless(sheet, lacks_distance(star), ES_NO_PARALLAX);
    es_sheet_number(sheet, "luminosity", "Luminosity", physics->luminosity, "Suns", 3);
    es_sheet_number(sheet, "radius", "Radius", physics->radius, "Suns", 3);
    es_sheet_number(sheet, "mass", "Mass", physics->mass, "Suns", 2);
    es_sheet_unless(sheet, !sun,
                    star->projected ? unseen : "Its brightness and colour alone do not tell its age");
    es_sheet_number(sheet, "age", "Age", 4.57, "billion years", 3);
}

static void describe_spin(es_sheet *sheet, const es_star *star, const es_body *body) {
    es_sheet_group(sheet, "Rotation");
    es_sheet_unless(sheet, star->id != ES_SOL,
                    star->projected ? unseen : "No timing of its spots has reached this record");
    es_sheet_number(sheet, "rotation_period", "Rotation period", ES_TAU / body->spin.rate_rad_s, "s", 4);
    es_sheet_unless(sheet, star->id != ES_SOL,
                    star->projected ? unseen : "No image of its disc has reached this record");
    es_sheet_direction(sheet, "pole_", "Pole's", body->spin.pole);
}

static void describe_light(es_sheet *sheet, const es_star *star) {
    es_sheet_group(sheet, "Light");
    sheet->basis = basis_of(star, true);
    es_sheet_unless(sheet, lacks_distance(star), ES_NO_PARALLAX);
    es_sheet_number(sheet, "absolute_magnitude", "Absolute magnitude", star->absolute_vmag, "mag", 0);
    es_sheet_unless(sheet, !star->has_colour && !star->projected,
                    "No measure of its blue light has reached this record");
    es_sheet_number(sheet, "colour_index", "Colour index B-V", star->b_v, "mag", 0);
}

static void describe_motion(es_sheet *sheet, const es_star *star) {
    const double distance_m = es_length(star->state.position_m), to_mas = ES_YEAR_S / distance_m / ES_MAS;
    const es_vec3 out = es_unit(star->state.position_m), east = es_unit(es_cross((es_vec3){0, 0, 1}, out));
    const es_vec3 velocity = star->state.velocity_m_s;
    const double east_mas = es_dot(velocity, east) * to_mas,
                 north_mas = es_dot(velocity, es_cross(out, east)) * to_mas;
    es_sheet_group(sheet, "Motion");
    es_sheet_unless(sheet, !star->has_parallax, star->projected ? unseen : ES_NO_PARALLAX);
    es_sheet_number(sheet, "parallax", "Parallax", ES_AU_M / distance_m / ES_MAS, "mas", 4);
    if (star->parallax_error > 0)
        es_sheet_number(sheet, "parallax_error", "Parallax error", star->parallax_error / ES_MAS, "mas", 2);
    es_sheet_unless(sheet, star->projected, unseen);
    es_sheet_number(sheet, "proper_motion", "Proper motion", hypot(east_mas, north_mas), "mas/yr", 3);
    es_sheet_number(sheet, "proper_motion_east", "Proper motion east", east_mas, "mas/yr", 3);
    es_sheet_number(sheet, "proper_motion_north", "Proper motion north", north_mas, "mas/yr", 3);
    es_sheet_unless(sheet, !star->has_radial_velocity,
                    star->projected ? unseen : "No Doppler shift of its light has reached this record");
    es_sheet_number(sheet, "radial_velocity", "Radial velocity", es_dot(velocity, out) / 1e3, "km/s", 3);
}

static void describe_system(es_sheet *sheet, const es_system *system, const es_star *star,
                            const es_star_physics *physics) {
    const es_habitable_zone zone = es_habitable_zone_of(physics->temperature_k);
    int counts[ES_COMET + 1] = {0};
    for (int body = 1; body < system->body_count; body++) counts[es_system_body(system, body)->kind]++;
    es_sheet_group(sheet, "System");
    sheet->basis = star->id == ES_SOL ? "measured" : "projected";
    es_sheet_number(sheet, "planets", "Planets", counts[ES_PLANET], "", 3);
    es_sheet_number(sheet, "moons", "Charted moons", counts[ES_MOON], "", 3);
    sheet->basis = star->projected ? "projected" : "estimated";
    es_sheet_unless(sheet, lacks_distance(star), ES_NO_PARALLAX);
    es_sheet_number(sheet, "habitable_inner", "Habitable zone from",
                    sqrt(physics->luminosity / zone.most_sunlight), "au", 3);
    es_sheet_number(sheet, "habitable_outer", "Habitable zone to",
                    sqrt(physics->luminosity / zone.least_sunlight), "au", 3);
}

void es_describe_star(es_sheet *sheet, const es_system *system, const es_star *star) {
    const es_star_physics physics = es_star_physics_of(star);
    describe_physique(sheet, star, &physics);
    describe_spin(sheet, star, es_system_body(system, 0));
    describe_light(sheet, star);
    if (star->id != ES_SOL) describe_motion(sheet, star);
    describe_system(sheet, system, star, &physics);
}
