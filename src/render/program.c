#include "render/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/relay.h"
#include "render/shader_source.h"

enum { MOST_UNIFORMS = 192, KEY_TEXT = 512 };

/* A software driver holds some 5 MB for each variant of a large shader, and every world brings new ones. */
enum { VARIANTS_KEPT = 10 };

typedef struct uniform {
    const char *name;
    GLint location;
    int unit; /* 0 until it is first set as a sampler */
} uniform;

struct es_program {
    es_program *next;
    char key[KEY_TEXT];
    const char *fragment;
    unsigned last_frame;
    GLuint id;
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

static es_status attach(GLuint program, GLenum stage, const char *name, const char *source, es_error *error) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    es_status status = ES_OK;
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[700] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        status = describe_fault(name, source, log, error);
    }
    glDeleteShader(shader);
    return status;
}

static es_status link_sources(GLuint program, const char *vertex, const char *fragment,
                              char *const sources[2], es_error *error) {
    ES_TRY(attach(program, GL_VERTEX_SHADER, vertex, sources[0], error));
    ES_TRY(attach(program, GL_FRAGMENT_SHADER, fragment, sources[1], error));
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return ES_OK;
    char log[700] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return es_fail(error, ES_GRAPHICS, "the graphics driver could not link %s; a newer driver may: %s",
                   fragment, log);
}

/* Takes the faster form of a linked program, where the driver has one and accepts it. */
static void relay(es_program *program, const char *vertex, const char *fragment, char *sources[2]) {
    if (!es_relay_uniforms(program->id, &sources[0], &sources[1])) return;
    const GLuint faster = glCreateProgram();
    const bool linked = link_sources(faster, vertex, fragment, sources, NULL) == ES_OK;
    glDeleteProgram(linked ? program->id : faster);
    if (linked) program->id = faster;
}

static es_status link_program(es_program *program, const char *vertex, const char *fragment,
                              const char *defines, es_error *error) {
    char *sources[2] = {0};
    es_status status = es_shader_source(vertex, defines, &sources[0], error);
    if (status == ES_OK) status = es_shader_source(fragment, defines, &sources[1], error);
    if (status == ES_OK) status = link_sources(program->id, vertex, fragment, sources, error);
    if (status == ES_OK) relay(program, vertex, fragment, sources);
    free(sources[0]);
    free(sources[1]);
    return status;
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
        if (count < VARIANTS_KEPT || gpu->frame - (*oldest)->last_frame < 2) return;
        es_program *dropped = *oldest;
        *oldest = dropped->next;
        dropped->next = NULL;
        es_programs_release(dropped);
    }
}

void es_gpu_use(es_gpu *gpu, const char *vertex, const char *fragment, const char *defines) {
    gpu->current = NULL;
    if (gpu->error.status != ES_OK) return;
    char key[KEY_TEXT];
    snprintf(key, sizeof key, "%s %s %s", vertex, fragment, defines);
    es_program *program = gpu->programs;
    while (program && strcmp(program->key, key) != 0) program = program->next;
    if (!program) {
        make_room(gpu, fragment);
        program = calloc(1, sizeof *program);
        if (!program) {
            (void)es_out_of_memory(&gpu->error);
            return;
        }
        program->id = glCreateProgram();
        if (link_program(program, vertex, fragment, defines, &gpu->error) != ES_OK) {
            es_programs_release(program);
            return;
        }
        memcpy(program->key, key, sizeof key);
        program->fragment = fragment;
        program->next = gpu->programs;
        gpu->programs = program;
    }
    program->last_frame = gpu->frame;
    glUseProgram(program->id);
    gpu->current = program;
}

void es_programs_release(es_program *first) {
    while (first) {
        es_program *next = first->next;
        glDeleteProgram(first->id);
        free(first);
        first = next;
    }
}

/* NULL where there is nothing to set. */
static uniform *find_uniform(es_gpu *gpu, const char *name) {
    es_program *program = gpu->current;
    if (!program) return NULL;
    uniform *found = program->uniforms, *end = found + program->uniform_count;
    while (found < end && found->name != name && strcmp(found->name, name) != 0) found++;
    if (found == end) {
        if (program->uniform_count == MOST_UNIFORMS) {
            es_describe(&gpu->error, ES_GRAPHICS, "too many uniforms in %s", program->key);
            return NULL;
        }
        *found = (uniform){.name = name, .location = glGetUniformLocation(program->id, name)};
        program->uniform_count++;
    }
    return found->location < 0 ? NULL : found;
}

void es_set_int(es_gpu *gpu, const char *name, int value) {
    const uniform *found = find_uniform(gpu, name);
    if (found) glUniform1i(found->location, value);
}

void es_set_float(es_gpu *gpu, const char *name, double value) {
    const uniform *found = find_uniform(gpu, name);
    if (found) glUniform1f(found->location, (float)value);
}

void es_set_vec2(es_gpu *gpu, const char *name, double x, double y) {
    const uniform *found = find_uniform(gpu, name);
    if (found) glUniform2f(found->location, (float)x, (float)y);
}

void es_set_vec3(es_gpu *gpu, const char *name, es_vec3 value) {
    const uniform *found = find_uniform(gpu, name);
    if (found) glUniform3f(found->location, (float)value.x, (float)value.y, (float)value.z);
}

void es_set_rgb(es_gpu *gpu, const char *name, es_rgb value) {
    es_set_vec3(gpu, name, (es_vec3){value.r, value.g, value.b});
}

void es_set_vec4(es_gpu *gpu, const char *name, double x, double y, double z, double w) {
    es_set_vec4s(gpu, name, (const float[]){(float)x, (float)y, (float)z, (float)w}, 1);
}

void es_set_vec4s(es_gpu *gpu, const char *name, const float *values, int count) {
    const uniform *found = find_uniform(gpu, name);
    if (found && count > 0) glUniform4fv(found->location, count, values);
}

void es_set_mat3(es_gpu *gpu, const char *name, es_mat3 value) {
    const uniform *found = find_uniform(gpu, name);
    if (!found) return;
    float columns[9];
    for (int row = 0; row < 3; row++) {
        columns[row] = (float)value.row[row].x;
        columns[row + 3] = (float)value.row[row].y;
        columns[row + 6] = (float)value.row[row].z;
    }
    glUniformMatrix3fv(found->location, 1, GL_FALSE, columns);
}

void es_set_sampler(es_gpu *gpu, const char *name, GLenum kind, GLuint texture) {
    uniform *found = find_uniform(gpu, name);
    if (!found) return;
    if (!found->unit) {
        found->unit = ++gpu->current->unit_count;
        glUniform1i(found->location, found->unit);
    }
    glActiveTexture(GL_TEXTURE0 + found->unit);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
}
