#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "image/codec.h"
#include "image/colour_profile.h"
#include "image/exif.h"

enum { QUALITY = 95 };
static const char LINK_PREFIX[] = IMAGE_LINK_KEY "=";

typedef struct jpeg_faults {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char *message; /* may be NULL */
} jpeg_faults;

typedef struct jpeg_writer {
    struct jpeg_compress_struct jpeg;
    jpeg_faults faults;
    unsigned char *exif;
    unsigned exif_size;
} jpeg_writer;

static void on_fault(j_common_ptr jpeg) {
    jpeg_faults *faults = (jpeg_faults *)jpeg->err;
    if (faults->message) jpeg->err->format_message(jpeg, faults->message);
    longjmp(faults->escape, 1);
}

static void on_warning(j_common_ptr jpeg) {
    (void)jpeg;
}

static struct jpeg_error_mgr *catch_faults(jpeg_faults *faults, char *message) {
    jpeg_std_error(&faults->manager);
    faults->manager.error_exit = on_fault;
    faults->manager.output_message = on_warning;
    faults->message = message;
    return &faults->manager;
}

static void add_comment(j_compress_ptr jpeg, const char *prefix, const char *text) {
    if (!text) return;
    jpeg_write_m_header(jpeg, JPEG_COM, strlen(prefix) + strlen(text));
    while (*prefix) jpeg_write_m_byte(jpeg, *prefix++);
    while (*text) jpeg_write_m_byte(jpeg, *text++);
}

static bool begin(image_encoder *encoder) {
    jpeg_writer *writer = encoder->state;
    j_compress_ptr jpeg = &writer->jpeg;
    colour_profile profile;
    if (!es_colour_profile(encoder->info.display_p3, &profile)) return false;
    if (encoder->info.capture.focal_mm > 0 &&
        !(writer->exif = es_exif_of(&encoder->info, &writer->exif_size)))
        return false;
    jpeg->err = catch_faults(&writer->faults, encoder->fault);
    if (setjmp(writer->faults.escape)) return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, encoder->stream);
    jpeg->image_width = encoder->info.width;
    jpeg->image_height = encoder->info.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full resolution, since a star's is one pixel. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg->write_JFIF_header = !writer->exif; /* each must be a file's first segment */
    jpeg_start_compress(jpeg, TRUE);
    if (writer->exif) jpeg_write_marker(jpeg, JPEG_APP0 + 1, writer->exif, writer->exif_size);
    jpeg_write_icc_profile(jpeg, profile.bytes, profile.size);
    add_comment(jpeg, IMAGE_MARK_KEY "=", encoder->info.mark);
    add_comment(jpeg, LINK_PREFIX, encoder->info.link);
    if (*encoder->info.credit) add_comment(jpeg, "", encoder->info.credit);
    return true;
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    jpeg_writer *writer = encoder->state;
    if (setjmp(writer->faults.escape)) return false;
    JSAMPROW row = (JSAMPROW)rgba;
    return jpeg_write_scanlines(&writer->jpeg, &row, 1) == 1;
}

static bool end(image_encoder *encoder) {
    jpeg_writer *writer = encoder->state;
    if (setjmp(writer->faults.escape)) return false;
    jpeg_finish_compress(&writer->jpeg);
    return true;
}

static void release(image_encoder *encoder) {
    jpeg_writer *writer = encoder->state;
    jpeg_destroy_compress(&writer->jpeg);
    free(writer->exif);
}

static bool read_header(j_decompress_ptr jpeg, jpeg_faults *faults, es_bytes file) {
    if (setjmp(faults->escape)) return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, JPEG_COM, 0xffff);
    return jpeg_read_header(jpeg, TRUE) == JPEG_HEADER_OK;
}

static char *find_link(j_decompress_ptr jpeg) {
    const size_t prefix = strlen(LINK_PREFIX);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > prefix && memcmp(marker->data, LINK_PREFIX, prefix) == 0)
            return strndup((const char *)marker->data + prefix, marker->data_length - prefix);
    return NULL;
}

static char *read_link(es_bytes file) {
    jpeg_faults faults;
    struct jpeg_decompress_struct jpeg = {.err = catch_faults(&faults, NULL)};
    char *link = read_header(&jpeg, &faults, file) ? find_link(&jpeg) : NULL;
    jpeg_destroy_decompress(&jpeg);
    return link;
}

bool es_jpeg_size(es_bytes file, int *width, int *height) {
    jpeg_faults faults;
    struct jpeg_decompress_struct jpeg = {.err = catch_faults(&faults, NULL)};
    const bool read = read_header(&jpeg, &faults, file);
    *width = (int)jpeg.image_width, *height = (int)jpeg.image_height;
    jpeg_destroy_decompress(&jpeg);
    return read;
}

const image_codec es_jpeg_codec = {"\xff\xd8\xff", sizeof(jpeg_writer), begin, write_row, end, release,
                                   read_link};
