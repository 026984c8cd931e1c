/* A line in the header of a picture file whose name the user did not type: a time-lapse's frame or a cube's
 * level. It says which job wrote the file, and holds a checksum of it. It reveals no place or time. */
#ifndef ES_CLI_MARK_H
#define ES_CLI_MARK_H

#include <stdint.h>

#include "earthshine/status.h"

enum { MARK_TEXT = 64 };

typedef struct mark {
    uint64_t settings; /* a digest of the job's settings */
    uint32_t files;    /* and one of the contents of the files that it read */
    int number;        /* of the frame or the level */
} mark;

/* What the picture's writer puts in the header, with a blank checksum. Returns `text`. */
const char *mark_text(mark job, char text[MARK_TEXT]);

/* Fills in the checksum of a file that has been written. */
es_status mark_seal(const char *path, es_error *error);

typedef enum mark_state {
    MARK_NO_FILE,
    MARK_FOREIGN, /* it is not ours to replace */
    MARK_DAMAGED, /* cut short or changed */
    MARK_WHOLE,
} mark_state;

/* Fills `job` for MARK_WHOLE. */
mark_state mark_read(const char *path, mark *job);

#endif
