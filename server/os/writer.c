#include "server/os/writer.h"

#include <assert.h>
#include <utlist.h>

#include "server/os/log.h"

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
        uv_mutex_unlock(&writer->mutex);
        task->work(task);
        uv_mutex_lock(&writer->mutex);
        DL_APPEND(writer->finished, task);
        uv_async_send(&writer->finished_signal);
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
        writer->pending--;
        task->done(task);
    }
}

void af_writer_start(af_writer *writer, uv_loop_t *loop)
{
    writer->finished_signal.data = writer;
    if (uv_mutex_init(&writer->mutex) || uv_cond_init(&writer->wake) ||
        uv_async_init(loop, &writer->finished_signal, on_finished) ||
        uv_thread_create(&writer->thread, run, writer))
        af_die("cannot start a thread");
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

void af_writer_stop(af_writer *writer)
{
    assert(!writer->pending);
    uv_mutex_lock(&writer->mutex);
    writer->stopping = true;
    uv_mutex_unlock(&writer->mutex);
    uv_cond_signal(&writer->wake);
    uv_thread_join(&writer->thread);
    uv_cond_destroy(&writer->wake);
    uv_mutex_destroy(&writer->mutex);
    uv_close((uv_handle_t *)&writer->finished_signal, NULL);
}
