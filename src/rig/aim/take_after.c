#include "rig/aim/take_after.h"

#include <strings.h>

#include "astro/world.h"
#include "base/number.h"
#include "camera/equipment/equipment.h"
#include "rig/solve.h"
#include "time/zone.h"

typedef struct reading {
    es_request *request;
    const es_world *world;
    const es_photo_tags *tags;
    bool set[ES_KEY_COUNT]; /* by the user, who need not be told what the file lacks of these */
    es_error *error;
} reading;

static bool has_text(const char *text) {
    return text && text[strspn(text, " :0")];
}

/* A tag that no field would take counts as missing: cameras write 0 for what they do not know. */
static bool give(const reading *work, es_field_id key, double value) {
    return es_request_give_number(work->request, key, es_significant(value, 7), NULL) == ES_OK;
}

static void lacks(const reading *work, es_field_id key, const char *what) {
    if (!work->set[key]) es_request_note(work->request, "the photograph has no %s", what);
}

static es_status read_place(const reading *work) {
    const es_photo_tags *tags = work->tags;
    char site[2 * ES_NUMBER_TEXT];
    if (work->set[ES_KEY_SITE]) return ES_OK;
    /* With no fix, a receiver may write zeros. */
    if (!(fabs(tags->latitude_deg) <= 90 && fabs(tags->longitude_deg) <= 180) ||
        (tags->latitude_deg == 0 && tags->longitude_deg == 0))
        return es_fail(work->error, ES_BAD_INPUT, "the photograph has no GPS position; give the site too");
    es_format(site, sizeof site, "%.6f,%.6f", tags->latitude_deg, tags->longitude_deg);
    return es_request_give(work->request, ES_KEY_SITE, site, work->error);
}

/* EXIF writes a date with colons. */
static char *iso_stamp(const char *exif, char text[ES_TIME_TEXT]) {
    es_format(text, ES_TIME_TEXT, "%s", exif);
    if (strlen(text) >= strlen("2000:01:01") && text[4] == ':') text[4] = text[7] = '-';
    return text;
}

/* The camera's clock tells the instant. A GPS fix may be minutes old, so it tells only that clock's zone. */
static es_status read_time(const reading *work) {
    const es_photo_tags *tags = work->tags;
    const double step_s = 900;
    char text[ES_TIME_TEXT], offset[ES_TIME_TEXT];
    es_instant fix, clock;
    if (work->set[ES_KEY_TIME]) return ES_OK;
    const bool has_fix = has_text(tags->gps_date) && tags->gps_seconds >= 0 &&
                         tags->gps_seconds <= ES_DAY_S &&
                         es_time_parse(NULL, iso_stamp(tags->gps_date, text), NULL, &fix, NULL) == ES_OK;
    if (has_fix) fix = es_instant_after(fix, tags->gps_seconds);
    if (!has_text(tags->taken))
        return has_fix ? es_request_give(work->request, ES_KEY_TIME, es_time_text(fix, text), work->error)
                       : es_fail(work->error, ES_BAD_INPUT, "the photograph has no date; give the time too");
    ES_TRY(es_blame("the photograph's date",
                    es_time_parse(NULL, iso_stamp(tags->taken, text), NULL, &clock, work->error),
                    work->error));
    const char *stated = tags->offset;
    int offset_s = 0;
    bool zoned = stated && es_offset_scan(&stated, &offset_s);
    if (!zoned && has_fix && fabs(es_seconds_between(fix, clock)) < 14.2 * 3600) {
        offset_s = (int)(step_s * round(es_seconds_between(fix, clock) / step_s));
        zoned = true;
    }
    if (zoned && !work->set[ES_KEY_ZONE])
        es_append(text, sizeof text, "", "%s", es_offset_text(offset_s, offset));
    else
        lacks(work, ES_KEY_ZONE,
              "offset from UTC, so its time is read on the site's clock; if the camera's "
              "was another, give the zone");
    ES_TRY(es_request_give(work->request, ES_KEY_ZONE, "auto", work->error));
    return es_request_give(work->request, ES_KEY_TIME, text, work->error);
}

/* Only a name that is surely the same counts, since nobody typed it. */
static es_status find_named(const reading *work, es_equipment_kind kind, const char *name,
                            es_equipment *equipment, int *index) {
    es_equipment_match match;
    ES_TRY(es_equipment_open(es_world_pack(work->world), kind, equipment, work->error));
    const bool found = es_equipment_find(equipment, name, &match, NULL) == ES_OK &&
                       match.cost <= (kind == ES_CAMERAS ? 0 : ES_TWO_WORDS_SHORT);
    *index = found ? match.index : -1;
    return ES_OK;
}

/* The stated full-frame focal length wins, since a phone has several cameras and a body has crop modes. */
static es_status read_sensor(const reading *work, double aspect) {
    const es_photo_tags *tags = work->tags;
    char name[ES_PHRASE_TEXT] = "", sides[2 * ES_NUMBER_TEXT];
    const char *make = tags->make ? tags->make : "", *model = tags->model ? tags->model : "";
    const bool repeated =
        strncasecmp(make, model, strcspn(make, " ")) == 0 || strcmp(make, "Earthshine") == 0;
    es_format(name, sizeof name, "%s %s", repeated ? "" : make, model);
    es_equipment cameras;
    int index;
    ES_TRY(find_named(work, ES_CAMERAS, name, &cameras, &index));
    const es_camera_row *known = index < 0 ? NULL : es_camera_at(&cameras, index);
    const double diagonal_mm = ES_FULL_FRAME_DIAGONAL_MM * tags->focal_mm / tags->full_frame_focal_mm;
    const bool stated = diagonal_mm > 1 && diagonal_mm < 500;
    if (known && !known->lens &&
        (!stated || fabs(log(diagonal_mm / hypotf(known->width_mm, known->height_mm))) < 0.07))
        return es_request_give(work->request, ES_KEY_CAMERA, es_equipment_name(&cameras, index), work->error);
    if (!stated && !known) {
        if (!work->set[ES_KEY_SENSOR] && !work->set[ES_KEY_GAUGE])
            lacks(work, ES_KEY_CAMERA,
                  "sensor size that is known here, so it is shown as full frame; give the camera or the "
                  "sensor");
        return es_request_give(work->request, ES_KEY_SENSOR, aspect < 1 ? "24x36" : "36x24", work->error);
    }
    const double height_mm =
        (stated ? diagonal_mm : hypotf(known->width_mm, known->height_mm)) / hypot(1, aspect);
    es_format(sides, sizeof sides, "%.4fx%.4f", height_mm * aspect, height_mm);
    return es_request_give(work->request, ES_KEY_SENSOR, sides, work->error);
}

static es_status read_lens(const reading *work) {
    const es_photo_tags *tags = work->tags;
    es_equipment lenses;
    int index = -1;
    if (has_text(tags->lens)) ES_TRY(find_named(work, ES_LENSES, tags->lens, &lenses, &index));
    const es_lens_row *known = index < 0 ? NULL : es_lens_at(&lenses, index);
    /* Cameras take the distortion out of their JPEGs or not, as they are set; a fisheye stays one. */
    if (known && known->shape != ES_SHAPE_RECTILINEAR && !work->set[ES_KEY_LENS_MODEL] &&
        tags->focal_mm >= known->shortest_mm && tags->focal_mm <= known->longest_mm)
        ES_TRY(es_request_give(work->request, ES_KEY_LENS_MODEL, es_equipment_name(&lenses, index),
                               work->error));
    if (!give(work, ES_KEY_FOCAL, tags->focal_mm) && !give(work, ES_KEY_FOCAL, tags->full_frame_focal_mm) &&
        !work->set[ES_KEY_FOV] && !work->set[ES_KEY_LENS_MODEL] && !work->set[ES_KEY_TELESCOPE])
        lacks(work, ES_KEY_FOCAL, "focal length; give one");
    const bool has_fstop = give(work, ES_KEY_FSTOP, tags->fstop) || work->set[ES_KEY_FSTOP];
    const bool has_shutter = give(work, ES_KEY_SHUTTER, tags->shutter_s) || work->set[ES_KEY_SHUTTER];
    const bool has_iso = give(work, ES_KEY_ISO, tags->iso) || work->set[ES_KEY_ISO];
    if (!has_fstop || !has_shutter || !has_iso)
        lacks(work, ES_KEY_MODE,
              !has_fstop     ? "f-number, so it is exposed by the meter"
              : !has_shutter ? "shutter time, so it is exposed by the meter"
                             : "ISO, so it is exposed by the meter");
    return es_request_give(work->request, ES_KEY_MODE,
                           has_fstop && has_shutter && has_iso ? "manual" : "automatic", work->error);
}

static es_status read_camera(const reading *work) {
    static const es_setting LOOK[] = {
        {"curve", "camera"}, {"white-balance", "auto"}, {"labels", "18"}, {"constellations", "both"}};
    const es_photo_tags *tags = work->tags;
    const bool turned = tags->orientation >= 5 && tags->orientation <= 8;
    const double width = turned ? tags->height : tags->width, height = turned ? tags->width : tags->height;
    const bool sized = fmin(width, height) >= 1 && fmax(width, height) <= ES_LARGEST_SIDE;
    char size[2 * ES_NUMBER_TEXT];
    es_format(size, sizeof size, "%.0fx%.0f", width, height);
    if (sized && work->request->sizes) ES_TRY(es_request_give(work->request, ES_KEY_SIZE, size, work->error));
    if (!work->set[ES_KEY_CAMERA]) ES_TRY(read_sensor(work, sized ? width / height : 1.5));
    if (sized && height > width) ES_TRY(es_request_give(work->request, ES_KEY_PORTRAIT, "on", work->error));
    ES_TRY(read_lens(work));
    return es_request_set_all(work->request, LOOK, ES_COUNT(LOOK), work->error);
}

static void read_direction(const reading *work) {
    if (work->set[ES_KEY_AIM] || work->set[ES_KEY_ATTITUDE] || work->set[ES_KEY_FOLLOW]) return;
    if (!give(work, ES_KEY_HEADING, work->tags->heading_deg))
        lacks(work, ES_KEY_HEADING, "heading, so the picture faces north; give one, or aim");
    else if (work->tags->magnetic)
        lacks(work, ES_KEY_HEADING, "true heading, so its compass's is used, which may be some degrees out");
    if (!give(work, ES_KEY_PITCH, work->tags->pitch_deg))
        lacks(work, ES_KEY_PITCH, "tilt, so the horizon is put low in the frame; give a pitch, or aim");
}

/* A receiver's height is tens of metres out. Far over the ground it is a peak that the built-in heights have
 * rounded off, and farther still an aircraft. */
static void settle(const reading *work, es_observatory *solved) {
    const double doubtful_m = 100, tallest_peak_m = 2500;
    es_ground_arm *arm = &solved->settings.framing.ground;
    const es_lens *lens = &solved->settings.lens;
    const double over_m = work->tags->altitude_m - solved->ground_m;
    if (isnan(arm->pitch) && !work->set[ES_KEY_PITCH]) arm->pitch = round(es_lens_fov(lens) / ES_DEGREE / 3);
    if (work->set[ES_KEY_SITE] || work->set[ES_KEY_HEIGHT] || !(over_m > doubtful_m && over_m < 1e6)) return;
    *(over_m > tallest_peak_m ? &arm->height_m : &arm->elevation_m) =
        round(over_m > tallest_peak_m ? over_m : work->tags->altitude_m);
    es_observatory_settle(solved);
}

es_status es_request_take_after(es_request *request, const es_world *world, const es_photo_tags *tags,
                                const es_setting *settings, int count, es_observatory *solved,
                                es_error *error) {
    reading work = {request, world, tags, .error = error};
    for (int i = 0; i < count; i++) {
        const es_field *field = es_field_named(settings[i].key);
        if (field) work.set[es_field_id_of(field)] = true;
    }
    ES_TRY(read_place(&work));
    ES_TRY(read_time(&work));
    ES_TRY(read_camera(&work));
    read_direction(&work);
    ES_TRY(es_request_set_all(request, settings, count, error));
    ES_TRY(es_request_solve(request, world, solved, error));
    settle(&work, solved);
    return ES_OK;
}
