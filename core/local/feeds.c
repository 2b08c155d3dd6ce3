#include "core/local/feeds.h"

#include "core/commands/envelope.h"
#include "proto/wire/frame.h"

struct af_local_feed {
    uint64_t id;
    af_resident *source;
    af_stream *stream;
    af_buffer request;
    UT_hash_handle hh;
};

static af_local_feed *find(const af_local_feeds *feeds, uint64_t id)
{
    af_local_feed *feed;
    HASH_FIND(hh, feeds->by_id, &id, sizeof id, feed);
    return feed;
}

bool af_local_feeds_admit(const af_local_feeds *feeds, uint64_t id, af_error *error)
{
    return af_check_new_stream(id, find(feeds, id), HASH_COUNT(feeds->by_id), error);
}

static void attach(af_local_feed *feed, af_resident *source, af_stream *stream)
{
    feed->source = source;
    feed->stream = stream;
    stream->owner = feed;
}

void af_local_feeds_add(af_local_feeds *feeds, af_resident *source, af_stream *stream, uint64_t id,
                        af_reader bytes)
{
    af_local_feed *feed = af_alloc(sizeof *feed);
    feed->id = id;
    af_buffer_append(&feed->request, bytes.bytes, bytes.size);
    attach(feed, source, stream);
    HASH_ADD(hh, feeds->by_id, id, sizeof id, feed);
}

static void destroy(af_local_feeds *feeds, af_local_feed *feed)
{
    HASH_DEL(feeds->by_id, feed); /* NOLINT(clang-analyzer-*): it loses uthash's head */
    af_buffer_free(&feed->request);
    free(feed);
}

void af_local_feeds_cancel(af_local_feeds *feeds, af_realm *realm, uint64_t id)
{
    af_local_feed *feed = find(feeds, id);
    if (!feed)
        return;
    af_stream_close(feed->source->world, feed->stream);
    af_realm_review(realm, feed->source);
    destroy(feeds, feed);
}

void af_local_feeds_deliver(af_local_feeds *feeds, af_realm *realm, af_resident *source)
{
    for (af_stream *stream; (stream = af_stream_next_ready(source->world));) {
        af_buffer_append(feeds->output, stream->outbox.bytes, stream->outbox.size);
        stream->outbox.size = 0;
        if (stream->ended) {
            destroy(feeds, stream->owner);
            af_stream_close(source->world, stream);
        } else {
            af_stream_resume(source->world, stream);
        }
    }
    af_realm_review(realm, source);
}

static bool start_over(af_local_feed *feed, af_resident *heir, int64_t wall_ms, af_arena *arena,
                       af_error *error)
{
    af_job job = {.world = heir->world,
                  .request = af_arena_unpack_trusted(arena, &af_request__descriptor,
                                                     feed->request.bytes, feed->request.size),
                  .client = "",
                  .wall_ms = wall_ms,
                  .arena = arena};
    if (!af_check_start_over(job.request, heir->name, error))
        return false;
    af_job_run(&job, AF_UNLIMITED);
    if (!job.stream) {
        af_error_from_message(error, job.reply.error);
        return false;
    }
    attach(feed, heir, job.stream);
    job.stream->starts_over = true;
    return true;
}

void af_local_feeds_hand_over(af_local_feeds *feeds, af_realm *realm, const af_resident *source,
                              af_resident *heir, const char *how)
{
    af_arena arena = {0};
    af_local_feed *feed, *next;
    HASH_ITER (hh, feeds->by_id, feed, next) {
        if (feed->source != source)
            continue;
        af_error error;
        af_error_set(&error, AF_CODE_NOT_FOUND, "the world \"%s\" %s", source->name, how);
        if (!heir || !start_over(feed, heir, realm->wall_ms, &arena, &error)) {
            af_frame_error(feeds->output, feed->id, &error);
            destroy(feeds, feed);
        }
        af_arena_reset(&arena);
    }
    af_arena_free(&arena);
    if (heir)
        af_local_feeds_deliver(feeds, realm, heir);
}

void af_local_feeds_free(af_local_feeds *feeds)
{
    af_local_feed *feed, *next;
    HASH_ITER (hh, feeds->by_id, feed, next)
        destroy(feeds, feed);
}
