/* Carries a world's stream to a connection. */
#pragma once

#include <uthash.h>

#include "server/net/connection.h"
#include "server/worlds/host.h"

typedef struct af_feed af_feed;
struct af_feed {
    uint64_t id;
    af_connection *connection; /* NULL once it has been cancelled. */
    af_host *host;             /* NULL until its request has been run. */
    af_stream *stream;
    bool waiting; /* For the connection's output to drain. */
    bool resumed; /* The stream is to be resumed when its world is back. */
    UT_hash_handle hh;
    af_feed *next, *prev; /* Of the host. */
};

af_feed *af_feed_open(af_connection *connection, uint64_t id, af_error *error);
/* With no stream, its request was refused and it is freed. */
void af_feed_attach(af_feed *feed, af_host *host, af_stream *stream);
void af_feed_cancel(af_connection *connection, uint64_t id);
void af_feeds_close_all(af_connection *connection);
/* If the connection has room again. */
void af_feeds_resume(af_connection *connection);

/* These need the host's world at hand. */
void af_feeds_deliver(af_host *host);
/* Does what was put off while the world was away. */
void af_feeds_settle(af_host *host);
/* The world is going, with its streams. `error` may be NULL. */
void af_feeds_end(af_host *host, const af_error *error);
