/* Shares work out among threads. A strand is a sequence of bytes that is consumed in order, by one
 * thread at a time; different strands go on side by side. One thread adds to them, and works too
 * whenever it has got far ahead. */
#pragma once

#include <pthread.h>

#include "core/base/record.h"

/* All zeroes to begin with. It must not move or be freed until the strands are finished. */
typedef struct af_strand {
    af_buffer queued;
    bool is_taken; /* It is ready, or a thread has it. */
    struct af_strand *next, *prev;
} af_strand;

/* `bytes` holds one or more whole additions. */
typedef void af_strand_consumer(af_strand *strand, af_reader bytes);

typedef struct {
    af_strand_consumer *consume;
    AF_ARRAY(pthread_t) threads;
    pthread_mutex_t mutex;
    pthread_cond_t has_work, has_room;
    af_strand *ready;
    size_t bytes; /* Added, and not yet consumed. */
    bool is_complete;
} af_strands;

/* `threads` includes the caller's. */
void af_strands_start(af_strands *strands, unsigned threads, af_strand_consumer *consume);
/* Copies both, as one addition. */
void af_strand_add(af_strands *strands, af_strand *strand, af_reader head, af_reader body);
/* Returns once all has been consumed, and frees the threads. */
void af_strands_finish(af_strands *strands);
