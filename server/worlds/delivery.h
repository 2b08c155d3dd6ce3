/* Carries what a world's streams have to say to their feeds, and tells the world when a feed has
 * been cancelled or may go on. While a world is away it is not touched: that news waits for its
 * return. */
#pragma once

#include "server/net/feed.h"
#include "server/worlds/host.h"

/* The host takes over the feed of a request that has opened a stream. */
void af_feed_attach(af_feed *feed, af_host *host, af_stream *stream);
/* Tells every world what has become of its feeds. */
void af_feeds_catch_up(af_hosts *hosts);

/* What a stream has said while its world was on a worker. */
typedef struct {
    af_feed *feed;
    af_buffer frames;
    bool has_ended, was_resumed;
} af_delivery;

/* On the worker: takes the next, and lets its stream go on unless the reader is slow. */
bool af_delivery_take(af_world *world, af_delivery *delivery);
/* Then on the loop, before the world is back. */
void af_delivery_send(af_delivery *delivery);

/* These three need a world that is not away. */
void af_feeds_deliver(af_host *host);
/* Does what was put off while the world was away. */
void af_feeds_settle(af_host *host);
/* The world is going, with its streams. `error` may be NULL. */
void af_feeds_end(af_host *host, const af_error *error);
/* Its world is being replaced. Returns the calls that open its streams again, for the caller to
 * run. A recording cannot go on, and ends. */
af_call *af_feeds_start_over(af_host *host);
