/* Files that may be too long to hold in memory. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "earthshine/native.h"

static es_status unreadable(es_error *error) {
    return es_fail(error, ES_BAD_INPUT, "it cannot be read: %s", strerror(errno));
}

static es_status read_file(void *file, void *bytes, size_t most, size_t *size, es_error *error) {
    *size = fread(bytes, 1, most, file);
    return ferror(file) ? unreadable(error) : ES_OK;
}

es_status es_file_stream_open(const char *path, es_stream *stream, es_error *error) {
    *stream = (es_stream){strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe"), read_file};
    return stream->user ? ES_OK : unreadable(error);
}

void es_file_stream_close(es_stream stream) {
    if (stream.user && stream.user != stdin) fclose(stream.user);
}
