#include <string.h>

#include <png.h>
#include <zlib.h>

#include "base/number.h"
#include "image/colour_profile.h"
#include "image/picture_codec.h"

typedef struct png_writer {
    png_structp png;
    png_infop info;
} png_writer;

static void on_fault(png_structp png, png_const_charp message) {
    picture_file *file = png_get_error_ptr(png);
    if (file) es_format(file->fault, sizeof file->fault, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void describe(const png_writer *writer, const picture_header *header) {
    png_set_IHDR(writer->png, writer->info, header->width, header->height, header->sixteen_bits ? 16 : 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    uint8_t profile[COLOUR_PROFILE_BYTES];
    if (header->gamut == ES_GAMUT_SRGB)
        png_set_sRGB_gAMA_and_cHRM(writer->png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
    else
        png_set_iCCP(writer->png, writer->info, colour_profile_name(header->gamut), PNG_COMPRESSION_TYPE_BASE,
                     profile, colour_profile(header->gamut, profile));
    const png_text texts[] = {
        {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = "Earthshine"},
        {.compression = PNG_TEXT_COMPRESSION_NONE, .key = PICTURE_LINK_KEY, .text = (char *)header->link}};
    const png_text mark = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = "Mark", .text = (char *)header->mark};
    if (header->mark) png_set_text(writer->png, writer->info, &mark, 1);
    png_set_text(writer->png, writer->info, texts, ES_COUNT(texts));
}

static bool begin(picture_file *file) {
    png_writer *writer = file->state;
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file, on_fault, on_warning);
    writer->info = writer->png ? png_create_info_struct(writer->png) : NULL;
    if (!writer->info) return false;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_init_io(writer->png, file->output.stream);
    /* Dither and grain leave nothing for a search to find, so runs alone compress as well, and far faster. */
    png_set_filter(writer->png, 0, PNG_FILTER_UP);
    png_set_compression_strategy(writer->png, Z_RLE);
    describe(writer, &file->header);
    png_write_info(writer->png, writer->info);
    png_set_filler(writer->png, 0, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(writer->png);
    return true;
}

static bool write_row(picture_file *file, const void *rgba) {
    const png_writer *writer = file->state;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_write_row(writer->png, rgba);
    return true;
}

static bool end(picture_file *file) {
    const png_writer *writer = file->state;
    if (setjmp(png_jmpbuf(writer->png))) return false;
    png_write_end(writer->png, NULL);
    return true;
}

static void release(picture_file *file) {
    png_writer *writer = file->state;
    png_destroy_write_struct(&writer->png, &writer->info);
}

static char *link_among(png_structp png, png_infop info) {
    png_textp texts = NULL;
    const int count = png_get_text(png, info, &texts, NULL);
    for (int index = 0; index < count; index++)
        if (strcmp(texts[index].key, PICTURE_LINK_KEY) == 0) return strdup(texts[index].text);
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

static char *read_link(const char *path, FILE *stream) {
    (void)path;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_fault, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    char *link = info ? find_link(png, info, stream) : NULL;
    png_destroy_read_struct(&png, &info, NULL);
    return link;
}

const picture_codec png_codec = {sizeof(png_writer), begin, write_row, end, release, read_link};
