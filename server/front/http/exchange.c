#include "server/front/http/exchange.h"

#include <string.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/front/http/routes.h"
#include "server/front/http/senders.h"
#include "server/front/http/translation.h"

enum { BODY_BYTES_MAX = 4 << 20, STREAM_BLOCK_BYTES = 32 << 10 };

struct af_exchange {
    af_http *service;
    struct MHD_Connection *http; /* NULL once that is over. */
    af_relay relay;
    af_poller poller; /* A long poll has this in place of the relay, once its body is read. */
    af_translation translation;
    size_t sent; /* Of a stream's text. */
    bool asked, suspended;
    bool is_counted; /* Among the streams. */
    bool takes_save; /* Its body may be a save, and its caller may restore one. */
    bool busy;       /* A worker has the translation. */
    uv_work_t work;
    af_exchange *next, *prev;
};

static void suspend(af_exchange *exchange)
{
    exchange->suspended = true;
    MHD_suspend_connection(exchange->http);
}

static void resume(af_exchange *exchange)
{
    if (!exchange->suspended)
        return;
    exchange->suspended = false;
    MHD_resume_connection(exchange->http);
    af_http_wake(exchange->service);
}

static void translate(uv_work_t *work)
{
    af_translation *translation = &AF_OWNER(work, af_exchange, work)->translation;
    (translation->replies.input.size ? af_translate_replies : af_translate_request)(translation);
}

static void advance(af_exchange *exchange);

/* The exchange's own connection has only shown whose token it is. */
static void join_poll(af_exchange *exchange)
{
    af_connection *connection = exchange->relay.connection;
    af_error error = {0};
    exchange->busy = true; /* So that it does not advance meanwhile. */
    if (!af_poll_join(&exchange->service->polls, &exchange->poller, &connection->caller,
                      &exchange->translation, &error))
        af_translate_error(&exchange->translation, 0, &error);
    af_connection_close(connection);
    exchange->busy = false;
}

static void on_translated(uv_work_t *work, int status)
{
    (void)status;
    af_exchange *exchange = AF_OWNER(work, af_exchange, work);
    af_connection *connection = exchange->relay.connection;
    af_buffer *frames = &exchange->translation.frames;
    exchange->busy = false;
    if (!exchange->http) {
        af_exchange_close(exchange);
        return;
    }
    if (connection && exchange->translation.poll && !exchange->translation.is_complete) {
        join_poll(exchange);
    } else if (connection && frames->size) {
        af_buffer_append(&connection->input.input, frames->bytes, frames->size);
        af_buffer_free(frames);
        af_connection_wake(connection);
    }
    advance(exchange);
}

static void send_to_worker(af_exchange *exchange)
{
    exchange->busy = true;
    uv_queue_work(&exchange->service->connections->loop->uv, &exchange->work, translate,
                  on_translated);
}

/* Replies are taken only once the last have been sent, so a slow reader is a slow connection. */
static void advance(af_exchange *exchange)
{
    af_translation *translation = &exchange->translation;
    af_connection *connection = exchange->relay.connection;
    if (exchange->busy || !exchange->asked)
        return;
    if (translation->text.size || translation->is_complete) {
        af_poll_leave(&exchange->poller, translation->status != MHD_HTTP_OK);
        resume(exchange);
    } else if (af_poll_take(&exchange->poller, translation)) {
        send_to_worker(exchange);
    } else if (exchange->poller.is_done) {
        af_poll_leave(&exchange->poller, false);
        af_translate_polled(translation);
        resume(exchange);
    } else if (exchange->poller.poll) {
        return;
    } else if (!connection) {
        af_error error = {0};
        af_error_set(&error, AF_CODE_OUTCOME_UNKNOWN, "the daemon closed the connection");
        af_translate_error(translation, MHD_HTTP_SERVICE_UNAVAILABLE, &error);
        resume(exchange);
    } else if (connection->output.size && !translation->poll) {
        af_buffer_append(&translation->replies.input, connection->output.bytes,
                         connection->output.size);
        af_buffer_free(&connection->output);
        af_connection_wake(connection);
        af_loop_hurry(exchange->service->connections->loop);
        send_to_worker(exchange);
    }
}

static void on_relayed(af_relay *relay)
{
    advance(AF_OWNER(relay, af_exchange, relay));
}

static void on_polled(af_poller *poller)
{
    advance(AF_OWNER(poller, af_exchange, poller));
}

static bool has_room(const af_exchange *exchange, uint64_t size, af_error *error)
{
    unsigned size_max = exchange->takes_save ? AF_RAW_SAVE_BYTES_MAX : BODY_BYTES_MAX;
    return size <= size_max ||
           af_fail(error, AF_CODE_LIMIT, "the body is over %u MiB; %s, or send it over TCP",
                   size_max >> 20,
                   exchange->takes_save ? "POST it to upload in pieces" : "split it");
}

static unsigned count_stream(af_exchange *exchange, af_error *error)
{
    af_http *http = exchange->service;
    if (http->streams == AF_HTTP_STREAMS_MAX) {
        af_error_set(error, AF_CODE_UNAVAILABLE,
                     "the daemon is at its limit of %d streams over HTTP; close one, or use TCP",
                     AF_HTTP_STREAMS_MAX);
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
    http->streams++;
    exchange->is_counted = true;
    return 0;
}

/* Returns 0, or a status with its cause. */
static unsigned admit(af_exchange *exchange, const char *method, const char *path, af_error *error)
{
    af_http *service = exchange->service;
    struct MHD_Connection *http = exchange->http;
    if (!af_sender_is_allowed(http, af_tokens_are_needed(service->tokens), error))
        return MHD_HTTP_FORBIDDEN;
    if (service->connections->loop->stopping) {
        af_error_set(error, AF_CODE_UNAVAILABLE, "the daemon is stopping");
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
    const void *peer =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    af_connection_relay(service->connections, &exchange->relay, af_address_is_loopback(peer));
    if (!af_access_admit(&exchange->relay.connection->caller, service->tokens, af_token_of(http),
                         error))
        return MHD_HTTP_UNAUTHORIZED;
    unsigned status = path ? af_route(http, method, path, &exchange->translation, error) : 0;
    exchange->takes_save = exchange->translation.form == AF_BODY_SAVE &&
                           exchange->translation.request.kind_case == AF_REQUEST__KIND_RESTORE &&
                           exchange->relay.connection->caller.role >= AF_ROLE_GAME;
    if (!has_room(exchange, strtoull(af_header_of(http, MHD_HTTP_HEADER_CONTENT_LENGTH), NULL, 10),
                  error))
        return MHD_HTTP_CONTENT_TOO_LARGE;
    bool waits = exchange->translation.is_stream || exchange->translation.poll;
    return !status && waits ? count_stream(exchange, error) : status;
}

af_exchange *af_exchange_open(af_http *service, struct MHD_Connection *http, const char *method,
                              const char *path)
{
    af_exchange *exchange = af_alloc(sizeof *exchange);
    af_translation *translation = &exchange->translation;
    exchange->service = service;
    exchange->http = http;
    exchange->relay.notify = on_relayed;
    exchange->poller.notify = on_polled;
    DL_APPEND(service->exchanges, exchange);
    af_error error = {0};
    unsigned status = admit(exchange, method, path, &error);
    if (status) {
        af_translate_error(translation, status, &error);
    } else if (!path) {
        translation->status = MHD_HTTP_OK;
        translation->type = "text/plain; version=0.0.4; charset=utf-8";
        af_health_write_metrics(service->monitor, &exchange->relay.connection->caller,
                                &translation->text);
    }
    if (status == MHD_HTTP_CONTENT_TOO_LARGE) /* At once, and the body is never read. */
        af_exchange_continue(exchange, NULL, &(size_t){0});
    return exchange;
}

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t size_max)
{
    (void)position;
    af_exchange *exchange = context;
    af_buffer *text = &exchange->translation.text;
    if (!exchange->busy && !text->size && exchange->translation.is_complete)
        return exchange->translation.file_size ? MHD_CONTENT_READER_END_WITH_ERROR
                                               : MHD_CONTENT_READER_END_OF_STREAM;
    if (exchange->busy || !text->size) {
        suspend(exchange);
        return 0;
    }
    size_t size = AF_LESSER(size_max, text->size - exchange->sent);
    memcpy(out, text->bytes + exchange->sent, size);
    exchange->sent += size;
    if (exchange->sent == text->size) {
        exchange->sent = 0;
        af_buffer_free(text);
        advance(exchange);
    }
    return (ssize_t)size;
}

static void take_body(af_exchange *exchange, const char *body, size_t size)
{
    af_translation *translation = &exchange->translation;
    af_error error = {0};
    if (translation->status)
        return;
    if (!has_room(exchange, translation->body.size + size, &error))
        af_translate_error(translation, MHD_HTTP_CONTENT_TOO_LARGE, &error);
    else
        af_buffer_append(&translation->body, body, size);
}

enum MHD_Result af_exchange_continue(af_exchange *exchange, const char *body, size_t *size)
{
    af_translation *translation = &exchange->translation;
    if (*size) {
        take_body(exchange, body, *size);
        *size = 0;
        return MHD_YES;
    }
    if (exchange->busy || !translation->status) {
        if (exchange->service->is_stopped)
            return MHD_NO;
        suspend(exchange);
        if (!exchange->asked)
            send_to_worker(exchange);
        exchange->asked = true;
        return MHD_YES;
    }
    return af_http_respond(
        exchange->http, translation->status, translation->type,
        translation->is_stream || translation->file_size
            ? MHD_create_response_from_callback(translation->is_stream ? MHD_SIZE_UNKNOWN
                                                                       : translation->file_size,
                                                STREAM_BLOCK_BYTES, read_stream, exchange, NULL)
            : MHD_create_response_from_buffer(translation->text.size, translation->text.bytes,
                                              MHD_RESPMEM_PERSISTENT));
}

void af_exchange_close(af_exchange *exchange)
{
    exchange->http = NULL;
    exchange->asked = exchange->suspended = false;
    af_poll_leave(&exchange->poller, false);
    if (exchange->relay.connection)
        af_connection_close(exchange->relay.connection);
    if (exchange->busy)
        return;
    exchange->service->streams -= exchange->is_counted;
    DL_DELETE(exchange->service->exchanges, exchange);
    af_translation_free(&exchange->translation);
    free(exchange);
}

void af_exchanges_keep_alive(af_http *service)
{
    for (af_exchange *exchange = service->exchanges; exchange; exchange = exchange->next) {
        af_translation *translation = &exchange->translation;
        if (exchange->suspended && !exchange->busy && translation->is_stream &&
            translation->status) {
            af_buffer_printf(&translation->text, ": \n\n");
            resume(exchange);
        }
    }
}

void af_exchanges_resume(af_http *service)
{
    for (af_exchange *exchange = service->exchanges; exchange; exchange = exchange->next)
        resume(exchange);
}
