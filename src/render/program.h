/* Compiled programs. Passes reach them through es_gpu_use in render/gpu.h. */
#ifndef ES_RENDER_PROGRAM_H
#define ES_RENDER_PROGRAM_H

#include "render/gpu.h"

/* Deletes `first` and every program after it. */
void es_programs_release(es_program *first);

#endif
