#include "mark.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <zlib.h>

#include "earthshine/native.h"

/* The prefix, then SETTINGS-FILES-NUMBER-CHECKSUM in hexadecimal digits. */
#define PREFIX "Earthshine-mark:"
#define PNG_SIGNATURE "\x89PNG"
enum { FILES_AT = 33, NUMBER_AT = 42, CHECKSUM_AT = 51, CHECKSUM_DIGITS = 8, LONGEST_HEADER = 1 << 16 };

const char *mark_text(mark job, char text[MARK_TEXT]) {
    snprintf(text, MARK_TEXT, PREFIX "%016" PRIx64 "-%08" PRIx32 "-%08x-00000000", job.settings, job.files,
             (unsigned)job.number);
    return text;
}

static const uint8_t *find_in_header(es_bytes file, const char *text) {
    return memmem(file.data, file.size < LONGEST_HEADER ? file.size : LONGEST_HEADER, text, strlen(text));
}

/* Also true of a file that ends within the signature. */
static bool begins_with(es_bytes file, const char *signature) {
    return memcmp(file.data, signature, file.size < strlen(signature) ? file.size : strlen(signature)) == 0;
}

/* The bytes that a sealed file has at `offset`. */
typedef struct seal {
    size_t offset, size;
    uint8_t bytes[CHECKSUM_DIGITS + sizeof(uint32_t)];
} seal;

/* False if the file has no mark, or ends within it. */
static bool seal_of(es_bytes file, seal *right) {
    const uint8_t *text = find_in_header(file, PREFIX);
    if (!text) return false;
    /* In a PNG the mark ends a text chunk, whose own CRC follows it and covers the digits. */
    const uint8_t *chunk = begins_with(file, PNG_SIGNATURE) ? text : NULL;
    while (chunk && memcmp(chunk, "tEXt", 4) != 0) chunk = chunk > file.data ? chunk - 1 : NULL;
    *right = (seal){.offset = text - file.data + CHECKSUM_AT,
                    .size = chunk ? sizeof right->bytes : CHECKSUM_DIGITS};
    const size_t end = right->offset + right->size;
    if (end > file.size) return false;

    const uLong sum = crc32_z(crc32_z(0, file.data, right->offset), file.data + end, file.size - end);
    snprintf((char *)right->bytes, sizeof right->bytes, "%08" PRIx32, (uint32_t)sum);
    if (!chunk) return true;
    const uint32_t chunk_sum =
        htobe32(crc32_z(crc32_z(0, chunk, text + CHECKSUM_AT - chunk), right->bytes, CHECKSUM_DIGITS));
    memcpy(right->bytes + CHECKSUM_DIGITS, &chunk_sum, sizeof chunk_sum);
    return true;
}

es_status mark_seal(const char *path, es_error *error) {
    es_bytes bytes = {0};
    seal right;
    const bool marked = es_file_read(path, &bytes, NULL) == ES_OK && seal_of(bytes, &right);
    es_file_release(bytes);
    if (!marked) return es_fail(error, ES_IO, "%s cannot be read back as it was written", path);
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    const bool written =
        file >= 0 && pwrite(file, right.bytes, right.size, (off_t)right.offset) == (ssize_t)right.size;
    if (file >= 0 && close(file) == 0 && written) return ES_OK;
    return es_fail(error, ES_IO, "cannot write %s: %s", path, strerror(errno));
}

/* Whether a file that has no mark holds no picture either: it ends within its header, or a crash has left it
 * full of zeros. */
static bool is_stump(es_bytes file) {
    static const struct {
        const char *signature, *in_whole_header;
    } FORMATS[] = {{PNG_SIGNATURE, "IDAT"},
                   {"v/1\x01", "screenWindowWidth"},
                   {"#?RADIANCE", "\n\n"},
                   {"SIMPLE  =", "END     "},
                   {"\xff\xd8\xff", "\xff\xda"}};
    for (int format = 0; format < ES_COUNT(FORMATS); format++)
        if (begins_with(file, FORMATS[format].signature))
            return file.size < LONGEST_HEADER && !find_in_header(file, FORMATS[format].in_whole_header);
    return file.data[0] == 0 && memcmp(file.data, file.data + 1, file.size - 1) == 0;
}

static mark_state state_of(es_bytes file, mark *job) {
    const char *text = (const char *)find_in_header(file, PREFIX);
    if (!text) return is_stump(file) ? MARK_DAMAGED : MARK_FOREIGN;
    seal right;
    if (!seal_of(file, &right) || memcmp(file.data + right.offset, right.bytes, right.size) != 0)
        return MARK_DAMAGED;
    char copy[MARK_TEXT] = "";
    memcpy(copy, text, CHECKSUM_AT);
    *job = (mark){strtoull(copy + strlen(PREFIX), NULL, 16), (uint32_t)strtoul(copy + FILES_AT, NULL, 16),
                  (int)strtol(copy + NUMBER_AT, NULL, 16)};
    return MARK_WHOLE;
}

mark_state mark_read(const char *path, mark *job) {
    struct stat about;
    es_bytes bytes;
    if (stat(path, &about) != 0) return MARK_NO_FILE;
    if (!S_ISREG(about.st_mode) || es_file_read(path, &bytes, NULL) != ES_OK) return MARK_FOREIGN;
    const mark_state state = state_of(bytes, job);
    es_file_release(bytes);
    return state;
}
