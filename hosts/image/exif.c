#include "image/exif.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libexif/exif-data.h>

/* EXIF 2.31's, which libexif has no name for. */
enum { CAMERA_ELEVATION_ANGLE = 0x9405 };

typedef struct exif_writer {
    ExifData *data;
    ExifIfd ifd;
    bool failed;
} exif_writer;

static void add(exif_writer *writer, int tag, ExifFormat format, const void *bytes, unsigned count) {
    ExifEntry *entry = exif_entry_new();
    const unsigned size = count * exif_format_get_size(format);
    if (entry) entry->data = malloc(size);
    if (entry && entry->data) {
        memcpy(entry->data, bytes, size);
        entry->tag = (ExifTag)tag, entry->format = format, entry->components = count, entry->size = size;
        exif_content_add_entry(writer->data->ifd[writer->ifd], entry);
    } else {
        writer->failed = true;
    }
    exif_entry_unref(entry);
}

static void add_text(exif_writer *writer, int tag, const char *text) {
    if (*text) add(writer, tag, EXIF_FORMAT_ASCII, text, (unsigned)strlen(text) + 1);
}

static void add_short(exif_writer *writer, int tag, double value) {
    unsigned char bytes[2];
    exif_set_short(bytes, EXIF_BYTE_ORDER_INTEL, (ExifShort)fmin(round(value), UINT16_MAX));
    add(writer, tag, EXIF_FORMAT_SHORT, bytes, 1);
}

/* A shutter's 1/250 stays that. */
static void add_ratios(exif_writer *writer, int tag, ExifFormat format, const double *values,
                       unsigned count) {
    unsigned char bytes[3][8];
    for (unsigned i = 0; i < count; i++) {
        const double value = values[i], over = value > 0 && value < 0.3 ? round(1 / value) : 0;
        const double under = fabs(over * value - 1) < 1e-6 ? over : fabs(value) < 2e3 ? 1e6 : 1;
        exif_set_srational(
            bytes[i], EXIF_BYTE_ORDER_INTEL,
            (ExifSRational){(ExifSLong)fmin(round(value * under), INT32_MAX), (ExifSLong)under});
    }
    add(writer, tag, format, bytes, count);
}

static void add_ratio(exif_writer *writer, int tag, double value) {
    add_ratios(writer, tag, EXIF_FORMAT_RATIONAL, &value, 1);
}

static void add_angle(exif_writer *writer, int tag, double degrees) {
    const double seconds = round(fabs(degrees) * 3.6e6) / 1e3;
    add_ratios(writer, tag, EXIF_FORMAT_RATIONAL,
               (double[]){floor(seconds / 3600), floor(fmod(seconds, 3600) / 60), fmod(seconds, 60)}, 3);
}

bool es_exif_time(const es_capture *capture, char date[20], char offset[7]) {
    const char *time = capture->local_time;
    if (strlen(time) < 20 || time[4] != '-' || time[10] != 'T') return false;
    snprintf(date, 20, "%.4s:%.2s:%.2s %.8s", time, time + 5, time + 8, time + 11);
    snprintf(offset, 7, "%.6s", time[19] == 'Z' ? "+00:00" : time + 19);
    return true;
}

static void add_site(exif_writer *writer, const es_capture *capture) {
    add_ratios(writer, CAMERA_ELEVATION_ANGLE, EXIF_FORMAT_SRATIONAL, &capture->pitch_deg, 1);
    writer->ifd = EXIF_IFD_GPS;
    add(writer, EXIF_TAG_GPS_VERSION_ID, EXIF_FORMAT_BYTE, (unsigned char[]){2, 3, 0, 0}, 4);
    add_text(writer, EXIF_TAG_GPS_LATITUDE_REF, capture->latitude_deg < 0 ? "S" : "N");
    add_angle(writer, EXIF_TAG_GPS_LATITUDE, capture->latitude_deg);
    add_text(writer, EXIF_TAG_GPS_LONGITUDE_REF, capture->longitude_deg < 0 ? "W" : "E");
    add_angle(writer, EXIF_TAG_GPS_LONGITUDE, capture->longitude_deg);
    add(writer, EXIF_TAG_GPS_ALTITUDE_REF, EXIF_FORMAT_BYTE, (unsigned char[]){capture->altitude_m < 0}, 1);
    add_ratio(writer, EXIF_TAG_GPS_ALTITUDE, fabs(capture->altitude_m));
    add_text(writer, EXIF_TAG_GPS_IMG_DIRECTION_REF, "T");
    add_ratio(writer, EXIF_TAG_GPS_IMG_DIRECTION, capture->heading_deg);
}

/* The maker is Earthshine whatever the camera, so that no file passes for a real photograph. */
static void add_all(exif_writer *writer, const es_image_info *info) {
    const es_capture *capture = &info->capture;
    char date[20], offset[7];
    add_text(writer, EXIF_TAG_MAKE, "Earthshine");
    add_text(writer, EXIF_TAG_MODEL, capture->camera);
    add_text(writer, EXIF_TAG_SOFTWARE, "Earthshine");
    add_short(writer, EXIF_TAG_ORIENTATION, 1);
    writer->ifd = EXIF_IFD_EXIF;
    add(writer, EXIF_TAG_EXIF_VERSION, EXIF_FORMAT_UNDEFINED, "0231", 4);
    add_short(writer, EXIF_TAG_COLOR_SPACE, info->display_p3 ? UINT16_MAX : 1);
    add_short(writer, EXIF_TAG_PIXEL_X_DIMENSION, info->width);
    add_short(writer, EXIF_TAG_PIXEL_Y_DIMENSION, info->height);
    if (capture->shutter_s > 0) {
        add_ratio(writer, EXIF_TAG_EXPOSURE_TIME, capture->shutter_s);
        add_short(writer, EXIF_TAG_ISO_SPEED_RATINGS, capture->iso);
    }
    add_ratio(writer, EXIF_TAG_FNUMBER, capture->fstop);
    add_ratio(writer, EXIF_TAG_FOCAL_LENGTH, capture->focal_mm);
    if (capture->full_frame_focal_mm < UINT16_MAX)
        add_short(writer, EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM, capture->full_frame_focal_mm);
    add_text(writer, EXIF_TAG_LENS_MODEL, capture->lens);
    if (es_exif_time(capture, date, offset)) {
        add_text(writer, EXIF_TAG_DATE_TIME_ORIGINAL, date);
        add_text(writer, EXIF_TAG_OFFSET_TIME_ORIGINAL, offset);
    }
    if (capture->has_site) add_site(writer, capture);
}

unsigned char *es_exif_of(const es_image_info *info, unsigned *size) {
    exif_writer writer = {.data = exif_data_new(), .ifd = EXIF_IFD_0};
    unsigned char *bytes = NULL;
    if (!writer.data) return NULL;
    exif_data_set_byte_order(writer.data, EXIF_BYTE_ORDER_INTEL);
    exif_data_set_data_type(writer.data, EXIF_DATA_TYPE_COMPRESSED);
    exif_data_fix(writer.data); /* adds the tags that every file must have */
    for (int ifd = EXIF_IFD_0; ifd <= EXIF_IFD_EXIF; ifd++)
        for (const ExifTag *tag =
                 (ExifTag[]){EXIF_TAG_EXIF_VERSION, EXIF_TAG_COLOR_SPACE, EXIF_TAG_PIXEL_X_DIMENSION,
                             EXIF_TAG_PIXEL_Y_DIMENSION, EXIF_TAG_DATE_TIME, 0};
             *tag; tag++)
            exif_content_remove_entry(writer.data->ifd[ifd],
                                      exif_content_get_entry(writer.data->ifd[ifd], *tag));
    add_all(&writer, info);
    if (!writer.failed) exif_data_save_data(writer.data, &bytes, size);
    exif_data_unref(writer.data);
    return bytes;
}
