/* Turns a shader's file and its includes into one GLSL ES 3.00 text. */
#ifndef ES_GPU_SHADER_SOURCE_H
#define ES_GPU_SHADER_SOURCE_H

#include <stdbool.h>

#include "earthshine/status.h"

/* `defines` is "NAME NAME=VALUE ...". The caller frees `*text`. Each file's first line is preceded by a
 * comment with its name and number, which is the source number in a compiler's messages. */
es_status es_shader_source(const char *name, const char *defines, char **text, es_error *error);

/* The uniform statements of two assembled shaders, in every variant and without their comments. NULL when out
 * of memory; the caller frees it. */
char *es_shader_uniforms(const char *vertex, const char *fragment);
bool es_shader_declares(const char *uniforms, const char *name);

#endif
