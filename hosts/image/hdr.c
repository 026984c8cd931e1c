/* Radiance RGBE files. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

#include "image/codec.h"

/* stb writes only whole files, so each row is one of its own, whose header is dropped. */
typedef struct hdr_writer {
    float *row;
    FILE *stream;
    char before;
    enum { IN_HEADER, IN_SIZE, IN_PIXELS } part;
} hdr_writer;

static void keep_pixels(void *user, void *data, int size) {
    hdr_writer *writer = user;
    const char *at = data, *end = at + size;
    for (; at < end && writer->part != IN_PIXELS; writer->before = *at++)
        if (*at == '\n' && (writer->part == IN_SIZE || writer->before == '\n')) writer->part++;
    fwrite_unlocked(at, 1, end - at, writer->stream);
}

/* By the format's rule a pixel is 179 / EXPOSURE cd/m2, so that line makes it 1. */
static bool begin(image_encoder *encoder) {
    const es_image_info *info = &encoder->info;
    hdr_writer *writer = encoder->state;
    writer->row = calloc(info->width, 4 * sizeof *writer->row);
    FILE *stream = writer->stream = encoder->stream;
    fputs("#?RADIANCE\nSOFTWARE=Earthshine\n", stream);
    if (info->mark) fprintf(stream, IMAGE_MARK_KEY "=%s\n", info->mark);
    for (size_t at = 0; info->link && at < strlen(info->link); at += IMAGE_LINK_PIECE)
        fprintf(stream, IMAGE_LINK_KEY ".%zu=%.*s\n", at / IMAGE_LINK_PIECE + 1, IMAGE_LINK_PIECE,
                info->link + at);
    for (size_t at = 0; at < strlen(info->credit); at += IMAGE_LINK_PIECE)
        fprintf(stream, "# %.*s\n", IMAGE_LINK_PIECE, info->credit + at);
    fprintf(stream,
            "PRIMARIES=0.64 0.33 0.3 0.6 0.15 0.06 0.3127 0.329\nEXPOSURE=179\nFORMAT=32-bit_rle_rgbe\n\n"
            "-Y %d +X %d\n",
            info->height, info->width);
    return writer->row && !ferror(stream);
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    hdr_writer *writer = encoder->state;
    const int width = encoder->info.width;
    writer->part = IN_HEADER;
    writer->before = '\0';
    for (int at = 0; at < 4 * width; at++)
        writer->row[at] = fmaxf(((const float *)rgba)[at], 0); /* no sign */
    return stbi_write_hdr_to_func(keep_pixels, writer, width, 1, 4, writer->row) && !ferror(writer->stream);
}

static bool end(image_encoder *encoder) {
    return !ferror(encoder->stream);
}

static void release(image_encoder *encoder) {
    free(((hdr_writer *)encoder->state)->row);
}

/* The value of a line with the link or a piece of it, or NULL. Radiance's tools indent what they copy. */
static const char *link_piece(const char *line) {
    line += strspn(line, "\t");
    if (strncmp(line, IMAGE_LINK_KEY, strlen(IMAGE_LINK_KEY)) != 0) return NULL;
    line += strlen(IMAGE_LINK_KEY);
    line += strspn(line, ".0123456789");
    return *line == '=' ? line + 1 : NULL;
}

static char *read_link(es_bytes file) {
    const uint8_t *end = memmem(file.data, file.size, "\n\n", 2);
    char *header = end ? strndup((const char *)file.data, end - file.data) : NULL, *rest = NULL;
    if (!header) return NULL;
    size_t length = 0; /* of the link, which is gathered at the header's start */
    for (const char *line = strtok_r(header, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        const char *piece = link_piece(line);
        const size_t size = piece ? strlen(piece) : 0;
        if (piece) memmove(header + length, piece, size);
        length += size;
    }
    header[length] = '\0';
    if (length) return header;
    free(header);
    return NULL;
}

const image_codec es_hdr_codec = {"#?R", sizeof(hdr_writer), begin, write_row, end, release, read_link};
