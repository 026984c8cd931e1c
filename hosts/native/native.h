/* What the rest of the library needs of the native host. */
#ifndef ES_NATIVE_NATIVE_H
#define ES_NATIVE_NATIVE_H

#include "earthshine/native.h"

/* Takes over a file from es_file_read, to release it when the host closes, or at once on failure. */
es_status es_native_keep(es_host *host, es_bytes file, es_error *error);

#endif
