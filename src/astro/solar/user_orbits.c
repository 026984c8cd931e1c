/* Bodies that a user brings. */
#include <string.h>
#include <strings.h>

#include "astro/brightness.h"
#include "astro/solar/minor_bodies.h"
#include "base/number.h"

static es_status check_range(const char *name, double value, double low, double high, es_error *error) {
    if (value >= low && value <= high) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "%s %.10g is outside %.10g to %.10g", name, value, low, high);
}

static es_status check(const es_minor_body *b, es_error *error) {
    if (!b->name || !b->name[0] || strlen(b->name) >= ES_NAME_TEXT)
        return es_fail(error, ES_BAD_INPUT, "a body needs a name of 1 to %d bytes", ES_NAME_TEXT - 1);
    for (const unsigned char *letter = (const unsigned char *)b->name; *letter; letter++)
        if (*letter < ' ') return es_fail(error, ES_BAD_INPUT, "the name has a control character in it");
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

static void set_size(es_body *body, const es_minor_body *given) {
    double radius_m = given->diameter_km * 500;
    if (given->albedo > 0) body->geometric_albedo = given->albedo, body->assumed &= ~ES_ASSUMED_ALBEDO;
    if (radius_m > 0) body->assumed &= ~ES_ASSUMED_SIZE;
    if (radius_m > 0 && (given->is_comet || isnan(given->magnitude)))
        body->absolute_vmag = es_absolute_vmag_of_size(radius_m, body->geometric_albedo);
    if (radius_m == 0) radius_m = es_radius_of_absolute_vmag(body->absolute_vmag, body->geometric_albedo);
    body->radii_m = (es_vec3){radius_m, radius_m, radius_m};
}

es_status es_body_of_minor(const es_minor_body *given, es_body *body, es_error *error) {
    if (given->size < offsetof(es_minor_body, albedo) + sizeof given->albedo)
        return es_fail(error, ES_BAD_INPUT, "the body needs its `size` set to sizeof(es_minor_body)");
    ES_TRY(check(given, error));
    const es_elements elements = {given->perihelion_jd, given->perihelion_au,
                                  given->eccentricity,  given->inclination_deg,
                                  given->node_deg,      given->perihelion_argument_deg};
    const double magnitude = isnan(given->magnitude) ? (given->is_comet ? 10 : 15) : given->magnitude;
    const double slope = isnan(given->slope) ? (given->is_comet ? 10 : 0.15) : given->slope;
    /* Past these slopes a comet would have no coma, and an asteroid negative light at large phase angles. */
    *body = given->is_comet
                ? es_comet(given->name, &elements, magnitude, fmax(slope, 0.01))
                : es_asteroid(given->number, given->name, &elements, magnitude, es_clamp(slope, 0, 0.95));
    set_size(body, given);
    if (body->path[strspn(body->path, "0123456789-")]) return ES_OK;
    return es_fail(error, ES_BAD_INPUT, "the name \"%s\" needs a designation with a Latin letter in it",
                   given->name);
}

es_status es_solar_adopt(es_solar *solar, const es_body *body, es_error *error) {
    if (body->naif_id == es_naif_asteroid(134340)) return ES_OK; /* Pluto, which the ephemeris has */
    for (es_body *known = solar->bodies; known < solar->bodies + solar->body_count; known++) {
        if (strcasecmp(known->path, body->path) != 0) continue;
        known->orbit = body->orbit;
        if (known->naif_id == ES_NAIF_HALLEY) known->naif_id = 0;
        if (body->kind == ES_COMET) known->coma_vmag = body->coma_vmag, known->coma_slope = body->coma_slope;
        return ES_OK;
    }
    if (solar->body_count == ES_MOST_BODIES)
        return es_fail(error, ES_BAD_INPUT, "the Solar System holds at most %d bodies", ES_MOST_BODIES);
    es_solar_add(solar, *body);
    return ES_OK;
}

es_status es_world_add_minor_body(es_world *world, const es_minor_body *given, es_error *error) {
    es_body body;
    ES_TRY(es_body_of_minor(given, &body, error));
    es_solar *solar = es_world_solar(world);
    solar->ephemeris.revision++;
    return es_solar_adopt(solar, &body, error);
}
