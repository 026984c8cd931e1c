/* Programs: compiling them on first use, and setting their uniforms. */
#include "gpu/gl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/shader_source.h"
#include "gpu/software.h"

enum { MOST_UNIFORMS = 192, KEY_TEXT = 512 };

typedef struct uniform {
    const char *name;
    GLint location;
    int unit;       /* 0 until it is first set as a sampler */
    float value[9]; /* as GL has it, which starts at 0; of an array, the first */
} uniform;

struct es_program {
    es_program *next;
    char key[KEY_TEXT];
    const char *vertex, *fragment;
    char *sources[2]; /* until it is known to have linked */
    unsigned last_frame;
    GLuint id;
    char *declarations; /* from es_shader_uniforms */
    int uniform_count, unit_count;
    uniform uniforms[MOST_UNIFORMS];
};

/* Names the file that a compiler's message begins with, as in "3:14(2): error". */
static es_status describe_fault(const char *name, const char *source, const char *log, es_error *error) {
    char marker[32];
    snprintf(marker, sizeof marker, "// source %ld is ", strtol(log + strcspn(log, "0123456789"), NULL, 10));
    const char *file = strstr(source, marker);
    file = file ? file + strlen(marker) : name;
    return es_fail(error, ES_GRAPHICS,
                   "the graphics driver could not compile %s (at %.*s); a newer driver may: %s", name,
                   (int)strcspn(file, "\n"), file, log);
}

/* Stage 0 is the vertex shader. */
static GLuint begin_compiling(char *const sources[2], int stage) {
    const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 1, (const char *const *)&sources[stage], NULL);
    glCompileShader(shader);
    return shader;
}

/* It asks nothing, so the driver may go on with this in the background. */
static GLuint begin_linking(char *const sources[2]) {
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = begin_compiling(sources, stage);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

static GLint program_value(GLuint program, GLenum name) {
    GLint value = 0;
    glGetProgramiv(program, name, &value);
    return value;
}

static bool is_compiling(const es_gpu *gpu, const es_program *program) {
    enum { COMPLETION_STATUS = 0x91B1 };
    return program->sources[0] && gpu->compiles_aside && !program_value(program->id, COMPLETION_STATUS);
}

static es_status explain_failure(const es_program *program, es_error *error) {
    char log[700] = "";
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = begin_compiling(program->sources, stage);
        GLint compiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glDeleteShader(shader);
        if (!compiled)
            return describe_fault(stage ? program->fragment : program->vertex, program->sources[stage], log,
                                  error);
    }
    glGetProgramInfoLog(program->id, sizeof log, NULL, log);
    return es_fail(error, ES_GRAPHICS, "the graphics driver could not link %s; a newer driver may: %s",
                   program->fragment, log);
}

/* Takes the faster form of a linked program, where the driver has one and accepts it. */
static void speed_up(const es_gpu *gpu, es_program *program) {
    if (!es_forward_uniforms(gpu, program->id, &program->sources[0], &program->sources[1])) return;
    const GLuint faster = begin_linking(program->sources);
    const bool linked = program_value(faster, GL_LINK_STATUS);
    glDeleteProgram(linked ? program->id : faster);
    if (linked) program->id = faster;
}

static void free_sources(es_program *program) {
    free(program->sources[0]);
    free(program->sources[1]);
    program->sources[0] = program->sources[1] = NULL;
}

static es_status finish_linking(es_gpu *gpu, es_program *program) {
    if (!program_value(program->id, GL_LINK_STATUS)) return explain_failure(program, &gpu->error);
    speed_up(gpu, program);
    free_sources(program);
    return ES_OK;
}

bool es_gpu_poll_shaders(es_gpu *gpu) {
    for (const es_program *program = gpu->programs; program; program = program->next)
        if (is_compiling(gpu, program)) return false;
    /* In a browser this waits for all that has been drawn, so it is done before anything is. */
    for (es_program *program = gpu->programs; program; program = program->next)
        if (program->sources[0] && program_value(program->id, GL_LINK_STATUS)) finish_linking(gpu, program);
    return true;
}

static es_status begin_program(es_program *program, const char *defines, es_error *error) {
    ES_TRY(es_shader_source(program->vertex, defines, &program->sources[0], error));
    ES_TRY(es_shader_source(program->fragment, defines, &program->sources[1], error));
    program->declarations = es_shader_uniforms(program->sources[0], program->sources[1]);
    if (!program->declarations) return es_out_of_memory(error);
    program->id = begin_linking(program->sources);
    return ES_OK;
}

/* Drops the variants that have gone longest unused, but none that this frame or the last one needed. */
static void make_room(es_gpu *gpu, const char *fragment) {
    for (;;) {
        int count = 0;
        es_program **oldest = NULL;
        for (es_program **link = &gpu->programs; *link; link = &(*link)->next) {
            if (strcmp((*link)->fragment, fragment) != 0) continue;
            count++;
            if (!oldest || (*link)->last_frame <= (*oldest)->last_frame) oldest = link;
        }
        if (count < ES_VARIANTS_KEPT || gpu->frame - (*oldest)->last_frame < 2) return;
        es_program *dropped = *oldest;
        *oldest = dropped->next;
        dropped->next = NULL;
        es_programs_release(dropped);
    }
}

void es_gpu_use(es_gpu *gpu, const char *vertex, const char *fragment, const char *defines) {
    gpu->current = NULL;
    /* A withheld frame goes on only to have the rest of its shaders compiled meanwhile. */
    if (gpu->error.status != ES_OK && gpu->error.status != ES_PENDING) return;
    if (!vertex) vertex = "screen.vert.glsl";
    char key[KEY_TEXT];
    snprintf(key, sizeof key, "%s %s %s", vertex, fragment, defines);
    es_program *program = gpu->programs;
    while (program && strcmp(program->key, key) != 0) program = program->next;
    const bool is_new = !program;
    if (is_new) {
        make_room(gpu, fragment);
        program = calloc(1, sizeof *program);
        if (!program) {
            es_gpu_out_of_memory(gpu);
            return;
        }
        program->vertex = vertex, program->fragment = fragment;
        if (begin_program(program, defines, &gpu->error) != ES_OK) {
            es_programs_release(program);
            return;
        }
        memcpy(program->key, key, sizeof key);
        program->next = gpu->programs;
        gpu->programs = program;
    }
    program->last_frame = gpu->frame;
    if (gpu->may_withhold && gpu->compiles_aside && (is_new || is_compiling(gpu, program)))
        es_gpu_withhold(gpu);
    if (gpu->error.status != ES_OK || (program->sources[0] && finish_linking(gpu, program) != ES_OK)) return;
    glUseProgram(program->id);
    gpu->current = program;
}

void es_programs_release(es_program *first) {
    while (first) {
        es_program *next = first->next;
        glDeleteProgram(first->id);
        free_sources(first);
        free(first->declarations);
        free(first);
        first = next;
    }
}

/* Names are literals, so comparing their addresses nearly always finds them. */
static uniform *known_uniform(es_program *program, const char *name) {
    uniform *end = program->uniforms + program->uniform_count;
    for (uniform *known = program->uniforms; known < end; known++)
        if (known->name == name) return known;
    for (uniform *known = program->uniforms; known < end; known++)
        if (strcmp(known->name, name) == 0) return known;
    return NULL;
}

/* NULL where there is nothing to set. */
static uniform *find_uniform(es_gpu *gpu, const char *name) {
    es_program *program = gpu->current;
    if (!program || gpu->error.status != ES_OK) return NULL;
    uniform *found = known_uniform(program, name);
    if (!found) {
        if (program->uniform_count == MOST_UNIFORMS) {
            es_describe(&gpu->error, ES_GRAPHICS, "too many uniforms in %s", program->key);
            return NULL;
        }
        if (!es_shader_declares(program->declarations, name)) {
            es_describe(&gpu->error, ES_GRAPHICS, "%s declares no uniform \"%s\"", program->fragment, name);
            return NULL;
        }
        found = &program->uniforms[program->uniform_count++];
        *found = (uniform){.name = name, .location = glGetUniformLocation(program->id, name)};
    }
    return found->location < 0 ? NULL : found;
}

/* NULL too where it already has the value: a call into WebGL costs far more than the comparison. */
static const uniform *change_uniform(es_gpu *gpu, const char *name, const void *value, size_t bytes) {
    uniform *found = find_uniform(gpu, name);
    if (!found || memcmp((const void *)found->value, value, bytes) == 0) return NULL;
    memcpy(found->value, value, bytes);
    return found;
}

void es_set_int(es_gpu *gpu, const char *name, int value) {
    const uniform *changed = change_uniform(gpu, name, &value, sizeof value);
    if (changed) glUniform1i(changed->location, value);
}

void es_set_float(es_gpu *gpu, const char *name, double value) {
    const float single = (float)value;
    const uniform *changed = change_uniform(gpu, name, &single, sizeof single);
    if (changed) glUniform1f(changed->location, single);
}

void es_set_vec2(es_gpu *gpu, const char *name, double x, double y) {
    const float parts[] = {(float)x, (float)y};
    const uniform *changed = change_uniform(gpu, name, parts, sizeof parts);
    if (changed) glUniform2f(changed->location, parts[0], parts[1]);
}

void es_set_vec3(es_gpu *gpu, const char *name, es_vec3 value) {
    const float parts[] = {(float)value.x, (float)value.y, (float)value.z};
    const uniform *changed = change_uniform(gpu, name, parts, sizeof parts);
    if (changed) glUniform3f(changed->location, parts[0], parts[1], parts[2]);
}

void es_set_rgb(es_gpu *gpu, const char *name, es_rgb value) {
    es_set_vec3(gpu, name, (es_vec3){value.r, value.g, value.b});
}

void es_set_vec4(es_gpu *gpu, const char *name, double x, double y, double z, double w) {
    const float parts[] = {(float)x, (float)y, (float)z, (float)w};
    const uniform *changed = change_uniform(gpu, name, parts, sizeof parts);
    if (changed) glUniform4f(changed->location, parts[0], parts[1], parts[2], parts[3]);
}

void es_set_vec4s(es_gpu *gpu, const char *name, const float *values, int count) {
    uniform *found = count > 0 ? find_uniform(gpu, name) : NULL;
    if (!found) return;
    memcpy(found->value, values, sizeof(float[4]));
    glUniform4fv(found->location, count, values);
}

void es_set_mat3(es_gpu *gpu, const char *name, es_mat3 value) {
    float columns[9];
    for (int row = 0; row < 3; row++) {
        columns[row] = (float)value.row[row].x;
        columns[row + 3] = (float)value.row[row].y;
        columns[row + 6] = (float)value.row[row].z;
    }
    const uniform *changed = change_uniform(gpu, name, columns, sizeof columns);
    if (changed) glUniformMatrix3fv(changed->location, 1, GL_FALSE, columns);
}

void es_set_texture(es_gpu *gpu, const char *name, const es_texture *texture) {
    uniform *found = find_uniform(gpu, name);
    if (!found) return;
    if (!found->unit) {
        found->unit = ++gpu->current->unit_count;
        glUniform1i(found->location, found->unit);
    }
    glActiveTexture(GL_TEXTURE0 + found->unit);
    glBindTexture(es_gl_texture_kind(texture), texture->id);
}
