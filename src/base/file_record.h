/* What identifies users' files in a picture: text such as
 * "N47E015.hgt:5d41402abc4b/N47E016.hgt:7d793037a076", each file's base name with a digest of its bytes. It
 * is stored, so neither the text nor the digest may change. */
#ifndef ES_BASE_FILE_RECORD_H
#define ES_BASE_FILE_RECORD_H

#include <stdbool.h>

#include "earthshine/host.h"

enum { ES_RECORD_TEXT = 512 };

/* Tells files apart that differ by accident, and is no defence against forgery. Zero is that of no bytes. */
typedef struct es_digest {
    uint64_t hash, size;
    uint8_t tail[8];
} es_digest;

/* How the bytes are divided between calls makes no difference. */
void es_digest_add(es_digest *digest, es_bytes bytes);
es_digest es_digest_of(es_bytes bytes);

/* Appends a file, unless the record is full. `name` may be a path, or NULL. */
void es_record_add(char record[ES_RECORD_TEXT], const char *name, es_digest digest);

/* The names in `record` whose digests are not in `present`, joined by ", ". False if there is none. */
bool es_record_lacking(const char *record, const char *present, char names[ES_RECORD_TEXT]);

#endif
