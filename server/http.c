#include "server/http.h"

#include <microhttpd.h>
#include <string.h>

#include "server/server.h"

enum { CONNECTIONS_MAX = 64, IDLE_SECONDS = 10 };

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body,
                                  size_t *body_size, /* NOLINT: libmicrohttpd's signature */
                                  void **state)
{
    (void)version, (void)body, (void)body_size, (void)state;
    const af_server *server = context;
    bool asks_ready = strcmp(path, "/readyz") == 0;
    if (!asks_ready && strcmp(path, "/healthz") != 0)
        return respond(connection, MHD_HTTP_NOT_FOUND,
                       "not found; there are /healthz and /readyz\n");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "use GET\n");
    if (asks_ready && server->stopping)
        return respond(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "stopping\n");
    return respond(connection, MHD_HTTP_OK, "ok\n");
}

static void on_timer(uv_timer_t *timer)
{
    af_http *http = AF_OWNER(timer, af_http, timer);
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    if (MHD_get_timeout(http->daemon, &timeout_ms) == MHD_YES)
        uv_timer_start(timer, on_timer, AF_GREATER(timeout_ms, 1), 0);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    on_timer(&AF_OWNER(poll, af_http, poll)->timer);
}

bool af_http_listen(af_server *server, af_address *address, af_error *error)
{
    af_http *http = &server->http;
    int fd = af_address_listen(address, error);
    if (fd < 0)
        return false;
    http->daemon =
        MHD_start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET,
                         fd, MHD_OPTION_CONNECTION_LIMIT, CONNECTIONS_MAX,
                         MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (!http->daemon)
        return af_fail(error, AF_CODE_UNAVAILABLE, "cannot serve HTTP on %s",
                       af_address_text(address).text);
    uv_timer_init(&server->loop, &http->timer);
    uv_poll_init(&server->loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->poll, UV_READABLE, on_readable);
    return true;
}

void af_http_close(af_http *http)
{
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
}
