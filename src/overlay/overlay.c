#include "overlay/overlay.h"

#include <string.h>

#include "astro/world.h"
#include "overlay/feature_labels.h"
#include "overlay/figures.h"

static const double UNSCALED_SIDE_PX = 900;

bool es_overlay_is_wanted(const es_settings *settings) {
    return settings->layers.labels || settings->layers.traces || settings->layers.figures;
}

void es_overlay_canvas(es_canvas *canvas, const es_observatory *observatory, const es_scene *scene) {
    const es_settings *settings = &observatory->settings;
    es_layers layers = settings->layers;
    if (isnan(layers.scale))
        layers.scale = fmax(1, fmin(settings->width, settings->height) / UNSCALED_SIDE_PX);
    layers.scale *= (double)scene->projection.height / settings->height;
    es_canvas_open(canvas, scene, layers);
}

/* Keeps the worst so far in `*status`, and says whether that is no worse than pending. */
static bool goes_on(es_status *status, es_status next) {
    if (next != ES_OK) *status = next;
    return *status == ES_OK || *status == ES_PENDING;
}

es_status es_overlay_build(es_overlay *overlay, const es_observatory *observatory, const es_scene *scene,
                           es_error *error) {
    const es_canvas *canvas = &overlay->canvas;
    es_labels *labels = &overlay->labels;
    es_overlay_canvas(&overlay->canvas, observatory, scene);
    overlay->canvas.memory = &overlay->relief;
    es_traces_update(&overlay->traces, canvas);
    overlay->figures.count = labels->count = 0;
    overlay->figures.out_of_memory = false;

    const bool has_text = canvas->layers.labels || (canvas->layers.figures & ES_FIGURE_NAMES);
    es_status status =
        has_text ? es_font_open(es_world_pack(observatory->system.world), &labels->font, error) : ES_OK;
    const bool has_font = has_text && status == ES_OK;
    if (goes_on(&status, has_font ? es_labels_add_landmarks(labels, canvas, error) : ES_OK) &&
        goes_on(&status, has_font ? es_labels_add_features(labels, canvas, error) : ES_OK) &&
        canvas->layers.figures)
        goes_on(&status, es_figures_add(&overlay->figures, has_font ? labels : NULL, canvas, error));
    return overlay->traces.strokes.out_of_memory || overlay->figures.out_of_memory ? es_out_of_memory(error)
                                                                                   : status;
}

void es_overlay_forget(es_overlay *overlay) {
    overlay->traces.roster = 0;
    overlay->relief.count = 0;
}

void es_overlay_release(es_overlay *overlay) {
    es_traces_release(&overlay->traces);
    es_strokes_release(&overlay->figures);
    memset(overlay, 0, sizeof *overlay);
}
