#include "table_writer.h"

#include <stdlib.h>
#include <string.h>

void *growing_add(growing *array, size_t size) {
    if (!array->bytes || array->size + size > array->room) {
        array->room = 2 * (array->size + size) + 1;
        char *larger = bake_allocate(array->room, 1);
        if (array->bytes) memcpy(larger, array->bytes, array->size);
        free(array->bytes);
        array->bytes = larger;
    }
    array->size += size;
    return memset(array->bytes + array->size - size, 0, size);
}

uint32_t table_add_text(table_writer *table, const char *text) {
    if (!table->text.size) growing_add(&table->text, 1);
    if (!*text) return 0;
    const size_t offset = table->text.size, size = strlen(text) + 1;
    memcpy(growing_add(&table->text, size), text, size);
    return (uint32_t)offset;
}

void table_write(table_writer *table, const char *name, bake_when when) {
    table_add_text(table, "");
    growing file = {0};
    *(es_table_header *)growing_add(&file, sizeof(es_table_header)) = (es_table_header){
        .version = ES_TABLE_VERSION,
        .text_size = (uint32_t)table->text.size,
        .group_size = table->group_size,
        .group_count = table->group_size ? (uint32_t)(table->groups.size / table->group_size) : 0,
        .row_size = table->row_size,
        .row_count = (uint32_t)(table->rows.size / table->row_size)};
    growing *parts[] = {&table->groups, &table->rows, &table->text};
    for (int i = 0; i < ES_COUNT(parts); i++) {
        if (parts[i]->size) memcpy(growing_add(&file, parts[i]->size), parts[i]->bytes, parts[i]->size);
        free(parts[i]->bytes);
        *parts[i] = (growing){0};
    }
    bake_write(name, when, file.bytes, file.size);
    free(file.bytes);
}

const char *json_member_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}
