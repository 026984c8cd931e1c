#include "overlay/circles.h"

#include <stdlib.h>

#include "base/number.h"

static const double LEAST_SPACING_PX = 95, INSET_PX = 14; /* at a scale of 1 */
enum { MOST_LINES = 48 };

/* In seconds of arc, and of time. */
static const int ARC_STEPS[] = {1,   2,    5,    10,   20,   30,    60,    120,   300,
                                600, 1200, 1800, 3600, 7200, 18000, 36000, 54000, 108000};
static const int TIME_STEPS[] = {1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200};

/* From one longitude and latitude to another, of which one of the two stays the same. */
typedef struct arc {
    const es_sky_frame *frame;
    double longitude[2], latitude[2];
} arc;

static es_vec3 arc_point(const void *user, double along) {
    const arc *line = user;
    const es_vec3 direction = es_direction(es_mix(line->longitude[0], line->longitude[1], along),
                                           es_mix(line->latitude[0], line->latitude[1], along));
    return es_scale(es_unapply(line->frame->axes, direction), ES_SKY_DISTANCE_M);
}

static bool is_well_up(const es_scene *scene, es_vec3 pixel, double by_px) {
    return !scene->pose.on_ground ||
           es_dot(es_scene_ray(scene, pixel.x, pixel.y), es_scene_up(scene)) >
               sin(es_scene_lowest_sky(scene) + by_px / scene->projection.y_per_radian);
}

/* The place on the strokes from `first` that is nearest the picture's edge, or else furthest along `lean`. */
static bool outermost(const es_strokes *strokes, int first, const es_canvas *canvas, es_vec3 lean,
                      es_vec3 *place) {
    const es_projection *frame = &canvas->scene->projection;
    const double inset_px = INSET_PX * canvas->layers.scale;
    double best = -INFINITY;
    for (const es_stroke *stroke = strokes->items + first; stroke < strokes->items + strokes->count;
         stroke++) {
        const int steps =
            (int)ceil(hypotf(stroke->end_x - stroke->x, stroke->end_y - stroke->y) * 4 / inset_px);
        for (int step = 0; step < steps; step++) {
            const es_vec3 at = {es_mix(stroke->x, stroke->end_x, (double)step / steps),
                                es_mix(stroke->y, stroke->end_y, (double)step / steps), 0};
            const double edge_px = fmin(fmin(at.x, frame->width - at.x), fmin(at.y, frame->height - at.y));
            const double score = es_dot(at, lean) - edge_px;
            if (edge_px > inset_px && score > best && is_well_up(canvas->scene, at, 2 * inset_px))
                best = score, *place = at;
        }
    }
    return isfinite(best);
}

static void add_arc(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, const arc *line,
                    const char *text) {
    const double turn =
        fabs(line->longitude[1] - line->longitude[0]) + fabs(line->latitude[1] - line->latitude[0]);
    const int first = strokes->count;
    es_strokes_add_path(strokes, canvas,
                        &(es_path){.point = arc_point,
                                   .user = line,
                                   .pieces = (int)ceil(turn / (ES_PI / 4)),
                                   .ink = line->frame->ink,
                                   .refracted = line->frame->refracted});
    /* Parallels are named at the left, and meridians at the top, where there is no ground. */
    const es_vec3 lean =
        line->latitude[0] == line->latitude[1] ? (es_vec3){-0.01, 0, 0} : (es_vec3){0, 0.01, 0};
    es_vec3 place = {0};
    es_ink ink = line->frame->ink;
    ink.opacity = 0.9F;
    if (labels && strokes->count > first && outermost(strokes, first, canvas, lean, &place) &&
        !es_canvas_behind_relief(canvas, place.x, place.y))
        es_labels_add_note(labels, canvas, text, ink, place.x, place.y);
}

void es_circle_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, const es_sky_frame *frame,
                   double latitude, const char *name) {
    add_arc(strokes, labels, canvas, &(arc){frame, {0, ES_TAU}, {latitude, latitude}}, name);
}

static int step_over(const int *steps, int count, double least) {
    int at = 0;
    while (at < count - 1 && steps[at] < least) at++;
    return steps[at];
}

/* Only as many parts as the step needs. */
static const char *angle_text(const char *sign, int seconds, int step, bool in_hours,
                              char text[ES_NAME_TEXT]) {
    const int size = abs(seconds);
    es_format(text, ES_NAME_TEXT, in_hours ? "%s%dh" : "%s%d°", sign, size / 3600);
    if (step % 3600) es_append(text, ES_NAME_TEXT, " ", in_hours ? "%02dm" : "%02d'", size / 60 % 60);
    if (step % 60) es_append(text, ES_NAME_TEXT, " ", in_hours ? "%02ds" : "%02d\"", size % 60);
    return text;
}

void es_grid_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, const es_sky_frame *frame) {
    const es_scene *scene = canvas->scene;
    const es_vec3 middle = es_apply(
        frame->axes, frame->refracted ? canvas->frame.axis : es_scene_unbend(scene, canvas->frame.axis));
    /* Refraction packs up to half as much sky again into a frame. */
    const double reach = canvas->frame.half_angle + fmin(0.02, canvas->frame.half_angle / 2);
    const double longitude = es_longitude(middle), latitude = es_latitude(middle);
    const double aside = fabs(latitude) + reach < ES_PI / 2 ? asin(sin(reach) / cos(latitude)) : ES_PI;
    const double spacing = fmax(LEAST_SPACING_PX * canvas->layers.scale / scene->projection.y_per_radian,
                                2 * reach / MOST_LINES);
    char text[ES_NAME_TEXT];

    const int step = step_over(ARC_STEPS, ES_COUNT(ARC_STEPS), spacing / ES_ARCSEC);
    const double last = ES_PI / 2 - step * ES_ARCSEC * 0.999;
    const double low = fmax(latitude - reach, -last), high = fmin(latitude + reach, last);
    for (int line = (int)ceil(low / ES_ARCSEC / step) * step; line * ES_ARCSEC <= high; line += step)
        add_arc(strokes, labels, canvas,
                &(arc){frame, {longitude - aside, longitude + aside}, {line * ES_ARCSEC, line * ES_ARCSEC}},
                angle_text(line < 0 ? "-"
                           : line   ? "+"
                                    : "",
                           line, step, false, text));

    const double unit = frame->in_hours ? 15 * ES_ARCSEC : ES_ARCSEC;
    const double least = spacing / cos(fmax(fmin(fabs(latitude), ES_PI / 2 - reach / 2), 0)) / unit;
    const int round = (int)lround(ES_TAU / unit),
              turn = frame->in_hours ? step_over(TIME_STEPS, ES_COUNT(TIME_STEPS), least)
                                     : step_over(ARC_STEPS, ES_COUNT(ARC_STEPS), least);
    const int first = (int)ceil((longitude - aside) / unit / turn) * turn;
    for (int line = first; line * unit <= longitude + aside && line < first + round; line += turn) {
        /* Only four run on to the pole, where all would make a blot. */
        const double end = line % (round / 4) ? last : ES_PI / 2;
        const arc meridian = {
            frame, {line * unit, line * unit}, {fmax(latitude - reach, -end), fmin(latitude + reach, end)}};
        if (meridian.latitude[0] < meridian.latitude[1])
            add_arc(strokes, labels, canvas, &meridian,
                    angle_text("", (line + 2 * round) % round, turn, frame->in_hours, text));
    }
}
