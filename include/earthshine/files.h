/* A user's own files, and a picture's record of the ones that shaped it. See docs/pictures.md.
 *
 * These take bytes; earthshine/native.h takes paths. A `name` is for messages, and its last part goes into
 * links with a digest of the bytes. */
#ifndef EARTHSHINE_FILES_H
#define EARTHSHINE_FILES_H

#include "earthshine/earthshine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first four and the horizon are a view's, and the rest its world's. */
typedef enum es_file_kind {
    ES_FILE_SKYBOX,
    ES_FILE_SECOND_SKYBOX,
    ES_FILE_CUBE,
    ES_FILE_HEIGHTS,
    ES_FILE_EPHEMERIS,
    ES_FILE_ORBITS,
    ES_FILE_HORIZON,
    ES_FILE_SATELLITES,
} es_file_kind;

/* A Radiance skybox, a .cube table or a horizon, in place of any before, which no bytes remove; or one more
 * SRTM tile, whose name gives its place and whose bytes must outlive the view. Orbits and satellites are
 * added to the view's world; with an empty name, as es_world_read_fetched adds them. */
ES_API es_status es_view_read_file(es_view *view, es_file_kind kind, const char *name, es_bytes file,
                                   es_error *error);

/* es_world_use_ephemeris, with the file's name. */
ES_API es_status es_world_read_ephemeris(es_world *world, const char *name, es_bytes spk, es_error *error);

/* Adds Earth satellites: two-line elements, or OMM as CSV, JSON or XML. Bad sets are skipped, and the host is
 * warned of each by its line. It keeps nothing of the file. See docs/satellites.md. */
ES_API es_status es_world_read_satellites(es_world *world, const char *name, es_bytes file, es_error *error);

/* Orbits or satellites from a service. They change daily, so pictures do not record them. */
ES_API es_status es_world_read_fetched(es_world *world, es_file_kind kind, es_bytes file, es_error *error);

/* A skybox that the host has decoded. Members are only ever appended. Set `size` to sizeof(es_skybox_pixels);
 * those after `rgb` may be left zero. */
typedef struct es_skybox_pixels {
    size_t size;
    int width, height;
    const float *rgb;         /* 3 a pixel, with the top row first */
    bool openexr_cube;        /* six faces in a column, turned as OpenEXR's are and not as OpenGL's */
    double chromaticities[8]; /* CIE x and y of red, green, blue and white; otherwise Rec. 709 */
    double cd_m2_per_unit;    /* otherwise 1 */
    const char *name;         /* of the file that it came from */
    es_bytes file;
} es_skybox_pixels;

/* Lets a host refuse a skybox before decoding it. */
ES_API es_status es_skybox_check_size(int width, int height, es_error *error);
/* Slot 0 is the primary skybox and 1 the secondary. The view copies the pixels. */
ES_API es_status es_view_set_skybox_pixels(es_view *view, int slot, const es_skybox_pixels *pixels,
                                           es_error *error);

enum { ES_RASTER_MARKS = 33, ES_MOST_RASTER_SAMPLES = 130000000 };

/* Heights that the host has decoded, from a GeoTIFF or the like, in any projection. Members are only ever
 * appended. Set `size` to sizeof(es_height_raster). */
typedef struct es_height_raster {
    size_t size;
    int width, height;
    const float *metres; /* above sea level, row after row; NAN in a void */
    /* The WGS 84 longitude and latitude of ES_RASTER_MARKS by ES_RASTER_MARKS points, row after row, evenly
     * spaced from the outer corner of the first pixel to that of the last. */
    const double *degrees;
    const char *name; /* of the file that it came from */
    es_bytes file;
} es_height_raster;

/* Lets a host refuse a raster before decoding it. */
ES_API es_status es_height_raster_check_size(double width, double height, es_error *error);
/* One more, which the view copies. Where several cover a place, the finest is used. */
ES_API es_status es_view_add_height_raster(es_view *view, const es_height_raster *raster, es_error *error);

/* Removes all of the user's own heights, tiles and rasters alike. */
ES_API void es_view_forget_heights(es_view *view);

/* The base names of the view's files of a kind, joined by ", "; NULL if it has none. */
ES_API const char *es_view_file_name(es_view *view, es_file_kind kind);
/* The same for those that its picture was taken with and that it lacks, or has with other contents. */
ES_API const char *es_view_missing_file(es_view *view, es_file_kind kind);
/* ES_BAD_INPUT if any is missing, with how to give it or to go on without. No image file is written until
 * then. */
ES_API es_status es_view_check_files(const es_view *view, es_error *error);

#ifdef __cplusplus
}
#endif

#endif
