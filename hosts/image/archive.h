/* The files inside a .zip or a .gz. */
#ifndef ES_IMAGE_ARCHIVE_H
#define ES_IMAGE_ARCHIVE_H

#include "earthshine/host.h"

typedef struct archive_reader {
    bool (*wants)(const char *name); /* of a zip's members */
    /* Takes over `member`, which is for es_file_release. */
    es_status (*take)(void *user, const char *name, es_bytes member, es_error *error);
    void *user;
} archive_reader;

bool es_is_archive(es_bytes file);
/* A gzip's one member has the file's own `name`, less its ".gz". */
es_status es_archive_read(es_bytes file, const char *name, const archive_reader *reader, es_error *error);

#endif
