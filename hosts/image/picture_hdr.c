#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

#include "image/picture_codec.h"

static const char LINK_PREFIX[] = PICTURE_LINK_KEY "=";

/* stb writes only whole files, so each row is one of its own, whose header is dropped. */
typedef struct hdr_writer {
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

static bool begin(picture_file *file) {
    fputs("#?RADIANCE\n", file->output.stream);
    if (file->header.mark) fprintf(file->output.stream, "#%s\n", file->header.mark);
    return fprintf(file->output.stream,
                   "SOFTWARE=Earthshine\n%s%s\nPRIMARIES=0.64 0.33 0.3 0.6 0.15 0.06 0.3127 0.329\n"
                   "FORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n",
                   LINK_PREFIX, file->header.link, file->header.height, file->header.width) > 0;
}

static bool write_row(picture_file *file, const void *rgba) {
    hdr_writer *writer = file->state;
    *writer = (hdr_writer){.stream = file->output.stream};
    const int width = file->header.width;
    float *row = malloc(4 * sizeof *row * width);
    if (!row) return false;
    for (int at = 0; at < 4 * width; at++) row[at] = fmaxf(((const float *)rgba)[at], 0); /* it has no sign */
    const bool written =
        stbi_write_hdr_to_func(keep_pixels, writer, width, 1, 4, row) && !ferror(writer->stream);
    free(row);
    return written;
}

static bool end(picture_file *file) {
    return !ferror(file->output.stream);
}

static char *read_link(const char *path, FILE *stream) {
    (void)path;
    char line[16384];
    while (fgets(line, sizeof line, stream) && *line != '\n')
        if (strncmp(line, LINK_PREFIX, strlen(LINK_PREFIX)) == 0 && strchr(line, '\n'))
            return strndup(line + strlen(LINK_PREFIX), strcspn(line, "\r\n") - strlen(LINK_PREFIX));
    return NULL;
}

const picture_codec hdr_codec = {sizeof(hdr_writer), begin, write_row, end, NULL, read_link};
