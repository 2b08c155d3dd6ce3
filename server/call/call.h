/* One request, from its bytes to its reply. */
#pragma once

#include "core/engine.h"
#include "proto/wire/requests.h"
#include "server/net/connection.h"
#include "server/os/writer.h"

typedef struct af_sweep af_sweep;
typedef void af_heard(af_call *asker, size_t index, const AfReply *reply);

/* More than this is not copied on the loop. */
enum { AF_LARGE_BYTES = 256 << 10 };

struct af_call {
    af_server *server;
    af_connection *connection;   /* NULL for the daemon's own, */
    void (*done)(af_call *call); /* which ends here. */
    const char *client;
    af_arena arena;
    af_reader bytes;
    size_t weight; /* Its share of the connection's call_bytes. */
    AfRequest *request;
    bool decoding, valid; /* Unsound: `error` says why. */
    af_error error;

    bool moves, erases; /* Its batch has such an event. */
    AfPublished *vetoes;
    af_sweep *sweep; /* What it has yet to take to other worlds. */
    /* Its world, for what follows its job; with moves, the number of the last. */
    const char *origin;
    uint64_t incarnation, last_move;
    uint64_t visited; /* An arrival's, in an unsaved world: the incarnation of that. */

    void (*then)(af_call *call); /* After a checkpoint, or after its inquiries. */

    /* See inquiry.h. */
    size_t inquiries;
    void (*resume)(af_call *call);
    af_call *asker;
    size_t index;
    af_heard *heard;

    /* What a cluster has been asked for it. */
    bool knows_default, knows_peers, lacks_source, was_sought;
    bool stays; /* It is not to follow its world to another node. */

    af_job job;
    uint64_t spent_ns;
    struct af_feed *feed;
    af_buffer reply;  /* Framed. */
    uint64_t awaited; /* The journal batch, or for a sync the checkpoint, that it waits for. */
    int file;         /* A backup's. */
    uv_work_t work;
    af_task task;
    af_call *next, *prev;
};

/* An empty one. */
af_call *af_call_new(af_server *server);
/* A request of the daemon's own. Copies it. */
af_call *af_call_make(af_server *server, const AfRequest *request, void (*done)(af_call *));
/* Replaces its request. Any thread may do it. */
void af_call_copy_request(af_call *call, const AfRequest *request);
/* Adds the fields of `addition` to the bytes that are journalled, but not to call->request. */
void af_call_amend(af_call *call, const AfRequest *addition);

/* Frames its reply, and does not send it yet. */
void af_call_frame(af_call *call, AfReply *reply);
/* The same for a reply that holds this message. */
void af_call_frame_as(af_call *call, AfReply__KindCase kind, const void *message);
void af_call_frame_done(af_call *call);
/* What has been framed, for a call of the daemon's own to end with. */
const AfReply *af_call_reply(af_call *call);
/* Its command is safe: finishes it, once its moves, its sweep and its erases are complete too. */
void af_call_durable(af_call *call);
/* Sends what was framed, and frees the call. */
void af_call_finish(af_call *call);
/* Finishes it with call->job.reply. */
void af_call_answer(af_call *call);
/* Finishes it with call->error. */
void af_call_refuse(af_call *call);
void af_calls_free(af_server *server);

/* 0 unless it is an error. */
AfCode af_reply_code(const AfReply *reply);
bool af_request_is_resend(const AfRequest *request);
void af_frame_error(af_buffer *frames, uint64_t id, const af_error *error);
