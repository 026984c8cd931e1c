/* Loops over all cores. In WebAssembly they run on the calling thread. */
#ifndef ES_BASE_PARALLEL_H
#define ES_BASE_PARALLEL_H

/* Calls `job(context, index)` once for each index below `count`, in any order, and waits for them all. */
void es_parallel_for(int count, void (*job)(void *context, int index), void *context);

#endif
