#include "server/front/http/polls.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <utlist.h>

enum {
    POLLS_MAX = 256,
    STREAMS_MAX = 64,
    NAME_BYTES_MAX = 64,
    ID_BYTES = 12,
    UNTAKEN_BYTES_MAX = 4 << 20, /* Of requests, which wait while the daemon is congested. */
    WAIT_MS = 20000,
    WAIT_MS_MAX = 60000,
    OPENING_MS = 5000, /* The least wait for a new stream, which always has something to say. */
    KEEP_MS = 60000,
    KEEP_MS_MAX = 600000,
};

typedef struct {
    uint64_t id;
    char *name;
    af_buffer request;
} stream;

struct af_poll {
    af_polls *set;
    af_relay relay;
    char id[2 * ID_BYTES + 1];
    char *world;
    AF_ARRAY(stream) streams;
    uint64_t last_request;
    uint64_t position; /* How many batches have been made. */
    uint64_t arrived;  /* How many of them the latest cursor has confirmed. */
    af_buffer batch;   /* The last batch, until a cursor confirms it. */
    af_poller *poller;
    uint64_t due_ms; /* Loop time: when the poller's wait ends or, without one, the poll. */
    uint32_t keep_ms;
    af_poll *next, *prev;
};

static void on_timer(uv_timer_t *timer);

static void set_due(af_poll *poll, uint64_t in_ms)
{
    uv_timer_t *timer = &poll->set->timer;
    poll->due_ms = uv_now(timer->loop) + in_ms;
    if (!uv_is_active((uv_handle_t *)timer) || uv_timer_get_due_in(timer) > in_ms)
        uv_timer_start(timer, on_timer, in_ms, 0);
}

static void part(af_poll *poll)
{
    poll->poller->poll = NULL;
    poll->poller = NULL;
    set_due(poll, poll->keep_ms);
}

static void dismiss(af_poll *poll, bool is_done)
{
    af_poller *poller = poll->poller;
    if (!poller)
        return;
    part(poll);
    poller->is_done = is_done;
    poller->notify(poller);
}

static void on_timer(uv_timer_t *timer)
{
    uint64_t now_ms = uv_now(timer->loop);
    af_poll *poll, *next;
    DL_FOREACH_SAFE (AF_OWNER(timer, af_polls, timer)->all, poll, next) {
        if (poll->due_ms > now_ms)
            set_due(poll, poll->due_ms - now_ms);
        else if (poll->poller)
            dismiss(poll, true);
        else
            af_connection_close(poll->relay.connection);
    }
}

void af_polls_init(af_polls *polls, af_connections *connections)
{
    polls->connections = connections;
    uv_timer_init(&connections->loop->uv, &polls->timer);
}

static void free_stream(stream *old)
{
    free(old->name);
    af_buffer_free(&old->request);
}

static void free_poll(af_poll *poll)
{
    dismiss(poll, false);
    DL_DELETE(poll->set->all, poll);
    poll->set->count--;
    AF_EACH (old, &poll->streams)
        free_stream(old);
    free(poll->streams.items);
    af_buffer_free(&poll->batch);
    free(poll->world);
    free(poll);
}

/* If it ends between two requests, the next one finds out why by opening another. */
static void on_relayed(af_relay *relay)
{
    af_poll *poll = AF_OWNER(relay, af_poll, relay);
    if (!relay->connection)
        free_poll(poll);
    else if (poll->poller)
        poll->poller->notify(poll->poller);
    else if (relay->connection->ending)
        af_connection_close(relay->connection);
}

static void submit(af_poll *poll, AfRequest *request)
{
    request->id = ++poll->last_request;
    af_frame_append(&poll->relay.connection->input.input, &request->base);
    af_connection_wake(poll->relay.connection);
    af_loop_hurry(poll->set->connections->loop);
}

/* A client can push out only the polls of its own token. */
static bool make_room(af_polls *polls, const af_caller *caller, af_error *error)
{
    for (af_poll *poll = polls->all; poll && polls->count == POLLS_MAX; poll = poll->next) {
        if (!poll->poller && poll->relay.connection->caller.grant == caller->grant) {
            af_connection_close(poll->relay.connection);
            break;
        }
    }
    return polls->count < POLLS_MAX ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "the daemon is at its limit of %d long polls; let one carry several streams",
                   POLLS_MAX);
}

static af_poll *open_poll(af_polls *polls, const af_caller *caller, af_translation *t)
{
    af_poll *poll = af_alloc(sizeof *poll);
    uint8_t id[ID_BYTES];
    randombytes_buf(id, sizeof id);
    sodium_bin2hex(poll->id, sizeof poll->id, id, sizeof id);
    poll->set = polls;
    poll->world = af_copy_text(t->request.world);
    poll->relay = (af_relay){.notify = on_relayed, .marks_starts = true};
    af_connection_relay(polls->connections, &poll->relay, caller->is_local);
    poll->relay.connection->caller = *caller;
    DL_APPEND(polls->all, poll);
    polls->count++;
    submit(poll, &t->hello);
    return poll;
}

static char *cursor_of(af_arena *arena, const af_poll *poll, uint64_t position)
{
    return af_arena_printf(arena, "%s-%" PRIu64, poll->id, position);
}

static af_poll *find(af_polls *polls, const af_caller *caller, af_translation *t,
                     uint64_t *position)
{
    const char *cursor = t->poll->cursor;
    af_poll *poll = polls->all;
    while (poll && strncmp(cursor, poll->id, sizeof poll->id - 1) != 0)
        poll = poll->next;
    const af_connection *connection = poll ? poll->relay.connection : NULL;
    if (!connection || connection->caller.grant != caller->grant || connection->ending ||
        strcmp(poll->world, t->request.world) != 0 ||
        af_unframer_pending(&connection->input) > UNTAKEN_BYTES_MAX)
        return NULL;
    const char *dash = strchr(cursor, '-');
    uint64_t counted = dash ? strtoull(dash + 1, NULL, 10) : 0;
    if (counted < poll->arrived || counted > poll->position ||
        strcmp(cursor, cursor_of(&t->arena, poll, counted)) != 0)
        return NULL;
    poll->arrived = counted;
    *position = poll->batch.size ? counted : poll->position;
    return poll;
}

static bool is_wanted(const stream *old, const AfLongPoll *request)
{
    for (size_t i = 0; i < request->n_streams; i++) {
        if (strcmp(request->streams[i]->key, old->name) != 0)
            continue;
        af_buffer now = {0};
        af_buffer_pack(&now, &request->streams[i]->value->base);
        bool is_same =
            now.size == old->request.size && memcmp(now.bytes, old->request.bytes, now.size) == 0;
        af_buffer_free(&now);
        return is_same;
    }
    return false;
}

static void cancel_unwanted(af_poll *poll, const AfLongPoll *request)
{
    size_t kept = 0;
    AF_EACH (old, &poll->streams) {
        if (is_wanted(old, request)) {
            poll->streams.items[kept++] = *old;
            continue;
        }
        AfCancel cancel = AF_CANCEL__INIT;
        cancel.id = old->id;
        AfRequest envelope = AF_REQUEST__INIT;
        envelope.kind_case = AF_REQUEST__KIND_CANCEL;
        envelope.cancel = &cancel;
        submit(poll, &envelope);
        free_stream(old);
    }
    poll->streams.count = kept;
}

/* False if it is open already. */
static bool open_stream(af_poll *poll, AfRequest envelope, const char *name,
                        const AfPolledStream *wanted)
{
    AF_EACH (old, &poll->streams)
        if (strcmp(old->name, name) == 0)
            return false;
    if (wanted->kind_case == AF_POLLED_STREAM__KIND_SUBSCRIBE) {
        envelope.kind_case = AF_REQUEST__KIND_SUBSCRIBE;
        envelope.subscribe = wanted->subscribe;
    } else if (wanted->kind_case == AF_POLLED_STREAM__KIND_WATCH) {
        envelope.kind_case = AF_REQUEST__KIND_WATCH;
        envelope.watch = wanted->watch;
    } else {
        envelope.kind_case = AF_REQUEST__KIND_OVERHEAR;
        envelope.overhear = wanted->overhear;
    }
    submit(poll, &envelope);
    stream opened = {envelope.id, af_copy_text(name), {0}};
    af_buffer_pack(&opened.request, &wanted->base);
    AF_PUSH(&poll->streams) = opened;
    return true;
}

/* True if any stream is new. */
static bool set_streams(af_poll *poll, const af_translation *t)
{
    bool opens = false;
    cancel_unwanted(poll, t->poll);
    for (size_t i = 0; i < t->poll->n_streams; i++)
        opens |=
            open_stream(poll, t->request, t->poll->streams[i]->key, t->poll->streams[i]->value);
    return opens;
}

static bool check(const AfLongPoll *request, af_error *error)
{
    if (!request->n_streams || request->n_streams > STREAMS_MAX)
        return af_fail_at(
            error, "streams", request->n_streams ? AF_CODE_LIMIT : AF_CODE_INVALID,
            "give 1 to %d streams, as in {\"streams\": {\"all\": {\"subscribe\": {}}}}",
            STREAMS_MAX);
    for (size_t i = 0; i < request->n_streams; i++) {
        const AfLongPoll__StreamsEntry *entry = request->streams[i];
        if (!*entry->key || strlen(entry->key) > NAME_BYTES_MAX)
            return af_fail_at(error, "streams", AF_CODE_INVALID,
                              "give each stream a name of 1 to %d bytes", NAME_BYTES_MAX);
        if (!entry->value || !entry->value->kind_case)
            return af_fail_at(error, "streams", AF_CODE_INVALID,
                              "the stream \"%s\" is empty; give it subscribe, watch or overhear",
                              entry->key);
    }
    return af_check_range("wait_ms", request->wait_ms, 0, WAIT_MS_MAX, error) &&
           af_check_range("keep_ms", request->keep_ms, 0, KEEP_MS_MAX, error);
}

bool af_poll_join(af_polls *polls, af_poller *poller, const af_caller *caller, af_translation *t,
                  af_error *error)
{
    if (!caller->role)
        return af_fail(error, AF_CODE_DENIED, "the token is no longer valid");
    if (!check(t->poll, error))
        return false;
    af_poll *poll = find(polls, caller, t, &poller->position);
    if (!poll && !make_room(polls, caller, error))
        return false;
    poll = poll ? poll : open_poll(polls, caller, t);
    dismiss(poll, true);
    DL_DELETE(polls->all, poll); /* NOLINT(clang-analyzer-core.NullDereference) */
    DL_APPEND(polls->all, poll);
    poll->poller = poller;
    poller->poll = poll;
    poll->keep_ms = t->poll->keep_ms ? t->poll->keep_ms : KEEP_MS;

    /* A batch is sent again as it was, so a change of streams waits for the next request. */
    bool opens = poller->position == poll->position && set_streams(poll, t);
    uint32_t wait_ms = t->poll->has_wait_case ? t->poll->wait_ms : WAIT_MS;
    set_due(poll, opens ? AF_GREATER(wait_ms, OPENING_MS) : wait_ms);
    AF_EACH (open, &poll->streams)
        AF_PUSH(&t->stream_names) =
            (af_stream_name){open->id, af_arena_text(&t->arena, open->name)};
    t->polled = AF_NEW(&t->arena, long_polled);
    t->polled->cursor = cursor_of(&t->arena, poll, poller->position);
    return true;
}

bool af_poll_take(af_poller *poller, af_translation *t)
{
    af_poll *poll = poller->poll;
    if (!poll)
        return false;
    af_connection *connection = poll->relay.connection;
    if (poller->position == poll->position) {
        af_buffer_free(&poll->batch);
        if (!connection->output.size)
            return false;
        poll->batch = connection->output;
        connection->output = (af_buffer){0};
        poll->position++;
        af_connection_wake(connection);
        af_loop_hurry(poll->set->connections->loop);
    }
    af_buffer_append(&t->replies.input, poll->batch.bytes, poll->batch.size);
    poller->position = poll->position;
    t->polled->cursor = cursor_of(&t->arena, poll, poller->position);
    return true;
}

void af_poll_leave(af_poller *poller, bool has_failed)
{
    af_poll *poll = poller->poll;
    if (!poll)
        return;
    part(poll);
    if (has_failed || poll->relay.connection->ending)
        af_connection_close(poll->relay.connection);
}
