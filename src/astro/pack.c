#include "astro/pack.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { MOST_FILES = 1 << 16 };

typedef struct pack_file {
    char name[ES_PACK_NAME_TEXT];
    uint64_t size, checksum;
    atomic_bool checked;
} pack_file;

enum { MOST_SERVICES = 32 };

struct es_pack {
    es_host host;
    size_t count;
    pack_file *files;
    /* The last that could not be read, until es_pack_check reports it. The spare one after `count` stands for
     * a name that is not listed. */
    _Atomic(pack_file *) failed;
    atomic_bool fetch_failed;
    es_error fetch_failure;    /* written by the thread that set `fetch_failed` */
    atomic_uint used_services; /* a bit for each row of their table */
    _Atomic(uint8_t *) kept[MOST_SERVICES];
};

/* Four independent lanes, so that it runs at the speed of memory. It finds accidents, not forgeries. */
uint64_t es_pack_checksum(es_bytes bytes) {
    uint64_t lanes[4] = {1, 2, 3, 4}, sum = bytes.size;
    size_t at = 0;
    for (; at + sizeof lanes <= bytes.size; at += sizeof lanes) {
        uint64_t words[4];
        memcpy(words, bytes.data + at, sizeof words);
        for (int lane = 0; lane < 4; lane++) {
            const uint64_t mixed = (lanes[lane] ^ words[lane]) * 0x9e3779b97f4a7c15U;
            lanes[lane] = mixed ^ (mixed >> 32);
        }
    }
    for (int lane = 0; lane < 4; lane++) sum = es_hash(sum, lanes[lane]);
    for (; at < bytes.size; at++) sum = es_hash(sum, bytes.data[at]);
    return sum;
}

static bool parse_line(const uint8_t *text, size_t length, pack_file *file) {
    char line[ES_PACK_NAME_TEXT + 64] = "", when[8];
    if (length >= sizeof line) return false;
    memcpy(line, text, length);
    int end = 0;
    sscanf(line, "%16" SCNx64 " %12" SCNu64 " %7s %95[a-zA-Z0-9_./+-]%n", &file->checksum, &file->size, when,
           file->name, &end);
    return end > 0 && (size_t)end == length && !strstr(file->name, "..");
}

static es_status parse_manifest(es_pack *pack, es_bytes text, es_error *error) {
    const size_t heading = strlen(ES_PACK_FORMAT);
    if (text.size < heading || memcmp(text.data, ES_PACK_FORMAT, heading) != 0)
        return es_fail(error, ES_BAD_DATA,
                       "the data pack is damaged, or is for another version of Earthshine. " ES_PACK_ADVICE);
    size_t lines = 0;
    for (size_t at = heading; at < text.size; at++) lines += text.data[at] == '\n';
    if (lines > MOST_FILES || text.data[text.size - 1] != '\n')
        return es_pack_damaged(error, ES_PACK_MANIFEST);
    pack->files = calloc(lines + 1, sizeof *pack->files);
    if (!pack->files) return es_out_of_memory(error);
    for (size_t at = heading; pack->count < lines; pack->count++) {
        const uint8_t *line = text.data + at, *end = memchr(line, '\n', text.size - at);
        pack_file *file = &pack->files[pack->count];
        if (!parse_line(line, end - line, file) || (pack->count && strcmp(file[-1].name, file->name) >= 0))
            return es_pack_damaged(error, ES_PACK_MANIFEST);
        at += end - line + 1;
    }
    return ES_OK;
}

es_status es_pack_open(const es_host *host, es_pack **pack, es_error *error) {
    *pack = NULL;
    es_host known = {0};
    memcpy(&known, host, host->size < sizeof known ? host->size : sizeof known);
    if (!known.read) return es_fail(error, ES_BAD_INPUT, "es_host needs its `size` and its `read` callback");
    es_bytes manifest;
    ES_TRY(known.read(known.user, ES_PACK_MANIFEST, &manifest, error));
    es_pack *opened = calloc(1, sizeof *opened);
    if (!opened) return es_out_of_memory(error);
    opened->host = known;
    const es_status status = parse_manifest(opened, manifest, error);
    if (status == ES_OK)
        *pack = opened;
    else
        es_pack_close(opened);
    return status;
}

void es_pack_close(es_pack *pack) {
    if (!pack) return;
    for (int row = 0; row < MOST_SERVICES; row++) free(pack->kept[row]);
    free(pack->files);
    free(pack);
}

static int compare_name(const void *name, const void *file) {
    return strcmp(name, ((const pack_file *)file)->name);
}

static pack_file *find_file(const es_pack *pack, const char *name) {
    return bsearch(name, pack->files, pack->count, sizeof *pack->files, compare_name);
}

bool es_pack_has(const es_pack *pack, const char *name) {
    return find_file(pack, name) != NULL;
}

static es_status read_checked(const es_pack *pack, pack_file *file, es_bytes *bytes, es_error *error) {
    ES_TRY(pack->host.read(pack->host.user, file->name, bytes, error));
    if (bytes->size != file->size || (!file->checked && es_pack_checksum(*bytes) != file->checksum))
        return es_pack_damaged(error, file->name);
    file->checked = true;
    return ES_OK;
}

es_status es_pack_read(const es_pack *pack, const char *name, es_bytes *bytes, es_error *error) {
    pack_file *file = find_file(pack, name);
    const es_status status =
        file ? read_checked(pack, file, bytes, error)
             : es_fail(error, ES_BAD_DATA,
                       "the data pack's " ES_PACK_MANIFEST " lists no %s. " ES_PACK_ADVICE, name);
    if (status == ES_BAD_DATA) ((es_pack *)pack)->failed = file ? file : &pack->files[pack->count];
    return status;
}

es_status es_pack_check(es_pack *pack, es_status status, es_error *error) {
    pack_file *file = atomic_exchange(&pack->failed, NULL);
    es_bytes bytes;
    if (atomic_exchange(&pack->fetch_failed, false))
        return es_fail(error, pack->fetch_failure.status, "%s", pack->fetch_failure.message);
    if (!file || status == ES_BAD_DATA) return status;
    if (file == &pack->files[pack->count]) return es_pack_damaged(error, ES_PACK_MANIFEST);
    return read_checked(pack, file, &bytes, error) == ES_BAD_DATA ? ES_BAD_DATA : status;
}

es_status es_pack_decode(const es_pack *pack, const char *name, int width, int height, int channels,
                         uint8_t *pixels, es_error *error) {
    if (!pack->host.decode) return es_fail(error, ES_BAD_INPUT, "drawing needs es_host's `decode` callback");
    es_bytes checked;
    ES_TRY(es_pack_read(pack, name, &checked, error));
    return pack->host.decode(pack->host.user, name, width, height, channels, pixels, error);
}

bool es_pack_offers(const es_pack *pack, const char *service) {
    return pack->host.offers && pack->host.fetch && pack->host.offers(pack->host.user, service);
}

static unsigned bit_of(const es_service *service) {
    return service ? 1U << (service - es_service_at(0)) : 0;
}

void es_pack_fail(const es_pack *pack, const es_error *failure) {
    es_pack *notes = (es_pack *)pack;
    if (!atomic_exchange(&notes->fetch_failed, true)) notes->fetch_failure = *failure;
}

es_status es_pack_fetch(const es_pack *pack, es_fetch *request, es_error *error) {
    es_error cause = {0};
    request->filled = 0;
    if (pack->fetch_failed) return es_fail(error, ES_IO, "a service has failed");
    const es_status status = pack->host.fetch ? pack->host.fetch(pack->host.user, request, &cause) : ES_OK;
    if (status == ES_OK && request->filled)
        ((es_pack *)pack)->used_services |= bit_of(es_service_named(request->service));
    if (status == ES_OK) return ES_OK;
    cause.status = status;
    if (status != ES_PENDING) es_pack_fail(pack, &cause);
    return es_fail(error, status, "%s", cause.message);
}

es_status es_pack_keep(const es_pack *pack, const es_service *service, void (*prepare)(uint8_t *bytes),
                       const uint8_t **bytes, es_error *error) {
    _Atomic(uint8_t *) *kept = &((es_pack *)pack)->kept[service - es_service_at(0)];
    if ((*bytes = *kept)) return ES_OK;
    es_fetch request = {service->id, service->keys, malloc(service->most_bytes), service->most_bytes, 0};
    const es_status status = request.into ? es_pack_fetch(pack, &request, error) : es_out_of_memory(error);
    const bool whole = status == ES_OK && request.filled == request.room;
    if (whole) prepare(request.into);
    if (!whole || !atomic_compare_exchange_strong(kept, &(uint8_t *){NULL}, request.into)) free(request.into);
    *bytes = *kept;
    return status;
}

void es_pack_expect(const es_pack *pack, const char *service, const es_service_key *keys, int count) {
    if (pack->host.expect && !pack->fetch_failed) pack->host.expect(pack->host.user, service, keys, count);
}

bool es_pack_owes_credit(const es_pack *pack, const es_service *service) {
    return service->credit && (pack->used_services & bit_of(service));
}
