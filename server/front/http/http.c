#include "server/front/http/http.h"

#include <stdio.h>
#include <string.h>

#include "server/front/http/assets.h"
#include "server/front/http/exchange.h"
#include "server/front/http/https.h"

enum { IDLE_SECONDS = 10, HEARTBEAT_MS = 3000, QUICK_RUNS = 128 };

static bool is_crowded(struct MHD_Connection *connection)
{
    const af_http *http =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    return http->sockets > AF_HTTP_KEPT_MAX;
}

enum MHD_Result af_http_respond(struct MHD_Connection *connection, unsigned status,
                                const char *type, struct MHD_Response *response)
{
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; "
         "form-action 'none'; frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-store"},
    };
    for (size_t i = 0; i < AF_COUNT(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (strcmp(type, "text/event-stream") == 0) /* Or nginx holds the events back. */
        MHD_add_response_header(response, "X-Accel-Buffering", "no");
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || is_crowded(connection))
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *text)
{
    return af_http_respond(
        connection, status, type ? type : "text/plain; charset=utf-8",
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_PERSISTENT));
}

/* These hold nothing of any world, and need no token. */
static enum MHD_Result serve_page(const af_http *http, struct MHD_Connection *connection,
                                  const char *method, const char *path)
{
    const af_asset *asset = af_assets;
    while (asset->path && strcmp(asset->path, strcmp(path, "/") == 0 ? "/index.html" : path) != 0)
        asset++;
    bool asks_ready = strcmp(path, "/readyz") == 0;
    if (!asset->path && !asks_ready && strcmp(path, "/healthz") != 0)
        return respond(connection, MHD_HTTP_NOT_FOUND, NULL,
                       "not found; there are /, /v1/, /metrics, /healthz and /readyz\n");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, NULL, "use GET\n");
    if (asks_ready && http->connections->loop->stopping)
        return respond(connection, MHD_HTTP_SERVICE_UNAVAILABLE, NULL, "stopping\n");
    const char *why_not = asks_ready ? http->placement->why_unavailable(http->placement) : NULL;
    if (why_not) {
        char line[sizeof(af_error){0}.text + 1];
        int size = snprintf(line, sizeof line, "%s\n", why_not);
        return af_http_respond(connection, MHD_HTTP_SERVICE_UNAVAILABLE,
                               "text/plain; charset=utf-8",
                               MHD_create_response_from_buffer(size, line, MHD_RESPMEM_MUST_COPY));
    }
    return respond(connection, MHD_HTTP_OK, asset->type, asset->path ? asset->text : "ok\n");
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_size, void **state)
{
    (void)version;
    if (*state)
        return af_exchange_continue(*state, body, body_size);
    bool is_api = strncmp(path, "/v1/", strlen("/v1/")) == 0;
    if (!is_api && strcmp(path, "/metrics") != 0)
        return serve_page(context, connection, method, path);
    *state = af_exchange_open(context, connection, method, is_api ? path + strlen("/v1/") : NULL);
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how)
{
    (void)context, (void)connection, (void)how;
    if (*state)
        af_exchange_close(*state);
    *state = NULL;
}

static void on_timer(uv_timer_t *timer);
static void on_idle(uv_idle_t *idle);

/* A request takes several runs, and a large one many. A timer of 0 ms would not let libuv before
 * 1.45 poll between them. They are counted, since libmicrohttpd also asks for one run after another
 * while a TLS client is stalled. */
static void run(af_http *http)
{
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    uv_idle_stop(&http->idle);
    MHD_run(http->daemon);
    if (MHD_get_timeout(http->daemon, &timeout_ms) != MHD_YES)
        return;
    if (!timeout_ms && http->quick_runs) {
        http->quick_runs--;
        uv_idle_start(&http->idle, on_idle);
    } else {
        uv_timer_start(&http->timer, on_timer, AF_GREATER(timeout_ms, 1), 0);
    }
}

static void on_timer(uv_timer_t *timer)
{
    run(AF_OWNER(timer, af_http, timer));
}

static void on_idle(uv_idle_t *idle)
{
    run(AF_OWNER(idle, af_http, idle));
}

void af_http_wake(af_http *http)
{
    http->quick_runs = QUICK_RUNS;
    if (!http->is_stopped)
        uv_idle_start(&http->idle, on_idle);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    af_http *http = AF_OWNER(poll, af_http, poll);
    http->quick_runs = QUICK_RUNS;
    run(http);
}

static void on_heartbeat(uv_timer_t *timer)
{
    af_exchanges_keep_alive(AF_OWNER(timer, af_http, heartbeat));
}

/* At its limit libmicrohttpd stops listening, until the run after one that has closed something. */
static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what)
{
    (void)connection;
    af_http *http = *state = context;
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        http->sockets++;
    } else {
        http->sockets--;
        af_http_wake(http);
    }
}

bool af_http_listen(af_http *http, const af_settings *settings, af_address *address,
                    af_error *error)
{
    uv_loop_t *loop = &http->connections->loop->uv;
    bool has_tls = settings->tls_certificate;
    int fd = !has_tls || af_https_load(settings, error) ? af_address_listen(address, error) : -1;
    if (fd < 0)
        return false;
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_CERT_CALLBACK, 0, (void *)af_https_certificate},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    http->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (has_tls ? MHD_USE_TLS : 0), 0,
                         NULL, NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET, fd,
                         MHD_OPTION_CONNECTION_LIMIT, AF_HTTP_CONNECTIONS_MAX,
                         MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
                         on_completed, NULL, MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
                         MHD_OPTION_ARRAY, has_tls ? tls : &tls[AF_COUNT(tls) - 1], MHD_OPTION_END);
    if (!http->daemon)
        return af_fail(error, AF_CODE_UNAVAILABLE, "cannot serve HTTP on %s",
                       af_address_text(address).text);
    af_polls_init(&http->polls, http->connections);
    uv_idle_init(loop, &http->idle);
    uv_timer_init(loop, &http->timer);
    uv_timer_init(loop, &http->heartbeat);
    uv_timer_start(&http->heartbeat, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    uv_poll_init(loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->poll, UV_READABLE, on_readable);
    return true;
}

void af_http_close(af_http *http)
{
    http->is_stopped = true;
    if (http->daemon) {
        af_exchanges_resume(http);
        MHD_run(http->daemon); /* Sends the last answers. */
        af_exchanges_resume(http);
        MHD_stop_daemon(http->daemon);
    }
    af_https_unload();
}
