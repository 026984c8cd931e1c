#include "image/skybox_file.h"

#include <stdlib.h>
#include <string.h>

#include <openexr.h>

#include "base/number.h"

enum { MOST_CHANNELS = 16 };

typedef struct exr_reader {
    es_bytes file;
    char fault[200]; /* the library's first */
    exr_context_t exr;
    exr_attr_box2i_t window;
    int width, height;
    float *rgb;
} exr_reader;

static void on_fault(exr_const_context_t exr, exr_result_t code, const char *message) {
    void *user = NULL;
    (void)code;
    if (!exr || exr_get_user_data(exr, &user) != EXR_ERR_SUCCESS || !user) return;
    exr_reader *reader = user;
    if (!*reader->fault) es_format(reader->fault, sizeof reader->fault, "%s", message);
}

static int64_t read_at(exr_const_context_t exr, void *user, void *data, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t report) {
    (void)exr;
    (void)report;
    const es_bytes file = ((exr_reader *)user)->file;
    if (offset >= file.size) return 0;
    if (size > file.size - offset) size = file.size - offset;
    memcpy(data, file.data + offset, size);
    return (int64_t)size;
}

static int64_t size_of(exr_const_context_t exr, void *user) {
    (void)exr;
    return (int64_t)((exr_reader *)user)->file.size;
}

static es_status checked(const exr_reader *reader, exr_result_t result, es_error *error) {
    if (result == EXR_ERR_SUCCESS) return ES_OK;
    if (result == EXR_ERR_OUT_OF_MEMORY) return es_out_of_memory(error);
    return es_fail(error, ES_BAD_INPUT, "the file is damaged or cut short (%s)",
                   *reader->fault ? reader->fault : exr_get_default_error_message(result));
}

/* Of a pixel's three floats, or -1 for a channel that is not used. */
static int place_of(const char *channel) {
    static const char NAMES[] = "RGB";
    const char *found = strlen(channel) == 1 ? strchr(NAMES, *channel) : NULL;
    return found ? (int)(found - NAMES) : -1;
}

static es_status check_contents(const exr_reader *reader, es_error *error) {
    const exr_attr_chlist_t *channels = NULL;
    exr_compression_t compression;
    exr_storage_t storage;
    ES_TRY(checked(reader, exr_get_channels(reader->exr, 0, &channels), error));
    ES_TRY(checked(reader, exr_get_compression(reader->exr, 0, &compression), error));
    ES_TRY(checked(reader, exr_get_storage(reader->exr, 0, &storage), error));
    int colours = 0;
    bool plain = storage <= EXR_STORAGE_TILED && channels->num_channels <= MOST_CHANNELS;
    for (const exr_attr_chlist_entry_t *c = channels->entries; c < channels->entries + channels->num_channels;
         c++) {
        colours += place_of(c->name.str) >= 0;
        plain &= c->x_sampling == 1 && c->y_sampling == 1;
    }
    if (colours != 3 || !plain)
        return es_fail(error, ES_BAD_INPUT,
                       "it has no plain R, G and B channels; save it as one layer of RGB");
    if (compression >= EXR_COMPRESSION_DWAA)
        return es_fail(error, ES_BAD_INPUT, "DWA compression cannot be read; save it with ZIP or PIZ");
    return ES_OK;
}

/* Each channel is decoded to a plane of its own: the library cannot leave one out, and interleaves only some
 * orders. */
static exr_result_t read_chunk(const exr_reader *reader, const exr_chunk_info_t *chunk, int left, int top) {
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    if (chunk->width > reader->width - left || chunk->height > reader->height - top)
        return EXR_ERR_BAD_CHUNK_LEADER;
    exr_result_t result = exr_decoding_initialize(reader->exr, 0, chunk, &decoder);
    if (result) return result;
    const size_t area = (size_t)chunk->width * chunk->height;
    float *planes = calloc(decoder.channel_count * area, sizeof *planes),
          *colours[3] = {planes, planes, planes};
    for (int index = 0; planes && index < decoder.channel_count; index++) {
        exr_coding_channel_info_t *c = &decoder.channels[index];
        const int place = place_of(c->channel_name);
        if (place >= 0) colours[place] = planes + index * area;
        c->decode_to_ptr = (uint8_t *)(planes + index * area);
        c->user_data_type = EXR_PIXEL_FLOAT;
        c->user_bytes_per_element = sizeof(float);
        c->user_pixel_stride = sizeof(float);
        c->user_line_stride = chunk->width * c->user_pixel_stride;
    }
    result = planes ? exr_decoding_choose_default_routines(reader->exr, 0, &decoder) : EXR_ERR_OUT_OF_MEMORY;
    if (!result) result = exr_decoding_run(reader->exr, 0, &decoder);
    for (size_t at = 0; planes && !result && at < area; at++) {
        float *pixel =
            reader->rgb + 3 * ((top + at / chunk->width) * reader->width + left + at % chunk->width);
        for (int place = 0; place < 3; place++) pixel[place] = colours[place][at];
    }
    free(planes);
    exr_decoding_destroy(reader->exr, &decoder);
    return result;
}

static exr_result_t read_pixels(const exr_reader *reader) {
    exr_storage_t storage;
    int32_t across = reader->width, down = 0;
    exr_result_t result = exr_get_storage(reader->exr, 0, &storage);
    const bool tiled = !result && storage == EXR_STORAGE_TILED;
    result = tiled ? exr_get_tile_sizes(reader->exr, 0, 0, 0, &across, &down)
                   : exr_get_scanlines_per_chunk(reader->exr, 0, &down);
    for (int top = 0; !result && top < reader->height; top += down)
        for (int left = 0; !result && left < reader->width; left += across) {
            exr_chunk_info_t chunk = {0};
            result = tiled ? exr_read_tile_chunk_info(reader->exr, 0, left / across, top / down, 0, 0, &chunk)
                           : exr_read_scanline_chunk_info(reader->exr, 0, reader->window.min.y + top, &chunk);
            if (!result) result = read_chunk(reader, &chunk, left, top);
        }
    return result;
}

static es_status read_exr(exr_reader *reader, es_skybox_image *image, es_error *error) {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = on_fault;
    options.user_data = reader;
    options.read_fn = read_at;
    options.size_fn = size_of;
    ES_TRY(checked(reader, exr_start_read(&reader->exr, "skybox", &options), error));
    ES_TRY(checked(reader, exr_get_data_window(reader->exr, 0, &reader->window), error));
    ES_TRY(check_contents(reader, error));
    reader->width = reader->window.max.x - reader->window.min.x + 1;
    reader->height = reader->window.max.y - reader->window.min.y + 1;
    ES_TRY(es_skybox_check_size(reader->width, reader->height, error));
    reader->rgb = calloc((size_t)reader->width * reader->height, 3 * sizeof(float));
    if (!reader->rgb) return es_out_of_memory(error);
    ES_TRY(checked(reader, read_pixels(reader), error));
    return es_skybox_image_set(image, reader->width, reader->height, reader->rgb, error);
}

es_status skybox_file_read(es_skybox_image *image, es_bytes file, es_error *error) {
    if (file.size >= 4 && memcmp(file.data, "#?", 2) == 0) return es_skybox_image_read(image, file, error);
    if (file.size < 4 || memcmp(file.data, "\x76\x2f\x31\x01", 4) != 0)
        return es_fail(error, ES_BAD_INPUT,
                       "this is neither an OpenEXR (.exr) nor a Radiance (.hdr) picture");
    exr_reader reader = {.file = file};
    const es_status status = read_exr(&reader, image, error);
    if (reader.exr) exr_finish(&reader.exr);
    free(reader.rgb);
    return status;
}
