#include "overlay/strokes.h"

#include "base/grow.h"
#include "base/median.h"

enum { DEEPEST = 48, MOST_ROUNDS = 6 };
/* The middle of an arc is near enough its furthest point from the chord for this to keep within a quarter
 * pixel. */
static const double CHORD_PX = 0.2;
static const double LONGEST_PX = 256;
static const double WIDEST_REACH =
    0.25; /* of a piece's distance: a nearer piece is too foreshortened to judge */

typedef struct node {
    double along;
    es_vec3 seen_m;
    bool projects;
    es_image_point place;
} node;

typedef struct walk {
    es_strokes *strokes;
    const es_canvas *canvas;
    const es_path *path;
    double coarseness;
    int spare; /* strokes */
    double nearest_m;
} walk;

void es_strokes_add(es_strokes *strokes, es_stroke stroke) {
    es_stroke *items = es_grow(strokes->items, &strokes->capacity, strokes->count + 1, sizeof *items);
    if (!items) {
        strokes->out_of_memory = true;
        return;
    }
    strokes->items = items;
    items[strokes->count++] = stroke;
}

void es_strokes_release(es_strokes *strokes) {
    free(strokes->items);
    *strokes = (es_strokes){0};
}

static node node_at(const walk *work, double along) {
    node at = {.along = along, .seen_m = work->path->point(work->path->user, along)};
    if (!work->path->refracted && isfinite(at.seen_m.x)) at.seen_m = es_canvas_seen(work->canvas, at.seen_m);
    at.projects = es_canvas_project(work->canvas, at.seen_m, &at.place);
    return at;
}

static es_vec3 between(const node *from, const node *to, double share) {
    return es_add_scaled(from->seen_m, es_sub(to->seen_m, from->seen_m), share);
}

static void add_span(walk *work, const node *from, const node *to, double first, double last) {
    es_image_point start = from->place, end = to->place;
    if (first > 0) es_canvas_project(work->canvas, between(from, to, first), &start);
    if (last < 1) es_canvas_project(work->canvas, between(from, to, last), &end);
    es_ink ink = work->path->ink;
    ink.opacity *= (float)(1 - work->path->tail * (from->along + to->along) / 2);
    if (work->spare-- > 0)
        es_strokes_add(work->strokes,
                       (es_stroke){(float)start.x, (float)start.y, (float)end.x, (float)end.y, ink});
}

static void add_chord(walk *work, const node *from, const node *to) {
    double shares[ES_MOST_CROSSINGS + 2];
    const int crossings = es_canvas_crossings(work->canvas, from->seen_m, to->seen_m, shares + 1);
    if (crossings > 1) qsort(shares + 1, crossings, sizeof *shares, es_compare_doubles);
    shares[0] = 0, shares[crossings + 1] = 1;
    double shown_from = 0;
    for (int i = 0; i <= crossings; i++) {
        if (es_canvas_hider(work->canvas, between(from, to, (shares[i] + shares[i + 1]) / 2), -1) < 0)
            continue;
        if (shown_from < shares[i]) add_span(work, from, to, shown_from, shares[i]);
        shown_from = shares[i + 1];
    }
    if (shown_from < 1) add_span(work, from, to, shown_from, 1);
}

static bool is_straight(const walk *work, const node *from, const node *middle, const node *to) {
    if (!from->projects || !middle->projects || !to->projects) return false;
    const es_vec3 chord = {to->place.x - from->place.x, to->place.y - from->place.y, 0};
    const es_vec3 out = {middle->place.x - from->place.x, middle->place.y - from->place.y, 0};
    const double share = es_clamp(es_dot(out, chord) / fmax(es_dot(chord, chord), 1e-18), 0, 1);
    return es_length(chord) < LONGEST_PX * work->coarseness &&
           es_length(es_add_scaled(out, chord, -share)) < CHORD_PX * work->coarseness;
}

/* A piece that never comes straight crosses a seam of the projection, and is left out. */
static void add_piece(walk *work, const node *from, const node *to, int depth) {
    if (work->spare < 0 || depth == DEEPEST) return;
    const node middle = node_at(work, (from->along + to->along) / 2);
    const double distance_m = es_length(middle.seen_m);
    const double reach =
        1.1 *
        fmax(es_length(es_sub(from->seen_m, middle.seen_m)), es_length(es_sub(to->seen_m, middle.seen_m))) /
        distance_m;
    const es_cone frame = work->canvas->frame;
    if (!isfinite(reach + es_length(from->seen_m) + es_length(to->seen_m)) ||
        (reach < 1 && es_angle(middle.seen_m, frame.axis) > frame.half_angle + asin(reach)))
        return;
    if (reach < WIDEST_REACH * work->coarseness && is_straight(work, from, &middle, to)) {
        work->nearest_m = fmin(work->nearest_m, distance_m * (1 - reach));
        add_chord(work, from, to);
        return;
    }
    add_piece(work, from, &middle, depth + 1);
    add_piece(work, &middle, to, depth + 1);
}

double es_strokes_add_path(es_strokes *strokes, const es_canvas *canvas, const es_path *path) {
    const int first = strokes->count;
    walk work = {strokes, canvas, path, 1, -1, INFINITY};
    for (int round = 0; work.spare < 0 && round < MOST_ROUNDS; round++, work.coarseness *= 4) {
        strokes->count = first;
        work.spare = ES_MOST_CURVE_STROKES;
        node from = node_at(&work, 0);
        for (int piece = 1; piece <= path->pieces; piece++) {
            const node to = node_at(&work, (double)piece / path->pieces);
            add_piece(&work, &from, &to, 0);
            from = to;
        }
    }
    return work.nearest_m;
}
