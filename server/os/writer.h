/* Threads that do blocking or long work, so that the loop never waits for it. Most writers have one
 * thread, for one file or one database connection. Their tasks run, and are then handed back to the
 * loop, in the order of their submission. With more threads, tasks only start in that order. */
#pragma once

#include <stdbool.h>
#include <sys/resource.h>
#include <uv.h>

typedef struct af_task af_task;
struct af_task {
    void (*work)(af_task *task); /* On a thread. */
    void (*done)(af_task *task); /* Then on the loop. */
    af_task *next, *prev;
};

typedef struct {
    uv_thread_t *threads;
    unsigned thread_count, busy;
    uv_mutex_t mutex;
    uv_cond_t wake;
    uv_async_t finished_signal;
    af_task *waiting, *finished;
    bool stopping;
    unsigned pending; /* Submitted and not yet done; the loop's own. */
} af_writer;

/* With one thread. */
void af_writer_start(af_writer *writer, uv_loop_t *loop);
void af_writer_start_many(af_writer *writer, uv_loop_t *loop, unsigned thread_count);
void af_writer_submit(af_writer *writer, af_task *task);
/* Runs it on a new thread, at a low priority. False if none can be made. */
bool af_writer_submit_apart(af_writer *writer, af_task *task);
/* Withdraws the first task that waits, if all the threads are busy; else NULL. */
af_task *af_writer_take_back(af_writer *writer);
/* From a running task: has the loop call `done` of a notice, which is a task without `work`. That
 * comes before the `done` of the task itself. */
void af_writer_notify(af_writer *writer, af_task *notice);
/* When nothing is pending. */
void af_writer_stop(af_writer *writer);

/* To disk, as the system counts them, by RUSAGE_SELF or RUSAGE_THREAD. */
uint64_t af_written_bytes(int who);
