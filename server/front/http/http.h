/* The inspector, the JSON API and the operators' pages, served by libmicrohttpd from our own loop.
 */
#pragma once

#include <microhttpd.h>
#include <uv.h>

#include "server/os/address.h"

typedef struct af_server af_server;

/* Streams and idle connections stay short of the limit, so that a probe always finds room. */
enum { AF_HTTP_STREAMS_MAX = 256, AF_HTTP_KEPT_MAX = 320, AF_HTTP_CONNECTIONS_MAX = 384 };

typedef struct {
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer, heartbeat;
    struct af_exchange *exchanges;
    unsigned connections, streams;
    bool is_woken, is_stopped;
} af_http;

bool af_http_listen(af_server *server, af_address *address, af_error *error);
/* Something has been resumed. */
void af_http_wake(af_http *http);
/* Takes the response, and adds the headers that every one has. */
enum MHD_Result af_http_respond(struct MHD_Connection *connection, unsigned status,
                                const char *type, struct MHD_Response *response);
/* After the loop has ended. */
void af_http_close(af_server *server);
