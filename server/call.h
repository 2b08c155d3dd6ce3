/* One request, from its bytes to its reply. */
#pragma once

#include "core/engine.h"
#include "server/connection.h"

struct af_call {
    af_server *server;
    af_connection *connection;
    af_arena arena;
    af_reader bytes;
    size_t weight; /* Its share of the connection's call_bytes. */
    const AfRequest *request;
    bool decoding, sound; /* Unsound: `error` says why. */
    af_error error;

    af_job job;
    uint64_t spent_ns;
    struct af_feed *feed;
    af_buffer reply;  /* Framed. */
    uint64_t awaited; /* The journal batch, or for a sync the checkpoint, that it waits for. */
    uv_work_t work;
    af_call *next, *prev;
};

void af_call_start(af_connection *connection, ProtobufCBinaryData message);
/* Routes the connection's parked call, if it is ready to go. */
void af_call_unpark(af_connection *connection);

/* Frames its reply, and does not send it yet. */
void af_call_frame(af_call *call, AfReply *reply);
void af_call_frame_done(af_call *call);
/* Sends what was framed, and frees the call. */
void af_call_finish(af_call *call);
/* Finishes it with call->error. */
void af_call_refuse(af_call *call);
void af_calls_free(af_server *server);

void af_frame_error(af_buffer *frames, uint64_t id, const af_error *error);
