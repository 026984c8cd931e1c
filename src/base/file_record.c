#include "base/file_record.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/random.h"
#include "base/text/utf8.h"

enum { WORD = sizeof(uint64_t), NAME_BYTES = 96, DIGEST_DIGITS = 12 };

void es_digest_add(es_digest *digest, es_bytes bytes) {
    for (size_t at = 0, count = 0; at < bytes.size; at += count, digest->size += count) {
        const size_t held = digest->size % WORD, left = bytes.size - at;
        if (held == 0 && left >= WORD) {
            count = left - left % WORD;
            digest->hash = es_hash_bytes(digest->hash, bytes.data + at, count);
            continue;
        }
        count = 1;
        digest->tail[held] = bytes.data[at];
        if (held == WORD - 1) digest->hash = es_hash_bytes(digest->hash, digest->tail, WORD);
    }
}

es_digest es_digest_of(es_bytes bytes) {
    es_digest digest = {0};
    es_digest_add(&digest, bytes);
    return digest;
}

/* A link holds only UTF-8, and a file's name may be any bytes. */
static void base_name(const char *path, char name[NAME_BYTES]) {
    const char *slash = strrchr(path, '/');
    es_format(name, NAME_BYTES, "%s", slash ? slash + 1 : path);
    for (char *at = name + es_utf8_span(name); *at; at += es_utf8_span(at)) *at = '_';
    for (char *at = name; *at; at++)
        if ((unsigned char)*at < ' ') *at = '_';
}

void es_record_add(char record[ES_RECORD_TEXT], const char *name, es_digest digest) {
    const uint64_t whole = es_hash(es_hash_bytes(digest.hash, digest.tail, digest.size % WORD), digest.size);
    char base[NAME_BYTES];
    base_name(name ? name : "unnamed", base);
    const size_t used = strlen(record), room = ES_RECORD_TEXT - used;
    if ((size_t)es_format(record + used, room, "%s%s:%0*" PRIx64, used ? "/" : "", base, DIGEST_DIGITS,
                          whole >> (64 - 4 * DIGEST_DIGITS)) >= room)
        record[used] = '\0';
}

bool es_record_lacking(const char *record, const char *present, char names[ES_RECORD_TEXT]) {
    char files[ES_RECORD_TEXT], *rest = NULL;
    es_format(files, sizeof files, "%s", record);
    names[0] = '\0';
    bool lacking = false;
    for (char *file = strtok_r(files, "/", &rest); file; file = strtok_r(NULL, "/", &rest)) {
        char *digest = strrchr(file, ':');
        if (digest && strlen(digest + 1) == DIGEST_DIGITS && strstr(present, digest)) continue;
        if (digest) *digest = '\0';
        es_format(names + strlen(names), ES_RECORD_TEXT - strlen(names), "%s%s", lacking ? ", " : "", file);
        lacking = true;
    }
    names[es_utf8_span(names)] = '\0';
    return lacking;
}
