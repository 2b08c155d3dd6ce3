/* /healthz and /readyz, served by libmicrohttpd from our own loop. */
#pragma once

#include <uv.h>

#include "server/address.h"

typedef struct af_server af_server;

typedef struct {
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
} af_http;

bool af_http_listen(af_server *server, af_address *address, af_error *error);
/* After its handles have been closed. */
void af_http_close(af_http *http);
