/* Results as JSON, or laid out for reading. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "json.h"

enum { MOST_COLUMNS = 32, CELL_TEXT = 2048, INDENT = 2 };

static bool is_list_of_objects(const cJSON *value) {
    return cJSON_IsArray(value) && cJSON_IsObject(value->child);
}

static bool needs_own_lines(const cJSON *value) {
    return cJSON_IsObject(value) || is_list_of_objects(value);
}

/* Appends one line's worth of a value. Control characters in it would reach the terminal, so they become
 * spaces. */
static void append_cell(const cJSON *value, char text[CELL_TEXT]) {
    char *end = text + strlen(text);
    const size_t room = CELL_TEXT - (size_t)(end - text);
    double number = cJSON_GetNumberValue(value);
    if (cJSON_IsRaw(value)) number = strtod(value->valuestring, NULL);
    if (isfinite(number))
        snprintf(end, room, fabs(number) >= 1e9 && fabs(number) < 1e15 ? "%.0f" : "%.9g", number);
    else if (cJSON_IsString(value) || cJSON_IsRaw(value))
        snprintf(end, room, "%s", value->valuestring);
    else if (cJSON_IsBool(value))
        snprintf(end, room, "%s", cJSON_IsTrue(value) ? "yes" : "no");
    else if (!value || !value->child)
        snprintf(end, room, "-");
    for (char *at = end; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
    for (const cJSON *part = value ? value->child : NULL; part; part = part->next) {
        if (part->string) snprintf(text + strlen(text), CELL_TEXT - strlen(text), "%s ", part->string);
        append_cell(part, text);
        if (part->next) snprintf(text + strlen(text), CELL_TEXT - strlen(text), ", ");
    }
}

static const char *cell(const cJSON *value, char text[CELL_TEXT]) {
    text[0] = '\0';
    append_cell(value, text);
    return text;
}

static int characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += ((unsigned char)*text & 0xc0) != 0x80;
    return count;
}

static void print_cell(const char *text, int width, bool last) {
    printf("%s%*s", text, last ? 0 : width - characters(text) + 2, last ? "" : " ");
    if (last) putchar('\n');
}

static void print_table(const cJSON *rows, int indent) {
    const char *names[MOST_COLUMNS];
    int widths[MOST_COLUMNS], count = 0;
    char text[CELL_TEXT];
    for (const cJSON *row = rows->child; row; row = row->next)
        for (const cJSON *member = row->child; member && member->string; member = member->next) {
            int column = 0;
            while (column < count && strcmp(names[column], member->string) != 0) column++;
            if (column == MOST_COLUMNS) continue;
            if (column == count) names[count] = member->string, widths[count++] = characters(member->string);
            const int width = characters(cell(member, text));
            if (width > widths[column]) widths[column] = width;
        }
    printf("%*s", indent, "");
    for (int i = 0; i < count; i++) print_cell(names[i], widths[i], i == count - 1);
    for (const cJSON *row = rows->child; row; row = row->next) {
        printf("%*s", indent, "");
        for (int i = 0; i < count; i++)
            print_cell(cell(cJSON_GetObjectItemCaseSensitive(row, names[i]), text), widths[i],
                       i == count - 1);
    }
}

static void print_readable(const cJSON *value, int indent) {
    char text[CELL_TEXT];
    if (is_list_of_objects(value))
        print_table(value, indent);
    else if (!cJSON_IsObject(value))
        puts(cJSON_IsArray(value) && !value->child ? "none" : cell(value, text));
    if (!cJSON_IsObject(value)) return;
    int width = 0;
    for (const cJSON *member = value->child; member; member = member->next)
        if (!needs_own_lines(member) && characters(member->string) > width)
            width = characters(member->string);
    for (const cJSON *member = value->child; member; member = member->next) {
        printf("%*s", indent, "");
        print_cell(member->string, width, needs_own_lines(member));
        if (needs_own_lines(member))
            print_readable(member, indent + INDENT);
        else
            puts(cell(member, text));
    }
}

es_status invocation_print(const invocation *call, cJSON *result, es_error *error) {
    if (!result) return es_out_of_memory(error);
    if (!invocation_wants_json(call)) {
        print_readable(result, 0);
        cJSON_Delete(result);
        return ES_OK;
    }
    char *text = json_finish(result);
    if (!text) return es_out_of_memory(error);
    puts(text);
    free(text);
    return ES_OK;
}

void print_notes(const es_view *view) {
    for (const char *line = es_view_notes(view); *line; line += strspn(line, "\n")) {
        const int length = (int)strcspn(line, "\n");
        fprintf(stderr, "earthshine: %.*s\n", length, line);
        line += length;
    }
}
