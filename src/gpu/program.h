/* Compiled programs. Passes reach them through es_gpu_use in gpu/gpu.h. */
#ifndef ES_GPU_PROGRAM_H
#define ES_GPU_PROGRAM_H

#include "gpu/gpu.h"

/* Deletes `first` and every program after it. */
void es_programs_release(es_program *first);

#endif
