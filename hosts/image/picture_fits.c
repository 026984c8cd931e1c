#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include <fitsio.h>

#include "base/number.h"
#include "image/picture_codec.h"
#include "scene/scene.h"

enum { BLOCK_BYTES = 2880, CARD_BYTES = 80 };

/* CFITSIO makes the header in memory. The rows arrive last first, so each is put straight into its place. */
typedef struct fits_writer {
    off_t header_bytes;
    uint32_t *row;
} fits_writer;

static void write_number(fitsfile *fits, const char *key, double value, const char *comment, int *status) {
    fits_write_key_dbl(fits, key, value, -16, comment, status);
}

/* The tangent plane that fits best across the middle of the picture, in degrees east and north. */
static void write_world_coordinates(fitsfile *fits, const es_scene *scene, int *status) {
    const es_projection *projection = &scene->projection;
    const es_vec3 centre = es_scene_astrometric(scene, projection->axis_x, projection->axis_y);
    const double ra = es_longitude(centre), dec = es_latitude(centre);
    const es_vec3 east = es_direction(ra + ES_PI / 2, 0), north = es_cross(centre, east);
    fits_write_key_str(fits, "RADESYS", "ICRS", NULL, status);
    fits_write_key_str(fits, "CTYPE1", "RA---TAN", NULL, status);
    fits_write_key_str(fits, "CTYPE2", "DEC--TAN", NULL, status);
    fits_write_key_str(fits, "CUNIT1", "deg", NULL, status);
    fits_write_key_str(fits, "CUNIT2", "deg", NULL, status);
    write_number(fits, "CRVAL1", fmod(ra / ES_DEGREE + 360, 360), NULL, status);
    write_number(fits, "CRVAL2", dec / ES_DEGREE, NULL, status);
    write_number(fits, "CRPIX1", projection->axis_x + 0.5, NULL, status);
    write_number(fits, "CRPIX2", projection->axis_y + 0.5, NULL, status);
    static const char *const KEYS[2][2] = {{"CD1_1", "CD2_1"}, {"CD1_2", "CD2_2"}};
    const double reach_px = fmin(projection->width, projection->height) / 4.0;
    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? 0 : reach_px, y = axis ? reach_px : 0;
        const es_vec3 from = es_scene_astrometric(scene, projection->axis_x - x, projection->axis_y - y);
        const es_vec3 to = es_scene_astrometric(scene, projection->axis_x + x, projection->axis_y + y);
        const es_vec3 step =
            es_sub(es_scale(to, 1 / es_dot(to, centre)), es_scale(from, 1 / es_dot(from, centre)));
        write_number(fits, KEYS[axis][0], es_dot(step, east) / (2 * reach_px) / ES_DEGREE, NULL, status);
        write_number(fits, KEYS[axis][1], es_dot(step, north) / (2 * reach_px) / ES_DEGREE, NULL, status);
    }
}

static void write_keys(fitsfile *fits, const picture_header *header, int *status) {
    if (header->mark) fits_write_key_str(fits, "MARK", header->mark, NULL, status);
    fits_write_key_str(fits, "BUNIT", header->unit ? header->unit : "",
                       header->unit ? "luminance" : "1 is white", status);
    if (header->utc) {
        char date[FLEN_VALUE];
        es_format(date, sizeof date, "%.*s", (int)strcspn(header->utc, "Z"), header->utc);
        fits_write_key_str(fits, "DATE-OBS", date, "when the shutter opens", status);
        fits_write_key_str(fits, "TIMESYS", "UTC", NULL, status);
    }
    if (header->exposure_s > 0) write_number(fits, "EXPTIME", header->exposure_s, "seconds", status);
    if (header->scene && header->scene->projection.kind == ES_RECTILINEAR)
        write_world_coordinates(fits, header->scene, status);
    fits_write_key_str(fits, "CREATOR", "Earthshine", NULL, status);
    fits_write_key_longwarn(fits, status);
    fits_write_key_longstr(fits, "LINK", header->link, "", status);
}

static bool write_header(picture_file *file) {
    fits_writer *writer = file->state;
    fitsfile *fits = NULL;
    char *cards = NULL;
    int status = 0, ignored = 0, count = 0;
    fits_create_file(&fits, "mem://", &status);
    fits_create_img(fits, FLOAT_IMG, 0, NULL,
                    &status); /* with no axes yet, so that no pixels are allocated */
    write_keys(fits, &file->header, &status);
    fits_hdr2str(fits, 0, NULL, 0, &cards, &count, &status);
    if (fits) fits_close_file(fits, &ignored);
    if (status) fits_get_errstatus(status, file->fault);
    if (!status) {
        FILE *stream = file->output.stream;
        const char *const names[] = {"NAXIS", "NAXIS1", "NAXIS2"};
        const int values[] = {2, file->header.width, file->header.height};
        int bytes = fprintf(stream, "%.*s", 2 * CARD_BYTES, cards);
        for (int index = 0; index < ES_COUNT(names); index++)
            bytes += fprintf(stream, "%-8s= %20d%50s", names[index], values[index], "");
        bytes += fprintf(stream, "%s", cards + 3 * CARD_BYTES);
        writer->header_bytes =
            bytes + fprintf(stream, "%*s", (BLOCK_BYTES - bytes % BLOCK_BYTES) % BLOCK_BYTES, "");
    }
    if (cards) fits_free_memory(cards, &ignored);
    return !status && !ferror(file->output.stream);
}

static bool begin(picture_file *file) {
    fits_writer *writer = file->state;
    writer->row = calloc(file->header.width, sizeof *writer->row);
    return writer->row != NULL;
}

static bool seek_row(picture_file *file, int row) {
    const fits_writer *writer = file->state;
    return fseeko(file->output.stream, writer->header_bytes + (off_t)row * file->header.width * 4,
                  SEEK_SET) == 0;
}

static bool write_row(picture_file *file, const void *rgba) {
    fits_writer *writer = file->state;
    if (file->rows_written == 0 && !write_header(file)) return false;
    const float *pixel = rgba;
    for (int x = 0; x < file->header.width; x++, pixel += 4) {
        const float luminance = (float)es_luminance((es_rgb){pixel[0], pixel[1], pixel[2]});
        memcpy(&writer->row[x], &luminance, sizeof luminance);
        writer->row[x] = htobe32(writer->row[x]);
    }
    return seek_row(file, file->header.height - 1 - file->rows_written) &&
           fwrite(writer->row, sizeof *writer->row * file->header.width, 1, file->output.stream) == 1;
}

static bool end(picture_file *file) {
    if (!seek_row(file, file->header.height)) return false;
    for (off_t at = ftello(file->output.stream); at % BLOCK_BYTES; at++) fputc(0, file->output.stream);
    return !ferror(file->output.stream);
}

static void release(picture_file *file) {
    free(((fits_writer *)file->state)->row);
}

static char *read_link(const char *path, FILE *stream) {
    (void)stream;
    fitsfile *fits = NULL;
    char *value = NULL;
    int status = 0, ignored = 0;
    if (fits_open_diskfile(&fits, path, READONLY, &status)) return NULL;
    char *link = fits_read_key_longstr(fits, "LINK", &value, NULL, &status) ? NULL : strdup(value);
    if (value) fits_free_memory(value, &ignored);
    fits_close_file(fits, &ignored);
    return link;
}

const picture_codec fits_codec = {sizeof(fits_writer), begin, write_row, end, release, read_link};
