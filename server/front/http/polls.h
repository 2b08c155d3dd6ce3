/* A poll is a connection that stays open between the requests of a long poll, so its streams lose
 * nothing meanwhile, and conflate as for any slow reader. Its output goes out in batches. A cursor
 * names a poll and counts its batches, and the last batch is kept until a cursor has counted it.
 * Any other cursor gets a new poll, whose streams start over. */
#pragma once

#include "server/front/http/translation.h"
#include "server/net/connection.h"

typedef struct af_poll af_poll;

typedef struct {
    af_connections *connections;
    af_poll *all; /* The one that was asked longest ago is first. */
    unsigned count;
    uv_timer_t timer;
} af_polls;

/* One request's hold on a poll. */
typedef struct af_poller {
    af_poll *poll;     /* NULL once it has left, or that has closed. */
    uint64_t position; /* How many batches it has had. */
    bool is_done;      /* Its time is up, or a later request has taken its place. */
    void (*notify)(struct af_poller *poller);
} af_poller;

void af_polls_init(af_polls *polls, af_connections *connections);

/* Finds or opens the poll of the translation's request, and gives it the streams that it names. */
bool af_poll_join(af_polls *polls, af_poller *poller, const af_caller *caller,
                  af_translation *translation, af_error *error);
/* Puts the next batch among the translation's replies, if there is one. */
bool af_poll_take(af_poller *poller, af_translation *translation);
/* After an error, the poll is closed too. */
void af_poll_leave(af_poller *poller, bool has_failed);
