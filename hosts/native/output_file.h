/* A file that appears whole or not at all. Until it is committed, an older file of its name is untouched. */
#ifndef ES_NATIVE_OUTPUT_FILE_H
#define ES_NATIVE_OUTPUT_FILE_H

#include <limits.h>
#include <stdio.h>

#include "earthshine/status.h"

typedef struct output_file {
    FILE *stream;              /* seekable, unless the path names a pipe or a device */
    char draft_path[PATH_MAX]; /* the same file, for a library or a child process that wants a name */

    char path[PATH_MAX];
    enum { OUTPUT_UNNAMED, OUTPUT_NAMED, OUTPUT_DIRECT } draft;
} output_file;

/* Open it before the slow work, so that a bad path is reported at once. */
es_status es_output_open(output_file *file, const char *path, es_error *error);

/* Reports any earlier failure to write to the stream too. The file is closed whatever the result. */
es_status es_output_commit(output_file *file, es_error *error);

/* Does nothing to a file that is zeroed, committed or failed to open. */
void es_output_abandon(output_file *file);

/* All three steps at once. */
es_status es_output_write(const char *path, const void *data, size_t size, es_error *error);

#endif
