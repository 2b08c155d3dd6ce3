/* A thread that does one file's or one database connection's blocking work, so that the loop never
 * waits on a disk. Tasks run, and are then handed back to the loop, in the order of their
 * submission. */
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct af_task af_task;
struct af_task {
    void (*work)(af_task *task); /* On the thread. */
    void (*done)(af_task *task); /* Then on the loop. */
    af_task *next, *prev;
};

typedef struct {
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t wake;
    uv_async_t finished_signal;
    af_task *waiting, *finished;
    bool stopping;
    unsigned pending; /* Submitted and not yet done; the loop's own. */
} af_writer;

void af_writer_start(af_writer *writer, uv_loop_t *loop);
void af_writer_submit(af_writer *writer, af_task *task);
/* When nothing is pending. */
void af_writer_stop(af_writer *writer);
