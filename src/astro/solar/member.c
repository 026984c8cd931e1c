#include "astro/solar/member.h"

#include <string.h>

#include "astro/brightness.h"
#include "astro/motion/orbit.h"
#include "astro/solar/minor_bodies.h"

static es_status check_range(const char *name, double value, double low, double high, es_error *error) {
    if (value >= low && value <= high) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s %.10g is outside %.10g to %.10g", name, value, low, high);
}

static es_status check_name(const es_minor_body *b, es_error *error) {
    if (!b->name || !b->name[0] || strlen(b->name) >= ES_NAME_TEXT)
        return es_fail(error, ES_BAD_INPUT, "a body needs a name of 1 to %d bytes", ES_NAME_TEXT - 1);
    for (const unsigned char *letter = (const unsigned char *)b->name; *letter; letter++)
        if (*letter < ' ') return es_fail(error, ES_BAD_INPUT, "the name has a control character in it");
    if (b->number > 0 && !b->is_comet) return ES_OK;
    char path[ES_NAME_TEXT];
    es_minor_path(0, b->name, path);
    if (path[strspn(path, "0123456789-")]) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "the name \"%s\" needs a letter in it", b->name);
}

static es_status check_figures(const es_minor_body *b, es_error *error) {
    ES_TRY(check_range("the number", b->number, 0, 1e8, error));
    ES_TRY(check_range("the eccentricity", b->eccentricity, 0, 100, error));
    ES_TRY(check_range("the perihelion distance in au,", b->perihelion_au, 1e-3, 1e4, error));
    ES_TRY(check_range("the perihelion's Julian date", b->perihelion_jd, -1e7, 1e7, error));
    ES_TRY(check_range("the inclination", b->inclination_deg, 0, 180, error));
    ES_TRY(check_range("the node", b->node_deg, -360, 360, error));
    ES_TRY(check_range("the argument of perihelion", b->perihelion_argument_deg, -360, 360, error));
    if (!isnan(b->magnitude)) ES_TRY(check_range("the magnitude", b->magnitude, -5, 40, error));
    if (!isnan(b->slope))
        ES_TRY(check_range("the slope", b->slope, b->is_comet ? -100 : -1, b->is_comet ? 150 : 1, error));
    ES_TRY(check_range("the diameter in km,", b->diameter_km, 0, 1e4, error));
    return check_range("the albedo", b->albedo, 0, 2, error);
}

es_status es_member_of(const es_minor_body *given, es_member *member, es_error *error) {
    if (given->size < offsetof(es_minor_body, epoch_jd))
        return es_fail(error, ES_BAD_INPUT, "the body needs its `size` set to sizeof(es_minor_body)");
    ES_TRY(check_name(given, error));
    ES_TRY(check_figures(given, error));
    const bool has_epoch = given->size > offsetof(es_minor_body, epoch_jd) && given->epoch_jd > 0;
    *member =
        (es_member){.elements = {given->perihelion_jd, given->perihelion_au, given->eccentricity,
                                 given->inclination_deg, given->node_deg, given->perihelion_argument_deg,
                                 has_epoch ? given->epoch_jd : given->perihelion_jd},
                    .magnitude = (float)given->magnitude,
                    .slope = (float)given->slope,
                    .diameter_km = (float)given->diameter_km,
                    .albedo = (float)given->albedo,
                    .number = given->is_comet ? 0 : given->number,
                    .same_as = -1,
                    .is_comet = given->is_comet};
    return ES_OK;
}

double es_member_magnitude(const es_member *member) {
    return !isnan(member->magnitude) ? member->magnitude : member->is_comet ? 10 : 15;
}

/* Past these slopes a comet would have no coma, and an asteroid negative light at large phase angles. */
double es_member_slope(const es_member *member) {
    if (isnan(member->slope)) return member->is_comet ? 10 : 0.15;
    return member->is_comet ? fmax(member->slope, 0.01) : es_clamp(member->slope, 0, 0.95);
}

double es_member_radius_m(const es_member *member) {
    if (member->diameter_km > 0) return member->diameter_km * 500.0;
    if (!member->is_comet)
        return es_radius_of_absolute_vmag(es_member_magnitude(member),
                                          member->albedo > 0 ? member->albedo : ES_USUAL_ALBEDO);
    return ES_USUAL_NUCLEUS_M;
}

es_body es_member_point(const es_member *member) {
    const double magnitude = es_member_magnitude(member), slope = es_member_slope(member);
    es_body body =
        member->is_comet ? es_comet(magnitude, slope) : es_asteroid(member->number, magnitude, slope);
    const double radius_m = es_member_radius_m(member);
    body.radii_m = (es_vec3){radius_m, radius_m, radius_m};
    if (member->albedo > 0) body.geometric_albedo = member->albedo, body.assumed &= ~ES_ASSUMED_ALBEDO;
    if (member->diameter_km > 0) body.assumed &= ~ES_ASSUMED_SIZE;
    if (member->is_comet || (member->diameter_km > 0 && isnan(member->magnitude)))
        body.absolute_vmag = es_absolute_vmag_of_size(radius_m, body.geometric_albedo);
    return body;
}

es_body es_member_body(const es_member *member) {
    es_body body = es_member_point(member);
    es_set_minor_orbit(&body, &member->elements);
    return body;
}

void es_member_update(const es_member *member, es_body *built_in) {
    built_in->orbit = es_orbit_of_elements(&member->elements);
    built_in->motion.minor.elements = member->elements;
    built_in->motion.minor.is_users = true;
    if (built_in->kind != ES_COMET || !member->is_comet || isnan(member->magnitude)) return;
    built_in->coma_vmag = member->magnitude;
    built_in->coma_slope = es_member_slope(member);
}
