#include "base/embedded.h"

#include <string.h>

const char *es_embedded_text(const char *name) {
    for (const es_embedded_file *file = es_embedded_files; file->path; file++)
        if (strcmp(strrchr(file->path, '/') + 1, name) == 0) return file->text;
    return NULL;
}
