/* Reading what a photograph says of itself. */
#include "earthshine/cameras.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <libexif/exif-data.h>

#include "earthshine/native.h"
#include "image/codec.h"

enum { CAMERA_ELEVATION_ANGLE = 0x9405, TAG_TEXT = 128, MOST_TEXTS = 12 };

typedef struct tag_reader {
    ExifData *data;
    char texts[MOST_TEXTS][TAG_TEXT];
    int text_count;
} tag_reader;

/* NULL if there is none. */
static const char *text_of(tag_reader *reader, ExifIfd ifd, int tag) {
    const ExifEntry *entry = exif_content_get_entry(reader->data->ifd[ifd], (ExifTag)tag);
    if (!entry || entry->format != EXIF_FORMAT_ASCII || !entry->data) return NULL;
    char *text = reader->texts[reader->text_count++];
    snprintf(text, TAG_TEXT, "%.*s", (int)entry->size, (const char *)entry->data);
    return text;
}

static double number_of(const tag_reader *reader, ExifIfd ifd, int tag, unsigned index) {
    const ExifEntry *entry = exif_content_get_entry(reader->data->ifd[ifd], (ExifTag)tag);
    const size_t size = entry ? exif_format_get_size(entry->format) : 0;
    if (!size || !entry->data || (index + 1) * size > entry->size) return NAN;
    const unsigned char *bytes = entry->data + index * size;
    const ExifByteOrder order = exif_data_get_byte_order(reader->data);
    if (entry->format == EXIF_FORMAT_BYTE) return *bytes;
    if (entry->format == EXIF_FORMAT_SHORT) return exif_get_short(bytes, order);
    if (entry->format == EXIF_FORMAT_LONG) return exif_get_long(bytes, order);
    if (entry->format == EXIF_FORMAT_RATIONAL)
        return (double)exif_get_long(bytes, order) / (double)exif_get_long(bytes + 4, order);
    if (entry->format != EXIF_FORMAT_SRATIONAL) return NAN;
    return (double)exif_get_slong(bytes, order) / (double)exif_get_slong(bytes + 4, order);
}

/* Three parts, each a sixtieth of the last. A file with decimal minutes may leave the seconds as 0/0. */
static double sexagesimal(const tag_reader *reader, int tag) {
    return number_of(reader, EXIF_IFD_GPS, tag, 0) + fmax(number_of(reader, EXIF_IFD_GPS, tag, 1), 0) / 60 +
           fmax(number_of(reader, EXIF_IFD_GPS, tag, 2), 0) / 3600;
}

/* An angle with no hemisphere is no place. */
static double coordinate(tag_reader *reader, int tag, int side_tag, const char *sides) {
    const char *side = text_of(reader, EXIF_IFD_GPS, side_tag);
    return sexagesimal(reader, tag) * (!side ? NAN : *side == sides[0] ? 1 : *side == sides[1] ? -1 : NAN);
}

static es_photo_tags tags_of(tag_reader *reader, int width, int height) {
    es_photo_tags tags = {.size = sizeof tags, .width = width, .height = height};
    tags.make = text_of(reader, EXIF_IFD_0, EXIF_TAG_MAKE);
    tags.model = text_of(reader, EXIF_IFD_0, EXIF_TAG_MODEL);
    tags.orientation = number_of(reader, EXIF_IFD_0, EXIF_TAG_ORIENTATION, 0);
    tags.lens = text_of(reader, EXIF_IFD_EXIF, EXIF_TAG_LENS_MODEL);
    tags.taken = text_of(reader, EXIF_IFD_EXIF, EXIF_TAG_DATE_TIME_ORIGINAL);
    tags.offset = text_of(reader, EXIF_IFD_EXIF, EXIF_TAG_OFFSET_TIME_ORIGINAL);
    tags.focal_mm = number_of(reader, EXIF_IFD_EXIF, EXIF_TAG_FOCAL_LENGTH, 0);
    tags.full_frame_focal_mm = number_of(reader, EXIF_IFD_EXIF, EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM, 0);
    tags.fstop = number_of(reader, EXIF_IFD_EXIF, EXIF_TAG_FNUMBER, 0);
    tags.shutter_s = number_of(reader, EXIF_IFD_EXIF, EXIF_TAG_EXPOSURE_TIME, 0);
    tags.iso = number_of(reader, EXIF_IFD_EXIF, EXIF_TAG_ISO_SPEED_RATINGS, 0);
    tags.pitch_deg = number_of(reader, EXIF_IFD_EXIF, CAMERA_ELEVATION_ANGLE, 0);
    tags.gps_date = text_of(reader, EXIF_IFD_GPS, EXIF_TAG_GPS_DATE_STAMP);
    tags.gps_seconds = 3600 * sexagesimal(reader, EXIF_TAG_GPS_TIME_STAMP);
    tags.latitude_deg = coordinate(reader, EXIF_TAG_GPS_LATITUDE, EXIF_TAG_GPS_LATITUDE_REF, "NS");
    tags.longitude_deg = coordinate(reader, EXIF_TAG_GPS_LONGITUDE, EXIF_TAG_GPS_LONGITUDE_REF, "EW");
    tags.altitude_m = number_of(reader, EXIF_IFD_GPS, EXIF_TAG_GPS_ALTITUDE, 0) *
                      (number_of(reader, EXIF_IFD_GPS, EXIF_TAG_GPS_ALTITUDE_REF, 0) == 1 ? -1 : 1);
    tags.heading_deg = number_of(reader, EXIF_IFD_GPS, EXIF_TAG_GPS_IMG_DIRECTION, 0);
    const char *north = text_of(reader, EXIF_IFD_GPS, EXIF_TAG_GPS_IMG_DIRECTION_REF);
    tags.magnetic = north && *north == 'M';
    return tags;
}

static es_status take_after(es_view *view, es_bytes file, tag_reader *reader, const es_setting *settings,
                            int count, es_error *error) {
    int width = 0, height = 0;
    if (es_codec_of(file) != &es_jpeg_codec)
        return es_fail(error, ES_BAD_INPUT,
                       "this is no JPEG; export a raw or HEIC photograph as one, with its EXIF");
    if (!es_jpeg_size(file, &width, &height))
        return es_fail(error, ES_BAD_INPUT, "this JPEG is damaged or cut short");
    /* Otherwise libexif drops the tags that it does not know, and makes up those that are required. */
    exif_data_unset_option(reader->data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
    exif_data_unset_option(reader->data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(reader->data, file.data, (unsigned)fmin((double)file.size, INT32_MAX));
    if (!reader->data->ifd[EXIF_IFD_0]->count && !reader->data->ifd[EXIF_IFD_EXIF]->count &&
        !reader->data->ifd[EXIF_IFD_GPS]->count)
        return es_fail(error, ES_BAD_INPUT,
                       "this JPEG has no EXIF that can be read; messaging apps and some exports take it out");
    const es_photo_tags tags = tags_of(reader, width, height);
    return es_view_take_after(view, &tags, settings, count, error);
}

es_status es_view_take_after_file(es_view *view, const char *path, const es_setting *settings, int count,
                                  es_error *error) {
    es_bytes file;
    ES_TRY(es_file_read(path, &file, error));
    tag_reader reader = {.data = exif_data_new()};
    const es_status status =
        reader.data ? take_after(view, file, &reader, settings, count, error) : es_out_of_memory(error);
    exif_data_unref(reader.data);
    es_file_release(file);
    return es_blame(path, status, error);
}
