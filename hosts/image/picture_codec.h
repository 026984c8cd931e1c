/* What each file format gives image/picture_file.c. */
#ifndef ES_IMAGE_PICTURE_CODEC_H
#define ES_IMAGE_PICTURE_CODEC_H

#include "image/picture_file.h"
#include "native/output_file.h"

/* Names the link in PNG, JPEG, EXR and HDR. It is stored, so it never changes. */
#define PICTURE_LINK_KEY "earthshine"

typedef struct picture_codec picture_codec;

struct picture_file {
    const picture_codec *codec;
    picture_header header;
    output_file output;
    int rows_written;
    char fault[256]; /* the library's own words */
    void *state;     /* the codec's: `state_size` bytes, zeroed */
};

/* The functions that return bool leave the cause of a failure in `fault` or errno. */
struct picture_codec {
    size_t state_size;
    bool (*begin)(picture_file *file);
    bool (*write_row)(picture_file *file, const void *rgba);
    bool (*end)(picture_file *file);
    void (*release)(picture_file *file);                /* may be NULL; called even after a failed `begin` */
    char *(*read_link)(const char *path, FILE *stream); /* NULL if there is none */
};

extern const picture_codec png_codec, jpeg_codec, exr_codec, hdr_codec, fits_codec;

#endif
