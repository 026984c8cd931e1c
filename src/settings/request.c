#include "settings/request.h"

#include <string.h>

#include "base/number.h"

static es_status set_size(es_request *request, const es_field *field, const char *text, es_error *error) {
    static const char times[] = "\u00d7";
    const size_t split = strcspn(text, "xX*\xc3");
    const char *second = text + split + (strncmp(text + split, times, 2) == 0 ? 2 : text[split] != '\0');
    char first[ES_NUMBER_TEXT];
    double width = 0, height = 0;
    if (es_format(first, sizeof first, "%.*s", (int)split, text) >= (int)sizeof first ||
        !es_number_parse(first, &width) || !es_number_parse(second, &height) || width != floor(width) ||
        height != floor(height) || fmin(width, height) < 1 || fmax(width, height) > ES_LARGEST_SIDE ||
        width * height > ES_MOST_PIXELS)
        return es_field_refuse(field, text, error);
    request->settings.width = (int)width;
    request->settings.height = (int)height;
    return ES_OK;
}

static es_status set_distance(es_request *request, const es_field *field, const char *text, es_error *error) {
    const char *unit = text;
    double radii = 0;
    const bool in_radii =
        es_number_scan(&unit, &radii) && (es_is_word(unit, "r") || es_is_word(unit, "radii"));
    if (in_radii ? radii <= 0 : es_field_parse(field, text, request, NULL) != ES_OK)
        return es_fail(
            error, ES_BAD_INPUT,
            "%s: \"%.80s\" is not accepted; give a length in m, km, au, ly or r (radii), up to 100 ly",
            field->key, text);
    request->asked.distance_radii = in_radii ? radii : 0;
    return ES_OK;
}

static es_status store(es_request *request, const es_field *field, const char *text, es_error *error) {
    if (es_field_id_of(field) == ES_KEY_SIZE) return set_size(request, field, text, error);
    if (es_field_id_of(field) == ES_KEY_DISTANCE) return set_distance(request, field, text, error);
    return es_field_parse(field, text, request, error);
}

static void store_defaults(es_request *request, es_field_scope widest) {
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++)
        if (field->initial && field->scope <= widest) store(request, field, field->initial, NULL);
    request->settings.framing.arm = ES_ARM_ORBIT;
    request->fresh = true;
}

void es_request_begin(es_request *request, const es_settings *from, es_field_scope widest) {
    memset(request, 0, sizeof *request);
    request->widest = widest;
    if (from)
        request->settings = *from;
    else
        store_defaults(request, ES_SCOPE_HOST);
}

void es_request_begin_picture(es_request *request, const es_settings *from) {
    es_request_begin(request, from, ES_SCOPE_PICTURE);
    store_defaults(request, ES_SCOPE_PICTURE);
}

es_status es_request_give(es_request *request, es_field_id key, const char *text, es_error *error) {
    const es_field *field = &es_fields[key];
    if (field->scope > request->widest)
        return es_fail(error, ES_BAD_INPUT, "%s: %s", field->key,
                       field->scope == ES_SCOPE_HOST
                           ? "only the host program names files or allows the network"
                           : "this is the viewer's choice, and no part of a picture");
    ES_TRY(store(request, field, text, error));
    request->order[key] = ++request->count;
    return ES_OK;
}

es_status es_request_give_number(es_request *request, es_field_id key, double value, es_error *error) {
    char text[ES_NUMBER_TEXT];
    return es_request_give(request, key, es_number_text(value, text), error);
}

es_status es_request_offer(es_request *request, es_field_id key, const char *text, es_error *error) {
    return request->order[key] ? ES_OK : store(request, &es_fields[key], text, error);
}

es_status es_request_offer_number(es_request *request, es_field_id key, double value, es_error *error) {
    char text[ES_NUMBER_TEXT];
    return es_request_offer(request, key, es_number_text(value, text), error);
}

void es_request_note(es_request *request, const char *format, ...) {
    char line[ES_FIELD_TEXT];
    va_list arguments;
    va_start(arguments, format);
    es_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    es_append(request->notes, sizeof request->notes, "", "%s\n", line);
}

bool es_request_read_lengths(const char *text, double lengths_mm[2]) {
    const es_field length = {.key = "length", .size = sizeof(double), .unit = "mm", .low = 1e-3, .high = 1e9};
    const char *between = strpbrk(text, "xX*/\xc3");
    if (!between) between = strpbrk(text, ",; ");
    if (!between) return false;
    char first[ES_PHRASE_TEXT];
    es_format(first, sizeof first, "%.*s", (int)(between - text), text);
    const char *second = between + (strncmp(between, "\u00d7", 2) == 0 ? 2 : 1);
    return es_field_parse(&length, first, &lengths_mm[0], NULL) == ES_OK &&
           es_field_parse(&length, second, &lengths_mm[1], NULL) == ES_OK;
}

es_status es_request_set(es_request *request, const char *name, const char *text, es_error *error) {
    const es_field *field = es_field_named(name);
    return field ? es_request_give(request, es_field_id_of(field), text, error)
                 : es_field_unknown(name, error);
}

es_status es_request_set_all(es_request *request, const es_setting *settings, int count, es_error *error) {
    for (int i = 0; i < count; i++)
        ES_TRY(es_request_set(request, settings[i].key, settings[i].value, error));
    return ES_OK;
}

int es_request_latest(const es_request *request, const es_field_id *keys) {
    int latest = 0;
    for (; *keys != ES_KEY_COUNT; keys++)
        if (request->order[*keys] > latest) latest = request->order[*keys];
    return latest;
}

es_status es_request_solve_lens(es_request *request, es_error *error) {
    if (es_request_order(request, ES_KEY_FOV) <= es_request_order(request, ES_KEY_FOCAL)) return ES_OK;
    es_lens *lens = &request->settings.lens;
    const double fov = request->asked.fov;
    /* An equirectangular picture has no use for its lens, which is then an ordinary one. */
    const es_projection_kind kind =
        request->settings.projection == ES_EQUIRECT ? ES_RECTILINEAR : request->settings.projection;
    if (kind == ES_RECTILINEAR && fov >= 180)
        return es_fail(
            error, ES_BAD_INPUT,
            "fov: %g is not accepted; give under 180 deg, or use the fisheye or stereographic projection",
            fov);
    const double focal_mm = lens->gauge_mm / 2 / es_projection_reach(kind, fov * ES_DEGREE / 2) / lens->zoom;
    const es_field *focal = &es_fields[ES_KEY_FOCAL];
    if (!(focal_mm >= focal->low && focal_mm <= focal->high))
        return es_fail(error, ES_BAD_INPUT, "fov: %g deg needs a lens of %g mm; lenses run from %g to %g mm",
                       fov, focal_mm, focal->low, focal->high);
    lens->focal_mm = focal_mm;
    return ES_OK;
}
