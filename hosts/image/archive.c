#include "image/archive.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include <zip.h>
#include <zlib.h>

#include "native/input_file.h"

enum { MOST_MEMBER_BYTES = 1100000000, BLOCK_BYTES = 1 << 16, GZIP_WINDOW = 16 + MAX_WBITS };

static bool is_zip(es_bytes file) {
    return file.size >= 4 && (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "PK\5\6", 4) == 0);
}

static bool is_gzip(es_bytes file) {
    return file.size >= 3 && memcmp(file.data, "\x1f\x8b\x08", 3) == 0;
}

bool es_is_archive(es_bytes file) {
    return is_zip(file) || is_gzip(file);
}

/* Gives the next bytes: 0 at the end, and under 0 if they are damaged. */
typedef long unpacker(void *source, uint8_t *block);

static es_status copy_out(unpacker *next, void *source, int file, es_bytes *member, es_error *error) {
    uint8_t block[BLOCK_BYTES];
    for (long count = 0, total = 0; (count = next(source, block)) != 0;) {
        if (count < 0) return es_fail(error, ES_BAD_INPUT, "it is damaged or cut short");
        total += count;
        if (total > MOST_MEMBER_BYTES) return es_fail(error, ES_BAD_INPUT, "it unpacks to more than 1.1 GB");
        if (write(file, block, count) != count) return es_out_of_memory(error);
    }
    return es_map_file(file, member) ? ES_OK : es_out_of_memory(error);
}

static es_status hand_over(unpacker *next, void *source, const char *name, const archive_reader *reader,
                           es_error *error) {
    es_bytes member = {0};
    const int file = memfd_create("unpacked", MFD_CLOEXEC);
    if (file < 0) return es_out_of_memory(error);
    const es_status status = copy_out(next, source, file, &member, error);
    close(file);
    return status == ES_OK ? reader->take(reader->user, name, member, error) : status;
}

typedef struct gzip_source {
    z_stream stream;
    bool ended;
} gzip_source;

/* A gzip file may be several, end to end, as bgzip and pigz -i write them. */
static long next_of_gzip(void *user, uint8_t *block) {
    gzip_source *source = user;
    z_stream *stream = &source->stream;
    stream->next_out = block;
    stream->avail_out = BLOCK_BYTES;
    while (stream->avail_out && !source->ended) {
        const int result = inflate(stream, Z_NO_FLUSH);
        if (result != Z_OK && result != Z_STREAM_END) return -1;
        if (result == Z_OK) continue;
        source->ended = !is_gzip((es_bytes){stream->next_in, stream->avail_in});
        inflateReset(stream);
    }
    return BLOCK_BYTES - (long)stream->avail_out;
}

static es_status read_gzip(es_bytes file, const char *name, const archive_reader *reader, es_error *error) {
    char inner[PATH_MAX];
    const char *extension = strrchr(name, '.');
    snprintf(
        inner, sizeof inner, "%.*s",
        (int)(extension && strcasecmp(extension, ".gz") == 0 ? (size_t)(extension - name) : strlen(name)),
        name);
    gzip_source source = {
        .stream = {.next_in = (Bytef *)file.data, .avail_in = file.size < UINT_MAX ? file.size : UINT_MAX}};
    if (inflateInit2(&source.stream, GZIP_WINDOW) != Z_OK) return es_out_of_memory(error);
    const es_status status = hand_over(next_of_gzip, &source, inner, reader, error);
    inflateEnd(&source.stream);
    return status;
}

static long next_of_zip(void *member, uint8_t *block) {
    return zip_fread(member, block, BLOCK_BYTES);
}

static es_status read_members(zip_t *zip, const archive_reader *reader, es_error *error) {
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip, 0); index++) {
        const char *path = zip_get_name(zip, index, 0), *name = path;
        for (; path && *path; path++)
            if (*path == '/' || *path == '\\') name = path + 1;
        if (!name || !reader->wants(name)) continue;
        zip_file_t *member = zip_fopen_index(zip, index, 0);
        if (!member)
            return es_fail(error, ES_BAD_INPUT, "%.200s cannot be unpacked: %s", name, zip_strerror(zip));
        const es_status status = hand_over(next_of_zip, member, name, reader, error);
        zip_fclose(member);
        ES_TRY(status);
    }
    return ES_OK;
}

es_status es_archive_read(es_bytes file, const char *name, const archive_reader *reader, es_error *error) {
    if (is_gzip(file)) return read_gzip(file, name, reader, error);
    zip_source_t *source = zip_source_buffer_create(file.data, file.size, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return es_fail(error, ES_BAD_INPUT, "it is damaged or cut short");
    }
    const es_status status = read_members(zip, reader, error);
    zip_discard(zip);
    return status;
}
