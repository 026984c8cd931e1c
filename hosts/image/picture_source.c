/* Finding a picture's link or JSON in what a user gives for one. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "earthshine/native.h"
#include "image/codec.h"

/* More than es_view_open_picture accepts, so that it is what refuses a longer text. */
enum { MOST_TEXT_BYTES = 4 << 20 };

es_status es_picture_of_file(es_bytes file, char **text, es_error *error) {
    const image_codec *codec = es_codec_of(file);
    if (codec) {
        *text = codec->read_link(file);
        return *text ? ES_OK
                     : es_fail(error, ES_BAD_INPUT,
                               "it holds no Earthshine link: another program wrote it, it was written with "
                               "metadata off, or it was edited or damaged");
    }
    *text = NULL;
    const size_t size = file.size < MOST_TEXT_BYTES ? file.size : MOST_TEXT_BYTES;
    if (size && memchr(file.data, 0, size))
        return es_fail(
            error, ES_BAD_INPUT,
            "this is not UTF-8 text, nor a PNG, JPEG, EXR, HDR, FITS or DNG file; save a picture's JSON "
            "as UTF-8");
    *text = strndup(size ? (const char *)file.data : "", size);
    return *text ? ES_OK : es_out_of_memory(error);
}

es_status es_picture_load(const char *source, char **text, es_error *error) {
    *text = NULL;
    if (strpbrk(source, "?={") && access(source, F_OK) != 0) {
        *text = strdup(source);
        return *text ? ES_OK : es_out_of_memory(error);
    }
    es_bytes file;
    const es_status read = es_file_read(source, &file, error);
    if (read == ES_BAD_INPUT && errno == ENOENT)
        return es_fail(error, read, "it is no link, and as a file: %s", strerror(ENOENT));
    ES_TRY(read);
    const es_status status = es_picture_of_file(file, text, error);
    es_file_release(file);
    return status;
}
