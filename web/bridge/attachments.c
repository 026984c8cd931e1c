/* A user's own files, which no link can carry. */
#include <stdlib.h>

#include "bridge.h"
#include "camera/cube.h"
#include "view/view.h"

/* No bytes empty the slot. */
VERB(skybox) {
    const int slot = (int)call_number(call, "slot");
    const es_bytes file = {call_memory(call, "bytes"), (size_t)call_number(call, "size")};
    return file.data ? es_view_read_skybox(call->view, slot, file, call->error)
                     : es_view_set_skybox(call->view, slot, 0, 0, NULL, call->error);
}

/* No bytes bring the tone curve back. */
VERB(cube) {
    static es_cube *kept;
    es_cube *cube = NULL;
    const char *text = call_memory(call, "bytes");
    if (text)
        ES_TRY(es_cube_parse(call_text(call, "name"), text, (size_t)call_number(call, "size"), &cube,
                             call->error));
    es_view_stop(call->view); /* a journey holds the old one */
    call->view->picture.settings.display.cube = cube;
    free(kept);
    kept = cube;
    return ES_OK;
}
