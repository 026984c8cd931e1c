#include "rig/solve_names.h"

#include "astro/address.h"

static void clear_if_none(char *text) {
    if (es_is_word(text, "") || es_is_word(text, "none")) *text = '\0';
}

es_status es_request_solve_following(es_request *request, es_error *error) {
    es_framing *framing = &request->settings.framing;
    clear_if_none(framing->follow), clear_if_none(framing->selection),
        clear_if_none(request->settings.layers.trail);
    const bool asked = ES_LATEST(request, ES_KEY_FOLLOW);
    if (!asked && ES_LATEST(request, ES_KEY_AIM, ES_KEY_AT, ES_KEY_HEADING, ES_KEY_PITCH, ES_KEY_PHASE,
                            ES_KEY_FRAMING_LOOK_YAW, ES_KEY_FRAMING_LOOK_PITCH))
        *framing->follow = '\0';
    /* A stored picture has its heading, and need not be aimed again. */
    const bool aims =
        asked && *framing->follow && !ES_LATEST(request, ES_KEY_AIM, ES_KEY_HEADING, ES_KEY_FRAMING_LOOK_YAW);
    return aims ? es_request_give(request, ES_KEY_AIM, framing->follow, error) : ES_OK;
}

/* A name whose catalogue is still on its way stays as it is, so that no picture waits for a label. */
static es_status fix_address(const es_observatory *solved, const char *field, const char *name,
                             char address[ES_ADDRESS_TEXT], es_error *error) {
    if (!*name) return ES_OK;
    es_object object;
    es_status status = es_observatory_resolve(solved, name, &object, error);
    if (status == ES_OK)
        status = es_object_identify(solved->system.world, solved->system.seed, object, NULL, address, error);
    return status == ES_PENDING ? ES_OK : es_blame(field, status, error);
}

es_status es_solve_names(const es_request *request, es_observatory *solved, es_error *error) {
    es_framing *framing = &solved->settings.framing;
    const es_settings *given = &request->settings;
    if (ES_LATEST(request, ES_KEY_FOLLOW))
        ES_TRY(fix_address(solved, "follow", given->framing.follow, framing->follow, error));
    if (ES_LATEST(request, ES_KEY_TRAIL))
        ES_TRY(fix_address(solved, "trail", given->layers.trail, solved->settings.layers.trail, error));
    if (ES_LATEST(request, ES_KEY_AIM) > ES_LATEST(request, ES_KEY_SELECTION))
        ES_TRY(fix_address(solved, "aim", request->asked.aim, framing->selection, error));
    else if (ES_LATEST(request, ES_KEY_SELECTION))
        ES_TRY(fix_address(solved, "selection", given->framing.selection, framing->selection, error));
    es_observatory_follow(solved);
    return ES_OK;
}
