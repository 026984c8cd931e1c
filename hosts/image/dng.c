/* Adobe's Digital Negative 1.4: a TIFF of raw counts, uncompressed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tiffio.h>

#include "image/codec.h"
#include "image/exif.h"

/* Where a file keeps private data: a name, a NUL and then anything. */
static const char PRIVATE_NAME[] = IMAGE_LINK_KEY;
enum { D65 = 21, LINEAR_RAW = 34892 };

typedef struct dng_writer {
    TIFF *tiff;
    uint16_t *row;
    double scale; /* a stack's mean is finer than one count, and is spread over all 16 bits */
} dng_writer;

static tmsize_t read_bytes(thandle_t stream, void *bytes, tmsize_t size) {
    fseeko(stream, 0, SEEK_CUR);
    return (tmsize_t)fread(bytes, 1, (size_t)size, stream);
}

static tmsize_t write_bytes(thandle_t stream, void *bytes, tmsize_t size) {
    fseeko(stream, 0, SEEK_CUR);
    return (tmsize_t)fwrite(bytes, 1, (size_t)size, stream);
}

static toff_t seek(thandle_t stream, toff_t offset, int whence) {
    return fseeko(stream, (off_t)offset, whence) == 0 ? (toff_t)ftello(stream) : (toff_t)-1;
}

static toff_t size_of(thandle_t stream) {
    const off_t at = ftello(stream);
    const toff_t size = seek(stream, 0, SEEK_END);
    fseeko(stream, at, SEEK_SET);
    return size;
}

static int leave_open(thandle_t stream) {
    (void)stream;
    return 0;
}

__attribute__((format(printf, 4, 0))) static int keep_fault(TIFF *tiff, void *fault, const char *module,
                                                            const char *format, va_list arguments) {
    (void)tiff, (void)module;
    if (fault) vsnprintf(fault, sizeof((image_encoder *)0)->fault, format, arguments);
    return 1;
}

static TIFF *open_on(FILE *stream, const char *mode, char *fault) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NULL;
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_fault, fault);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_fault, NULL);
    TIFF *tiff = TIFFClientOpenExt("picture", mode, stream, read_bytes, write_bytes, seek, leave_open,
                                   size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

/* It is written first, so that the picture's directory can point to it. */
static bool write_exif(TIFF *tiff, const es_capture *capture, uint64_t *offset) {
    char date[20], zone[7];
    const uint16_t iso = (uint16_t)fmin(capture->iso, UINT16_MAX);
    if (TIFFCreateEXIFDirectory(tiff) != 0) return false;
    TIFFSetField(tiff, EXIFTAG_EXIFVERSION, "0231");
    TIFFSetField(tiff, EXIFTAG_EXPOSURETIME, capture->shutter_s);
    TIFFSetField(tiff, EXIFTAG_FNUMBER, capture->fstop);
    TIFFSetField(tiff, EXIFTAG_FOCALLENGTH, capture->focal_mm);
    TIFFSetField(tiff, EXIFTAG_ISOSPEEDRATINGS, 1, &iso);
    if (*capture->lens) TIFFSetField(tiff, EXIFTAG_LENSMODEL, capture->lens);
    if (es_exif_time(capture, date, zone)) {
        TIFFSetField(tiff, EXIFTAG_DATETIMEORIGINAL, date);
        TIFFSetField(tiff, EXIFTAG_OFFSETTIMEORIGINAL, zone);
    }
    if (!TIFFWriteCustomDirectory(tiff, offset)) return false;
    TIFFFreeDirectory(tiff);
    return TIFFCreateDirectory(tiff) == 0;
}

static void set_colour(TIFF *tiff, const es_counts *counts) {
    uint8_t pattern[4];
    float matrix[9], neutral[3];
    for (int i = 0; i < 4; i++) pattern[i] = counts->mosaic[i] == 'R' ? 0 : counts->mosaic[i] == 'G' ? 1 : 2;
    for (int i = 0; i < 9; i++) matrix[i] = (float)counts->of_xyz[i / 3][i % 3];
    for (int i = 0; i < 3; i++) neutral[i] = (float)counts->neutral[i];
    TIFFSetField(tiff, TIFFTAG_CFAREPEATPATTERNDIM, (uint16_t[]){2, 2});
    TIFFSetField(tiff, TIFFTAG_CFAPATTERN, 4, pattern);
    TIFFSetField(tiff, TIFFTAG_COLORMATRIX1, 9, matrix);
    TIFFSetField(tiff, TIFFTAG_CALIBRATIONILLUMINANT1, D65);
    TIFFSetField(tiff, TIFFTAG_ASSHOTNEUTRAL, 3, neutral);
}

static bool set_texts(TIFF *tiff, const es_image_info *info) {
    TIFFSetField(tiff, TIFFTAG_MAKE, "Earthshine");
    TIFFSetField(tiff, TIFFTAG_MODEL, *info->capture.camera ? info->capture.camera : "Camera");
    TIFFSetField(tiff, TIFFTAG_UNIQUECAMERAMODEL, "Earthshine");
    TIFFSetField(tiff, TIFFTAG_SOFTWARE, "Earthshine");
    if (info->mark) TIFFSetField(tiff, TIFFTAG_DOCUMENTNAME, info->mark);
    if (*info->credit) TIFFSetField(tiff, TIFFTAG_COPYRIGHT, info->credit);
    if (!info->link) return true;
    char *data = NULL;
    const int size = asprintf(&data, "%s%c%s", PRIVATE_NAME, 0, info->link);
    if (size < 0) return false;
    TIFFSetField(tiff, TIFFTAG_DNGPRIVATEDATA, size, data);
    free(data);
    return true;
}

static bool begin(image_encoder *encoder) {
    dng_writer *writer = encoder->state;
    const es_image_info *info = &encoder->info;
    const es_counts *counts = &info->counts;
    TIFF *tiff = writer->tiff = open_on(encoder->stream, "wl", encoder->fault);
    uint64_t exif = 0;
    writer->row = calloc(info->width, sizeof *writer->row);
    writer->scale = counts->frames > 1 ? exp2(16 - counts->bits) : 1;
    if (!tiff || !writer->row || (info->capture.focal_mm > 0 && !write_exif(tiff, &info->capture, &exif)))
        return false;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, 0);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, info->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, info->height);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, info->height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, *counts->mosaic ? PHOTOMETRIC_CFA : LINEAR_RAW);
    TIFFSetField(tiff, TIFFTAG_DNGVERSION, (uint8_t[]){1, 4, 0, 0});
    TIFFSetField(tiff, TIFFTAG_DNGBACKWARDVERSION, (uint8_t[]){1, 1, 0, 0});
    TIFFSetField(tiff, TIFFTAG_BLACKLEVEL, 1, (float[]){(float)(counts->black * writer->scale)});
    TIFFSetField(tiff, TIFFTAG_WHITELEVEL, 1, (uint32_t[]){(uint32_t)(counts->white * writer->scale)});
    TIFFSetField(
        tiff, TIFFTAG_BASELINEEXPOSURE,
        round(1e3 * log2((counts->white - counts->black) / (counts->exposed_white - counts->black))) / 1e3);
    if (*counts->mosaic) set_colour(tiff, counts);
    if (exif) TIFFSetField(tiff, TIFFTAG_EXIFIFD, exif);
    return set_texts(tiff, info) && !*encoder->fault;
}

static bool write_row(image_encoder *encoder, const void *rgba) {
    dng_writer *writer = encoder->state;
    const float *pixel = rgba;
    for (int x = 0; x < encoder->info.width; x++, pixel += 4)
        writer->row[x] = (uint16_t)fmin(fmax(round(*pixel * writer->scale), 0), UINT16_MAX);
    return TIFFWriteScanline(writer->tiff, writer->row, encoder->rows_written, 0) == 1;
}

static bool end(image_encoder *encoder) {
    return TIFFWriteDirectory(((dng_writer *)encoder->state)->tiff) && !ferror(encoder->stream);
}

static void release(image_encoder *encoder) {
    dng_writer *writer = encoder->state;
    if (writer->tiff) TIFFCleanup(writer->tiff);
    free(writer->row);
}

static char *read_link(es_bytes file) {
    FILE *stream = fmemopen((void *)file.data, file.size, "rb");
    TIFF *tiff = stream ? open_on(stream, "rm", NULL) : NULL;
    uint16_t size = 0;
    const char *data = NULL;
    char *link = NULL;
    if (tiff && TIFFGetField(tiff, TIFFTAG_DNGPRIVATEDATA, &size, &data) && size > sizeof PRIVATE_NAME &&
        memcmp(data, PRIVATE_NAME, sizeof PRIVATE_NAME) == 0)
        link = strndup(data + sizeof PRIVATE_NAME, size - sizeof PRIVATE_NAME);
    if (tiff) TIFFCleanup(tiff);
    if (stream) fclose(stream);
    return link;
}

const image_codec es_dng_codec = {"II*", sizeof(dng_writer), begin, write_row, end, release, read_link};
