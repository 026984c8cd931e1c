#include "scene/lighting.h"

#include "astro/satellites/flight.h"
#include "astro/stars/variables.h"
#include "scene/comet.h"

/* The slot of the planet that a body circles, or -1. */
static int planet_of(const es_scene *scene, int slot) {
    const int parent = scene->bodies[slot].body->parent;
    return parent >= 0 && scene->bodies[parent].body->kind != ES_STAR ? parent : -1;
}

/* A planet and its moons. Anything else is too far off to light or shade a body. */
static bool are_neighbours(const es_scene *scene, int a, int b) {
    const int a_planet = planet_of(scene, a), b_planet = planet_of(scene, b);
    return a != b && (a_planet == b || b_planet == a || (a_planet == b_planet && a_planet >= 0));
}

/* Where `other` was when the light that reaches `body` passed it. */
static es_vec3 neighbour_offset_m(const es_scene_body *body, const es_scene_body *other) {
    const es_vec3 apart = es_sub(other->sight.state.position_m, body->sight.state.position_m);
    const double later_s =
        es_seconds_between(other->sight.emitted, body->sight.emitted) - es_length(apart) / ES_LIGHT_M_S;
    return es_add_scaled(apart, other->sight.state.velocity_m_s, later_s);
}

/* V = -26.74 gives the Sun 126,400 lx, but its spectrum against the eye's gives 133,300
 * (Darula et al. 2005). */
static es_rgb lux_of_star(const es_scene *scene, const es_body *star, double distance_m) {
    const double photopic_over_v = 1.0546;
    const double absolute_vmag = es_absolute_vmag_at(star, scene->pose.observer.at);
    const double lux = es_lux_of_vmag(absolute_vmag) * es_square(10 * ES_PARSEC_M / distance_m);
    return es_rgb_scale(es_rgb_mul(star->tint, scene->environment->sun.tint), lux * photopic_over_v);
}

es_rgb es_star_lux(const es_scene *scene, double distance_m) {
    return lux_of_star(scene, scene->star->body, distance_m);
}

static es_light starlight_in(const es_scene *scene, const es_sight *sight) {
    const es_body *star = scene->bodies[sight->star].body;
    const double distance_m = fmax(es_length(sight->to_star_m), star->radii_m.x);
    return (es_light){es_unit(sight->to_star_m), asin(star->radii_m.x / distance_m),
                      lux_of_star(scene, star, distance_m)};
}

static bool is_in_pair(const es_scene *scene) {
    return scene->pose.observer.system->light_count == 2;
}

/* By the star of its pair that gives it less. */
static es_sight by_second_sun(const es_scene *scene, const es_scene_body *body) {
    return es_sight_lit_by(scene->pose.observer.system, body->index, body->sight,
                           body->sight.star == ES_PRIMARY ? ES_COMPANION : ES_PRIMARY);
}

/* The radius of a flattened body's outline, in a direction across the line of light. */
static double outline_radius_m(const es_body *body, es_vec3 across) {
    const double polar = es_square(es_dot(es_unit(across), body->spin.pole));
    return sqrt(es_mix(body->radii_m.x * body->radii_m.y, es_square(body->radii_m.z), polar));
}

/* False unless `other`'s penumbra touches the body. The centre is on ICRF axes. */
static bool find_occluder(const es_scene *scene, int index, int other, const es_light *star,
                          es_occluder *occluder) {
    const es_scene_body *body = &scene->bodies[index], *shade = &scene->bodies[other];
    const es_vec3 centre_m = neighbour_offset_m(body, shade);
    const double along_m = es_dot(centre_m, star->direction);
    const es_vec3 across_m = es_add_scaled(centre_m, star->direction, -along_m);
    *occluder = (es_occluder){other, centre_m, outline_radius_m(shade->body, across_m)};
    const double with_air = 1.03;
    const double reach_m =
        with_air * (occluder->radius_m + es_largest_radius(body->body)) + along_m * star->angular_radius;
    /* A speck's shadow is far too faint to see. */
    const bool matters = occluder->radius_m > 0.02 * along_m * star->angular_radius;
    return along_m > 0 && matters && es_length(across_m) < reach_m;
}

es_umbra es_scene_umbra(const es_scene *scene, const es_occluder *occluder, const es_light *star) {
    const es_environment *environment =
        &scene->bodies[occluder->body] == scene->anchor ? scene->environment : NULL;
    es_air air;
    const bool has_air = scene->environment->air.enabled &&
                         es_air_around(scene->bodies[occluder->body].body, environment, INFINITY, 0, &air);
    return es_umbra_of(has_air ? &air : NULL, occluder->radius_m, es_dot(occluder->centre_m, star->direction),
                       star->angular_radius);
}

/* The share of its starlight that a moon keeps in its planet's shadow, as a mean over its face. */
static es_rgb share_past_parent(const es_scene *scene, int index, const es_light *star) {
    enum { SPOTS = 32 };
    const es_body *body = scene->bodies[index].body;
    if (body->kind == ES_SATELLITE)
        return es_satellite_sunlight(scene->pose.observer.system, scene->bodies[index].index,
                                     scene->bodies[index].sight.emitted);
    es_occluder parent;
    if (planet_of(scene, index) < 0 || !find_occluder(scene, index, body->parent, star, &parent))
        return es_grey(1);
    const es_umbra umbra = es_scene_umbra(scene, &parent, star);
    const double across_m = es_length(es_cross(parent.centre_m, star->direction));
    es_rgb sum = es_grey(0);
    for (int spot = 0; spot < SPOTS; spot++) {
        const double out_m = body->radii_m.x * sqrt((spot + 0.5) / SPOTS), golden_angle = 2.39996323 * spot;
        const double apart_m = hypot(across_m + out_m * cos(golden_angle), out_m * sin(golden_angle));
        sum = es_rgb_add(sum, es_umbra_share(&umbra, apart_m));
    }
    return es_rgb_scale(sum, 1.0 / SPOTS);
}

/* `sight` is the body's, by the light of one star. */
static es_rgb reflected_light(const es_scene *scene, int index, const es_sight *sight, double lux) {
    const es_light star = starlight_in(scene, sight);
    const es_rgb colour = es_rgb_with_luminance(es_rgb_mul(star.lux, scene->bodies[index].body->tint), lux);
    return es_rgb_mul(colour, share_past_parent(scene, index, &star));
}

static es_rgb reflected_to_eye(const es_scene *scene, int index, const es_sight *sight) {
    const double lux = isfinite(sight->vmag)
                           ? es_lux_of_vmag(sight->vmag) * (1 - es_coma_share(scene, &scene->bodies[index]))
                           : 0;
    return reflected_light(scene, index, sight, lux);
}

es_rgb es_scene_body_lux(const es_scene *scene, int index) {
    const es_scene_body *body = &scene->bodies[index];
    if (body->body->kind == ES_STAR) return lux_of_star(scene, body->body, body->sight.distance_m);
    const es_rgb lux = reflected_to_eye(scene, index, &body->sight);
    if (!is_in_pair(scene)) return lux;
    const es_sight second = by_second_sun(scene, body);
    return es_rgb_add(lux, reflected_to_eye(scene, index, &second));
}

static es_light light_from(const es_scene *scene, int index, int other) {
    const es_scene_body *lamp = &scene->bodies[other];
    es_vec3 offset_m = neighbour_offset_m(&scene->bodies[index], lamp);
    /* From the ground the Moon stands up to a degree from where the Earth's centre has it. */
    if (&scene->bodies[index] == scene->home)
        offset_m =
            es_add_scaled(offset_m, es_unit(scene->pose.observer.offset_m), -scene->home->body->radii_m.x);
    const double distance_m = es_length(offset_m), size = fmin(1, lamp->body->radii_m.x / distance_m);
    const double phase = es_angle(lamp->sight.to_star_m, es_scale(offset_m, -1));
    const double share = lamp->body->geometric_albedo * es_body_phase_law(lamp->body, phase) * size * size;
    return (es_light){es_unit(offset_m), asin(size),
                      reflected_light(scene, other, &lamp->sight,
                                      share * es_luminance(starlight_in(scene, &lamp->sight).lux))};
}

static void keep_occluder(es_scene_body *body, es_occluder occluder) {
    int slot = body->occluder_count;
    if (slot < ES_MOST_OCCLUDERS) {
        body->occluder_count++;
    } else { /* in place of the smallest */
        slot = 0;
        for (int other = 1; other < ES_MOST_OCCLUDERS; other++)
            if (body->occluders[other].radius_m < body->occluders[slot].radius_m) slot = other;
        if (body->occluders[slot].radius_m > occluder.radius_m) return;
    }
    occluder.centre_m = es_apply(body->icrf_to_body, occluder.centre_m);
    body->occluders[slot] = occluder;
}

/* Roughly the lux that a light, on ICRF axes, gives the ground in view. Twilight fades by a factor of e for
 * each degree. */
static double lux_in_view(const es_scene *scene, const es_scene_body *body, const es_light *light) {
    if (body != scene->home) return es_luminance(light->lux);
    const double dip = acos(fmin(1, body->body->radii_m.z / body->sight.distance_m));
    const double under = es_angle(light->direction, scene->pose.observer.offset_m) - ES_PI / 2 - dip;
    return es_luminance(light->lux) * exp(-fmax(under, 0) / ES_DEGREE);
}

/* Shaders have two lights. A second sun has the neighbour's place, until it has set and a moon gives more. */
static void take_second_sun(const es_scene *scene, int index, es_scene_body *body) {
    const es_sight sight = by_second_sun(scene, body);
    es_light sun = starlight_in(scene, &sight);
    sun.lux = es_rgb_mul(sun.lux, share_past_parent(scene, index, &sun));
    if (lux_in_view(scene, body, &sun) <= lux_in_view(scene, body, &body->neighbour)) return;
    body->neighbour = sun;
    body->neighbour_body = 0;
    body->two_suns = true;
}

void es_scene_light_body(es_scene *scene, int index) {
    es_scene_body *body = &scene->bodies[index];
    body->star = body->neighbour = (es_light){.direction = {0, 0, 1}};
    if (body->body->kind == ES_STAR) return;
    body->star = starlight_in(scene, &body->sight);
    for (int other = 0; other < scene->body_count; other++) {
        if (!are_neighbours(scene, index, other) || scene->bodies[other].body->kind == ES_SATELLITE) continue;
        es_occluder occluder;
        if (find_occluder(scene, index, other, &body->star, &occluder)) keep_occluder(body, occluder);
        const es_light neighbour = light_from(scene, index, other);
        if (body->neighbour_body && es_luminance(neighbour.lux) <= es_luminance(body->neighbour.lux))
            continue;
        body->neighbour = neighbour;
        body->neighbour_body = other;
    }
    if (body == scene->anchor)
        body->neighbour.lux = es_rgb_mul(body->neighbour.lux, scene->environment->moon.tint);
    if (is_in_pair(scene)) take_second_sun(scene, index, body);
    body->star.direction = es_apply(body->icrf_to_body, body->star.direction);
    body->neighbour.direction = es_apply(body->icrf_to_body, body->neighbour.direction);
}
