#include "native/decode.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
#include <png.h>

static bool decode_png(es_bytes file, int width, int height, int channels, uint8_t *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.data, file.size)) return false;
    image.format = channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA;
    const bool decoded = (int)image.width == width && (int)image.height == height &&
                         png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    return decoded;
}

static void leave_jpeg(j_common_ptr decoder) {
    longjmp(*(jmp_buf *)decoder->client_data, 1);
}

/* libjpeg only warns about corrupt data, and paints it grey. */
static void leave_jpeg_on_warning(j_common_ptr decoder, int level) {
    if (level < 0) leave_jpeg(decoder);
}

static bool read_jpeg(j_decompress_ptr decoder, es_bytes file, int width, int height, int channels,
                      uint8_t *pixels) {
    jmp_buf failure;
    decoder->client_data = &failure;
    if (setjmp(failure)) return false;
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, file.data, file.size);
    jpeg_read_header(decoder, TRUE);
    if ((int)decoder->image_width != width || (int)decoder->image_height != height) return false;
    decoder->out_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    while (decoder->output_scanline < decoder->output_height) {
        JSAMPROW row = pixels + (size_t)decoder->output_scanline * width * channels;
        jpeg_read_scanlines(decoder, &row, 1);
    }
    return true;
}

static bool decode_jpeg(es_bytes file, int width, int height, int channels, uint8_t *pixels) {
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&errors)};
    errors.error_exit = leave_jpeg;
    errors.emit_message = leave_jpeg_on_warning;
    const bool decoded = read_jpeg(&decoder, file, width, height, channels, pixels);
    jpeg_destroy_decompress(&decoder);
    return decoded;
}

bool es_decode_picture(es_bytes file, int width, int height, int channels, uint8_t *pixels) {
    const bool is_png = file.size >= 8 && png_sig_cmp(file.data, 0, 8) == 0;
    return (is_png ? decode_png : decode_jpeg)(file, width, height, channels, pixels);
}
