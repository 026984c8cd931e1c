#include "gpu/software.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool es_is_llvmpipe(const char *driver) {
    return strstr(driver, "llvmpipe") != NULL;
}

bool es_is_software(const char *driver) {
    return es_is_llvmpipe(driver) || strstr(driver, "SwiftShader") || strstr(driver, "Basic Render");
}

double es_pixels_a_frame(const es_gpu *gpu) {
    return gpu->is_slow ? 1.2e5 : 3e7;
}

int es_instances_a_flush(const es_gpu *gpu, int count) {
    return gpu->is_llvmpipe ? 96 : count;
}

bool es_clears_by_drawing(const es_gpu *gpu, es_texel_format format) {
    return gpu->is_llvmpipe && format == ES_RGBA32F;
}

enum { NAME_TEXT = 64, MOST_FORWARDED = 128, LONGEST_ARRAY = 8, SPARE_COMPONENTS = 8 };
static const char WORD[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

typedef struct forwarded {
    char name[NAME_TEXT], extent[16]; /* the extent is "[8]" for an array */
    const char *type;
} forwarded;

typedef struct forwarding {
    forwarded items[MOST_FORWARDED];
    int count, components_left;
} forwarding;

static void offer(forwarding *chosen, GLuint program, GLuint index, const char *vertex, bool arrays) {
    static const struct {
        GLenum type;
        int components;
        const char *name;
    } TYPES[] = {{GL_FLOAT, 1, "float"},     {GL_FLOAT_VEC2, 2, "vec2"}, {GL_FLOAT_VEC3, 3, "vec3"},
                 {GL_FLOAT_VEC4, 4, "vec4"}, {GL_FLOAT_MAT3, 9, "mat3"}, {GL_INT, 1, "int"}};
    forwarded item = {0};
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(program, index, NAME_TEXT, NULL, &size, &type, item.name);
    char *bracket = strchr(item.name, '[');
    if ((bracket != NULL) != arrays || size > LONGEST_ARRAY) return;
    if (bracket) {
        *bracket = '\0';
        snprintf(item.extent, sizeof item.extent, "[%d]", size);
    }
    char declared[NAME_TEXT + 2];
    snprintf(declared, sizeof declared, " %s;", item.name);
    if (strstr(vertex, declared)) return;
    for (int row = 0; row < ES_COUNT(TYPES); row++) {
        if (TYPES[row].type != type || TYPES[row].components * size > chosen->components_left) continue;
        item.type = TYPES[row].name;
        chosen->components_left -= TYPES[row].components * size;
        chosen->items[chosen->count++] = item;
    }
}

static bool is_forwarded(const forwarding *chosen, const char *word, size_t length) {
    for (const forwarded *item = chosen->items; item < chosen->items + chosen->count; item++)
        if (strlen(item->name) == length && memcmp(item->name, word, length) == 0) return true;
    return false;
}

/* Renames each word that is a forwarded name, in one way where the uniform is declared and in another
 * elsewhere. */
static void write_fragment(FILE *out, const forwarding *chosen, const char *source) {
    const char *at = strchr(source, '\n') + 1;
    fwrite(source, 1, at - source, out);
    for (const forwarded *item = chosen->items; item < chosen->items + chosen->count; item++)
        fprintf(out, "flat in highp %s %s_forwarded%s;\n", item->type, item->name, item->extent);
    for (bool declaring = false; *at;) {
        declaring = *at != ';' && (declaring || (at[-1] == '\n' && strncmp(at, "uniform ", 8) == 0));
        const size_t length = strspn(at, WORD);
        fwrite(at, 1, length ? length : 1, out);
        if (is_forwarded(chosen, at, length)) fputs(declaring ? "_unused" : "_forwarded", out);
        at += length ? length : 1;
    }
}

static void write_vertex(FILE *out, const forwarding *chosen, const char *source) {
    const char *rest = strchr(source, '\n') + 1;
    fprintf(out, "%.*s#define main own_main\n%s#undef main\n", (int)(rest - source), source, rest);
    for (const forwarded *item = chosen->items; item < chosen->items + chosen->count; item++)
        fprintf(out, "uniform %s %s%s;\nflat out %s %s_forwarded%s;\n", item->type, item->name, item->extent,
                item->type, item->name, item->extent);
    fputs("void main() {\n    own_main();\n", out);
    for (const forwarded *item = chosen->items; item < chosen->items + chosen->count; item++)
        fprintf(out, "    %s_forwarded = %s;\n", item->name, item->name);
    fputs("}\n", out);
}

static char *rewritten(void (*write)(FILE *, const forwarding *, const char *), const forwarding *chosen,
                       const char *source) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) return NULL;
    write(out, chosen, source);
    if (!(ferror(out) | fclose(out))) return text;
    free(text);
    return NULL;
}

bool es_forward_uniforms(const es_gpu *gpu, GLuint program, char **vertex, char **fragment) {
    /* A mesh would pay for the inputs at each of its triangles. */
    if (!gpu->is_llvmpipe || strstr(*vertex, "layout(location")) return false;
    GLint uniforms = 0, components = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    glGetIntegerv(GL_MAX_FRAGMENT_INPUT_COMPONENTS, &components);
    forwarding chosen = {.components_left =
                             (components < MOST_FORWARDED ? components : MOST_FORWARDED) - SPARE_COMPONENTS};
    for (int arrays = 0; arrays < 2; arrays++)
        for (GLint index = 0; index < uniforms; index++) offer(&chosen, program, index, *vertex, arrays);
    if (!chosen.count) return false;

    char *texts[2] = {rewritten(write_vertex, &chosen, *vertex),
                      rewritten(write_fragment, &chosen, *fragment)};
    const bool written = texts[0] && texts[1];
    free(written ? *vertex : texts[0]);
    free(written ? *fragment : texts[1]);
    if (!written) return false;
    *vertex = texts[0];
    *fragment = texts[1];
    return true;
}
