#include "native/darkroom.h"

#include <stdlib.h>
#include <string.h>

#include "image/photograph.h"
#include "settings/picture.h"

es_status darkroom_open(darkroom *room, const es_settings *settings, es_error *error) {
    memset(room, 0, sizeof *room);
    ES_TRY(graphics_open(&room->gl, error));
    const es_status status = es_studio_open(&room->studio, settings->display.half_float, error);
    if (status != ES_OK) graphics_close(&room->gl);
    return status;
}

void darkroom_close(darkroom *room) {
    es_studio_close(&room->studio);
    graphics_close(&room->gl);
}

es_status darkroom_write(darkroom *room, const es_observatory *observatory, const darkroom_frame *frame,
                         const char *path, es_error *error) {
    char utc[ES_TIME_TEXT], *link = es_picture_link(&observatory->settings);
    if (!link) return es_out_of_memory(error);
    es_shot shot = es_studio_shot(&room->studio, observatory);
    shot.metered_cd_m2 = frame ? frame->metered_cd_m2 : 0;
    const es_status status =
        photograph_to_file(path, room->studio.renderer, &shot, link, frame ? frame->mark : NULL,
                           es_time_text(observatory->settings.time, utc), error);
    free(link);
    return status;
}
