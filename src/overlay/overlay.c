#include "overlay/overlay.h"

#include <string.h>

#include "astro/world.h"
#include "base/number.h"
#include "overlay/feature_labels.h"
#include "overlay/figures.h"
#include "overlay/guides.h"
#include "overlay/selection.h"

static const double UNSCALED_SIDE_PX = 900;

bool es_overlay_has_lines(const es_settings *settings) {
    const es_layers *layers = &settings->layers;
    return layers->traces || (layers->figures & ES_FIGURE_LINES) || *layers->grid || *layers->trail ||
           !isnan(layers->ring_deg) || !isnan(layers->frame_width_deg);
}

bool es_overlay_is_wanted(const es_settings *settings) {
    const es_layers *layers = &settings->layers;
    return es_overlay_has_lines(settings) || layers->labels || layers->figures || layers->compass ||
           (layers->marker && *settings->framing.selection);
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

static es_status find_object(es_kept_object *kept, const es_observatory *observatory, const char *address,
                             es_error *error) {
    if (strcmp(kept->address, address) == 0) return ES_OK;
    ES_TRY(es_observatory_resolve(observatory, address, &kept->object, error));
    es_format(kept->address, sizeof kept->address, "%s", address);
    return ES_OK;
}

/* `labels` is NULL without a font, here and below. */
static es_status add_names(es_overlay *overlay, const es_observatory *observatory, es_labels *labels,
                           es_error *error) {
    const es_canvas *canvas = &overlay->canvas;
    const char *selection = observatory->settings.framing.selection;
    es_landmark chosen;
    es_sight sight;
    bool shows = false;
    es_status status = ES_OK;
    overlay->selection_placed = false;
    /* A selection that cannot be seen at this date, such as a satellite, spoils no picture. */
    if (*selection && (canvas->layers.labels || canvas->layers.marker)) {
        status = find_object(&overlay->selected, observatory, selection, error);
        if (status == ES_OK)
            status = es_see_object(&canvas->scene->pose.observer, overlay->selected.object, &sight, error);
        overlay->selection_placed = status == ES_OK;
        if (status == ES_OK) {
            overlay->selection_place = es_selection_place(canvas, &sight);
            shows = es_selection_find(canvas, overlay->selected.object, &sight, &chosen);
        }
        if (status == ES_BAD_INPUT) status = ES_OK;
    }
    if (shows && canvas->layers.marker) es_selection_mark(&overlay->marks, canvas, &chosen);
    if (labels && goes_on(&status, es_labels_add_landmarks(labels, canvas, shows ? &chosen : NULL, error)))
        goes_on(&status, es_labels_add_features(labels, canvas, error));
    return status;
}

static es_status add_trail(es_overlay *overlay, const es_observatory *observatory, es_labels *labels,
                           es_error *error) {
    const es_settings *settings = &observatory->settings;
    if (!*settings->layers.trail) return ES_OK;
    ES_TRY(find_object(&overlay->trailed, observatory, settings->layers.trail, error));
    return es_trail_add(&overlay->trail, &overlay->figures, labels, &overlay->canvas, overlay->trailed.object,
                        settings->zone, error);
}

static bool has_text(const es_layers *layers) {
    return layers->labels || (layers->figures & ES_FIGURE_NAMES) || layers->compass || *layers->grid ||
           *layers->trail || !isnan(layers->ring_deg);
}

es_status es_overlay_build(es_overlay *overlay, const es_observatory *observatory, const es_scene *scene,
                           es_error *error) {
    const es_canvas *canvas = &overlay->canvas;
    es_overlay_canvas(&overlay->canvas, observatory, scene);
    overlay->canvas.memory = &overlay->relief;
    es_traces_update(&overlay->traces, canvas);
    overlay->figures.count = overlay->marks.count = overlay->labels.count = 0;
    overlay->figures.out_of_memory = overlay->marks.out_of_memory = false;

    es_status status = ES_OK;
    es_labels *labels = NULL;
    if (has_text(&canvas->layers)) {
        status = es_font_open(es_world_pack(observatory->system.world), &overlay->labels.font, error);
        if (status == ES_OK) labels = &overlay->labels;
    }
    /* What comes first has the room for its words. */
    if (labels) es_compass_add(&overlay->marks, labels, canvas);
    if (goes_on(&status, ES_OK) && goes_on(&status, add_names(overlay, observatory, labels, error)) &&
        goes_on(&status, add_trail(overlay, observatory, labels, error)) &&
        goes_on(&status, es_guides_add(&overlay->figures, labels, canvas, error)) && canvas->layers.figures)
        goes_on(&status, es_figures_add(&overlay->figures, labels, canvas, error));
    return overlay->traces.strokes.out_of_memory || overlay->figures.out_of_memory ||
                   overlay->marks.out_of_memory
               ? es_out_of_memory(error)
               : status;
}

void es_overlay_forget(es_overlay *overlay) {
    overlay->traces.roster = 0;
    overlay->relief.count = 0;
    overlay->trail.key = 0;
}

void es_overlay_release(es_overlay *overlay) {
    es_traces_release(&overlay->traces);
    es_strokes_release(&overlay->figures);
    es_strokes_release(&overlay->marks);
    memset(overlay, 0, sizeof *overlay);
}
