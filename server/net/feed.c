#include "server/net/feed.h"

#include <assert.h>
#include <utlist.h>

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
    if (!af_check_new_stream(id, find(connection, id), HASH_COUNT(connection->feeds), error))
        return NULL;
    af_feed *feed = af_alloc(sizeof *feed);
    feed->id = id;
    feed->starts_over = connection->relay && connection->relay->marks_starts;
    if (!connection->closing) {
        feed->connection = connection;
        HASH_ADD(hh, connection->feeds, id, sizeof id, feed);
    }
    return feed;
}

void af_feed_disconnect(af_feed *feed)
{
    if (feed->connection)
        HASH_DEL(feed->connection->feeds, feed);
    feed->connection = NULL;
}

void af_feed_free(af_feed *feed)
{
    assert(!feed->prev_changed);
    af_feed_disconnect(feed);
    af_buffer_free(&feed->request);
    free(feed);
}

static void note_change(af_connections *connections, af_feed *feed)
{
    if (feed->source && !feed->prev_changed)
        DL_APPEND2(connections->changed_feeds, feed, prev_changed, next_changed);
}

af_feed *af_feeds_next_changed(af_connections *connections)
{
    af_feed *feed = connections->changed_feeds;
    if (feed) {
        DL_DELETE2(connections->changed_feeds, feed, prev_changed, next_changed);
        feed->prev_changed = NULL;
    }
    return feed;
}

void af_feed_cancel(af_connection *connection, uint64_t id)
{
    af_feed *feed = find(connection, id);
    if (feed) {
        af_feed_disconnect(feed);
        note_change(connection->set, feed);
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
            note_change(connection->set, feed);
        }
    }
}

void af_feed_send(af_feed *feed, af_buffer *frames)
{
    af_connection *connection = feed->connection;
    af_connection_send(connection, frames);
    feed->waiting = af_connection_unsent(connection) > UNSENT_BYTES_MAX;
    feed->resumed = !feed->waiting;
    connection->feeds_waiting |= feed->waiting;
}
