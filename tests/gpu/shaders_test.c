/* Every shader, in all of its variants at once, against the C that feeds it and against what WebGL2
 * guarantees. */
#include <ctype.h>
#include <ftw.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "gpu/shader_source.h"
#include "support/expect.h"
#include "support/light_table.h"

/* OpenGL ES 3.0.6, tables 6.31 to 6.33, which WebGL2 adopts. */
enum { SAMPLERS = 16, VERTEX_VECTORS = 256, FRAGMENT_VECTORS = 224, VARYING_VECTORS = 15, ATTRIBUTES = 16 };

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static int extent_of(const char *source, const char *bracket) {
    char name[64], assignment[80];
    assert_int_equal(sscanf(bracket, "[%63[^]]", name), 1);
    snprintf(assignment, sizeof assignment, " %s = ", name);
    const char *value = isdigit((unsigned char)*name) ? name : strstr(source, assignment);
    assert_non_null(value);
    return (int)strtol(value + strcspn(value, "0123456789"), NULL, 10);
}

typedef struct use {
    int samplers, vectors;
} use;

/* Of the statements that begin a line with `word`. Vectors are counted as GLSL ES packs them: pairs side by
 * side, and scalars in whatever columns are left. */
static use declared(const char *source, const char *word) {
    int samplers = 0, rows_by_width[5] = {0};
    for (const char *at = strstr(source, word); at; at = strstr(at, word)) {
        char type[64];
        assert_int_equal(sscanf(at += strlen(word), "%63[^,;[]", type), 1);
        const char *matrix = strstr(type, "mat3 "), *vector = strstr(type, "vec");
        const int width = matrix ? 3 : vector && isdigit((unsigned char)vector[3]) ? vector[3] - '0' : 1;
        assert_true(!strstr(type, "mat4") && !strstr(type, "mat2"));
        int count = 1;
        for (; *at != ';'; at++) count += *at == ',' ? 1 : *at == '[' ? extent_of(source, at) - 1 : 0;
        if (strstr(type, "sampler"))
            samplers += count;
        else
            rows_by_width[width] += count * (matrix ? 3 : 1);
    }
    const int *rows = rows_by_width, loose = (int)fmax(rows[1] - rows[3], 0);
    return (use){samplers, rows[4] + rows[3] + (rows[2] + 1) / 2 + (loose + 3) / 4};
}

static void the_count_itself_is_right(void **state) {
    const use counted = declared("const int N = 5;\nuniform mat3 a, b;\nuniform vec4 c[N], d[2];\nuniform "
                                 "float g;\nuniform vec2 h, i;\nuniform highp usampler2D e, f;",
                                 "\nuniform ");
    assert_int_equal(counted.vectors, 14);
    assert_int_equal(counted.samplers, 2);
}

static void no_shader_is_past_webgl2_s_guarantees(void **state) {
    int shaders = 0;
    for (const es_embedded_file *file = es_embedded_files; file->path; file++) {
        const bool vertex = ends_with(file->path, ".vert.glsl");
        if (!vertex && !ends_with(file->path, ".frag.glsl")) continue;
        char *source = NULL;
        expect_ok(es_shader_source(strrchr(file->path, '/') + 1, "", &source, &error));
        const use uniforms = declared(source, "\nuniform ");
        const int varyings = declared(source, vertex ? "\nout " : "\nin ").vectors +
                             declared(source, vertex ? "\nflat out " : "\nflat in ").vectors;
        int attributes = 0;
        for (const char *at = source; (at = strstr(at + 1, "\nlayout(location"));) attributes++;
        free(source);
        if (uniforms.samplers > SAMPLERS || uniforms.vectors > (vertex ? VERTEX_VECTORS : FRAGMENT_VECTORS) ||
            varyings > VARYING_VECTORS || attributes > ATTRIBUTES)
            fail_msg("%s has %d samplers, %d uniform vectors, %d varyings and %d attributes", file->path,
                     uniforms.samplers, uniforms.vectors, varyings, attributes);
        shaders++;
    }
    assert_true(shaders > 20);
}

static char *c_text;
static size_t c_size;
static FILE *c_files;

static int gather_c(const char *path, const struct stat *about, int kind) {
    if (!ends_with(path, ".c") && !ends_with(path, ".h")) return 0;
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, c_files);
    return fclose(file);
}

/* This reaches the lines that no test draws. */
static void the_c_and_the_shaders_name_the_same_uniforms(void **state) {
    c_files = open_memstream(&c_text, &c_size);
    assert_int_equal(ftw(TEST_SOURCE "/src/render", gather_c, 8) | ftw(TEST_SOURCE "/src/gpu", gather_c, 8) |
                         ftw(TEST_SOURCE "/src/camera/look", gather_c, 8),
                     0);
    fclose(c_files);
    char *glsl = NULL, name[80];
    FILE *shaders = open_memstream(&glsl, &c_size);
    for (const es_embedded_file *file = es_embedded_files; file->path; file++)
        fprintf(shaders, "\n%s", file->text);
    fclose(shaders);
    char *uniforms = es_shader_uniforms(glsl, "");

    regex_t setter;
    regmatch_t match[2];
    int set = 0;
    assert_int_equal(regcomp(&setter, "es_set_[a-z0-9]+\\([^\";]*\"([^\"]+)\"", REG_EXTENDED), 0);
    for (const char *at = c_text; regexec(&setter, at, 2, match, 0) == 0; at += match[0].rm_eo, set++) {
        snprintf(name, sizeof name, "%.*s", (int)(match[1].rm_eo - match[1].rm_so), at + match[1].rm_so);
        if (!es_shader_declares(uniforms, name)) fail_msg("no shader declares \"%s\"", name);
    }
    assert_true(set > 100);

    const char *before = "";
    for (const char *word = strtok(uniforms, " "); word; before = word, word = strtok(NULL, " ")) {
        snprintf(name, sizeof name, "\"%s\"", word);
        const bool named =
            strcmp(word, "uniform") != 0 && strcmp(before, "uniform") != 0 && strcmp(before, "highp") != 0;
        if (named && !strstr(c_text, name)) fail_msg("nothing sets the uniform %s", name);
    }
    regfree(&setter);
    free(uniforms), free(glsl), free(c_text);
}

static void a_misspelt_uniform_fails_the_frame(void **state) {
    es_gpu *gpu = &((light_table *)*state)->gpu;
    es_error error;
    es_gpu_use(gpu, NULL, "display.frag.glsl", "");
    es_set_float(gpu, "cube_side", 2); /* declared, though this variant has no use for it */
    assert_int_equal(es_gpu_finish_frame(gpu, &error), ES_OK);
    es_set_float(gpu, "cube_sid", 2);
    assert_int_equal(es_gpu_finish_frame(gpu, &error), ES_GRAPHICS);
    expect_contains(error.message, "cube_sid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_itself_is_right),
        cmocka_unit_test(no_shader_is_past_webgl2_s_guarantees),
        cmocka_unit_test(the_c_and_the_shaders_name_the_same_uniforms),
        cmocka_unit_test(a_misspelt_uniform_fails_the_frame),
    };
    return cmocka_run_group_tests(tests, light_table_open, light_table_close);
}
