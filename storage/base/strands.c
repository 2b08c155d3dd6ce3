#include "storage/base/strands.h"

#include <utlist.h>

enum { AHEAD_BYTES = 32 << 20 };

/* Called with the mutex held. False if no strand is ready. */
static bool consume_one(af_strands *strands)
{
    af_strand *strand = strands->ready;
    if (!strand)
        return false;
    DL_DELETE(strands->ready, strand);
    af_buffer taken = strand->queued;
    strand->queued = (af_buffer){0};
    pthread_mutex_unlock(&strands->mutex);
    size_t size = taken.size;
    strands->consume(strand, (af_reader){taken.bytes, size});
    af_buffer_free(&taken);
    pthread_mutex_lock(&strands->mutex);
    strands->bytes -= size;
    if ((strand->is_taken = strand->queued.size))
        DL_APPEND(strands->ready, strand);
    pthread_cond_signal(&strands->has_room);
    return true;
}

static void *work(void *context)
{
    af_strands *strands = context;
    pthread_mutex_lock(&strands->mutex);
    while (strands->ready || !strands->is_complete)
        if (!consume_one(strands))
            pthread_cond_wait(&strands->has_work, &strands->mutex);
    pthread_mutex_unlock(&strands->mutex);
    return NULL;
}

void af_strands_start(af_strands *strands, unsigned threads, af_strand_consumer *consume)
{
    *strands = (af_strands){.consume = consume};
    pthread_mutex_init(&strands->mutex, NULL);
    pthread_cond_init(&strands->has_work, NULL);
    pthread_cond_init(&strands->has_room, NULL);
    /* If one cannot be made, the others do its share. */
    for (pthread_t thread; threads-- > 1 && !pthread_create(&thread, NULL, work, strands);)
        AF_PUSH(&strands->threads) = thread;
}

void af_strand_add(af_strands *strands, af_strand *strand, af_reader head, af_reader body)
{
    pthread_mutex_lock(&strands->mutex);
    af_buffer_append(&strand->queued, head.bytes, head.size);
    af_buffer_append(&strand->queued, body.bytes, body.size);
    strands->bytes += head.size + body.size;
    if (!strand->is_taken) {
        strand->is_taken = true;
        DL_APPEND(strands->ready, strand);
        pthread_cond_signal(&strands->has_work);
    }
    while (strands->bytes > (strands->threads.count ? AHEAD_BYTES : 0))
        if (!consume_one(strands))
            pthread_cond_wait(&strands->has_room, &strands->mutex);
    pthread_mutex_unlock(&strands->mutex);
}

void af_strands_finish(af_strands *strands)
{
    pthread_mutex_lock(&strands->mutex);
    strands->is_complete = true;
    pthread_cond_broadcast(&strands->has_work);
    pthread_mutex_unlock(&strands->mutex);
    work(strands);
    AF_EACH (thread, &strands->threads)
        pthread_join(*thread, NULL);
    free(strands->threads.items);
    pthread_cond_destroy(&strands->has_room);
    pthread_cond_destroy(&strands->has_work);
    pthread_mutex_destroy(&strands->mutex);
}
