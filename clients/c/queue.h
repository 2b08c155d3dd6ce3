/* The requests that await a reply: their order, their tickets and their callbacks. No I/O. */
#pragma once

#include "clients/c/pending.h"
#include "clients/c/steady.h"

typedef struct {
    /* Settings. */
    char *world;
    AfMoment at; /* For reads that have none. */
    size_t bytes_max;
    af_refusal_fn *on_refusal;
    af_notice_fn *on_notice;
    void *context;

    af_lanes lanes;
    bool by_world;        /* Each world has a lane. */
    af_pending *requests; /* By id, and in order. */
    af_pending *batch;    /* The last, while it may take more events. */
    af_pending *ticketed; /* The commands that have been sent, in order. */
    uint64_t last_id, last_ticket;
    uint64_t last_unnamed_apply;
    size_t bytes;
    size_t unanswered; /* Streams aside. */
    size_t events;     /* Those that were queued, and are unanswered. */
    af_buffer encoded; /* The last message, until it is known to fit. */
} af_queue;

/* Ids rise from the one after the Hello's. */
#define AF_HELLO_ID 1

/* As af_client_submit, af_client_queue and af_client_cancel. */
uint64_t af_queue_submit(af_queue *queue, const AfRequest *request, af_reply_fn *on_reply,
                         void *context, af_error *error);
bool af_queue_event(af_queue *queue, const AfEvent *event, af_error *error);
void af_queue_cancel(af_queue *queue, uint64_t id);

/* Gives each world its lane, from now on. Nothing may be under way. */
void af_queue_split(af_queue *queue);
/* NULL once that request has ended. */
af_lane *af_queue_lane(const af_queue *queue, uint64_t id);
/* The oldest request that is no stream, or NULL. */
const af_pending *af_queue_oldest_call(const af_queue *queue);
/* What to ask, in order to find a node for the lane's requests. */
AfLocate af_queue_locate(const af_lane *lane);

bool af_queue_sendable(const af_queue *queue, const af_lane *lane);
/* Appends the frames of the lane's next request, which must be sendable. */
void af_queue_send(af_queue *queue, af_lane *lane, af_buffer *output);

void af_queue_deliver(af_queue *queue, const AfReply *reply);
/* Fails the lane's requests that were submitted by that time. Sent commands get
 * AF_CODE_OUTCOME_UNKNOWN. */
void af_queue_fail(af_queue *queue, af_lane *lane, int64_t submitted_by_ms, const af_error *error);
