/* A call is one request, from its bytes to its reply. It comes from a client, or the daemon makes
 * it for itself. Whoever has a call in hand either finishes it, exactly once, or passes it on. It
 * is in at most one list at a time, and only the loop's thread makes and finishes calls. */
#pragma once

#include "core/engine.h"
#include "proto/wire/frame.h"
#include "proto/wire/limits.h"
#include "proto/wire/requests.h"
#include "server/call/metrics.h"
#include "server/os/writer.h"

typedef struct af_call af_call;
/* What is to happen to a call next. */
typedef void af_then(af_call *call);
/* Takes the reply to one of the asker's inquiries: see inquiry.h. */
typedef void af_heard(af_call *asker, size_t index, const AfReply *reply);

/* More than this is not copied on the loop. */
enum { AF_LARGE_BYTES = 256 << 10 };

/* A client, as its hello and its token make it known. */
typedef struct {
    bool is_local;
    const AfToken *grant;
    AfRole role; /* The grant's. It stays for the calls that outlast the connection. */
    char id[AF_CLIENT_ID_BYTES_MAX + 1];
} af_caller;

/* Where calls come from, and where finished ones are kept for reuse. */
typedef struct {
    af_metrics *metrics;
    af_call *spare;
    size_t spare_count, open;
} af_calls;

struct af_call {
    af_calls *calls;
    af_caller *caller; /* NULL for the daemon's own. */
    af_then *done;     /* Delivers the framed reply, when the call is finished. */
    void *maker;       /* For `done`. */
    const char *client;
    af_arena arena;
    af_reader bytes;
    size_t weight; /* Its share of the connection's call_bytes. */
    AfRequest *request;
    bool decoding, valid; /* If it is not valid, `error` says why. */
    af_error error;

    /* While it waits: what follows, and what that needs. Each wait sets both. */
    af_then *then;
    void *context;

    bool moves, erases; /* Its batch has such an event. */
    AfPublished *vetoes;
    struct af_sweep *sweep; /* What it has yet to take to other worlds. */
    /* Its world, for what follows its job; with moves, the number of the last. */
    const char *origin;
    uint64_t incarnation, last_move;
    uint64_t visited; /* For an arrival in an unsaved world, that world's incarnation. */

    size_t inquiries; /* Its own that are not answered yet. */
    size_t index;     /* If it is an inquiry: which of the asker's, */
    af_heard *heard;  /* and what takes the reply. */

    /* How far it has got on the way to its world. */
    bool was_held, knows_default, knows_peers, lacks_source, was_sought;
    bool stays; /* It is not to follow its world to another node. */

    af_job job;
    uint64_t spent_ns;
    struct af_feed *feed; /* For a stream, until its world takes that over. */
    af_buffer reply;      /* Framed. */
    uint64_t awaited;     /* The journal batch, or for a sync the checkpoint, that it waits for. */
    char *handle;         /* A large save's. */
    int file;             /* A backup's. */
    uv_work_t work;
    af_task task;
    af_call *next, *prev;
};

/* Every other field is zero, in a recycled call too. */
af_call *af_call_new(af_calls *calls, af_then *done, void *maker);
/* A request of the daemon's own. Copies it. */
af_call *af_call_make(af_calls *calls, const AfRequest *request, af_then *done, void *maker);
/* Replaces its request. Any thread may do it. */
void af_call_copy_request(af_call *call, const AfRequest *request);
/* Adds the fields of `addition` to the bytes that are journalled, but not to call->request. */
void af_call_amend(af_call *call, const AfRequest *addition);

static inline void af_call_set_then(af_call *call, af_then *then, void *context)
{
    call->then = then;
    call->context = context;
}

/* Frames its reply, and does not send it yet. */
void af_call_frame(af_call *call, AfReply *reply);
/* The same for a reply that holds this message. */
void af_call_frame_as(af_call *call, AfReply__KindCase kind, const void *message);
void af_call_frame_done(af_call *call);
/* What has been framed, for a call of the daemon's own to end with. */
const AfReply *af_call_reply(af_call *call);
/* Delivers what was framed, and frees the call. */
void af_call_finish(af_call *call);
/* Finishes it with call->job.reply. */
void af_call_answer(af_call *call);
/* Finishes it with call->error. */
void af_call_refuse(af_call *call);
void af_calls_free(af_calls *calls);

/* Wraps a Transfer, without copying it. */
AfRequest af_transfer_request(AfTransfer *transfer);
bool af_request_is_stage(const AfRequest *request, AfTransfer__StageCase stage);
bool af_request_is_resend(const AfRequest *request);
/* A Restore, or a Rewind that is no dry run. */
bool af_request_swaps(const AfRequest *request);
