/* Writing image files. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "image/codec.h"
#include "native/input_file.h"
#include "native/output_file.h"

enum { LONGEST_MARK = 64, MOST_HELD_BYTES = 160 << 20 };

static const image_codec *const CODECS[] = {&es_png_codec, &es_jpeg_codec, &es_exr_codec,
                                            &es_hdr_codec, &es_fits_codec, &es_dng_codec};

struct es_image {
    es_image_format format;
    output_file output;
    image_encoder encoder; /* with no state until it has begun */
    char *held;            /* rows that es_image_close is to encode */
    int held_count;
};

const image_codec *es_codec_of(es_bytes file) {
    for (int format = 0; format < ES_COUNT(CODECS); format++) {
        const size_t size = strlen(CODECS[format]->signature);
        if (file.size >= size && memcmp(file.data, CODECS[format]->signature, size) == 0)
            return CODECS[format];
    }
    return NULL;
}

es_status es_image_format_of(const char *path, es_image_format *format, es_error *error) {
    static const struct {
        const char *extension;
        es_image_format format;
    } NAMES[] = {{".png", ES_IMAGE_PNG},  {".jpg", ES_IMAGE_JPEG}, {".jpeg", ES_IMAGE_JPEG},
                 {".exr", ES_IMAGE_EXR},  {".hdr", ES_IMAGE_HDR},  {".fits", ES_IMAGE_FITS},
                 {".fit", ES_IMAGE_FITS}, {".fts", ES_IMAGE_FITS}, {".dng", ES_IMAGE_DNG}};
    const char *extension = strrchr(path, '.');
    for (int index = 0; extension && index < ES_COUNT(NAMES); index++) {
        if (strcasecmp(extension, NAMES[index].extension) != 0) continue;
        *format = NAMES[index].format;
        return ES_OK;
    }
    return es_fail(error, ES_BAD_INPUT, "output: \"%s\" must end in .png, .jpg, .exr, .hdr, .fits or .dng",
                   path);
}

static es_sample_kind samples_for(es_image_format format, bool sixteen_bits) {
    if (format == ES_IMAGE_PNG && sixteen_bits) return ES_SAMPLES_16;
    return format == ES_IMAGE_PNG || format == ES_IMAGE_JPEG ? ES_SAMPLES_8 : ES_SAMPLES_FLOAT;
}

static es_status cannot_write(const es_image *image, es_error *error) {
    const char *fault = image->encoder.fault;
    const bool by_system = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == ENOMEM || !*fault;
    return es_fail(error, errno == ENOMEM ? ES_NO_MEMORY : ES_IO, "cannot write %s: %s", image->output.path,
                   by_system ? strerror(errno ? errno : EIO) : fault);
}

es_status es_image_open(const char *path, es_image **image, es_error *error) {
    *image = NULL;
    es_image *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    es_status status = es_image_format_of(path, &opened->format, error);
    if (status == ES_OK) status = es_output_open(&opened->output, path, error);
    if (status != ES_OK) return es_image_close(opened, status, error);
    opened->encoder.stream = opened->output.stream;
    *image = opened;
    return ES_OK;
}

static bool is_plain_line(const char *text, size_t longest) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~') length++;
    return !text[length] && length <= longest;
}

es_status es_image_begin(es_image *image, const es_image_info *given, es_error *error) {
    image_encoder *encoder = &image->encoder;
    if (encoder->state) return es_fail(error, ES_BAD_INPUT, "this image has begun already");
    es_image_info info = {0};
    memcpy(&info, given, given->size < sizeof info ? given->size : sizeof info);
    if (info.width < 1 || info.height < 1 ||
        info.samples != samples_for(image->format, info.samples == ES_SAMPLES_16))
        return es_fail(error, ES_BAD_INPUT, "%s needs a size, and samples of the kind that its format takes",
                       image->output.path);
    if (image->format == ES_IMAGE_DNG && !info.counts.bits)
        return es_fail(error, ES_BAD_INPUT, "%s can hold only a sensor's counts", image->output.path);
    if (!memchr(info.credit, 0, sizeof info.credit) || !is_plain_line(info.credit, SIZE_MAX) ||
        (info.mark && !is_plain_line(info.mark, LONGEST_MARK)) ||
        (info.link && !is_plain_line(info.link, SIZE_MAX)))
        return es_fail(error, ES_BAD_INPUT,
                       "a link, a credit and a mark are lines of ASCII, the mark of up to %d characters",
                       LONGEST_MARK);
    encoder->info = info;
    encoder->state = calloc(1, CODECS[image->format]->state_size);
    if (!encoder->state) return es_out_of_memory(error);
    errno = 0;
    if (CODECS[image->format]->begin(encoder)) return ES_OK;
    encoder->info.height = 0; /* so that it takes no rows */
    return cannot_write(image, error);
}

es_status es_image_write(void *user, const void *rows, int row_count, es_error *error) {
    es_image *image = user;
    image_encoder *encoder = &image->encoder;
    if (row_count > encoder->info.height - encoder->rows_written)
        return es_fail(error, ES_BAD_INPUT, "%s was begun with fewer rows", image->output.path);
    const size_t row_bytes = encoder->info.width * ES_PIXEL_BYTES(encoder->info.samples);
    errno = 0;
    for (int row = 0; row < row_count; row++, encoder->rows_written++)
        if (!CODECS[image->format]->write_row(encoder, (const char *)rows + row * row_bytes))
            return cannot_write(image, error);
    return ES_OK;
}

static es_status end(es_image *image, es_status status, es_error *error) {
    image_encoder *encoder = &image->encoder;
    if (status == ES_OK && image->held) status = es_image_write(image, image->held, image->held_count, error);
    free(image->held);
    if (status == ES_OK && (!encoder->rows_written || encoder->rows_written != encoder->info.height))
        status = es_fail(error, ES_BAD_INPUT, "%s was closed before its last row", image->output.path);
    errno = 0;
    if (status == ES_OK && (!CODECS[image->format]->end(encoder) || fflush(encoder->stream) != 0))
        status = cannot_write(image, error);
    if (encoder->state) CODECS[image->format]->release(encoder);
    free(encoder->state);
    return status;
}

es_status es_image_close(es_image *image, es_status status, es_error *error) {
    if (!image) return status;
    status = end(image, status, error);
    if (status == ES_OK) status = es_output_commit(&image->output, error);
    es_output_abandon(&image->output);
    free(image);
    return status;
}

typedef struct image_sink {
    es_image *image;
    es_image_info info;
    bool holds;
} image_sink;

static es_status take_rows(void *user, const void *rows, int row_count, es_error *error) {
    image_sink *work = user;
    es_image *image = work->image;
    const size_t row_bytes = work->info.width * ES_PIXEL_BYTES(work->info.samples),
                 bytes = row_bytes * work->info.height;
    if (!image->encoder.state) {
        ES_TRY(es_image_begin(image, &work->info, error));
        if (work->holds && bytes <= MOST_HELD_BYTES) image->held = malloc(bytes);
    }
    if (!image->held) return es_image_write(image, rows, row_count, error);
    memcpy(image->held + image->held_count * row_bytes, rows, row_count * row_bytes);
    image->held_count += row_count;
    return ES_OK;
}

static es_status photograph(es_view *view, const es_photograph_options *options, es_image *image, bool holds,
                            es_error *error) {
    image_sink work = {image, {.size = sizeof work.info}, holds};
    const es_sample_kind samples = samples_for(image->format, strcmp(es_view_get(view, "bits"), "16") == 0);
    es_photograph_options chosen = {0};
    if (options) memcpy(&chosen, options, options->size < sizeof chosen ? options->size : sizeof chosen);
    chosen.size = sizeof chosen;
    chosen.raw |= image->format == ES_IMAGE_DNG;
    return es_view_photograph_rows(view, &chosen, samples, &work.info, take_rows, &work, error);
}

es_status es_view_write_image(es_view *view, const char *path, const es_photograph_options *options,
                              es_error *error) {
    es_image *image = NULL;
    ES_TRY(es_image_open(path, &image, error));
    return es_image_close(image, photograph(view, options, image, false, error), error);
}

es_status es_view_take_image(es_view *view, const char *path, const es_photograph_options *options,
                             es_image **image, es_error *error) {
    ES_TRY(es_image_open(path, image, error));
    const es_status status = photograph(view, options, *image, true, error);
    if (status == ES_OK) return ES_OK;
    es_image_close(*image, status, error);
    *image = NULL;
    return status;
}

/* Into a file in memory, since EXR and FITS are not written in order. */
es_status es_view_encode_image(es_view *view, es_image_format format, const es_photograph_options *options,
                               es_bytes *file, es_error *error) {
    if ((unsigned)format >= ES_COUNT(CODECS))
        return es_fail(error, ES_BAD_INPUT, "format: %d is no es_image_format", (int)format);
    const int memory = memfd_create("image", MFD_CLOEXEC);
    es_image image = {format, .output.path = "the image", .encoder.stream = fdopen(memory, "w+b")};
    if (!image.encoder.stream) {
        if (memory >= 0) close(memory);
        return es_out_of_memory(error);
    }
    es_status status = end(&image, photograph(view, options, &image, false, error), error);
    if (status == ES_OK && !es_map_file(memory, file)) status = es_out_of_memory(error);
    fclose(image.encoder.stream);
    return status;
}
