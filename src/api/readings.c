#include "earthshine/readings.h"

#include "api/view.h"
#include "base/number.h"
#include "base/sized.h"

bool es_view_last_drawing(const es_view *view, es_drawing_report *report) {
    if (!view->graphics.renderer) return false;
    const es_readout *readout = es_renderer_readout(view->graphics.renderer);
    es_drawing_report own = {.driver = view->graphics.gpu.driver,
                             .ev100 = readout->ev100,
                             .terrain_limited = readout->terrain_limited};
    es_format(own.exposure, sizeof own.exposure, "%s", readout->text);
    es_sized_copy(report, &own, report->size, sizeof own);
    return true;
}

typedef struct pass_watch {
    es_pass_listener *listener;
    void *user;
} pass_watch;

static void wait_and_tell(void *user, const char *pass) {
    const pass_watch *watch = user;
    es_gpu_wait();
    watch->listener(watch->user, pass);
}

es_status es_view_draw_timed(es_view *view, es_pass_listener *listener, void *user, es_error *error) {
    const es_settings *settings = &view->picture.settings;
    es_gpu *gpu = &view->graphics.gpu;
    es_target *screen = &view->graphics.screen;
    ES_TRY(es_graphics_open(&view->graphics, settings->display.half_float, error));
    es_target_ensure(gpu, screen, es_scaled_side(settings, settings->width),
                     es_scaled_side(settings, settings->height), ES_RGBA8);
    pass_watch watch = {listener, user};
    gpu->on_pass = listener ? wait_and_tell : NULL;
    gpu->on_pass_user = &watch;
    const es_status status = es_view_draw(view, screen->framebuffer, error);
    gpu->on_pass = NULL;
    gpu->on_pass_user = NULL;
    es_gpu_wait();
    return status;
}
