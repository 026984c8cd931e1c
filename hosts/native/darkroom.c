#include "native/darkroom.h"

#include "api/view.h"

es_status darkroom_open(darkroom *room, const es_observatory *observatory, es_error *error) {
    *room = (darkroom){0};
    es_status status = es_headless_open(&room->gl, error);
    if (status == ES_OK) status = es_view_open(observatory->system.world, &room->view, error);
    if (status == ES_OK) room->studio = &room->view->studio;
    if (status == ES_OK)
        status = es_studio_open(room->studio, observatory->settings.display.half_float, error);
    if (status != ES_OK) darkroom_close(room);
    return status;
}

void darkroom_close(darkroom *room) {
    es_view_close(room->view);
    es_headless_close(room->gl);
}

es_status darkroom_write(darkroom *room, const es_observatory *observatory,
                         const es_photograph_options *frame, const char *path, es_error *error) {
    es_view_adopt(room->view, observatory);
    return es_view_write_image(room->view, path, frame, error);
}
