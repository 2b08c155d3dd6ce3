#include "clients/c/local.h"

#include "clients/c/client.h"

enum {
    /* The engine works in slices, so that decoding and callbacks count against the budget too. */
    SLICE_US = 100,
    SLICE_BYTES = 16 << 10,
};

void af_own_engine_open(af_own_engine *own, uint32_t budget_us)
{
    *own = (af_own_engine){.engine = af_engine_open(), .budget_us = budget_us};
}

void af_own_engine_close(af_own_engine *own)
{
    af_engine_close(own->engine);
    af_buffer_free(&own->requests);
    af_unframer_free(&own->replies);
}

static bool has_request(const af_queue *queue)
{
    return af_queue_sendable(queue, queue->lanes.common);
}

int af_own_engine_idle_ms(const af_own_engine *own, const af_queue *queue)
{
    return has_request(queue) ? 0 : af_engine_idle_ms(own->engine);
}

static void send_some(af_own_engine *own, af_queue *queue)
{
    while (own->requests.size < SLICE_BYTES && has_request(queue))
        af_queue_send(queue, queue->lanes.common, &own->requests);
    af_engine_write(own->engine, own->requests.bytes, own->requests.size);
    own->requests.size = 0;
}

/* The engine cannot give the id of a request that it could not decode. It takes requests in order,
 * so that is the oldest. A stream's request is never large enough for this. */
static uint64_t undecoded_id(const af_queue *queue)
{
    const af_pending *oldest = af_queue_oldest_call(queue);
    return oldest ? oldest->id : 0;
}

/* False if there was nothing. */
static bool deliver_some(af_own_engine *own, af_queue *queue, af_arena *arena)
{
    af_buffer *input = &own->replies.input;
    size_t size = af_engine_read(own->engine, af_buffer_reserve(input, SLICE_BYTES), SLICE_BYTES);
    input->size += size;
    af_error error;
    for (ProtobufCBinaryData bytes; af_unframe(&own->replies, &bytes, &error) == AF_FRAME_READY;) {
        af_arena_reset(arena);
        AfReply *reply =
            af_arena_unpack_trusted(arena, &af_reply__descriptor, bytes.data, bytes.len);
        if (!reply->id)
            reply->id = undecoded_id(queue);
        af_queue_deliver(queue, reply);
    }
    return size;
}

static void serve_all(af_own_engine *own, af_queue *queue, af_arena *arena)
{
    while (has_request(queue))
        send_some(own, queue);
    af_engine_work(own->engine, 0);
    while (deliver_some(own, queue, arena))
        continue;
}

void af_own_engine_serve(af_own_engine *own, af_queue *queue, af_arena *arena)
{
    if (!own->budget_us) {
        serve_all(own, queue, arena);
        return;
    }
    int64_t end_us = af_steady_us() + own->budget_us;
    for (int64_t left_us = own->budget_us; left_us > 0 && !af_own_engine_idle_ms(own, queue);
         left_us = end_us - af_steady_us()) {
        if (deliver_some(own, queue, arena))
            continue;
        send_some(own, queue);
        af_engine_work(own->engine, (uint32_t)AF_LESSER(left_us, SLICE_US));
    }
}

/* Runs all that was submitted, and calls back with all that the engine has to say. A flush would
 * never end if a callback always asks again, so this awaits only the events that callbacks queue.
 */
static bool catch_up(af_client *client, af_error *error)
{
    af_arena arena = {0};
    uint32_t budget_us = client->own.budget_us;
    client->own.budget_us = 0;
    bool ok =
        af_client_call(client, &AF_REQUEST_OF(SYNC, sync, AF_NEW(&arena, sync)), &arena, error);
    while (ok && client->queue.events)
        af_client_poll(client, 0);
    client->own.budget_us = budget_us;
    af_arena_free(&arena);
    return ok;
}

static bool check_own(af_client *client, const char *function, af_error *error)
{
    if (!client->own.engine)
        return af_fail(error, AF_CODE_INVALID,
                       "%s needs the server \"" AF_SERVER_LOCAL
                       "\"; a daemon saves and restores one world at a time",
                       function);
    return catch_up(client, error);
}

const void *af_client_save_all(af_client *client, size_t *size, af_arena *arena, af_error *error)
{
    const void *bytes;
    if (!check_own(client, __func__, error))
        return NULL;
    if ((*size = af_engine_save_all(client->own.engine, &bytes)))
        return af_arena_copy(arena, bytes, *size);
    af_error_set(error, AF_CODE_NOT_FOUND, "there is no world to save, or none is `saved`");
    return NULL;
}

bool af_client_load_all(af_client *client, const void *saves, size_t size, af_error *error)
{
    if (!check_own(client, __func__, error))
        return false;
    *error = (af_error){.code = AF_CODE_INVALID};
    return af_engine_load_all(client->own.engine, saves, size, error->text, sizeof error->text);
}
