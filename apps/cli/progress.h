/* How far a long job has come, on stderr: one changing line at a terminal, and one now and then in a log. */
#ifndef ES_CLI_PROGRESS_H
#define ES_CLI_PROGRESS_H

typedef struct progress {
    double started_s, told_s;
    int total, done;
} progress;

double monotonic_s(void);

progress progress_begin(int total);
/* One more of the `things` is done. */
void progress_step(progress *job, const char *things);

#endif
