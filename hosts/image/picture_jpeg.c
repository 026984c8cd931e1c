#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include "image/colour_profile.h"
#include "image/picture_codec.h"

enum { QUALITY = 95 };
static const char LINK_PREFIX[] = PICTURE_LINK_KEY "=";

typedef struct jpeg_faults {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char *message; /* may be NULL */
} jpeg_faults;

typedef struct jpeg_writer {
    struct jpeg_compress_struct jpeg;
    jpeg_faults faults;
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

static void describe(j_compress_ptr jpeg, const picture_header *header) {
    uint8_t profile[COLOUR_PROFILE_BYTES];
    if (header->mark) jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)header->mark, strlen(header->mark));
    jpeg_write_icc_profile(jpeg, profile, colour_profile(header->gamut, profile));
    jpeg_write_m_header(jpeg, JPEG_COM, strlen(LINK_PREFIX) + strlen(header->link));
    for (const char *at = LINK_PREFIX; *at; at++) jpeg_write_m_byte(jpeg, *at);
    for (const char *at = header->link; *at; at++) jpeg_write_m_byte(jpeg, *at);
}

static bool begin(picture_file *file) {
    jpeg_writer *writer = file->state;
    j_compress_ptr jpeg = &writer->jpeg;
    jpeg->err = catch_faults(&writer->faults, file->fault);
    if (setjmp(writer->faults.escape)) return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, file->output.stream);
    jpeg->image_width = file->header.width;
    jpeg->image_height = file->header.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor =
        1; /* a star's colour is one pixel */
    jpeg_start_compress(jpeg, TRUE);
    describe(jpeg, &file->header);
    return true;
}

static bool write_row(picture_file *file, const void *rgba) {
    jpeg_writer *writer = file->state;
    if (setjmp(writer->faults.escape)) return false;
    JSAMPROW row = (JSAMPROW)rgba;
    return jpeg_write_scanlines(&writer->jpeg, &row, 1) == 1;
}

static bool end(picture_file *file) {
    jpeg_writer *writer = file->state;
    if (setjmp(writer->faults.escape)) return false;
    jpeg_finish_compress(&writer->jpeg);
    return true;
}

static void release(picture_file *file) {
    jpeg_destroy_compress(&((jpeg_writer *)file->state)->jpeg);
}

static char *find_link(j_decompress_ptr jpeg, jpeg_faults *faults, FILE *stream) {
    if (setjmp(faults->escape)) return NULL;
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, stream);
    jpeg_save_markers(jpeg, JPEG_COM, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    const size_t prefix = strlen(LINK_PREFIX);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > prefix && memcmp(marker->data, LINK_PREFIX, prefix) == 0)
            return strndup((const char *)marker->data + prefix, marker->data_length - prefix);
    return NULL;
}

static char *read_link(const char *path, FILE *stream) {
    (void)path;
    jpeg_faults faults;
    struct jpeg_decompress_struct jpeg = {.err = catch_faults(&faults, NULL)};
    char *link = find_link(&jpeg, &faults, stream);
    jpeg_destroy_decompress(&jpeg);
    return link;
}

const picture_codec jpeg_codec = {sizeof(jpeg_writer), begin, write_row, end, release, read_link};
