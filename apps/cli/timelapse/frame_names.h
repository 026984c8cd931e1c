/* Numbered file names, from a pattern such as "sky-%04d.png" or "sky-####.png". */
#ifndef ES_CLI_TIMELAPSE_FRAME_NAMES_H
#define ES_CLI_TIMELAPSE_FRAME_NAMES_H

#include <limits.h>

#include "earthshine/status.h"

typedef struct frame_names {
    char before[PATH_MAX], after[NAME_MAX + 1];
    int digits;
} frame_names;

/* The number is the last such mark in the file's own name, and every other character stands for itself. */
es_status frame_names_parse(const char *pattern, frame_names *names, es_error *error);

/* Returns `path`. */
char *frame_name(const frame_names *names, int number, char path[PATH_MAX]);

/* Makes the frames' folder if only that is missing. */
es_status frame_names_make_folder(const frame_names *names, es_error *error);

#endif
