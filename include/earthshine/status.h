/* How every Earthshine function reports failure. */
#ifndef EARTHSHINE_STATUS_H
#define EARTHSHINE_STATUS_H

/* New values are only ever appended. Treat one that you do not know as a failure. */
typedef enum es_status {
    ES_OK = 0,
    ES_BAD_INPUT, /* a value that the caller or the user gave */
    ES_BAD_DATA,  /* the data pack is missing or damaged */
    ES_NO_MEMORY,
    ES_GRAPHICS, /* no usable GL, or a shader failed */
    ES_IO,       /* the host could not read or write */
    ES_PENDING,  /* the host is still fetching data: call again when it has arrived */
} es_status;

/* Functions that take an es_error fill it when they fail. It may always be NULL. */
typedef struct es_error {
    es_status status;
    char message[1020]; /* UTF-8, for a person: what was wrong and what would be accepted */
} es_error;

#endif
