/* A server on loopback that stands in for the services. Tests never reach the real ones. */
#ifndef TESTS_SUPPORT_STAND_IN_H
#define TESTS_SUPPORT_STAND_IN_H

#include <stddef.h>
#include <stdint.h>

typedef struct stand_in_reply {
    int status;    /* 404 unless it is changed */
    uint8_t *body; /* from malloc; the server frees it */
    size_t size;
    size_t missing_bytes; /* promised, and never sent */
    int retry_after_s;
    int stall_ms;
} stand_in_reply;

/* `path` is "/SERVICE/KEY", as in "/aws/12/2135/1457". It is called on the server's threads, so it must not
 * assert. */
typedef void stand_in_answer(const char *path, stand_in_reply *reply);

/* Points every service at it, and the cache at a new, empty folder: for the programs that the test runs, and
 * hosts that it opens, from now on. It does not put them online. Returns "http://127.0.0.1:PORT". */
const char *stand_in_start(stand_in_answer *answer);
/* Then nothing listens there. The cache stays. */
void stand_in_stop(void);
/* Since it started. */
int stand_in_requests(void);

void reply_with_bytes(stand_in_reply *reply, const void *bytes, size_t size);
/* Square tiles, from RGB. */
void reply_with_png(stand_in_reply *reply, const uint8_t *rgb, int side);
void reply_with_webp(stand_in_reply *reply, const uint8_t *rgb, int side);

#endif
