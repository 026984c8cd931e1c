/* Frames, for a host whose own thread must stay free. No agent is offered these. */
#include "api/commands/command.h"
#include "api/view.h"
#include "astro/world.h"

static es_status draw(es_call *call) {
    es_view *view = call->view;
    view->patience = (es_patience){.delegates = es_call_switch(call, "delegate"),
                                   .awaits = (es_awaited)es_call_number(call, "await")};
    const es_status drawn = es_view_draw(view, (unsigned)es_call_number(call, "framebuffer"), call->error);
    view->patience = (es_patience){0};
    if (drawn != ES_OK && drawn != ES_PENDING) return drawn;
    return es_call_gives_text(call, view->frame.withheld ? "withheld" : drawn == ES_OK ? "whole" : "partial");
}

static es_status order_patches(es_call *call) {
    size_t size = 0;
    ES_TRY(es_patches_order(&call->view->graphics.cache.orders, call->data, call->data_size, &size,
                            call->error));
    return es_call_gives_number(call, (double)size);
}

static es_status make_patches(es_call *call) {
    es_pack *pack = es_world_pack(call->view->world);
    size_t size = 0;
    es_view_refresh_heights(call->view);
    const es_status made =
        es_patches_make(pack, &call->view->heights, call->data, call->data_size, &size, call->error);
    ES_TRY(es_pack_check(pack, made, call->error));
    return es_call_gives_number(call, (double)size);
}

static es_status take_patches(es_call *call) {
    for (int index = 0; index < ES_PATCH_CACHES; index++)
        ES_TRY(es_patches_take(&call->view->graphics.cache.patches[index], call->data, call->data_size,
                               call->error));
    return ES_OK;
}

static es_status forget_graphics(es_call *call) {
    es_view_forget_graphics(call->view);
    return ES_OK;
}

const es_command es_drawing_commands[] = {
    {"draw", ES_READS, draw,
     "Draws a frame, which is partial if sharper data is on its way. With `delegate` it leaves the ground's "
     "patches to order_patches. It is withheld, and nothing is drawn, while what it may `await` is not "
     "ready.",
     "\"whole\" | \"partial\" | \"withheld\"",
     ES_ARGUMENTS(
         {.field = {.key = "framebuffer", .type = ES_FIELD_INTEGER, .high = INT32_MAX, .initial = "0"}},
         {.field = {.key = "delegate", .type = ES_FIELD_SWITCH, .initial = "off"}},
         {.field = {.key = "await",
                    .type = ES_FIELD_CHOICE,
                    .choices = "nothing|shaders|ground",
                    .initial = "nothing"}})},
    {"order_patches", ES_READS, order_patches,
     "Writes orders for patches that the last frame lacked into the data, and gives their size. 0 for none.",
     .result = "number"},
    {"make_patches", ES_READS, make_patches,
     "Replaces this build's orders, in data as large as they were given, with their patches. Gives their "
     "size.",
     .result = "number"},
    {"take_patches", ES_READS, take_patches, .description = "The data is what make_patches gave."},
    {"forget_graphics", ES_EDITS, forget_graphics, .description = "The context was lost."},
    {0}};
