/* A user's own files, which no link can carry. */
#include "bridge.h"
#include "earthshine/earthshine.h"

/* No bytes empty the slot. */
VERB(skybox) {
    const int slot = (int)call_number(call, "slot");
    const es_bytes file = {call_memory(call, "bytes"), (size_t)call_number(call, "size")};
    return file.data ? es_view_read_skybox(call->view, slot, file, call->error)
                     : es_view_set_skybox(call->view, slot, 0, 0, NULL, call->error);
}

/* No bytes bring the tone curve back. */
VERB(cube) {
    const es_bytes file = {call_memory(call, "bytes"), (size_t)call_number(call, "size")};
    return es_view_read_cube(call->view, call_text(call, "name"), file, call->error);
}
