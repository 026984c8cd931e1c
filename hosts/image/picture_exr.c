#include <stdlib.h>
#include <string.h>

#include <openexr.h>

#include "base/number.h"
#include "image/picture_codec.h"

/* Floats, since the Sun is past a half's range. Zipped a row at a time. */
typedef struct exr_writer {
    exr_context_t exr;
    exr_encode_pipeline_t encoder;
    bool encoding;
} exr_writer;

static void on_fault(exr_const_context_t exr, exr_result_t code, const char *message) {
    (void)exr;
    (void)code;
    (void)message;
}

static int64_t write_at(exr_const_context_t exr, void *user, const void *data, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t report) {
    (void)exr;
    (void)report;
    FILE *stream = ((picture_file *)user)->output.stream;
    if (ftello(stream) != (off_t)offset && fseeko(stream, (off_t)offset, SEEK_SET) != 0) return -1;
    return fwrite(data, 1, size, stream) == size ? (int64_t)size : -1;
}

static bool succeeded(picture_file *file, exr_result_t result) {
    if (result != EXR_ERR_SUCCESS)
        es_format(file->fault, sizeof file->fault, "%s", exr_get_default_error_message(result));
    return result == EXR_ERR_SUCCESS;
}

static bool begin(picture_file *file) {
    static const exr_attr_chromaticities_t REC_709 = {0.64F, 0.33F, 0.3F,    0.6F,
                                                      0.15F, 0.06F, 0.3127F, 0.329F};
    static const char *const CHANNELS[] = {"B", "G", "R"};
    exr_writer *writer = file->state;
    const picture_header *header = &file->header;
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = on_fault;
    options.user_data = file;
    options.write_fn = write_at;
    options.zip_level = 1;
    int part = 0;
    exr_result_t result = exr_start_write(&writer->exr, file->output.path, EXR_WRITE_FILE_DIRECTLY, &options);
    if (!result) result = exr_add_part(writer->exr, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(writer->exr, part, header->width, header->height,
                                                     EXR_COMPRESSION_ZIPS);
    for (int channel = 0; !result && channel < ES_COUNT(CHANNELS); channel++)
        result = exr_add_channel(writer->exr, part, CHANNELS[channel], EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result) result = exr_attr_set_chromaticities(writer->exr, part, "chromaticities", &REC_709);
    if (!result && header->unit) result = exr_attr_set_float(writer->exr, part, "whiteLuminance", 1);
    if (!result && header->mark) result = exr_attr_set_string(writer->exr, part, "mark", header->mark);
    if (!result) result = exr_attr_set_string(writer->exr, part, PICTURE_LINK_KEY, header->link);
    return succeeded(file, result ? result : exr_write_header(writer->exr));
}

static bool write_row(picture_file *file, const void *rgba) {
    exr_writer *writer = file->state;
    exr_encode_pipeline_t *encoder = &writer->encoder;
    exr_chunk_info_t chunk = {0};
    exr_result_t result = exr_write_scanline_chunk_info(writer->exr, 0, file->rows_written, &chunk);
    if (!result)
        result = (writer->encoding ? exr_encoding_update : exr_encoding_initialize)(writer->exr, 0, &chunk,
                                                                                    encoder);
    if (result) return succeeded(file, result);
    for (int index = 0; index < encoder->channel_count; index++) {
        exr_coding_channel_info_t *channel = &encoder->channels[index];
        channel->encode_from_ptr = (const uint8_t *)((const float *)rgba + 2 - index);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = 4 * sizeof(float);
        channel->user_line_stride = file->header.width * channel->user_pixel_stride;
    }
    if (!writer->encoding) result = exr_encoding_choose_default_routines(writer->exr, 0, encoder);
    writer->encoding = true;
    return succeeded(file, result ? result : exr_encoding_run(writer->exr, 0, encoder));
}

static bool end(picture_file *file) {
    exr_writer *writer = file->state;
    exr_encoding_destroy(writer->exr, &writer->encoder);
    writer->encoding = false;
    return succeeded(file, exr_finish(&writer->exr));
}

static void release(picture_file *file) {
    exr_writer *writer = file->state;
    if (writer->encoding) exr_encoding_destroy(writer->exr, &writer->encoder);
    if (writer->exr) exr_finish(&writer->exr);
}

static char *read_link(const char *path, FILE *stream) {
    (void)stream;
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = on_fault;
    exr_context_t exr = NULL;
    if (exr_start_read(&exr, path, &options) != EXR_ERR_SUCCESS) return NULL;
    const char *text = NULL;
    int32_t length = 0;
    const bool found = exr_attr_get_string(exr, 0, PICTURE_LINK_KEY, &length, &text) == EXR_ERR_SUCCESS;
    char *link = found ? strndup(text, length) : NULL;
    exr_finish(&exr);
    return link;
}

const picture_codec exr_codec = {sizeof(exr_writer), begin, write_row, end, release, read_link};
