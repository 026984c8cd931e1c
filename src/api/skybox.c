/* A view's skyboxes. */
#include "api/view.h"

static es_status check_slot(int slot, es_error *error) {
    if (slot >= 0 && slot < ES_SKYBOX_SLOTS) return ES_OK;
    return es_fail(error, ES_BAD_INPUT,
                   "slot: %d is not accepted; give 0 for the primary skybox or 1 for the secondary", slot);
}

static es_status changed(es_view *view, es_status status, es_error *error) {
    if (status != ES_OK) return es_blame("skybox", status, error);
    view->picture.settings.environment.skybox.images = view->skyboxes;
    view->frame.stale = true;
    if (view->studio.renderer) es_renderer_cut(view->studio.renderer);
    return ES_OK;
}

es_status es_view_set_skybox(es_view *view, int slot, int width, int height, const float *rgb,
                             es_error *error) {
    ES_TRY(check_slot(slot, error));
    if (!rgb) es_skybox_image_clear(&view->skyboxes[slot]);
    return changed(view, rgb ? es_skybox_image_set(&view->skyboxes[slot], width, height, rgb, error) : ES_OK,
                   error);
}

es_status es_view_read_skybox(es_view *view, int slot, es_bytes file, es_error *error) {
    ES_TRY(check_slot(slot, error));
    return changed(view, es_skybox_image_read(&view->skyboxes[slot], file, error), error);
}
