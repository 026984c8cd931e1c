#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include "image/codec.h"
#include "image/colour_profile.h"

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
    jpeg_start_compress(jpeg, TRUE);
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
    jpeg_destroy_compress(&((jpeg_writer *)encoder->state)->jpeg);
}

static char *find_link(j_decompress_ptr jpeg, jpeg_faults *faults, es_bytes file) {
    if (setjmp(faults->escape)) return NULL;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, JPEG_COM, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    const size_t prefix = strlen(LINK_PREFIX);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > prefix && memcmp(marker->data, LINK_PREFIX, prefix) == 0)
            return strndup((const char *)marker->data + prefix, marker->data_length - prefix);
    return NULL;
}

static char *read_link(es_bytes file) {
    jpeg_faults faults;
    struct jpeg_decompress_struct jpeg = {.err = catch_faults(&faults, NULL)};
    char *link = find_link(&jpeg, &faults, file);
    jpeg_destroy_decompress(&jpeg);
    return link;
}

const image_codec es_jpeg_codec = {"\xff\xd8\xff", sizeof(jpeg_writer), begin, write_row, end, release,
                                   read_link};
