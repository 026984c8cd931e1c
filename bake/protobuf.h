/* Walks a Protocol Buffers message that has no schema to generate a reader from. */
#ifndef BAKE_PROTOBUF_H
#define BAKE_PROTOBUF_H

#include "bake.h"

typedef struct protobuf_field {
    int tag;
    uint64_t number; /* of a varint */
    es_bytes bytes;  /* of text, a message or a packed list */
} protobuf_field;

/* Each takes what it reads off the front of `rest`. */
uint64_t protobuf_varint(es_bytes *rest);
es_bytes protobuf_delimited(es_bytes *rest);
/* False at the end of the message. */
bool protobuf_next(es_bytes *rest, protobuf_field *field);

/* The last field that has the tag; empty if none has. */
es_bytes protobuf_member(es_bytes message, int tag);

static inline int64_t protobuf_signed(uint64_t zigzag) {
    return (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
}

#endif
