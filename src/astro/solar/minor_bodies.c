#include "astro/solar/minor_bodies.h"

#include <string.h>
#include <strings.h>

#include "astro/brightness.h"
#include "astro/motion/orbit.h"
#include "astro/motion/rotation.h"
#include "astro/solar/solar.h"
#include "base/number.h"
#include "base/random.h"
#include "base/typed.h"

enum { NAIF_HALLEY = 1000036 };

typedef struct asteroid_row {
    int number;
    const char *name;
    es_body_kind kind;
    es_vec3 radii_km;
    double albedo, absolute_vmag, slope, b_v, hours, gm_km3_s2;
    es_elements elements;
} asteroid_row;

typedef struct comet_row {
    const char *name;
    es_vec3 radii_km;
    double hours, coma_vmag, coma_slope;
    es_elements elements;
} comet_row;

#include "astro/solar/minor_bodies.def"

static const double nucleus_albedo = 0.04, usual_b_v = 0.8, usual_hours = 8;

void es_minor_path(int number, const char *name, char path[ES_NAME_TEXT]) {
    if (number > 0) {
        es_format(path, ES_NAME_TEXT, "MP%d", number);
        return;
    }
    const char *slash = strchr(name, '/'), *fragment = strrchr(name, '-');
    const bool numbered = slash && es_is_digit(*name);
    const size_t length = numbered       ? (size_t)(slash - name)
                          : *name == '(' ? strlen(name)
                                         : strcspn(name, "(");
    int used = 0;
    for (size_t i = 0; i < length && used < ES_NAME_TEXT - 8; i++)
        if (es_is_digit(name[i]) || es_is_letter(name[i]) || name[i] == '-') path[used++] = name[i];
    path[used] = '\0';
    if (!path[strspn(path, "0123456789-")]) { /* a name in another script keeps its own letters */
        used = 0;
        for (size_t i = 0; i < length; i++)
            if (es_is_digit(name[i]) || name[i] & 0x80) path[used++] = name[i];
    }
    /* JPL puts a fragment's letters after the name: 73P/Schwassmann-Wachmann 3-B. */
    const bool trailing = numbered && fragment > slash && strlen(fragment) <= 3 &&
                          fragment[1 + strspn(fragment + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] == '\0';
    for (; trailing && *fragment; fragment++) path[used++] = *fragment;
    path[used] = '\0';
}

uint32_t es_number_hash(int number) {
    return (uint32_t)es_hash(1, (uint64_t)number);
}

uint32_t es_path_hash(const char *path) {
    const char *digits = path + 2;
    int number = 0;
    if (!strncasecmp(path, "MP", 2) && es_typed_digits(&digits, &number) && !*digits)
        return es_number_hash(number);
    uint64_t hash = 0;
    for (; *path; path++)
        if (*path != ' ' && *path != '-') hash = es_hash(hash, (uint8_t)*path | ('a' - 'A'));
    return (uint32_t)hash;
}

void es_minor_designation(int number, const char *name, char designation[ES_NAME_TEXT]) {
    designation[0] = '\0';
    if (number > 0 && *name != '(') es_format(designation, ES_NAME_TEXT, "%d %s", number, name);
}

void es_name_minor_body(es_body *body, int number, const char *name) {
    es_format(body->name, sizeof body->name, "%s", name);
    es_minor_designation(number, name, body->designation);
    es_minor_path(number, name, body->path);
}

static es_body small_body(es_body_kind kind) {
    return (es_body){
        .kind = kind,
        .parent = ES_SUN,
        .assumed = ES_ASSUMED_SIZE | ES_ASSUMED_ALBEDO | ES_ASSUMED_COLOUR | ES_ASSUMED_POLE | ES_ASSUMED_DAY,
        .motion = {.kind = ES_MOTION_MINOR, .centre = ES_SUN},
        .surface = ES_SURFACE_ROCK,
        .tint = es_tint_of_colours(usual_b_v, NAN),
    };
}

void es_set_minor_orbit(es_body *body, const es_elements *elements) {
    body->motion.minor.elements = *elements;
    body->orbit = es_orbit_of_elements(elements);
    body->spin = (es_spin){body->orbit.icrf_to_plane.row[2], 0, ES_TAU / (usual_hours * 3600)};
}

es_body es_asteroid(int number, double absolute_vmag, double slope) {
    es_body body = small_body(ES_ASTEROID);
    const double radius_m = es_radius_of_absolute_vmag(absolute_vmag, ES_USUAL_ALBEDO);
    body.radii_m = (es_vec3){radius_m, radius_m, radius_m};
    body.geometric_albedo = ES_USUAL_ALBEDO;
    body.absolute_vmag = absolute_vmag;
    body.phase_slope = slope;
    if (number > 0) body.naif_id = body.motion.naif_id = es_naif_asteroid(number);
    return body;
}

static void set_nucleus(es_body *body, es_vec3 radii_m) {
    body->radii_m = radii_m;
    body->absolute_vmag = es_absolute_vmag_of_size(cbrt(radii_m.x * radii_m.y * radii_m.z), nucleus_albedo);
}

es_body es_comet(double coma_vmag, double coma_slope) {
    es_body body = small_body(ES_COMET);
    set_nucleus(&body, (es_vec3){ES_USUAL_NUCLEUS_M, ES_USUAL_NUCLEUS_M, ES_USUAL_NUCLEUS_M});
    body.geometric_albedo = nucleus_albedo;
    body.coma_vmag = coma_vmag;
    body.coma_slope = coma_slope;
    return body;
}

static void set_spin(es_body *body, double hours) {
    if (hours > 0) body->spin.rate_rad_s = ES_TAU / (hours * 3600), body->assumed &= ~ES_ASSUMED_DAY;
    if (es_mean_spin(body->naif_id, &body->spin)) body->assumed &= ~(ES_ASSUMED_DAY | ES_ASSUMED_POLE);
}

static es_body asteroid_of_row(const asteroid_row *row) {
    es_body body = es_asteroid(row->number, row->absolute_vmag, row->slope);
    es_set_minor_orbit(&body, &row->elements);
    es_name_minor_body(&body, row->number, row->name);
    body.kind = row->kind;
    body.gm_m3_s2 = row->gm_km3_s2 * 1e9;
    if (row->albedo > 0) {
        body.radii_m = es_scale(row->radii_km, 1e3);
        body.geometric_albedo = row->albedo;
        body.assumed &= ~(ES_ASSUMED_SIZE | ES_ASSUMED_ALBEDO);
    }
    if (!isnan(row->b_v)) body.tint = es_tint_of_colours(row->b_v, NAN), body.assumed &= ~ES_ASSUMED_COLOUR;
    if (row->albedo > 0.5) body.surface = ES_SURFACE_ICE, body.phase_slope = 0.6;
    set_spin(&body, row->hours);
    return body;
}

static es_body comet_of_row(const comet_row *row) {
    es_body body = es_comet(row->coma_vmag, row->coma_slope);
    es_set_minor_orbit(&body, &row->elements);
    es_name_minor_body(&body, 0, row->name);
    if (row->radii_km.x > 0)
        set_nucleus(&body, es_scale(row->radii_km, 1e3)), body.assumed &= ~ES_ASSUMED_SIZE;
    if (strcmp(body.path, "1P") == 0) body.naif_id = body.motion.naif_id = NAIF_HALLEY;
    set_spin(&body, row->hours);
    return body;
}

es_status es_solar_add_minor_bodies(es_solar *solar, es_error *error) {
    for (int i = 0; i < ES_COUNT(asteroids); i++)
        ES_TRY(es_solar_add(solar, asteroid_of_row(&asteroids[i]), error));
    for (int i = 0; i < ES_COUNT(comets); i++) ES_TRY(es_solar_add(solar, comet_of_row(&comets[i]), error));
    return ES_OK;
}
