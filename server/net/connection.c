#include "server/net/connection.h"

#include <sys/resource.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/durable/backups.h"
#include "server/front/intake.h"
#include "server/net/feed.h"
#include "server/server.h"

enum {
    CONNECTIONS_MAX = 65536,
    RESERVED_FDS = 64 + AF_HTTP_CONNECTIONS_MAX, /* For the files and for HTTP. */
    HELLO_BYTES_MAX = 4096,                      /* All that a stranger can make the daemon keep. */
    CALLS_MAX = 1024,
    CALL_BYTES_MAX = 4 << 20,
    UNSENT_BYTES_MAX = 1 << 20,
    INPUT_BYTES_MAX = 256 << 10, /* Read ahead of what has been taken. */
    KEPT_BUFFER_BYTES = 16 << 10,
    PATIENCE_MS = 30000, /* For a hello, the rest of a frame, or a goodbye to be read. */
    KEEPALIVE_SECONDS = 60,
};
#define TURN_NS (AF_NS_PER_MS / 2)
#define PASS_NS (2 * AF_NS_PER_MS)

static void mark_unsent(af_connection *connection)
{
    if (!connection->prev_unsent && !connection->closing)
        DL_APPEND2(connection->server->connections.unsent, connection, prev_unsent, next_unsent);
}

static void unmark(af_connection *connection, bool ready, bool unsent)
{
    af_connections *connections = &connection->server->connections;
    if (ready && connection->prev_ready) {
        DL_DELETE2(connections->ready, connection, prev_ready, next_ready);
        connection->prev_ready = NULL;
    }
    if (unsent && connection->prev_unsent) {
        DL_DELETE2(connections->unsent, connection, prev_unsent, next_unsent);
        connection->prev_unsent = NULL;
    }
}

static void mark_ready(af_connection *connection)
{
    if (!connection->closing && !connection->prev_ready)
        DL_APPEND2(connection->server->connections.ready, connection, prev_ready, next_ready);
}

void af_connection_wake(af_connection *connection)
{
    mark_ready(connection);
    if (connection->closed && !connection->calls) {
        af_backups_discard(connection);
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
    af_call_unpark(connection);
    connection->closed = true;
    af_connection_wake(connection);
}

void af_connection_close(af_connection *connection)
{
    if (connection->closing)
        return;
    af_connections *connections = &connection->server->connections;
    unmark(connection, true, true);
    DL_DELETE(connections->all, connection);
    connections->count--;
    connection->closing = true;
    af_access_release(connection);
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

void af_connection_send(af_connection *connection, af_buffer *frames)
{
    if (!connection->closing && !connection->turned_away)
        af_buffer_append(&connection->output, frames->bytes, frames->size);
    frames->size = 0;
    if (frames->capacity > KEPT_BUFFER_BYTES)
        af_buffer_free(frames);
    mark_unsent(connection);
}

void af_connection_end(af_connection *connection)
{
    connection->ending = true;
    connection->deadline_ms = uv_now(&connection->server->loop) + PATIENCE_MS;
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
    af_server_hurry(connection->server);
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
        shutdown(connection->fd,
                 SHUT_WR); /* Closing with unread input could lose our last words. */
}

void af_connections_flush(af_server *server)
{
    for (af_connection *connection; (connection = server->connections.unsent);) {
        unmark(connection, false, true);
        if (connection->relay)
            connection->relay->notify(connection->relay);
        else
            flush(connection);
    }
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    af_connections *connections = &((af_connection *)handle->data)->server->connections;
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
        connection->deadline_ms = uv_now(&connection->server->loop) + PATIENCE_MS;
    } else if (!midway && connection->input.input.capacity > KEPT_BUFFER_BYTES) {
        af_unframer_free(&connection->input);
    }
    keep_reading(connection);
}

static bool may_take(af_connection *connection)
{
    af_server *server = connection->server;
    if (af_store_is_congested(server))
        server->connections.stalled = true;
    return !server->stopping && !server->connections.stalled && !connection->parked &&
           !connection->ending && connection->calls < CALLS_MAX &&
           connection->call_bytes < CALL_BYTES_MAX &&
           af_connection_unsent(connection) < UNSENT_BYTES_MAX;
}

/* True if it has more to give. */
static bool serve(af_connection *connection, uint64_t until_ns)
{
    af_feeds_resume(connection);
    af_call_unpark(connection);
    while (may_take(connection)) {
        ProtobufCBinaryData message;
        af_error error;
        af_frame_status status = af_unframe(&connection->input, &message, &error);
        size_t size =
            status == AF_FRAME_READY ? message.len : af_unframer_pending(&connection->input);
        if (!connection->greeted && status != AF_FRAME_BROKEN && size > HELLO_BYTES_MAX) {
            af_error_set(&error, AF_CODE_PROTOCOL,
                         "send a hello as the first request, of at most %d bytes", HELLO_BYTES_MAX);
            status = AF_FRAME_BROKEN;
        }
        if (status == AF_FRAME_PARTIAL) {
            await_more(connection);
            return false;
        }
        connection->deadline_ms = 0;
        if (status == AF_FRAME_BROKEN)
            af_connection_fail(connection, 0, &error);
        else
            af_call_start(connection, message);
        if (uv_hrtime() > until_ns)
            return true;
    }
    if (connection->ending) {
        keep_reading(connection);
        mark_unsent(connection);
    } else {
        connection->deadline_ms = 0; /* The delay is ours. */
    }
    return false;
}

void af_connections_wake(af_server *server)
{
    af_connection *connection;
    DL_FOREACH (server->connections.all, connection)
        mark_ready(connection);
}

void af_connections_serve(af_server *server)
{
    af_connections *connections = &server->connections;
    af_connection *connection;
    if (connections->stalled && !af_store_is_congested(server)) {
        connections->stalled = false;
        af_connections_wake(server);
    }
    for (uint64_t start_ns = uv_hrtime(), now_ns = start_ns;
         (connection = connections->ready) && now_ns - start_ns < PASS_NS; now_ns = uv_hrtime()) {
        bool more = serve(connection, now_ns + TURN_NS);
        unmark(connection, true, false);
        if (more)
            mark_ready(connection);
    }
}

void af_connections_expire(af_server *server)
{
    uint64_t now_ms = uv_now(&server->loop);
    if (now_ms - server->connections.expired_ms < 1000)
        return;
    server->connections.expired_ms = now_ms;
    af_connection *connection, *next;
    DL_FOREACH_SAFE (server->connections.all, connection, next) {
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

static af_connection *add_connection(af_server *server)
{
    af_connection *connection = af_alloc(sizeof *connection);
    connection->server = server;
    connection->socket.data = connection;
    uv_tcp_init(&server->loop, &connection->socket);
    DL_APPEND(server->connections.all, connection);
    server->connections.count++;
    return connection;
}

void af_connection_relay(af_server *server, af_relay *relay, bool is_local)
{
    relay->connection = add_connection(server);
    relay->connection->relay = relay;
    relay->connection->is_local = is_local;
}

static void on_connection(uv_stream_t *listener, int status)
{
    af_server *server = listener->data;
    af_connections *connections = &server->connections;
    if (status < 0)
        return;
    af_connection *connection = add_connection(server);
    connection->deadline_ms = uv_now(&server->loop) + PATIENCE_MS;
    if (uv_accept(listener, (uv_stream_t *)&connection->socket) < 0 || server->stopping) {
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
    connection->is_local = af_address_is_loopback(&peer);
    connection->tls = connections->tls ? af_tls_open(connections->tls) : NULL;
    uv_tcp_nodelay(&connection->socket, 1);
    uv_tcp_keepalive(&connection->socket, 1, KEEPALIVE_SECONDS);
    keep_reading(connection);
}

/* Stays under the limit on open files, past which libuv drops connections without a word. */
static size_t connections_allowed(uint64_t wanted)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = AF_LESSER(files.rlim_max, AF_LESSER(wanted, INT32_MAX) + RESERVED_FDS);
    setrlimit(RLIMIT_NOFILE, &files);
    return AF_LESSER(wanted, files.rlim_cur - AF_LESSER(RESERVED_FDS, files.rlim_cur / 2));
}

bool af_connections_listen(af_server *server, af_address *address, af_error *error)
{
    af_connections *connections = &server->connections;
    int fd = af_address_listen(address, error);
    if (fd < 0)
        return false;
    connections->count_max = connections_allowed(
        server->settings->max_connections ? server->settings->max_connections : CONNECTIONS_MAX);
    connections->listener.data = server;
    uv_tcp_init(&server->loop, &connections->listener);
    uv_tcp_open(&connections->listener, fd);
    int status = uv_listen((uv_stream_t *)&connections->listener, SOMAXCONN, on_connection);
    return status == 0 ||
           af_fail(error, AF_CODE_UNAVAILABLE, "cannot listen: %s", uv_strerror(status));
}

void af_connections_close(af_server *server)
{
    af_connection *connection, *next;
    DL_FOREACH_SAFE (server->connections.all, connection, next)
        af_connection_close(connection);
}
