#include "server/worlds/delivery.h"

#include <assert.h>
#include <utlist.h>

/* Tells the world what has become of the feed, now or when the world is back. */
static void settle(af_feed *feed)
{
    af_host *host = feed->source;
    if (host->away) {
        host->feeds_unsettled = true;
        return;
    }
    if (!feed->connection) {
        af_stream_close(host->world, feed->stream);
        DL_DELETE(host->feeds, feed);
        af_feed_free(feed);
    } else if (feed->resumed) {
        af_stream_resume(host->world, feed->stream);
        feed->resumed = false;
    }
    af_host_wake(host);
}

void af_feeds_catch_up(af_hosts *hosts)
{
    for (af_feed *feed; (feed = af_feeds_next_changed(hosts->connections));)
        settle(feed);
}

void af_feed_attach(af_feed *feed, af_host *host, af_stream *stream)
{
    assert(!feed->source);
    feed->source = host;
    feed->stream = stream;
    stream->owner = feed;
    stream->starts_over = feed->starts_over;
    DL_APPEND(host->feeds, feed);
    settle(feed);
}

void af_feeds_deliver(af_host *host)
{
    assert(!host->away);
    af_feeds_catch_up(host->hosts);
    for (af_stream *stream; (stream = af_stream_next_ready(host->world));) {
        af_feed *feed = stream->owner;
        af_feed_send(feed, &stream->outbox);
        if (stream->ended)
            af_feed_disconnect(feed);
        settle(feed);
    }
}

bool af_delivery_take(af_world *world, af_delivery *delivery)
{
    af_stream *stream = af_stream_next_ready(world);
    if (!stream)
        return false;
    af_feed *feed = stream->owner;
    *delivery =
        (af_delivery){feed, stream->outbox, stream->ended, !stream->ended && !feed->waiting};
    stream->outbox = (af_buffer){0};
    if (delivery->was_resumed)
        af_stream_resume(world, stream);
    return true;
}

void af_delivery_send(af_delivery *delivery)
{
    af_feed *feed = delivery->feed;
    if (feed->connection)
        af_feed_send(feed, &delivery->frames);
    af_buffer_free(&delivery->frames);
    if (delivery->has_ended)
        af_feed_disconnect(feed);
    if (delivery->was_resumed)
        feed->resumed = false;
    else
        settle(feed);
}

void af_feeds_settle(af_host *host)
{
    af_feeds_catch_up(host->hosts);
    if (!host->feeds_unsettled)
        return;
    host->feeds_unsettled = false;
    af_feed *feed, *next;
    DL_FOREACH_SAFE (host->feeds, feed, next)
        settle(feed);
}

/* `error` may be NULL. */
static void end_feed(af_feed *feed, const af_error *error)
{
    af_buffer frame = {0};
    if (feed->connection && error) {
        af_frame_error(&frame, feed->id, error);
        af_connection_send(feed->connection, &frame);
    }
    af_buffer_free(&frame);
    af_feed_free(feed);
}

void af_feeds_end(af_host *host, const af_error *error)
{
    af_feed *feed, *next;
    af_feeds_catch_up(host->hosts);
    DL_FOREACH_SAFE (host->feeds, feed, next)
        end_feed(feed, error);
    host->feeds = NULL;
}

static void on_started_over(af_call *call)
{
    if (!call->feed) /* Its world has taken it over. */
        return;
    if (call->feed->connection)
        af_connection_send(call->feed->connection, &call->reply);
    af_feed_free(call->feed);
}

af_call *af_feeds_start_over(af_host *host)
{
    af_call *calls = NULL;
    af_feed *feed, *next;
    af_arena arena = {0};
    af_error error;
    af_feeds_catch_up(host->hosts);
    DL_FOREACH_SAFE (host->feeds, feed, next) {
        af_arena_reset(&arena);
        const AfRequest *request = af_arena_unpack_trusted(&arena, &af_request__descriptor,
                                                           feed->request.bytes, feed->request.size);
        if (!af_check_start_over(request, host->name, &error)) {
            end_feed(feed, &error);
            continue;
        }
        af_call *call = af_call_make(host->hosts->calls, request, on_started_over, NULL);
        feed->source = feed->stream = NULL;
        feed->resumed = false;
        feed->starts_over = true;
        call->feed = feed;
        call->stays = true;
        DL_APPEND(calls, call);
    }
    host->feeds = NULL;
    af_arena_free(&arena);
    return calls;
}
