/* PNG, JPEG, EXR, Radiance HDR and FITS files, written a strip at a time, each with its link inside. */
#ifndef ES_IMAGE_PICTURE_FILE_H
#define ES_IMAGE_PICTURE_FILE_H

#include "camera/processing.h"
#include "camera/raster.h"
#include "earthshine/status.h"

typedef enum picture_format {
    PICTURE_PNG,
    PICTURE_JPEG,
    PICTURE_EXR,
    PICTURE_HDR,
    PICTURE_FITS
} picture_format;

/* By the extension, in any letter case. ES_BAD_INPUT lists the ones that are accepted. */
es_status picture_format_of(const char *path, picture_format *format, es_error *error);

typedef struct es_scene es_scene;

typedef struct picture_header {
    picture_format format;
    int width, height;
    bool sixteen_bits; /* for PNG */
    es_gamut gamut;    /* for PNG and JPEG; the others hold Rec. 709 */
    const char *link;
    const char *mark; /* or NULL: up to 64 ASCII characters, which the header holds as they are */

    /* For FITS. */
    const char *unit;  /* "cd/m2" for radiance, or NULL where the values have none */
    const char *utc;   /* ISO 8601 */
    double exposure_s; /* 0 for an instant */
    const es_scene
        *scene; /* gives a rectilinear picture its world coordinates; may be NULL. It is first read
                   with the first rows, so es_renderer_scene's may be given before the photograph */
} picture_header;

/* The samples that the writer takes. ES_SAMPLES_FLOAT marks the formats that hold light. */
es_sample_kind picture_samples(const picture_header *header);

typedef struct picture_file picture_file;

/* Nothing appears at `path` before picture_file_finish. What `header` points to must outlive the file. */
es_status picture_file_begin(const char *path, const picture_header *header, picture_file **file,
                             es_error *error);

/* An es_row_sink whose `user` is the file. */
es_status picture_file_write(void *file, const void *rows, int row_count, es_error *error);

/* Frees the file, which may be NULL. If `status` is ES_OK it puts the picture in place, and otherwise it
 * leaves nothing behind and returns `status` with `error` untouched. */
es_status picture_file_finish(picture_file *file, es_status status, es_error *error);

/* The link inside a picture that we wrote, which the caller frees. ES_BAD_INPUT if it has none. */
es_status picture_file_link(const char *path, char **link, es_error *error);

#endif
