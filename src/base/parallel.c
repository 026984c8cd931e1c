#include "base/parallel.h"

#ifdef __EMSCRIPTEN__

void es_parallel_for(int count, void (*job)(void *context, int index), void *context) {
    for (int index = 0; index < count; index++) job(context, index);
}

#else

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_THREADS = 64 };

typedef struct work_queue {
    atomic_int next;
    int count;
    void (*job)(void *context, int index);
    void *context;
} work_queue;

static void *drain(void *argument) {
    work_queue *queue = argument;
    for (int index = queue->next++; index < queue->count; index = queue->next++)
        queue->job(queue->context, index);
    return NULL;
}

static int usable_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void es_parallel_for(int count, void (*job)(void *context, int index), void *context) {
    work_queue queue = {.count = count, .job = job, .context = context};
    pthread_t threads[MOST_THREADS];
    const int cores = usable_cores();
    int started = 0;
    /* A thread that cannot be started only leaves more for the others. */
    while (started + 1 < cores && started + 1 < count && started < MOST_THREADS &&
           pthread_create(&threads[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started > 0) pthread_join(threads[--started], NULL);
}

#endif
