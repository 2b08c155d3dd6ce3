#include "server/os/writer.h"

#include <assert.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utlist.h>

#include "proto/wire/buffer.h"
#include "server/os/log.h"

enum { PATIENT_NICENESS = 10 }; /* A tenth of another thread's share of a core. */

/* With the mutex held. */
static void hand_back(af_writer *writer, af_task *task)
{
    DL_APPEND(writer->finished, task);
    uv_async_send(&writer->finished_signal);
}

static void run(void *context)
{
    af_writer *writer = context;
    uv_mutex_lock(&writer->mutex);
    while (!writer->stopping) {
        af_task *task = writer->waiting;
        if (!task) {
            uv_cond_wait(&writer->wake, &writer->mutex);
            continue;
        }
        DL_DELETE(writer->waiting, task);
        writer->busy++;
        uv_mutex_unlock(&writer->mutex);
        task->work(task);
        uv_mutex_lock(&writer->mutex);
        writer->busy--;
        hand_back(writer, task);
    }
    uv_mutex_unlock(&writer->mutex);
}

/* libuv may fold many signals into one call. */
static void on_finished(uv_async_t *signal)
{
    af_writer *writer = signal->data;
    uv_mutex_lock(&writer->mutex);
    af_task *finished = writer->finished, *task, *next;
    writer->finished = NULL;
    uv_mutex_unlock(&writer->mutex);
    DL_FOREACH_SAFE (finished, task, next) {
        assert(writer->pending);
        writer->pending -= task->work != NULL;
        task->done(task);
    }
}

void af_writer_start_many(af_writer *writer, uv_loop_t *loop, unsigned thread_count)
{
    writer->finished_signal.data = writer;
    writer->thread_count = thread_count;
    writer->threads = thread_count ? af_alloc(thread_count * sizeof *writer->threads) : NULL;
    bool failed = uv_mutex_init(&writer->mutex) || uv_cond_init(&writer->wake) ||
                  uv_async_init(loop, &writer->finished_signal, on_finished);
    for (unsigned i = 0; i < thread_count && !failed; i++)
        failed = uv_thread_create(&writer->threads[i], run, writer);
    if (failed)
        af_die("cannot start a thread");
}

void af_writer_start(af_writer *writer, uv_loop_t *loop)
{
    af_writer_start_many(writer, loop, 1);
}

void af_writer_submit(af_writer *writer, af_task *task)
{
    assert(task->work && task->done && !writer->stopping);
    writer->pending++;
    uv_mutex_lock(&writer->mutex);
    DL_APPEND(writer->waiting, task);
    uv_mutex_unlock(&writer->mutex);
    uv_cond_signal(&writer->wake);
}

void af_writer_notify(af_writer *writer, af_task *notice)
{
    uv_mutex_lock(&writer->mutex);
    hand_back(writer, notice);
    uv_mutex_unlock(&writer->mutex);
}

typedef struct {
    af_writer *writer;
    af_task *task;
} errand;

static void run_apart(void *context)
{
    errand job = *(errand *)context;
    free(context);
    /* On Linux, each thread has a niceness of its own. */
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + PATIENT_NICENESS);
    job.task->work(job.task);
    af_writer_notify(job.writer, job.task);
}

bool af_writer_submit_apart(af_writer *writer, af_task *task)
{
    assert(task->work && task->done && !writer->stopping);
    errand *job = af_copy(&(errand){writer, task}, sizeof *job);
    uv_thread_t thread;
    if (uv_thread_create(&thread, run_apart, job)) {
        free(job);
        return false;
    }
    pthread_detach(thread);
    writer->pending++;
    return true;
}

af_task *af_writer_take_back(af_writer *writer)
{
    if (writer->pending <= writer->thread_count)
        return NULL;
    uv_mutex_lock(&writer->mutex);
    af_task *task = writer->busy == writer->thread_count ? writer->waiting : NULL;
    if (task)
        DL_DELETE(writer->waiting, task);
    uv_mutex_unlock(&writer->mutex);
    writer->pending -= task != NULL;
    return task;
}

void af_writer_stop(af_writer *writer)
{
    assert(!writer->pending);
    uv_mutex_lock(&writer->mutex);
    writer->stopping = true;
    uv_mutex_unlock(&writer->mutex);
    uv_cond_broadcast(&writer->wake);
    for (unsigned i = 0; i < writer->thread_count; i++)
        uv_thread_join(&writer->threads[i]);
    free(writer->threads);
    uv_cond_destroy(&writer->wake);
    uv_mutex_destroy(&writer->mutex);
    uv_close((uv_handle_t *)&writer->finished_signal, NULL);
}

uint64_t af_written_bytes(int who)
{
    enum { BLOCK_BYTES = 512 }; /* The unit of ru_oublock on Linux. */
    struct rusage usage = {0};
    getrusage(who, &usage);
    return (uint64_t)usage.ru_oublock * BLOCK_BYTES;
}
