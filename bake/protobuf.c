#include "protobuf.h"

static es_bytes take(es_bytes *rest, uint64_t size) {
    if (size > rest->size) bake_fail("a Protocol Buffers message is cut short");
    const es_bytes taken = {rest->data, size};
    *rest = (es_bytes){rest->data + size, rest->size - size};
    return taken;
}

uint64_t protobuf_varint(es_bytes *rest) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t byte = *take(rest, 1).data;
        value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) break;
    }
    return value;
}

es_bytes protobuf_delimited(es_bytes *rest) {
    return take(rest, protobuf_varint(rest));
}

bool protobuf_next(es_bytes *rest, protobuf_field *field) {
    enum { VARINT = 0, DELIMITED = 2 };
    if (!rest->size) return false;
    const uint64_t head = protobuf_varint(rest);
    *field = (protobuf_field){.tag = (int)(head >> 3)};
    if (head % 8 == VARINT)
        field->number = protobuf_varint(rest);
    else if (head % 8 == DELIMITED)
        field->bytes = protobuf_delimited(rest);
    else
        bake_fail("a Protocol Buffers field has the unexpected wire type %d", (int)(head % 8));
    return true;
}

es_bytes protobuf_member(es_bytes message, int tag) {
    es_bytes found = {0};
    for (protobuf_field field; protobuf_next(&message, &field);)
        if (field.tag == tag) found = field.bytes;
    return found;
}
