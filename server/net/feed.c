#include "server/net/feed.h"

#include <inttypes.h>
#include <utlist.h>

#include "server/call/call.h"

/* Past this a reader is slow, and its streams only note which characters have changed. */
enum { UNSENT_BYTES_MAX = 64 << 10 };

static af_feed *find(af_connection *connection, uint64_t id)
{
    af_feed *feed;
    HASH_FIND(hh, connection->feeds, &id, sizeof id, feed);
    return feed;
}

af_feed *af_feed_open(af_connection *connection, uint64_t id, af_error *error)
{
    if (!id || find(connection, id)) {
        af_error_set(error, AF_CODE_CONFLICT,
                     "id is %" PRIu64 "; a stream needs an id above 0 that no open stream has", id);
        return NULL;
    }
    if (HASH_COUNT(connection->feeds) >= AF_STREAMS_MAX) {
        af_error_set(error, AF_CODE_LIMIT,
                     "this connection is at its limit of %u streams; cancel some", AF_STREAMS_MAX);
        return NULL;
    }
    af_feed *feed = af_alloc(sizeof *feed);
    feed->id = id;
    if (!connection->closing) {
        feed->connection = connection;
        HASH_ADD(hh, connection->feeds, id, sizeof id, feed);
    }
    return feed;
}

static void disconnect(af_feed *feed)
{
    if (feed->connection)
        HASH_DEL(feed->connection->feeds, feed);
    feed->connection = NULL;
}

/* Tells the world what has become of the feed, now or when the world is back. */
static void settle(af_feed *feed)
{
    af_host *host = feed->host;
    if (!host)
        return;
    if (host->away) {
        host->feeds_unsettled = true;
        return;
    }
    if (!feed->connection) {
        af_stream_close(host->world, feed->stream);
        DL_DELETE(host->feeds, feed);
        free(feed);
    } else if (feed->resumed) {
        af_stream_resume(host->world, feed->stream);
        feed->resumed = false;
    }
    af_host_wake(host);
}

void af_feed_attach(af_feed *feed, af_host *host, af_stream *stream)
{
    if (!stream) {
        disconnect(feed);
        free(feed);
        return;
    }
    feed->host = host;
    feed->stream = stream;
    stream->owner = feed;
    DL_APPEND(host->feeds, feed);
    settle(feed);
}

void af_feed_cancel(af_connection *connection, uint64_t id)
{
    af_feed *feed = find(connection, id);
    if (feed) {
        disconnect(feed);
        settle(feed);
    }
}

void af_feeds_close_all(af_connection *connection)
{
    while (connection->feeds)
        af_feed_cancel(connection, connection->feeds->id);
}

void af_feeds_resume(af_connection *connection)
{
    if (!connection->feeds_waiting || af_connection_unsent(connection) > UNSENT_BYTES_MAX)
        return;
    connection->feeds_waiting = false;
    for (af_feed *feed = connection->feeds; feed; feed = feed->hh.next) {
        if (feed->waiting) {
            feed->waiting = false;
            feed->resumed = true;
            settle(feed);
        }
    }
}

void af_feeds_deliver(af_host *host)
{
    for (af_stream *stream; (stream = af_stream_next_ready(host->world));) {
        af_feed *feed = stream->owner;
        af_connection *connection = feed->connection;
        af_connection_send(connection, &stream->outbox);
        feed->waiting = af_connection_unsent(connection) > UNSENT_BYTES_MAX;
        feed->resumed = !feed->waiting;
        connection->feeds_waiting |= feed->waiting;
        if (stream->ended)
            disconnect(feed);
        settle(feed);
    }
}

void af_feeds_settle(af_host *host)
{
    if (!host->feeds_unsettled)
        return;
    host->feeds_unsettled = false;
    af_feed *feed, *next;
    DL_FOREACH_SAFE (host->feeds, feed, next)
        settle(feed);
}

void af_feeds_end(af_host *host, const af_error *error)
{
    af_feed *feed, *next;
    af_buffer frame = {0};
    DL_FOREACH_SAFE (host->feeds, feed, next) {
        if (feed->connection && error) {
            af_frame_error(&frame, feed->id, error);
            af_connection_send(feed->connection, &frame);
        }
        af_feed_attach(feed, NULL, NULL);
    }
    host->feeds = NULL;
    af_buffer_free(&frame);
}
