/* The data pack: a folder of files, listed with their sizes and checksums in a manifest. See docs/data.md. */
#ifndef ES_ASTRO_PACK_H
#define ES_ASTRO_PACK_H

#include <stdbool.h>

#include "earthshine/services.h"
#include "earthshine/status.h"

/* Its first line is ES_PACK_FORMAT. Each other line is "CHECKSUM SIZE core|later NAME", sorted by name. */
#define ES_PACK_MANIFEST "manifest.txt"
#define ES_PACK_FORMAT "earthshine-pack 1\n"
#define ES_PACK_ADVICE                                                                                       \
    "Run `make repack` in Earthshine's source folder to rebuild the data pack, or reinstall"

enum { ES_PACK_NAME_TEXT = 96 };

/* Safe to share between threads, if the host is. */
typedef struct es_pack es_pack;

/* Reads only the manifest. `host` is copied. */
es_status es_pack_open(const es_host *host, es_pack **pack, es_error *error);
void es_pack_close(es_pack *pack);

bool es_pack_has(const es_pack *pack, const char *name);

/* A file's bytes, 8-byte aligned, checked against the manifest the first time. They last as long as the host.
 * Only a file that is not `core` can be ES_PENDING. */
es_status es_pack_read(const es_pack *pack, const char *name, es_bytes *bytes, es_error *error);

/* Code that cannot fail, such as a body's position or the ground's height, goes on without a missing or
 * damaged file. So whatever gives an answer passes its status through here: it returns ES_BAD_DATA, naming
 * the file, if a read has failed since the last check, the failure of a service if a fetch has, and otherwise
 * `status`. */
es_status es_pack_check(es_pack *pack, es_status status, es_error *error);

/* A checked JPEG or PNG, as es_host.decode gives it. Any picture can be ES_PENDING. */
es_status es_pack_decode(const es_pack *pack, const char *name, int width, int height, int channels,
                         uint8_t *pixels, es_error *error);

/* What the host has beyond the pack, from the services of base/services.def. es_host describes these. Any
 * thread may fetch. A failure also goes to es_pack_check, and a success earns the service its credit. */
bool es_pack_offers(const es_pack *pack, const char *service);
es_status es_pack_fetch(const es_pack *pack, es_fetch *request, es_error *error);
void es_pack_expect(const es_pack *pack, const char *service, const es_service_key *keys, int count);
/* A service's one file of exact size, which `prepare` may change once. It lasts as long as the pack, and is
 * NULL where the service has none. */
es_status es_pack_keep(const es_pack *pack, const es_service *service, void (*prepare)(uint8_t *bytes),
                       const uint8_t **bytes, es_error *error);
/* Leaves a failure for es_pack_check. Nothing more is fetched until then. */
void es_pack_fail(const es_pack *pack, const es_error *failure);
/* Whether anything has come from it. */
bool es_pack_owes_credit(const es_pack *pack, const es_service *service);

/* For a file whose contents make no sense: ES_BAD_DATA, with advice. */
#define es_pack_damaged(error, name)                                                                         \
    es_fail((error), ES_BAD_DATA, "the data pack's %s is damaged. " ES_PACK_ADVICE, (name))

uint64_t es_pack_checksum(es_bytes bytes);

#endif
