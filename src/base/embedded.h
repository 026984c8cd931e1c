/* Text files of the project that the build compiles in: shaders and the included pictures. */
#ifndef ES_BASE_EMBEDDED_H
#define ES_BASE_EMBEDDED_H

typedef struct es_embedded_file {
    const char *path; /* from the project's root */
    const char *text;
} es_embedded_file;

/* Sorted by path, and ended by a row of NULLs. */
extern const es_embedded_file es_embedded_files[];

/* The text of the file whose path ends in "/" and `name`, or NULL. */
const char *es_embedded_text(const char *name);

#endif
