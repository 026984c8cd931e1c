/* What a host program lends the engine, which does no file or network I/O of its own. */
#ifndef EARTHSHINE_HOST_H
#define EARTHSHINE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "earthshine/status.h"

typedef struct es_bytes {
    const uint8_t *data;
    size_t size;
} es_bytes;

/* A file of any length, which the engine reads once from its start. */
typedef struct es_stream {
    void *user;
    /* Gives up to `most` more bytes. A `*size` of zero means that the file has ended. */
    es_status (*read)(void *user, void *bytes, size_t most, size_t *size, es_error *error);
} es_stream;

/* Names one tile or file of a service. earthshine/services.h has their table. */
typedef char es_service_key[64];

/* One request for it. The engine owns this, and members are only ever appended. */
typedef struct es_fetch {
    const char *service, *key;
    uint8_t *into; /* for a file's bytes, or a tile's RGBA pixels: top row first, with no colour management */
    size_t room;
    size_t filled; /* the host sets it: 0 where the service has no such thing */
} es_fetch;

/* Members are only ever appended; `size` tells the engine which ones the host knows. */
typedef struct es_host {
    size_t size; /* sizeof(es_host) */
    void *user;

    /* A file of the data pack by its relative name. The bytes are 8-byte aligned and stay valid for as long
     * as the world does. ES_PENDING means that a download has begun. */
    es_status (*read)(void *user, const char *name, es_bytes *bytes, es_error *error);

    /* Decodes a JPEG or PNG of the pack, known to be `width` by `height`, into `pixels`: 8 bits a channel,
     * 1 (grey) or 4 (RGBA) channels, top row first, no colour management. May be ES_PENDING too. */
    es_status (*decode)(void *user, const char *name, int width, int height, int channels, uint8_t *pixels,
                        es_error *error);

    /* Seconds east of UTC in an IANA zone at a Unix time. ES_BAD_INPUT for a zone that does not exist. */
    es_status (*zone_offset)(void *user, const char *zone, double unix_s, int *offset_s);

    /* The wall clock, in Unix seconds. */
    double (*now)(void *user);

    /* Something is usable but doubtful, such as a date outside the ephemeris. May be NULL. */
    void (*warn)(void *user, const char *message);

    /* How far a question has come: `done` of `total` things, such as "days" or "events". It is called often,
     * and for short questions too. May be NULL. */
    void (*progress)(void *user, const char *things, int done, int total);

    /* Whether `fetch` may be asked of a service. A host that leaves these three NULL has none. */
    bool (*offers)(void *user, const char *service);
    /* It is called from any thread, and may wait or be ES_PENDING. ES_IO if the service has failed. */
    es_status (*fetch)(void *user, es_fetch *request, es_error *error);
    /* These are likely to be fetched next, so they may be asked for together. May be NULL. */
    void (*expect)(void *user, const char *service, const es_service_key *keys, int count);
} es_host;

#endif
