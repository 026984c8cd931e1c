#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include <fitsio.h>

#include "image/codec.h"

enum { BLOCK_BYTES = 2880, CARD_BYTES = 80, UNSIGNED_ZERO = 32768 };
static const double REC_709_LUMINANCE[] = {0.2126, 0.7152, 0.0722};

/* CFITSIO makes the header in memory. Each row is put straight into its place, since they may arrive last
 * first. */
typedef struct fits_writer {
    off_t header_bytes;
    uint32_t *row;
} fits_writer;

static void write_number(fitsfile *fits, const char *key, double value, const char *comment, int *status) {
    fits_write_key_dbl(fits, key, value, -16, comment, status);
}

/* A mosaic runs from the top, as cameras' own files do: programs differ on what BAYERPAT means otherwise. */
static bool runs_down(const es_image_info *info) {
    return *info->counts.mosaic;
}

/* A stack's mean is finer than one count. */
static bool holds_integers(const es_image_info *info) {
    return info->counts.bits && info->counts.frames <= 1;
}

static void write_distortion(fitsfile *fits, const es_image_info *info, double up, int *status) {
    static const char *const NAMES[] = {"A", "B", "AP", "BP"};
    char key[FLEN_KEYWORD];
    for (int which = 0; which < ES_COUNT(NAMES); which++) {
        snprintf(key, sizeof key, "%s_ORDER", NAMES[which]);
        fits_write_key_lng(fits, key, ES_SIP_ORDER, NULL, status);
        for (int p = 0; p <= ES_SIP_ORDER; p++)
            for (int q = !p; p + q <= ES_SIP_ORDER; q++) {
                snprintf(key, sizeof key, "%s_%d_%d", NAMES[which], p, q);
                write_number(fits, key, info->sip[which][p][q] * ((q + which) % 2 ? up : 1), NULL, status);
            }
    }
}

static void write_world_coordinates(fitsfile *fits, const es_image_info *info, int *status) {
    const es_sky_plane *plane = &info->sky_plane;
    const double up = runs_down(info) ? -1 : 1;
    fits_write_key_str(fits, "RADESYS", "ICRS", NULL, status);
    fits_write_key_str(fits, "CTYPE1", info->has_sip ? "RA---TAN-SIP" : "RA---TAN", NULL, status);
    fits_write_key_str(fits, "CTYPE2", info->has_sip ? "DEC--TAN-SIP" : "DEC--TAN", NULL, status);
    fits_write_key_str(fits, "CUNIT1", "deg", NULL, status);
    fits_write_key_str(fits, "CUNIT2", "deg", NULL, status);
    write_number(fits, "CRVAL1", plane->ra_deg, NULL, status);
    write_number(fits, "CRVAL2", plane->dec_deg, NULL, status);
    write_number(fits, "CRPIX1", plane->pixel[0], NULL, status);
    write_number(fits, "CRPIX2", up > 0 ? plane->pixel[1] : info->height + 1 - plane->pixel[1], NULL, status);
    write_number(fits, "CD1_1", plane->degrees[0][0], NULL, status);
    write_number(fits, "CD2_1", plane->degrees[1][0], NULL, status);
    write_number(fits, "CD1_2", up * plane->degrees[0][1], NULL, status);
    write_number(fits, "CD2_2", up * plane->degrees[1][1], NULL, status);
    if (info->has_sip) write_distortion(fits, info, up, status);
}

static void write_counts(fitsfile *fits, const es_image_info *info, int *status) {
    const es_counts *counts = &info->counts;
    if (holds_integers(info)) {
        fits_write_key_lng(fits, "BZERO", UNSIGNED_ZERO, NULL, status);
        fits_write_key_lng(fits, "BSCALE", 1, NULL, status);
    }
    fits_write_key_str(fits, "BUNIT", "adu", NULL, status);
    fits_write_key_str(fits, "IMAGETYP", "LIGHT", NULL, status);
    fits_write_key_str(fits, "ROWORDER", runs_down(info) ? "TOP-DOWN" : "BOTTOM-UP", NULL, status);
    if (*counts->mosaic) fits_write_key_str(fits, "BAYERPAT", counts->mosaic, NULL, status);
    write_number(fits, "EGAIN", counts->gain, "electrons an adu", status);
    write_number(fits, "GAIN", counts->gain, "electrons an adu", status);
    write_number(fits, "RDNOISE", counts->read_noise, "electrons, in one frame", status);
    write_number(fits, "BLKLEVEL", counts->black, "adu with no light", status);
    write_number(fits, "SATURATE", counts->white, "adu", status);
    if (counts->frames > 1)
        fits_write_key_lng(fits, "NCOMBINE", counts->frames, "whose mean this is", status);
}

static void write_capture(fitsfile *fits, const es_capture *capture, int *status) {
    if (*capture->camera) fits_write_key_str(fits, "INSTRUME", capture->camera, NULL, status);
    if (*capture->lens) fits_write_key_str(fits, "TELESCOP", capture->lens, NULL, status);
    write_number(fits, "FOCALLEN", capture->focal_mm, "mm", status);
    write_number(fits, "APTDIA", capture->focal_mm / capture->fstop, "mm", status);
    write_number(fits, "XPIXSZ", capture->pixel_um, "um", status);
    write_number(fits, "YPIXSZ", capture->pixel_um, "um", status);
    if (!capture->has_site) return;
    write_number(fits, "SITELAT", capture->latitude_deg, "deg", status);
    write_number(fits, "SITELONG", capture->longitude_deg, "deg east", status);
    write_number(fits, "SITEELEV", capture->altitude_m, "m", status);
}

static void write_keys(fitsfile *fits, const es_image_info *info, int *status) {
    if (info->mark) fits_write_key_str(fits, "MARK", info->mark, NULL, status);
    if (info->counts.bits)
        write_counts(fits, info, status);
    else
        fits_write_key_str(fits, "BUNIT", info->cd_m2 ? "cd/m2" : "",
                           info->cd_m2 ? "luminance" : "1 is white", status);
    if (*info->utc) {
        char date[FLEN_VALUE];
        snprintf(date, sizeof date, "%.*s", (int)strcspn(info->utc, "Z"), info->utc);
        fits_write_key_str(fits, "DATE-OBS", date, "when the shutter opens", status);
        fits_write_key_str(fits, "TIMESYS", "UTC", NULL, status);
    }
    if (info->exposure_s > 0) write_number(fits, "EXPTIME", info->exposure_s, "seconds", status);
    if (info->has_sky_plane) write_world_coordinates(fits, info, status);
    if (info->capture.focal_mm > 0) write_capture(fits, &info->capture, status);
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
    fits_create_img(fits, holds_integers(&encoder->info) ? SHORT_IMG : FLOAT_IMG, 0, NULL, &status);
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

static size_t row_bytes(const es_image_info *info) {
    return (size_t)info->width * (holds_integers(info) ? 2 : 4);
}

static bool seek_row(image_encoder *encoder, int row) {
    const fits_writer *writer = encoder->state;
    return fseeko(encoder->stream, writer->header_bytes + (off_t)(row * row_bytes(&encoder->info)),
                  SEEK_SET) == 0;
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    fits_writer *writer = encoder->state;
    const float *pixel = rgba;
    for (int x = 0; x < encoder->info.width; x++, pixel += 4) {
        if (holds_integers(&encoder->info)) {
            const uint16_t code = htobe16((uint16_t)((int)*pixel - UNSIGNED_ZERO));
            memcpy((char *)writer->row + x * sizeof code, &code, sizeof code);
            continue;
        }
        const float luminance = (float)(REC_709_LUMINANCE[0] * pixel[0] + REC_709_LUMINANCE[1] * pixel[1] +
                                        REC_709_LUMINANCE[2] * pixel[2]);
        memcpy(&writer->row[x], &luminance, sizeof luminance);
        writer->row[x] = htobe32(writer->row[x]);
    }
    return seek_row(encoder, runs_down(&encoder->info) ? encoder->rows_written
                                                       : encoder->info.height - 1 - encoder->rows_written) &&
           fwrite(writer->row, row_bytes(&encoder->info), 1, encoder->stream) == 1;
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
