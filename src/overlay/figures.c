#include "overlay/figures.h"

#include "astro/catalogue/constellations.h"
#include "astro/stars/star.h"
#include "astro/world.h"
#include "rig/attitude.h"

static const es_ink LINE_INK = {0.5F, 0.62F, 0.85F, 0.5F}, NAME_INK = {0.58F, 0.72F, 0.95F, 0.85F};
static const double GAP_PX = 6;        /* between a line and its stars */
static const double WIDEST_GAP = 0.12; /* of the line */
/* Pixels to a radian, at a scale of 1, under which a name of each rank would crowd the sky. */
static const double NAMED_FROM[] = {0, 250, 450};

typedef struct arc {
    es_vec3 from, to;
} arc;

static es_vec3 arc_point(const void *user, double along) {
    const arc *line = user;
    return es_scale(es_unit(es_add_scaled(line->from, es_sub(line->to, line->from), along)),
                    ES_SKY_DISTANCE_M);
}

void es_sky_line_add(es_strokes *strokes, const es_canvas *canvas, es_vec3 from, es_vec3 to, es_ink ink) {
    es_strokes_add_path(strokes, canvas,
                        &(es_path){.point = arc_point, .user = &(arc){from, to}, .pieces = 1, .ink = ink});
}

static es_vec3 star_direction(const es_observer *observer, es_vec3 eye_m, es_state star) {
    return es_unit(es_sub(es_position_at(star, observer->at), eye_m));
}

static void add_line(es_strokes *strokes, const es_canvas *canvas, es_vec3 eye_m,
                     const es_figure_line *line) {
    const es_observer *observer = &canvas->scene->pose.observer;
    const es_vec3 from = star_direction(observer, eye_m, line->from),
                  to = star_direction(observer, eye_m, line->to);
    const double length = es_angle(from, to),
                 gap = fmin(GAP_PX * canvas->layers.scale / canvas->scene->projection.y_per_radian / length,
                            WIDEST_GAP);
    /* From among a figure's own stars it is no figure. */
    if (!(length > 0) || length > ES_PI / 3 ||
        es_angle(from, canvas->frame.axis) > canvas->frame.half_angle + length + 0.02)
        return;
    es_sky_line_add(strokes, canvas, es_aberrate(observer, es_direction_between(from, to, gap)),
                    es_aberrate(observer, es_direction_between(to, from, gap)), LINE_INK);
}

static void add_name(es_labels *labels, const es_canvas *canvas, const es_figure *figure) {
    const es_vec3 seen_m = es_canvas_seen(canvas, es_scale(figure->label, ES_SKY_DISTANCE_M));
    es_image_point place;
    if (es_canvas_project(canvas, seen_m, &place) && es_canvas_holds(canvas, place.x, place.y) &&
        es_canvas_hider(canvas, seen_m, -1) < 0 && !es_canvas_behind_relief(canvas, place.x, place.y))
        es_labels_add_region(labels, canvas, es_constellations[figure->constellation].name, NAME_INK, place.x,
                             place.y);
}

es_status es_figures_add(es_strokes *strokes, es_labels *labels, const es_canvas *canvas, es_error *error) {
    const es_observer *observer = &canvas->scene->pose.observer;
    const es_vec3 eye_m =
        es_add(es_position_at(observer->system->barycentre, observer->at), observer->state.position_m);
    es_figures sky;
    ES_TRY(es_figures_read(es_world_pack(observer->system->world), &sky, error));
    for (const es_figure *figure = sky.figures; figure < sky.figures + sky.count; figure++)
        for (uint32_t i = 0; i < figure->count && (canvas->layers.figures & ES_FIGURE_LINES); i++)
            add_line(strokes, canvas, eye_m, &sky.lines[figure->first + i]);
    if (!labels || !(canvas->layers.figures & ES_FIGURE_NAMES)) return ES_OK;

    const double px_per_radian = canvas->scene->projection.y_per_radian / canvas->layers.scale;
    for (int rank = 1; rank <= ES_COUNT(NAMED_FROM) && px_per_radian > NAMED_FROM[rank - 1]; rank++)
        for (const es_figure *figure = sky.figures; figure < sky.figures + sky.count; figure++)
            if ((int)figure->rank == rank) add_name(labels, canvas, figure);
    return ES_OK;
}
