/* The parts of es_file_read that the rest of the library uses. */
#ifndef ES_NATIVE_INPUT_FILE_H
#define ES_NATIVE_INPUT_FILE_H

#include <limits.h>

#include "earthshine/native.h"

/* An open regular file, to be released with es_file_release. Sets errno on failure. */
bool es_map_file(int descriptor, es_bytes *file);

/* What to call the file at `path`: that, or for /dev/stdin and its kind, the file behind it or "piped". */
const char *es_file_name(const char *path, char found[PATH_MAX]);

#endif
