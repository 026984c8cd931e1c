#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include <fitsio.h>

#include "image/codec.h"

enum { BLOCK_BYTES = 2880, CARD_BYTES = 80 };
static const double REC_709_LUMINANCE[] = {0.2126, 0.7152, 0.0722};

/* CFITSIO makes the header in memory. The rows arrive last first, so each is put straight into its place. */
typedef struct fits_writer {
    off_t header_bytes;
    uint32_t *row;
} fits_writer;

static void write_number(fitsfile *fits, const char *key, double value, const char *comment, int *status) {
    fits_write_key_dbl(fits, key, value, -16, comment, status);
}

static void write_world_coordinates(fitsfile *fits, const es_sky_plane *plane, int *status) {
    fits_write_key_str(fits, "RADESYS", "ICRS", NULL, status);
    fits_write_key_str(fits, "CTYPE1", "RA---TAN", NULL, status);
    fits_write_key_str(fits, "CTYPE2", "DEC--TAN", NULL, status);
    fits_write_key_str(fits, "CUNIT1", "deg", NULL, status);
    fits_write_key_str(fits, "CUNIT2", "deg", NULL, status);
    write_number(fits, "CRVAL1", plane->ra_deg, NULL, status);
    write_number(fits, "CRVAL2", plane->dec_deg, NULL, status);
    write_number(fits, "CRPIX1", plane->pixel[0], NULL, status);
    write_number(fits, "CRPIX2", plane->pixel[1], NULL, status);
    write_number(fits, "CD1_1", plane->degrees[0][0], NULL, status);
    write_number(fits, "CD2_1", plane->degrees[1][0], NULL, status);
    write_number(fits, "CD1_2", plane->degrees[0][1], NULL, status);
    write_number(fits, "CD2_2", plane->degrees[1][1], NULL, status);
}

static void write_keys(fitsfile *fits, const es_image_info *info, int *status) {
    if (info->mark) fits_write_key_str(fits, "MARK", info->mark, NULL, status);
    fits_write_key_str(fits, "BUNIT", info->cd_m2 ? "cd/m2" : "", info->cd_m2 ? "luminance" : "1 is white",
                       status);
    if (*info->utc) {
        char date[FLEN_VALUE];
        snprintf(date, sizeof date, "%.*s", (int)strcspn(info->utc, "Z"), info->utc);
        fits_write_key_str(fits, "DATE-OBS", date, "when the shutter opens", status);
        fits_write_key_str(fits, "TIMESYS", "UTC", NULL, status);
    }
    if (info->exposure_s > 0) write_number(fits, "EXPTIME", info->exposure_s, "seconds", status);
    if (info->has_sky_plane) write_world_coordinates(fits, &info->sky_plane, status);
    fits_write_key_str(fits, "CREATOR", "Earthshine", NULL, status);
    if (*info->credit) fits_write_comment(fits, info->credit, status);
    if (!info->link) return;
    fits_write_key_longwarn(fits, status);
    fits_write_key_longstr(fits, "LINK", info->link, "", status);
}

static bool write_header(image_encoder *encoder) {
    fits_writer *writer = encoder->state;
    fitsfile *fits = NULL;
    char *cards = NULL;
    int status = 0, ignored = 0, count = 0;
    fits_create_file(&fits, "mem://", &status);
    /* With no axes yet, so that no pixels are allocated. */
    fits_create_img(fits, FLOAT_IMG, 0, NULL, &status);
    write_keys(fits, &encoder->info, &status);
    fits_hdr2str(fits, 0, NULL, 0, &cards, &count, &status);
    if (fits) fits_close_file(fits, &ignored);
    if (status) fits_get_errstatus(status, encoder->fault);
    if (!status) {
        FILE *stream = encoder->stream;
        const char *const names[] = {"NAXIS", "NAXIS1", "NAXIS2"};
        const int values[] = {2, encoder->info.width, encoder->info.height};
        int bytes = fprintf(stream, "%.*s", 2 * CARD_BYTES, cards);
        for (int index = 0; index < ES_COUNT(names); index++)
            bytes += fprintf(stream, "%-8s= %20d%50s", names[index], values[index], "");
        bytes += fprintf(stream, "%s", cards + 3 * CARD_BYTES);
        writer->header_bytes =
            bytes + fprintf(stream, "%*s", (BLOCK_BYTES - bytes % BLOCK_BYTES) % BLOCK_BYTES, "");
    }
    if (cards) fits_free_memory(cards, &ignored);
    return !status && !ferror(encoder->stream);
}

static bool begin(image_encoder *encoder) {
    fits_writer *writer = encoder->state;
    writer->row = calloc(encoder->info.width, sizeof *writer->row);
    return writer->row && write_header(encoder);
}

static bool seek_row(image_encoder *encoder, int row) {
    const fits_writer *writer = encoder->state;
    return fseeko(encoder->stream, writer->header_bytes + (off_t)row * encoder->info.width * 4, SEEK_SET) ==
           0;
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    fits_writer *writer = encoder->state;
    const float *pixel = rgba;
    for (int x = 0; x < encoder->info.width; x++, pixel += 4) {
        const float luminance = (float)(REC_709_LUMINANCE[0] * pixel[0] + REC_709_LUMINANCE[1] * pixel[1] +
                                        REC_709_LUMINANCE[2] * pixel[2]);
        memcpy(&writer->row[x], &luminance, sizeof luminance);
        writer->row[x] = htobe32(writer->row[x]);
    }
    return seek_row(encoder, encoder->info.height - 1 - encoder->rows_written) &&
           fwrite(writer->row, sizeof *writer->row * encoder->info.width, 1, encoder->stream) == 1;
}

static bool end(image_encoder *encoder) {
    if (!seek_row(encoder, encoder->info.height)) return false;
    for (off_t at = ftello(encoder->stream); at % BLOCK_BYTES; at++) fputc(0, encoder->stream);
    return !ferror(encoder->stream);
}

static void release(image_encoder *encoder) {
    free(((fits_writer *)encoder->state)->row);
}

static char *read_link(es_bytes file) {
    void *bytes = (void *)file.data;
    size_t size = file.size / BLOCK_BYTES * BLOCK_BYTES; /* CFITSIO reads whole blocks */
    fitsfile *fits = NULL;
    char *value = NULL;
    int status = 0, ignored = 0;
    if (!size || fits_open_memfile(&fits, "picture", READONLY, &bytes, &size, 0, NULL, &status)) return NULL;
    char *link = fits_read_key_longstr(fits, "LINK", &value, NULL, &status) ? NULL : strdup(value);
    if (value) fits_free_memory(value, &ignored);
    fits_close_file(fits, &ignored);
    return link;
}

const image_codec es_fits_codec = {"SIMPLE  =", sizeof(fits_writer), begin, write_row, end, release,
                                   read_link};
