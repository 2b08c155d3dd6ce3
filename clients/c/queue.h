/* The requests that await a reply: their order, their tickets and their callbacks. No I/O. */
#pragma once

#include "clients/c/affect.h"

typedef struct af_pending af_pending;

typedef struct {
    /* Settings. */
    char *world;
    size_t bytes_max;
    af_refusal_fn *on_refusal;
    void *context;

    af_pending *requests; /* By id, and in order. */
    af_pending *unsent;   /* The first that this connection has not carried. */
    af_pending *batch;    /* The last, while it may take more events. */
    af_pending *ticketed; /* The commands that have been sent, in order. */
    uint64_t last_id, last_ticket;
    size_t bytes;
    size_t unanswered; /* Streams aside. */
} af_queue;

/* Ids rise from the one after the Hello's. */
#define AF_HELLO_ID 1

bool af_is_stream(AfRequest__KindCase kind);

/* As af_client_submit, af_client_queue and af_client_cancel. */
uint64_t af_queue_submit(af_queue *queue, const AfRequest *request, af_reply_fn *on_reply,
                         void *context, af_error *error);
bool af_queue_event(af_queue *queue, const AfEvent *event, af_error *error);
void af_queue_cancel(af_queue *queue, uint64_t id);

bool af_queue_sendable(const af_queue *queue);
/* Appends the next request's frames; one must be sendable. */
void af_queue_send(af_queue *queue, af_buffer *output);
/* For a new connection: everything is to be sent again. */
void af_queue_rewind(af_queue *queue);

void af_queue_deliver(af_queue *queue, const AfReply *reply);
/* Fails every request that was submitted by that time. Sent commands get AF_CODE_OUTCOME_UNKNOWN.
 */
void af_queue_fail(af_queue *queue, int64_t submitted_by_ms, const af_error *error);

int64_t af_client_now_ms(void);
