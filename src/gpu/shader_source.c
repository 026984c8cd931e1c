#include "gpu/shader_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"

enum { MOST_FILES = 64 };

typedef struct assembly {
    FILE *out;
    const char *included[MOST_FILES];
    int count;
} assembly;

static es_status append_file(assembly *shader, const char *name, es_error *error) {
    const char *line = es_embedded_text(name);
    if (!line || shader->count == MOST_FILES)
        return es_fail(error, ES_GRAPHICS, "cannot include the shader %s", name);
    for (int index = 0; index < shader->count; index++)
        if (shader->included[index] == line) return ES_OK;
    shader->included[shader->count++] = line;
    const int file_number = shader->count;
    fprintf(shader->out, "// source %d is %s\n#line 1 %d\n", file_number, name, file_number);
    for (int line_number = 1; *line; line_number++) {
        const int length = (int)strcspn(line, "\n");
        char other[64];
        if (*line == '#' && sscanf(line, "#include \"%63[^\"]\"", other) == 1) {
            ES_TRY(append_file(shader, other, error));
            fprintf(shader->out, "#line %d %d\n", line_number + 1, file_number);
        } else {
            fprintf(shader->out, "%.*s\n", length, line);
        }
        line += length + (line[length] == '\n');
    }
    return ES_OK;
}

static void append_defines(FILE *out, const char *defines) {
    for (const char *at = defines + strspn(defines, " "); *at; at += strspn(at, " ")) {
        fputs("#define ", out);
        for (; *at && *at != ' '; at++) fputc(*at == '=' ? ' ' : *at, out);
        fputc('\n', out);
    }
}

es_status es_shader_source(const char *name, const char *defines, char **text, es_error *error) {
    size_t size = 0;
    *text = NULL;
    assembly shader = {.out = open_memstream(text, &size)};
    if (!shader.out) return es_out_of_memory(error);
    fputs("#version 300 es\n", shader.out);
    append_defines(shader.out, defines);
    es_status status = append_file(&shader, "prelude.glsl", error);
    if (status == ES_OK) status = append_file(&shader, name, error);
    if ((ferror(shader.out) | fclose(shader.out) || !*text) && status == ES_OK)
        status = es_out_of_memory(error);
    if (status != ES_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

/* Each name is left between two spaces. */
static char *append_uniforms(char *out, const char *source) {
    for (const char *at = strstr(source, "\nuniform "); at; at = strstr(at, "\nuniform ")) {
        for (; *at && *at != ';'; at++) {
            if (*at == '/') at += strcspn(at, "\n");
            if (*at == '[') at += strcspn(at, "]");
            *out++ = strchr("\n,]", *at) ? ' ' : *at;
        }
        *out++ = ' ';
    }
    return out;
}

char *es_shader_uniforms(const char *vertex, const char *fragment) {
    char *text = malloc(strlen(vertex) + strlen(fragment) + 1);
    if (!text) return NULL;
    *append_uniforms(append_uniforms(text, vertex), fragment) = '\0';
    char *kept = strdup(text);
    free(text);
    return kept;
}

bool es_shader_declares(const char *uniforms, const char *name) {
    char spaced[80];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(uniforms, spaced) != NULL;
}
