/* Requests over HTTP. This is the only code of the library that opens a connection. */
#ifndef ES_NATIVE_DOWNLOAD_H
#define ES_NATIVE_DOWNLOAD_H

#include "earthshine/host.h"

typedef struct download_result {
    long http_status;   /* 0 if no server answered */
    bool unreachable;   /* there was no route, or nothing listened */
    long retry_after_s; /* or 0 */
    es_bytes body;      /* whole, and only with a status of 200; for es_file_release */
    char trouble[256];  /* why there is no body */
} download_result;

/* Keeps connections open between requests. One thread at a time may use it. */
typedef struct downloader downloader;

/* `*kept` begins as NULL. A server that sends nothing for `patience_s` has stalled. */
download_result es_download(downloader **kept, const char *url, size_t most_bytes, long patience_s);
/* Accepts NULL. */
void es_downloader_close(downloader *kept);

#endif
