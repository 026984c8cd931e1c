/* The head of a reply from JPL Horizons, which gives a small body's heliocentric elements as KEY= VALUE. */
#include <string.h>
#include <strings.h>

#include "astro/orbit_files/formats.h"
#include "base/number.h"
#include "base/typed.h"

enum { EPOCH, EC, QR, TP, OM, W, IN, A, MA, H, G, M1, K1, RAD, ALBEDO, KEYS };
_Static_assert((int)KEYS == (int)ES_HORIZONS_KEYS, "the reply has room for each");

static const char *const keys[KEYS] = {"EPOCH", "EC", "QR", "TP", "OM", "W",   "IN",    "A",
                                       "MA",    "H",  "G",  "M1", "K1", "RAD", "ALBEDO"};
static const char BANNER[] = "JPL/HORIZONS", TARGET[] = "Target body name:";

static const char *after(const char *line, const char *start) {
    line += strspn(line, " \t");
    return strncmp(line, start, strlen(start)) ? NULL : line + strlen(start);
}

/* A reply may have the banner, the target's line after it, or both. */
bool es_horizons_begins_reply(const es_horizons_reply *reply, const char *line) {
    return after(line, BANNER) || (after(line, TARGET) && (!reply->row.line || reply->has_target_line));
}

/* What follows a name is "{source: JPL#12}", or the reply's own time, as in "2026-May-01 04:39:10". */
static size_t name_length(const char *name) {
    size_t length = 0;
    for (; name[length] && name[length] != '{'; length++)
        if (strspn(name + length, "0123456789") == 4 && name[length + 4] == '-' &&
            strnlen(name + length, 9) == 9 && name[length + 8] == '-')
            break;
    while (length && name[length - 1] == ' ') length--;
    return length;
}

void es_horizons_begin(es_horizons_reply *reply, const char *line, long line_number) {
    *reply = (es_horizons_reply){0};
    es_orbit_row_begin(&reply->row, line_number);
    const char *name = after(line, BANNER) ? after(line, BANNER) : after(line, TARGET);
    name += strspn(name, " \t");
    char text[2 * ES_NAME_TEXT];
    const int length = (int)name_length(name), before = (int)strcspn(name, "(");
    if (before > 1 && before + 2 < length && es_is_comet_name(name + before + 1)) /* "NEOWISE (C/2020 F3)" */
        es_format(text, sizeof text, "%.*s (%.*s)", length - before - 2, name + before + 1, before - 1, name);
    else
        es_format(text, sizeof text, "%.*s", length, name);
    es_orbit_row_name(&reply->row, text);
}

/* The first of each key counts. The table that may follow can be about another centre, or in other units. */
void es_horizons_read_line(es_horizons_reply *reply, const char *line) {
    reply->has_target_line |= after(line, TARGET) != NULL;
    reply->in_table |= after(line, "$$SOE") != NULL;
    for (const char *equals = strchr(line, '='); equals && !reply->in_table;
         equals = strchr(equals + 1, '=')) {
        const char *end = equals, *value = equals + 1;
        while (end > line && end[-1] == ' ') end--;
        const char *start = end;
        while (start > line && (es_is_letter(start[-1]) || es_is_digit(start[-1]))) start--;
        for (int key = 0; key < KEYS; key++) {
            if (reply->seen[key] || strlen(keys[key]) != (size_t)(end - start) ||
                strncasecmp(start, keys[key], strlen(keys[key])) != 0)
                continue;
            reply->seen[key] = true;
            if (!es_number_scan(&value, &reply->values[key]) || (*value && *value != ' '))
                reply->values[key] = NAN;
        }
    }
}

es_status es_horizons_end(es_horizons_reply *reply, es_error *error) {
    double *v = reply->values;
    for (int key = 0; key < KEYS; key++) v[key] = reply->seen[key] ? v[key] : NAN;
    if (isnan(v[EC] + v[OM] + v[W] + v[IN]) || (isnan(v[QR]) && isnan(v[A])) ||
        (isnan(v[TP]) && isnan(v[MA] + v[EPOCH])))
        return es_fail(
            error, ES_BAD_INPUT,
            "this Horizons reply lacks the osculating elements EC, QR, TP, OM, W and IN that head one "
            "for an asteroid or a comet");
    es_minor_body *b = &reply->row.body;
    b->perihelion_jd = v[TP], b->perihelion_au = v[QR], b->eccentricity = v[EC], b->epoch_jd = v[EPOCH];
    b->inclination_deg = v[IN], b->node_deg = v[OM], b->perihelion_argument_deg = v[W];
    b->magnitude = v[b->is_comet ? M1 : H], b->slope = v[b->is_comet ? K1 : G];
    b->diameter_km = fmax(2 * v[RAD], 0), b->albedo = fmax(v[ALBEDO], 0);
    es_orbit_row_perihelion(&reply->row, v[A], v[MA]);
    return ES_OK;
}
