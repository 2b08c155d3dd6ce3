/* A feed is a connection's end of a stream: a subscription, a watch or a recording. Nothing here
 * touches a world. A feed that is cancelled, or may go on after a pause, joins a list of changed
 * feeds, which is drained before any world delivers more. */
#pragma once

#include <uthash.h>

#include "server/net/connection.h"

typedef struct af_feed af_feed;
struct af_feed {
    uint64_t id;
    af_connection *connection; /* NULL once it has been cancelled. */
    void *source;              /* What fills it. NULL until its request has been run. */
    struct af_stream *stream;
    af_buffer request;    /* To run it again in a world that replaces its own. */
    _Atomic bool waiting; /* For the connection's output to drain. A worker may read it. */
    bool resumed;         /* The stream is to be resumed when its world is back. */
    bool starts_over;     /* Its first reply is to say so. */
    UT_hash_handle hh;
    af_feed *next, *prev; /* Of the same source. */
    af_feed *next_changed, *prev_changed;
};

af_feed *af_feed_open(af_connection *connection, uint64_t id, af_error *error);
/* Takes the frames, and notes whether the connection can take more. */
void af_feed_send(af_feed *feed, af_buffer *frames);
void af_feed_disconnect(af_feed *feed);
/* It must not be among the changed. */
void af_feed_free(af_feed *feed);

void af_feed_cancel(af_connection *connection, uint64_t id);
void af_feeds_close_all(af_connection *connection);
/* Lets those go on that were waiting, if the connection's output has drained. */
void af_feeds_resume(af_connection *connection);
/* Takes it off the list. NULL if there is none. */
af_feed *af_feeds_next_changed(af_connections *connections);
