#include "native/decode.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>
#include <webp/decode.h>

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

static const char DAMAGED[] = "it is damaged or cut short", MISSHAPEN[] = "its size is wrong";

static bool tile_fits(size_t width, size_t height, size_t room, size_t *size) {
    *size = 4 * width * height;
    return width == height && width <= room / 4 / height;
}

static void read_png_bytes(png_structp png, png_bytep into, size_t count) {
    es_bytes *left = png_get_io_ptr(png);
    if (count > left->size) png_error(png, "");
    memcpy(into, left->data, count);
    *left = (es_bytes){left->data + count, left->size - count};
}

static void leave_png(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* libpng's simple reader would apply a file's gamma, and one step of red is 256 m. */
static const char *read_png_tile(png_structp png, png_infop info, uint8_t *pixels, size_t room,
                                 size_t *size) {
    if (setjmp(png_jmpbuf(png))) return DAMAGED;
    png_read_info(png, info);
    const size_t side = png_get_image_width(png, info);
    if (!tile_fits(side, png_get_image_height(png, info), room, size)) return MISSHAPEN;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t row = 0; row < passes * side; row++)
        png_read_row(png, pixels + 4 * side * (row % side), NULL);
    png_read_end(png, NULL);
    return NULL;
}

static const char *decode_png_tile(es_bytes file, uint8_t *pixels, size_t room, size_t *size) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, leave_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, read_png_bytes);
    const char *fault =
        info ? read_png_tile(png, info, pixels, room, size) : "there is no memory to decode it";
    png_destroy_read_struct(&png, &info, NULL);
    return fault;
}

static const char *decode_jpeg_tile(es_bytes file, uint8_t *pixels, size_t room, size_t *size) {
    for (int side = 256; tile_fits(side, side, room, size); side *= 2)
        if (decode_jpeg(file, side, side, 4, pixels)) return NULL;
    return DAMAGED;
}

const char *es_decode_tile(es_bytes file, bool exact, uint8_t *pixels, size_t room, size_t *size) {
    enum { WEBP_LOSSY = 1 };
    static const char LOSSY[] = "it is compressed with loss, which heights cannot be";
    WebPBitstreamFeatures webp;
    if (file.size < 8) return "it is no picture";
    if (png_sig_cmp(file.data, 0, 8) == 0) return decode_png_tile(file, pixels, room, size);
    if (memcmp(file.data, "\xff\xd8", 2) == 0)
        return exact ? LOSSY : decode_jpeg_tile(file, pixels, room, size);
    if (WebPGetFeatures(file.data, file.size, &webp) != VP8_STATUS_OK) return "it is no picture";
    if (exact && webp.format == WEBP_LOSSY) return LOSSY;
    if (!tile_fits(webp.width, webp.height, room, size)) return MISSHAPEN;
    return WebPDecodeRGBAInto(file.data, file.size, pixels, room, 4 * webp.width) ? NULL : DAMAGED;
}
