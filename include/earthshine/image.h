/* PNG, JPEG, OpenEXR, Radiance, FITS and DNG files, each with its picture's link inside. See docs/library.md.
 *
 * A file appears whole or not at all: until then, an older one of its name stays as it was. */
#ifndef EARTHSHINE_IMAGE_H
#define EARTHSHINE_IMAGE_H

#include "earthshine/photograph.h"

#ifdef __cplusplus
extern "C" {
#endif

/* PNG takes 8 or 16 bits and JPEG 8. The rest take floats, of which FITS keeps the luminance. DNG takes only
 * counts. */
typedef enum es_image_format {
    ES_IMAGE_PNG,
    ES_IMAGE_JPEG,
    ES_IMAGE_EXR,
    ES_IMAGE_HDR,
    ES_IMAGE_FITS,
    ES_IMAGE_DNG
} es_image_format;

/* By the extension, in any letter case. */
ES_API es_status es_image_format_of(const char *path, es_image_format *format, es_error *error);

/* Photographs the view into a file. `options` may be NULL. Needs a current context. */
ES_API es_status es_view_write_image(es_view *view, const char *path, const es_photograph_options *options,
                                     es_error *error);
/* The same into memory. Release `*file` with es_file_release of earthshine/native.h. */
ES_API es_status es_view_encode_image(es_view *view, es_image_format format,
                                      const es_photograph_options *options, es_bytes *file, es_error *error);

/* The link inside an image's bytes, or the text of a picture's JSON file: what es_view_open_picture takes.
 * The caller frees `*text` with free(). */
ES_API es_status es_picture_of_file(es_bytes file, char **text, es_error *error);
/* The same of a path or a pipe. A `source` that names no file and looks like a link or JSON is copied. */
ES_API es_status es_picture_load(const char *source, char **text, es_error *error);

/* For pixels of your own: open, begin, write every row, and close. */
typedef struct es_image es_image;

/* Open it before the slow work, so that a bad path is reported at once. */
ES_API es_status es_image_open(const char *path, es_image **image, es_error *error);
ES_API es_status es_image_begin(es_image *image, const es_image_info *info, es_error *error);
/* An es_row_sink whose `user` is the image. */
ES_API es_status es_image_write(void *image, const void *rows, int row_count, es_error *error);
/* Frees the image, which may be NULL. If `status` is ES_OK it puts the file in place. Otherwise it leaves
 * nothing behind, and returns `status` with `error` untouched. */
ES_API es_status es_image_close(es_image *image, es_status status, es_error *error);

/* es_view_write_image, but the encoding of up to 160 MB of pixels is left to es_image_close. Call that on
 * another thread, and the view can draw its next picture meanwhile. */
ES_API es_status es_view_take_image(es_view *view, const char *path, const es_photograph_options *options,
                                    es_image **image, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
