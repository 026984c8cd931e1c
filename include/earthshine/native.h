/* A ready-made host for a program with a file system: it maps the data pack, decodes its pictures, and has
 * the system's clock and time zones. It is safe to share between threads. It writes warnings to stderr;
 * replace `warn` to have it otherwise. */
#ifndef EARTHSHINE_NATIVE_H
#define EARTHSHINE_NATIVE_H

#include "earthshine/host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With no folder it takes $EARTHSHINE_DATA, then a pack beside the program, then one installed under
 * /usr/local or /usr. Nothing is read until a world asks. The host must outlive its worlds. */
ES_API es_status es_native_host_open(const char *data_folder, es_host **host, es_error *error);
/* Accepts NULL. */
ES_API void es_native_host_close(es_host *host);

/* A file or a pipe as a stream. "-" is the standard input. */
ES_API es_status es_file_stream_open(const char *path, es_stream *stream, es_error *error);
/* Accepts one that failed to open. */
ES_API void es_file_stream_close(es_stream stream);

#ifdef __cplusplus
}
#endif

#endif
