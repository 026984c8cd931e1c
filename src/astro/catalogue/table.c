#include "astro/catalogue/table.h"

es_status es_table_read(const es_pack *pack, const char *file, size_t group_size, size_t row_size,
                        es_table *table, es_error *error) {
    es_bytes bytes;
    ES_TRY(es_pack_read(pack, file, &bytes, error));
    const es_table_header *header = (const es_table_header *)bytes.data;
    if (bytes.size <= sizeof *header || header->version != ES_TABLE_VERSION ||
        header->group_size != group_size || header->row_size != row_size)
        return es_pack_damaged(error, file);
    const uint64_t rows_at = sizeof *header + (uint64_t)header->group_count * group_size;
    const uint64_t text_at = rows_at + (uint64_t)header->row_count * row_size;
    if (!header->text_size || text_at + header->text_size != bytes.size || bytes.data[bytes.size - 1])
        return es_pack_damaged(error, file);
    *table = (es_table){.groups = header + 1,
                        .rows = bytes.data + rows_at,
                        .text = (const char *)bytes.data + text_at,
                        .group_count = header->group_count,
                        .row_count = header->row_count,
                        .text_size = header->text_size};
    return ES_OK;
}

const void *es_table_find(const es_table *table, size_t row_size, uint64_t id) {
    const uint64_t *ids = table->rows;
    const size_t stride = row_size / sizeof *ids;
    size_t low = 0, high = table->row_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ids[middle * stride] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < table->row_count && ids[low * stride] == id ? ids + low * stride : NULL;
}
