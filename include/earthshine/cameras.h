/* Real cameras: their names, advice on exposing them, and the picture that a photograph's EXIF describes. See
 * docs/equipment.md. None of it is in libearthshine-core. */
#ifndef EARTHSHINE_CAMERAS_H
#define EARTHSHINE_CAMERAS_H

#include "earthshine/fields.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a photograph says of itself. A text that it lacks is NULL, and a number NAN. Members are only ever
 * appended. */
typedef struct es_photo_tags {
    size_t size; /* sizeof(es_photo_tags) */
    const char *make, *model, *lens;
    const char *taken, *offset; /* as EXIF has them: "2024:08:12 23:10:05" and "+02:00" */
    const char *gps_date;       /* "2024:08:12" */
    double gps_seconds;         /* of that UTC day */
    double latitude_deg, longitude_deg, altitude_m;
    double heading_deg, pitch_deg;
    bool magnetic; /* the heading is a compass's */
    double focal_mm, full_frame_focal_mm, fstop, shutter_s, iso;
    double width, height, orientation; /* as the pixels are stored, and EXIF's 1 to 8 */
} es_photo_tags;

/* es_view_start_over on the picture that the tags describe, with labels, and changed by the settings. What
 * the tags lack is in es_view_notes. ES_BAD_INPUT if neither they nor the settings give a place and a time.
 */
ES_API es_status es_view_take_after(es_view *view, const es_photo_tags *tags, const es_setting *settings,
                                    int count, es_error *error);
/* The same from a JPEG file. */
ES_API es_status es_view_take_after_file(es_view *view, const char *path, const es_setting *settings,
                                         int count, es_error *error);

/* Rows of fields from a CSV file, as `render --frames` reads them. */
typedef struct es_frames es_frames;

/* Reads the header. The stream must outlive it. */
ES_API es_status es_frames_open(es_stream file, es_frames **frames, es_error *error);
/* The next row's settings, which last until the next call, and its line. At the end `*settings` is NULL. */
ES_API es_status es_frames_next(es_frames *frames, const es_setting **settings, int *count, long *line,
                                es_error *error);
/* Accepts NULL. */
ES_API void es_frames_close(es_frames *frames);

#ifdef __cplusplus
}
#endif

#endif
