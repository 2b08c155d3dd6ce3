/* Serves the inspector, the JSON API and the operators' pages. libmicrohttpd runs on the daemon's
 * own loop, so nothing here may block. */
#pragma once

#include <microhttpd.h>
#include <uv.h>

#include "server/front/health.h"
#include "server/front/http/polls.h"
#include "server/os/settings.h"

/* Streams and idle connections stay short of the limit, so that a probe always gets in. */
enum { AF_HTTP_STREAMS_MAX = 256, AF_HTTP_KEPT_MAX = 320, AF_HTTP_CONNECTIONS_MAX = 384 };

typedef struct {
    af_connections *connections;
    const af_tokens *tokens;
    const af_placement *placement;
    const af_monitor *monitor;

    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_idle_t idle;
    uv_timer_t timer, heartbeat;
    struct af_exchange *exchanges;
    af_polls polls;
    unsigned sockets, streams;
    unsigned quick_runs; /* How many more may follow without a pause. */
    bool is_stopped;
} af_http;

bool af_http_listen(af_http *http, const af_settings *settings, af_address *address,
                    af_error *error);
/* Has libmicrohttpd run again, after one of its connections was resumed. */
void af_http_wake(af_http *http);
/* Takes the response, and adds the headers that every one has. */
enum MHD_Result af_http_respond(struct MHD_Connection *connection, unsigned status,
                                const char *type, struct MHD_Response *response);
/* After the loop has ended. */
void af_http_close(af_http *http);
