#include "server/net/connection.h"

#include <assert.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/call/inquiry.h"
#include "server/net/feed.h"
#include "server/os/tls.h"

enum {
    CONNECTIONS_MAX = 65536,
    RESERVED_FDS = 64,      /* For the data folder and the database. */
    HELLO_BYTES_MAX = 4096, /* The most that is read without a token. */
    CALLS_MAX = 1024,
    CALL_BYTES_MAX = 4 << 20,
    UNSENT_BYTES_MAX = 1 << 20,
    INPUT_BYTES_MAX = 256 << 10, /* Read ahead of what has been taken. */
    KEPT_BUFFER_BYTES = 16 << 10,
    PATIENCE_MS = 30000, /* For a hello, the rest of a frame, or a goodbye to be read. */
    KEEPALIVE_SECONDS = 60,
    GATHERING_MS_MAX = 100,
};

static void mark_unsent(af_connection *connection)
{
    if (!connection->prev_unsent && !connection->closing)
        DL_APPEND2(connection->set->unsent, connection, prev_unsent, next_unsent);
}

static void unmark_unsent(af_connection *connection)
{
    if (connection->prev_unsent) /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference) */
        DL_DELETE2(connection->set->unsent, connection, prev_unsent, next_unsent);
    connection->prev_unsent = NULL;
}

void af_connection_rest(af_connection *connection)
{
    if (connection->prev_ready) /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference) */
        DL_DELETE2(connection->set->ready, connection, prev_ready, next_ready);
    connection->prev_ready = NULL;
    if (connection->output.size)
        mark_unsent(connection);
}

static void mark_ready(af_connection *connection)
{
    if (!connection->closing && !connection->prev_ready)
        DL_APPEND2(connection->set->ready, connection, prev_ready, next_ready);
}

void af_connection_discard_backup(af_connection *connection)
{
    if (connection->has_backup)
        close(connection->backup);
    connection->has_backup = false;
}

void af_connection_wake(af_connection *connection)
{
    mark_ready(connection);
    if (connection->closed && !connection->calls) {
        assert(!connection->parked && !connection->feeds);
        af_connection_rest(connection);
        af_connection_discard_backup(connection);
        af_tls_close(connection->tls);
        af_unframer_free(&connection->input);
        af_buffer_free(&connection->output);
        af_buffer_free(&connection->writing);
        free(connection->default_world);
        free(connection);
    }
}

static void on_closed(uv_handle_t *handle)
{
    af_connection *connection = handle->data;
    af_feeds_close_all(connection);
    connection->closed = true;
    if (connection->parked) { /* It gets one more turn, to be rid of that call. */
        DL_APPEND2(connection->set->ready, connection, prev_ready, next_ready);
        af_loop_hurry(connection->set->loop);
    }
    af_connection_wake(connection);
}

void af_connection_close(af_connection *connection)
{
    if (connection->closing)
        return;
    af_connections *connections = connection->set;
    af_connection_rest(connection);
    unmark_unsent(connection);
    DL_DELETE(connections->all, connection);
    connections->count--;
    connection->closing = true;
    af_access_release(&connection->caller);
    uv_close((uv_handle_t *)&connection->socket, on_closed);
    if (connection->relay) {
        connection->relay->connection = NULL;
        connection->relay->notify(connection->relay);
    }
}

size_t af_connection_unsent(const af_connection *connection)
{
    return connection->output.size + connection->writing.size;
}

/* A write costs as much as several events. So while a connection waits for its turn, its output
 * gathers, and goes out at the end of that turn. */
static bool gathers(const af_connection *connection)
{
    const af_loop *loop = connection->set->loop;
    return (connection->prev_ready || connection->queued) && !loop->stopping &&
           uv_now(&loop->uv) - connection->flushed_ms < GATHERING_MS_MAX;
}

void af_connection_send(af_connection *connection, af_buffer *frames)
{
    if (!connection->closing && !connection->turned_away)
        af_buffer_append(&connection->output, frames->bytes, frames->size);
    frames->size = 0;
    if (frames->capacity > KEPT_BUFFER_BYTES)
        af_buffer_free(frames);
    if (!gathers(connection))
        mark_unsent(connection);
}

void af_connection_end(af_connection *connection)
{
    connection->ending = true;
    connection->deadline_ms = uv_now(&connection->set->loop->uv) + PATIENCE_MS;
    af_feeds_close_all(connection);
    mark_unsent(connection);
}

void af_connection_fail(af_connection *connection, uint64_t id, const af_error *error)
{
    af_frame_error(&connection->output, id, error);
    af_connection_end(connection);
}

static void on_written(uv_write_t *write, int status)
{
    af_connection *connection = write->handle->data;
    af_buffer_free(&connection->writing);
    if (status < 0)
        af_connection_close(connection);
    if (connection->closing)
        return;
    af_loop_hurry(connection->set->loop);
    mark_unsent(connection);
    af_connection_wake(connection);
}

static void flush(af_connection *connection)
{
    uv_stream_t *stream = (uv_stream_t *)&connection->socket;
    af_buffer *output = &connection->output;
    if (connection->writing.size)
        return;
    if (connection->tls)
        af_tls_seal(connection->tls, output, connection->ending && !connection->calls);
    uv_buf_t bytes = uv_buf_init((char *)output->bytes, output->size);
    int written = output->size ? uv_try_write(stream, &bytes, 1) : 0;
    written = written == UV_EAGAIN ? 0 : written;
    if (written >= 0 && (size_t)written < output->size) {
        bytes = uv_buf_init(bytes.base + written, bytes.len - written);
        connection->writing = *output;
        *output = (af_buffer){0};
        if (uv_write(&connection->write, stream, &bytes, 1, on_written) == 0)
            return;
        written = -1;
    }
    if (output->size >= UNSENT_BYTES_MAX || connection->feeds_waiting)
        mark_ready(connection);
    output->size = 0;
    if (output->capacity > KEPT_BUFFER_BYTES)
        af_buffer_free(output);
    if (written < 0 || (connection->ending && connection->at_end && !connection->calls))
        af_connection_close(connection);
    else if (connection->ending && !connection->calls)
        /* To close with unread input would reset it, and could lose the last replies. */
        shutdown(connection->fd, SHUT_WR);
}

void af_connections_flush(af_connections *connections)
{
    for (af_connection *connection; (connection = connections->unsent);) {
        unmark_unsent(connection);
        connection->flushed_ms = uv_now(&connections->loop->uv);
        if (connection->relay)
            connection->relay->notify(connection->relay);
        else
            flush(connection);
    }
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    af_connections *connections = ((af_connection *)handle->data)->set;
    *buffer = uv_buf_init(connections->scratch, sizeof connections->scratch);
}

static void receive(af_connection *connection, const char *bytes, size_t size)
{
    if (!connection->tls) {
        af_buffer_append(&connection->input.input, bytes, size);
    } else if (af_tls_is_hello(connection->tls, bytes, size)) {
        connection->at_end |=
            !af_tls_receive(connection->tls, bytes, size, &connection->input.input);
        mark_unsent(connection);
    } else {
        af_error error;
        af_error_set(&error, AF_CODE_PROTOCOL,
                     "this daemon speaks only TLS; connect with it, as in `affect --tls`");
        af_tls_close(connection->tls);
        connection->tls = NULL;
        af_connection_fail(connection, 0, &error);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    af_connection *connection = stream->data;
    if (size < 0 && size != UV_EOF) {
        af_connection_close(connection);
        return;
    }
    connection->at_end |= size == UV_EOF;
    if (size > 0 && !connection->ending && !connection->at_end)
        receive(connection, buffer->base, (size_t)size);
    if (!connection->ending &&
        connection->input.input.size - connection->input.taken > INPUT_BYTES_MAX) {
        uv_read_stop(stream);
        connection->reading = false;
    }
    af_connection_wake(connection);
}

static void keep_reading(af_connection *connection)
{
    if (!connection->reading && !connection->at_end && !connection->relay)
        connection->reading =
            uv_read_start((uv_stream_t *)&connection->socket, on_alloc, on_read) == 0;
}

static void await_more(af_connection *connection)
{
    bool midway = af_unframer_pending(&connection->input);
    if (connection->at_end && midway) {
        af_error error;
        af_error_set(
            &error, AF_CODE_PROTOCOL,
            "the connection ended in the middle of a frame; send as many bytes as its length says");
        af_connection_fail(connection, 0, &error);
    } else if (connection->at_end) {
        af_connection_end(connection);
    } else if ((midway || !connection->greeted) && !connection->deadline_ms) {
        connection->deadline_ms = uv_now(&connection->set->loop->uv) + PATIENCE_MS;
    } else if (!midway && connection->input.input.capacity > KEPT_BUFFER_BYTES) {
        af_unframer_free(&connection->input);
    }
    keep_reading(connection);
}

bool af_connection_may_take(const af_connection *connection)
{
    return !connection->parked && !connection->queued && !connection->ending &&
           connection->calls < CALLS_MAX && connection->call_bytes < CALL_BYTES_MAX &&
           af_connection_unsent(connection) < UNSENT_BYTES_MAX;
}

af_frame_status af_connection_next_frame(af_connection *connection, ProtobufCBinaryData *message)
{
    af_error error;
    af_frame_status status = af_unframe(&connection->input, message, &error);
    size_t size = status == AF_FRAME_READY ? message->len : af_unframer_pending(&connection->input);
    if (!connection->greeted && status != AF_FRAME_BROKEN && size > HELLO_BYTES_MAX) {
        af_error_set(&error, AF_CODE_PROTOCOL,
                     "send a hello as the first request, of at most %d bytes", HELLO_BYTES_MAX);
        status = AF_FRAME_BROKEN;
    }
    if (status == AF_FRAME_PARTIAL)
        await_more(connection);
    else if (status == AF_FRAME_BROKEN)
        af_connection_fail(connection, 0, &error);
    else
        connection->deadline_ms = 0;
    return status;
}

void af_connection_pause(af_connection *connection)
{
    if (connection->ending) {
        keep_reading(connection);
        mark_unsent(connection);
    } else {
        connection->deadline_ms = 0; /* The delay is not the client's fault. */
    }
}

static void send_reply(af_call *call)
{
    af_connection *connection = af_connection_of(call);
    assert(connection->calls && connection->parked != call);
    if (call->feed) /* Its request was refused. */
        af_feed_free(call->feed);
    af_connection_send(connection, &call->reply);
    if (connection->queued == call)
        connection->queued = NULL;
    connection->calls--;
    connection->call_bytes -= call->weight;
    af_connection_wake(connection);
}

af_call *af_connection_open_call(af_connection *connection, af_calls *calls,
                                 ProtobufCBinaryData message)
{
    assert(!connection->parked);
    af_call *call = connection->parked = af_call_new(calls, send_reply, NULL);
    call->caller = &connection->caller;
    call->client = connection->caller.id;
    call->bytes = (af_reader){af_arena_copy(&call->arena, message.data, message.len), message.len};
    connection->calls++;
    connection->call_bytes += call->weight = message.len;
    return call;
}

/* The call goes on in its connection's turn, not in that of the world that answered last. */
static void on_inquiries_answered(af_call *call)
{
    af_connection *connection = af_connection_of(call);
    if (connection->closing) {
        connection->parked = NULL;
        af_call_finish(call);
    } else {
        af_connection_wake(connection);
    }
}

void af_connection_hold(af_call *call)
{
    af_connection *connection = af_connection_of(call);
    assert(!connection->parked && call->inquiries);
    connection->parked = call;
    call->was_held = true;
    af_inquiries_then(call, on_inquiries_answered, call->context);
}

void af_connections_wake(af_connections *connections)
{
    af_connection *connection;
    DL_FOREACH (connections->all, connection)
        mark_ready(connection);
}

void af_connections_expire(af_connections *connections)
{
    uint64_t now_ms = uv_now(&connections->loop->uv);
    if (now_ms - connections->expired_ms < 1000)
        return;
    connections->expired_ms = now_ms;
    af_connection *connection, *next;
    DL_FOREACH_SAFE (connections->all, connection, next) {
        if (!connection->deadline_ms || now_ms < connection->deadline_ms)
            continue;
        af_error error;
        af_error_set(&error, AF_CODE_PROTOCOL,
                     "%s did not come within %d s; send each frame whole, hello first",
                     connection->greeted ? "the rest of a frame" : "a hello", PATIENCE_MS / 1000);
        if (!connection->ending)
            af_connection_fail(connection, 0, &error);
        else if (!connection->calls)
            af_connection_close(connection);
    }
}

static af_connection *add_connection(af_connections *connections)
{
    af_connection *connection = af_alloc(sizeof *connection);
    connection->set = connections;
    connection->socket.data = connection;
    uv_tcp_init(&connections->loop->uv, &connection->socket);
    DL_APPEND(connections->all, connection);
    connections->count++;
    return connection;
}

void af_connection_relay(af_connections *connections, af_relay *relay, bool is_local)
{
    relay->connection = add_connection(connections);
    relay->connection->relay = relay;
    relay->connection->caller.is_local = is_local;
}

static void on_connection(uv_stream_t *listener, int status)
{
    af_connections *connections = listener->data;
    if (status < 0)
        return;
    af_connection *connection = add_connection(connections);
    connection->deadline_ms = uv_now(&connections->loop->uv) + PATIENCE_MS;
    if (uv_accept(listener, (uv_stream_t *)&connection->socket) < 0 ||
        connections->loop->stopping) {
        af_connection_close(connection);
        return;
    }
    uv_fileno((uv_handle_t *)&connection->socket, &connection->fd);
    if (connections->count > connections->count_max) {
        af_error error;
        af_error_set(&error, AF_CODE_LIMIT, "the daemon is at its limit of %zu connections",
                     connections->count_max);
        af_connection_fail(connection, 0, &error);
        flush(connection);
        af_connection_close(connection);
        return;
    }
    af_address peer = {0};
    uv_tcp_getpeername(&connection->socket, &peer.any, &(int){sizeof peer});
    connection->caller.is_local = af_address_is_loopback(&peer);
    connection->tls = connections->tls ? af_tls_open(connections->tls) : NULL;
    uv_tcp_nodelay(&connection->socket, 1);
    uv_tcp_keepalive(&connection->socket, 1, KEEPALIVE_SECONDS);
    keep_reading(connection);
}

/* Stays under the limit on open files, past which libuv drops connections without a word. */
static size_t connections_allowed(uint64_t wanted, size_t reserved)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = AF_LESSER(files.rlim_max, AF_LESSER(wanted, INT32_MAX) + reserved);
    setrlimit(RLIMIT_NOFILE, &files);
    return AF_LESSER(wanted, files.rlim_cur - AF_LESSER(reserved, files.rlim_cur / 2));
}

bool af_connections_listen(af_connections *connections, af_address *address, uint64_t count_max,
                           size_t other_sockets, af_error *error)
{
    int fd = af_address_listen(address, error);
    if (fd < 0)
        return false;
    connections->count_max =
        connections_allowed(count_max ? count_max : CONNECTIONS_MAX, RESERVED_FDS + other_sockets);
    connections->listener.data = connections;
    uv_tcp_init(&connections->loop->uv, &connections->listener);
    uv_tcp_open(&connections->listener, fd);
    int status = uv_listen((uv_stream_t *)&connections->listener, SOMAXCONN, on_connection);
    return status == 0 ||
           af_fail(error, AF_CODE_UNAVAILABLE, "cannot listen: %s", uv_strerror(status));
}

void af_connections_close(af_connections *connections)
{
    af_connection *connection, *next;
    DL_FOREACH_SAFE (connections->all, connection, next)
        af_connection_close(connection);
}
