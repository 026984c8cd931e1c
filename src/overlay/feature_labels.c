#include "overlay/feature_labels.h"

#include <string.h>

#include "astro/features/features.h"
#include "base/number.h"

/* Pixels, at a scale of 1. All are chosen by eye. */
static const double SMALLEST_DISC_PX = 240, SMALLEST_FEATURE_PX = 12, EM_PX = 11, LEADER_PX = 8;
static const double WIDEST_IN_FRAMES = 1.3; /* a wider feature is the ground that the others lie on */
static const double LEAST_TILT = 0.17;      /* from afar: the cosine of the slant, about 80 degrees */
static const double LETTERED_WEIGHT = 0.4;  /* Tycho A matters less than a named crater of its size */
static const double SLENDER_WEIGHT = 0.2;
static const double DARKEST = -1 * ES_DEGREE;

enum { MOST_CANDIDATES = 96, SIGHT_STEPS = 12 };

typedef struct candidate {
    es_landmark mark; /* its prominence is about its size in pixels */
    const char *name;
    es_vec3 point_m; /* in its body's axes */
} candidate;

typedef struct candidates {
    int count;
    candidate items[MOST_CANDIDATES];
} candidates;

static void keep(candidates *list, const candidate *one) {
    int slot = list->count;
    while (slot > 0 && list->items[slot - 1].mark.prominence < one->mark.prominence) slot--;
    if (slot == MOST_CANDIDATES) return;
    if (list->count < MOST_CANDIDATES) list->count++;
    memmove(list->items + slot + 1, list->items + slot, (list->count - 1 - slot) * sizeof *one);
    list->items[slot] = *one;
}

/* A rille or a ridge is far narrower than its listed length. */
static bool is_slender(const es_feature *feature) {
    static const char *const types[] = {"rima",  "dorsum", "catena",   "vallis", "rupes",
                                        "fossa", "linea",  "scopulus", "flumen"};
    for (int i = 0; i < ES_COUNT(types); i++)
        if (!strcmp(types[i], feature->type)) return true;
    return false;
}

static void consider(candidates *list, const es_canvas *canvas, const es_scene_body *seen,
                     const es_feature *feature) {
    const es_scene *scene = canvas->scene;
    const bool home = seen == scene->home, on_earth = feature->object.body == ES_EARTH;
    es_place place = es_feature_place(feature);
    place.height_m += feature->tall_m / 2;
    const es_vec3 up = es_direction(place.longitude, place.latitude),
                  point_m = es_place_position(seen->body, place), away_m = es_sub(point_m, seen->eye_m);
    const double range_m = es_length(away_m), tilt = -es_dot(away_m, up) / range_m;
    if (!(tilt > (home ? -0.2 - 3e4 / range_m : LEAST_TILT))) return;
    if (!(home && on_earth) && es_dot(up, seen->star.direction) < DARKEST) return;
    const double size_px = es_feature_span_m(feature, seen->body) / range_m * scene->projection.y_per_radian;
    const double weight = (is_slender(feature)                          ? SLENDER_WEIGHT
                           : strcmp(feature->type, "satellite feature") ? 1
                                                                        : LETTERED_WEIGHT) *
                          (on_earth ? 1 : sqrt(fmax(tilt, LEAST_TILT)));
    if (size_px * weight < SMALLEST_FEATURE_PX * canvas->layers.scale ||
        size_px >
            (on_earth ? 4 : 1) * WIDEST_IN_FRAMES * fmax(scene->projection.width, scene->projection.height))
        return;

    const es_vec3 apparent_m = es_unapply(seen->icrf_to_body, away_m);
    const es_vec3 seen_m = home ? apparent_m : es_canvas_seen(canvas, apparent_m);
    es_image_point at;
    if (!es_canvas_project(canvas, seen_m, &at) || !es_canvas_holds(canvas, at.x, at.y) ||
        es_canvas_hider(canvas, seen_m, (int)(seen - scene->bodies)) >= 0)
        return;
    keep(list, &(candidate){{.object = feature->object,
                             .body = seen,
                             .x = at.x,
                             .y = at.y,
                             .radius_px = on_earth || is_slender(feature) ? 0 : size_px / 2 * fmax(tilt, 0),
                             .vmag = NAN,
                             .prominence = size_px * weight},
                            feature->name,
                            point_m});
}

static es_status gather(candidates *list, const es_canvas *canvas, const es_scene_body *seen,
                        es_error *error) {
    const es_scene *scene = canvas->scene;
    const es_body *body = seen->body;
    const double radius_m = es_largest_radius(body),
                 nearest_m = fmax(seen->sight.distance_m - 1.01 * radius_m, 1);
    const double px_per_m = scene->projection.y_per_radian / nearest_m / canvas->layers.scale;
    if (2 * radius_m * px_per_m < SMALLEST_DISC_PX) return ES_OK;
    /* Cloud hides the ground of Venus and Titan from above. */
    if (body->surface == ES_SURFACE_VEILED && (seen != scene->home || scene->eye.height_m > scene->air.top_m))
        return ES_OK;
    es_features features;
    ES_TRY(es_features_open(scene->pose.observer.system, seen->index, &features, error));
    for (int index = 0; index < features.count; index++) {
        const es_feature feature = es_features_at(&features, index);
        if (es_feature_span_m(&feature, body) * px_per_m >= SMALLEST_FEATURE_PX)
            consider(list, canvas, seen, &feature);
    }
    return ES_OK;
}

/* Whether the ground underfoot stands well over the line of sight. The feature's own slopes do not count. */
static bool is_behind_ground(const es_canvas *canvas, const candidate *one) {
    const es_scene *scene = canvas->scene;
    const es_scene_body *seen = one->mark.body;
    if (seen != scene->home) return es_canvas_behind_relief(canvas, one->mark.x, one->mark.y);
    const es_vec3 away_m = es_sub(one->point_m, seen->eye_m);
    const double range_m = es_length(away_m);
    if (-es_dot(away_m, es_unit(one->point_m)) > 0.5 * range_m) return false;
    /* Its whole length stands for it, so that it is not taken for a star's ray. */
    const bool *known = es_relief_recall(canvas->memory, seen->eye_m, away_m, 1);
    if (known) return *known;
    es_terrain terrain;
    es_terrain_open(&terrain, scene->pose.observer.system, seen->index, &scene->pose.terrain, NULL);
    for (int step = 1; step <= SIGHT_STEPS; step++) {
        const double share = 0.9 * es_square((double)step / SIGHT_STEPS);
        const es_place over = es_place_at(seen->body, es_add_scaled(seen->eye_m, away_m, share));
        if (es_terrain_height_over(&terrain, over.latitude, over.longitude, 0.02 * share * range_m) >
            over.height_m + 0.003 * share * range_m)
            return es_relief_remember(canvas->memory, away_m, true);
    }
    return es_relief_remember(canvas->memory, away_m, false);
}

/* A name lies across a feature that is wider than it, and otherwise stands over or under it on a leader. */
static bool place(const es_labels *labels, const es_canvas *canvas, es_label *label) {
    const es_landmark *mark = &label->landmark;
    const bool across = mark->radius_px > 0.35 * label->width;
    label->x = round(mark->x - label->width / 2);
    for (int side = 1; side >= -1; side -= 2) {
        const double from = mark->y + (across ? 0 : side * mark->radius_px),
                     to = from + (across ? 0 : side * LEADER_PX * canvas->layers.scale);
        label->leader = (es_stroke){(float)mark->x, (float)from, (float)mark->x, (float)to, label->ink};
        label->leader.ink.opacity *= across ? 0 : 0.6F;
        label->y = round(to + (side > 0 ? 0.4 : -1) * label->em_px);
        if (es_labels_have_room(labels, canvas, label)) return true;
    }
    return false;
}

es_status es_labels_add_features(es_labels *labels, const es_canvas *canvas, es_error *error) {
    const int last = (int)fmin(labels->count + es_labels_wanted(canvas), ES_MOST_LABELS);
    candidates list = {0};
    for (int i = 0; i < canvas->silhouette_count && labels->count < last; i++)
        ES_TRY(gather(&list, canvas, &canvas->scene->bodies[canvas->silhouettes[i].body], error));
    for (const candidate *one = list.items; one < list.items + list.count && labels->count < last; one++) {
        if (es_labels_name(labels, one->mark.object)) continue;
        es_label label =
            es_label_of(labels, one->name, EM_PX * canvas->layers.scale, 0.02, (es_ink){1, 1, 1, 1});
        label.has_landmark = true;
        label.landmark = one->mark;
        if (place(labels, canvas, &label) && !is_behind_ground(canvas, one))
            labels->items[labels->count++] = label;
    }
    return ES_OK;
}
