#include <string.h>

#include <png.h>
#include <zlib.h>

#include "image/codec.h"
#include "image/colour_profile.h"

typedef struct png_writer {
    png_structp png;
    png_infop info;
} png_writer;

static void on_fault(png_structp png, png_const_charp message) {
    image_encoder *encoder = png_get_error_ptr(png);
    if (encoder) snprintf(encoder->fault, sizeof encoder->fault, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void add_text(const png_writer *writer, const char *key, const char *text) {
    const png_text pair = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = (char *)key, .text = (char *)text};
    if (text) png_set_text(writer->png, writer->info, &pair, 1);
}

static void describe(const png_writer *writer, const es_image_info *info) {
    png_set_IHDR(writer->png, writer->info, info->width, info->height,
                 info->samples == ES_SAMPLES_16 ? 16 : 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    colour_profile profile;
    if (!info->display_p3)
        png_set_sRGB_gAMA_and_cHRM(writer->png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
    else if (es_colour_profile(true, &profile))
        png_set_iCCP(writer->png, writer->info, profile.name, PNG_COMPRESSION_TYPE_BASE, profile.bytes,
                     profile.size);
    else
        png_error(writer->png, "out of memory");
    add_text(writer, "Software", "Earthshine");
    add_text(writer, IMAGE_MARK_KEY, info->mark);
    add_text(writer, IMAGE_LINK_KEY, info->link);
    if (*info->credit) add_text(writer, "Source", info->credit);
}

static bool begin(image_encoder *encoder) {
    png_writer *writer = encoder->state;
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, encoder, on_fault, on_warning);
    writer->info = writer->png ? png_create_info_struct(writer->png) : NULL;
    if (!writer->info) return false;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_init_io(writer->png, encoder->stream);
    /* Dither and grain leave nothing for a search to find, so runs alone compress as well, and far faster. */
    png_set_filter(writer->png, 0, PNG_FILTER_UP);
    png_set_compression_strategy(writer->png, Z_RLE);
    describe(writer, &encoder->info);
    png_write_info(writer->png, writer->info);
    png_set_filler(writer->png, 0, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(writer->png);
    return true;
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    const png_writer *writer = encoder->state;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_write_row(writer->png, rgba);
    return true;
}

static bool end(image_encoder *encoder) {
    const png_writer *writer = encoder->state;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_write_end(writer->png, NULL);
    return true;
}

static void release(image_encoder *encoder) {
    png_writer *writer = encoder->state;
    png_destroy_write_struct(&writer->png, &writer->info);
}

static char *link_among(png_structp png, png_infop info) {
    png_textp texts = NULL;
    const int count = png_get_text(png, info, &texts, NULL);
    for (int index = 0; index < count; index++)
        if (strcmp(texts[index].key, IMAGE_LINK_KEY) == 0) return strdup(texts[index].text);
    return NULL;
}

static char *find_link(png_structp png, png_infop info, FILE *stream) {
    if (setjmp(png_jmpbuf(png))) return NULL;
    png_init_io(png, stream);
    png_read_info(png, info);
    char *early = link_among(png, info);
    if (early) return early;
    png_read_end(png, info); /* editors move text to after the pixels */
    return link_among(png, info);
}

static char *read_link(es_bytes file) {
    FILE *stream = fmemopen((void *)file.data, file.size, "rb");
    if (!stream) return NULL;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_fault, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    char *link = info ? find_link(png, info, stream) : NULL;
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return link;
}

const image_codec es_png_codec = {"\x89PNG", sizeof(png_writer), begin, write_row, end, release, read_link};
