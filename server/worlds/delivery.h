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

/* These three need a world that is not away. */
void af_feeds_deliver(af_host *host);
/* Does what was put off while the world was away. */
void af_feeds_settle(af_host *host);
/* The world is going, with its streams. `error` may be NULL. */
void af_feeds_end(af_host *host, const af_error *error);
