#include "overlay/traces.h"

#include "astro/motion/orbit.h"
#include "base/grow.h"
#include "base/random.h"

enum { PIECES = 12 };
static const double UNMOVED_PX = 0.05, SMALLEST_PX = 5;
/* An open orbit is drawn to this many periapsis distances, or past its body. */
static const double OPEN_REACH = 60;

/* By the universal anomaly, which on an ellipse is the eccentric anomaly over sqrt(1 - e). */
typedef struct conic {
    es_orbit orbit;
    es_vec3 body_m; /* from the eye */
    double root;    /* sqrt |1 - e| */
    double anomaly, start, sweep;
} conic;

static double conic_sine(const conic *curve, double anomaly) {
    if (curve->root == 0) return anomaly;
    return (curve->orbit.eccentricity < 1 ? sin : sinh)(curve->root * anomaly) / curve->root;
}

static double conic_arcsine(const conic *curve, double sine, double cosine) {
    if (curve->root == 0) return sine;
    return (curve->orbit.eccentricity < 1 ? atan2(curve->root * sine, cosine) : asinh(curve->root * sine)) /
           curve->root;
}

/* As a step from the body, so that the curve passes through it however near the eye is. */
static es_vec3 conic_point(const void *user, double along) {
    const conic *curve = user;
    const double half_step = (curve->start - curve->sweep * along) / 2, mean = curve->anomaly + half_step;
    const double e = curve->orbit.eccentricity, cosine = (e < 1 ? cos : cosh)(curve->root * mean);
    const es_vec3 chord = {-conic_sine(curve, mean), sqrt(1 + e) * cosine, 0};
    return es_add_scaled(curve->body_m, es_unapply(curve->orbit.icrf_to_plane, chord),
                         2 * curve->orbit.periapsis_m * conic_sine(curve, half_step));
}

static conic conic_of(const es_scene *scene, int body) {
    const es_scene_body *seen = &scene->bodies[body];
    const es_state state =
        es_body_state_from_parent(scene->pose.observer.system, seen->index, seen->sight.emitted);
    conic curve = {.orbit = es_orbit_of_state(state, seen->body->orbit.gm_m3_s2, seen->sight.emitted),
                   .body_m = es_scale(seen->sight.apparent, seen->sight.distance_m)};
    const double e = curve.orbit.eccentricity;
    const es_vec3 place =
        es_scale(es_apply(curve.orbit.icrf_to_plane, state.position_m), 1 / curve.orbit.periapsis_m);
    curve.root = sqrt(fabs(1 - e));
    curve.anomaly = conic_arcsine(&curve, place.y / sqrt(1 + e), 1 - (1 - e) * (1 - place.x));
    if (e < 1) {
        curve.sweep = ES_TAU / curve.root;
        return curve;
    }
    const double furthest = fmax(OPEN_REACH, 1.5 * es_length(place));
    curve.sweep = 4 * conic_arcsine(&curve, sqrt((furthest - 1) / (2 * e)), 1);
    curve.start = curve.sweep / 2 - curve.anomaly;
    return curve;
}

static bool is_traced(const es_canvas *canvas, int body) {
    const es_scene *scene = canvas->scene;
    const es_scene_body *seen = &scene->bodies[body];
    if (seen->body->parent < 0 || seen == scene->home || canvas->layers.traces == ES_TRACES_OFF) return false;
    if (seen->body->kind == ES_SATELLITE) return false; /* its plane turns by degrees a day */
    if (canvas->layers.traces == ES_TRACES_CONTEXTUAL && !es_canvas_in_context(canvas, body)) return false;
    const es_orbit *orbit = &seen->body->orbit;
    const double width_m =
        orbit->eccentricity < 1 ? 2 * orbit->periapsis_m / (1 - orbit->eccentricity) : INFINITY;
    return width_m / seen->sight.distance_m * scene->projection.y_per_radian >
           SMALLEST_PX * canvas->layers.scale;
}

static es_ink ink_of(const es_canvas *canvas, int body) {
    if (&canvas->scene->bodies[body] == canvas->scene->anchor || body == canvas->target)
        return (es_ink){1, 0.8F, 0.45F, 0.8F};
    switch (canvas->scene->bodies[body].body->kind) {
    case ES_PLANET: return (es_ink){0.45F, 0.65F, 1, 0.6F};
    case ES_MOON: return (es_ink){0.55F, 0.8F, 0.75F, 0.55F};
    case ES_COMET: return (es_ink){0.5F, 0.8F, 0.55F, 0.35F};
    default: return (es_ink){0.75F, 0.65F, 0.6F, 0.35F};
    }
}

static uint64_t roster_of(const es_canvas *canvas) {
    const es_scene *scene = canvas->scene;
    uint64_t hash = es_hash(es_hash(scene->pose.observer.system->id, (uint64_t)scene->anchor->index),
                            (uint64_t)canvas->target);
    for (int body = 0; body < scene->body_count; body++)
        hash = es_hash(hash, (uint64_t)scene->bodies[body].index);
    return hash;
}

static bool same_frame(const es_traces *traces, const es_canvas *canvas) {
    const es_scene *scene = canvas->scene;
    const es_projection *was = &traces->projection, *is = &scene->projection;
    return traces->roster == roster_of(canvas) && traces->layers.traces == canvas->layers.traces &&
           traces->layers.minor_bodies == canvas->layers.minor_bodies && was->kind == is->kind &&
           was->width == is->width && was->height == is->height && was->y_per_radian == is->y_per_radian;
}

static bool has_moved(const es_traces *traces, const es_canvas *canvas) {
    const es_scene *scene = canvas->scene;
    const double stretch =
        scene->projection.kind == ES_RECTILINEAR     ? 1 / es_square(cos(canvas->frame.half_angle))
        : scene->projection.kind == ES_STEREOGRAPHIC ? 1 / es_square(cos(canvas->frame.half_angle / 2))
                                                     : 2;
    double spare = UNMOVED_PX / (scene->projection.y_per_radian * stretch), turn = 0;
    for (int row = 0; row < 3; row++)
        turn = fmax(turn, es_angle(traces->icrf_to_camera.row[row], scene->pose.icrf_to_camera.row[row]));
    spare -= 1.25 * turn; /* some row turns by at least 0.8 of the whole */
    for (int body = 0; body < scene->body_count && spare > 0; body++)
        if (isfinite(traces->bodies[body].lever_m) &&
            es_length(es_sub(es_canvas_body(canvas, body), traces->bodies[body].seen_m)) >
                spare * traces->bodies[body].lever_m)
            return true;
    return spare <= 0;
}

static void add_trace(es_traces *traces, const es_canvas *canvas, int body) {
    const conic curve = conic_of(canvas->scene, body);
    const es_path path = {.point = conic_point,
                          .user = &curve,
                          .pieces = PIECES,
                          .ink = ink_of(canvas, body),
                          .tail = curve.start == 0 ? 0.7 : 0.3};
    const double nearest_m = es_strokes_add_path(&traces->strokes, canvas, &path);
    double *lever_m = &traces->bodies[body].lever_m;
    *lever_m = fmin(*lever_m, fmin(nearest_m, es_length(curve.body_m)));
}

void es_traces_update(es_traces *traces, const es_canvas *canvas) {
    const es_scene *scene = canvas->scene;
    if (!traces->strokes.out_of_memory && same_frame(traces, canvas) && !has_moved(traces, canvas)) return;
    traces->builds++;
    traces->strokes.count = 0;
    void *bodies = es_grow(traces->bodies, &traces->body_capacity, scene->body_count, sizeof *traces->bodies);
    traces->strokes.out_of_memory = !bodies;
    if (!bodies) return;
    traces->bodies = bodies;
    traces->roster = roster_of(canvas);
    traces->layers = canvas->layers;
    traces->projection = scene->projection;
    traces->icrf_to_camera = scene->pose.icrf_to_camera;
    for (int body = 0; body < scene->body_count; body++) {
        const es_scene_body *seen = &scene->bodies[body];
        traces->bodies[body].lever_m = !seen->resolved       ? INFINITY
                                       : seen == scene->home ? fabs(scene->eye.height_m)
                                                             : seen->sight.distance_m / 3;
        if (is_traced(canvas, body)) add_trace(traces, canvas, body);
        if (isfinite(traces->bodies[body].lever_m))
            traces->bodies[body].seen_m = es_canvas_body(canvas, body);
    }
}

void es_traces_release(es_traces *traces) {
    es_strokes_release(&traces->strokes);
    free(traces->bodies);
    *traces = (es_traces){0};
}
