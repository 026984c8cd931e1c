#include "image/picture_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "image/picture_codec.h"

static const picture_codec *const CODECS[] = {&png_codec, &jpeg_codec, &exr_codec, &hdr_codec, &fits_codec};

es_status picture_format_of(const char *path, picture_format *format, es_error *error) {
    static const struct {
        const char *extension;
        picture_format format;
    } NAMES[] = {{".png", PICTURE_PNG},  {".jpg", PICTURE_JPEG}, {".jpeg", PICTURE_JPEG},
                 {".exr", PICTURE_EXR},  {".hdr", PICTURE_HDR},  {".fits", PICTURE_FITS},
                 {".fit", PICTURE_FITS}, {".fts", PICTURE_FITS}};
    const char *extension = strrchr(path, '.');
    for (int index = 0; extension && index < ES_COUNT(NAMES); index++) {
        if (strcasecmp(extension, NAMES[index].extension) != 0) continue;
        *format = NAMES[index].format;
        return ES_OK;
    }
    return es_fail(error, ES_BAD_INPUT, "output: \"%s\" must end in .png, .jpg, .exr, .hdr or .fits", path);
}

es_sample_kind picture_samples(const picture_header *header) {
    if (header->format == PICTURE_PNG && header->sixteen_bits) return ES_SAMPLES_16;
    return header->format == PICTURE_PNG || header->format == PICTURE_JPEG ? ES_SAMPLES_8 : ES_SAMPLES_FLOAT;
}

static es_status cannot_write(const picture_file *file, es_error *error) {
    const bool by_system =
        errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == ENOMEM || !*file->fault;
    return es_fail(error, errno == ENOMEM ? ES_NO_MEMORY : ES_IO, "cannot write %s: %s", file->output.path,
                   by_system ? strerror(errno ? errno : EIO) : file->fault);
}

es_status picture_file_begin(const char *path, const picture_header *header, picture_file **file,
                             es_error *error) {
    *file = NULL;
    picture_file *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    opened->codec = CODECS[header->format];
    opened->header = *header;
    opened->state = calloc(1, opened->codec->state_size);
    es_status status =
        opened->state ? output_file_open(&opened->output, path, error) : es_out_of_memory(error);
    errno = 0;
    if (status == ES_OK && !opened->codec->begin(opened)) status = cannot_write(opened, error);
    if (status != ES_OK) return picture_file_finish(opened, status, error);
    *file = opened;
    return ES_OK;
}

es_status picture_file_write(void *user, const void *rows, int row_count, es_error *error) {
    picture_file *file = user;
    const size_t row_bytes = file->header.width * es_pixel_bytes(picture_samples(&file->header));
    errno = 0;
    for (int row = 0; row < row_count; row++, file->rows_written++)
        if (!file->codec->write_row(file, (const char *)rows + row * row_bytes))
            return cannot_write(file, error);
    return ES_OK;
}

es_status picture_file_finish(picture_file *file, es_status status, es_error *error) {
    if (!file) return status;
    errno = 0;
    if (status == ES_OK && (file->rows_written != file->header.height || !file->codec->end(file)))
        status = cannot_write(file, error);
    if (file->state && file->codec->release) file->codec->release(file);
    if (status == ES_OK) status = output_file_commit(&file->output, error);
    output_file_abandon(&file->output);
    free(file->state);
    free(file);
    return status;
}

/* By its first bytes, since files get renamed. */
static const picture_codec *codec_of(FILE *stream) {
    static const char *const SIGNATURES[] = {"\x89PNG", "\xff\xd8\xff", "v/1\x01", "#?R", "SIMPLE"};
    char start[8] = "";
    const size_t size = fread(start, 1, sizeof start, stream);
    if (size < sizeof start || fseek(stream, 0, SEEK_SET) != 0) return NULL;
    for (int format = 0; format < ES_COUNT(CODECS); format++)
        if (strncmp(start, SIGNATURES[format], strlen(SIGNATURES[format])) == 0) return CODECS[format];
    return NULL;
}

es_status picture_file_link(const char *path, char **link, es_error *error) {
    *link = NULL;
    FILE *stream = fopen(path, "rbe");
    if (!stream) return es_fail(error, ES_BAD_INPUT, "picture: cannot read %s: %s", path, strerror(errno));
    const picture_codec *codec = codec_of(stream);
    if (codec) *link = codec->read_link(path, stream);
    fclose(stream);
    if (!codec)
        return es_fail(error, ES_BAD_INPUT, "picture: %s is not a PNG, JPEG, EXR, HDR or FITS file", path);
    if (*link) return ES_OK;
    return es_fail(
        error, ES_BAD_INPUT,
        "picture: %s holds no Earthshine link: another program wrote it, or it was edited or damaged", path);
}
