/* One request that awaits its reply, encoded, and which node it must go to. */
#pragma once

#include "clients/c/affect.h"
#include "clients/c/lanes.h"
#include "proto/wire/requests.h"

struct af_pending {
    uint64_t id;
    AfRequest__KindCase kind;
    char *world;
    AfMoment at;     /* Of no kind for the present. */
    af_buffer body;  /* The kind's message, encoded, after room for its length. */
    uint32_t events; /* Above 0 in a batch of queued events. */
    af_reply_fn *on_reply;
    void *context;
    uint64_t ticket;  /* 0 until a command is sent. */
    uint64_t ordinal; /* Among its lane's commands. */
    int64_t submitted_ms, first_sent_ms;
    size_t charged_bytes;

    /* For a cluster. */
    bool anywhere;      /* Any node can answer it. */
    bool after_all;     /* It waits for the answers to all earlier requests, */
    uint64_t after;     /* or to this one. */
    bool may_create;    /* Its world may be new. An upload stays where its first piece went. */
    char *defined_name; /* Of a world that is named only in a definition or a save. */
    char *beside;       /* Of a fork. */

    af_lane *lane;
    UT_hash_handle hh;
    struct {
        af_pending *prev, *next;
    } in_lane, in_ticketed, in_lane_ticketed;
};

bool af_is_command(AfRequest__KindCase kind);
/* It points to nothing that the original does. */
AfMoment af_moment_copy(const AfMoment *moment);

/* With an empty body. It is for `world` unless the request names one, and likewise a read is `at`.
 */
af_pending *af_pending_new(const AfRequest *request, const char *world, const AfMoment *at);
void af_pending_free(af_pending *pending);
/* The world whose node must get it; NULL if any will do. */
const char *af_pending_destination(const af_pending *pending);

/* Appends its frames. `ticket` may be NULL. */
void af_pending_frame(af_pending *pending, AfTicket *ticket, af_buffer *output);
/* Calls back for each of a batch's events that the reply does not show as applied, or has a notice
 * of. */
void af_pending_report(const af_pending *batch, const AfReply *reply, af_refusal_fn *on_refusal,
                       af_notice_fn *on_notice, void *context);
