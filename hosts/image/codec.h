/* What each file format gives image/image.c. */
#ifndef ES_IMAGE_CODEC_H
#define ES_IMAGE_CODEC_H

#include <stdio.h>

#include "earthshine/image.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These name the link and the host's mark inside a file. They are stored, so they never change. */
#define IMAGE_LINK_KEY "earthshine"
#define IMAGE_MARK_KEY "earthshine.mark"

/* EXR and Radiance files hold the link in pieces, named "earthshine.1" and on, because other programs lose
 * their place in a long header value: ffmpeg 5.1 after 255 bytes, and many Radiance readers at a line of 127.
 * Readers here also take the whole link under IMAGE_LINK_KEY, as stored files have it. */
enum { IMAGE_LINK_PIECE = 100 };

typedef struct image_encoder {
    FILE *stream;
    es_image_info info; /* its texts last only through `begin` */
    int rows_written;
    char fault[256]; /* the library's own words */
    void *state;     /* the codec's: `state_size` bytes, zeroed */
} image_encoder;

/* The functions that return bool leave the cause of a failure in `fault` or errno. */
typedef struct image_codec {
    const char *signature; /* how a file begins */
    size_t state_size;
    bool (*begin)(image_encoder *encoder);
    bool (*write_row)(image_encoder *encoder, const void *rgba);
    bool (*end)(image_encoder *encoder);
    void (*release)(image_encoder *encoder); /* called even after a failed `begin` */
    char *(*read_link)(es_bytes file);       /* for the caller to free; NULL if there is none */
} image_codec;

extern const image_codec es_png_codec, es_jpeg_codec, es_exr_codec, es_hdr_codec, es_fits_codec, es_dng_codec;

/* From its header. False if that is damaged. */
bool es_jpeg_size(es_bytes file, int *width, int *height);

/* By a file's first bytes, since files get renamed. NULL if it is in none of the formats. */
const image_codec *es_codec_of(es_bytes file);

#ifdef __cplusplus
}
#endif

#endif
