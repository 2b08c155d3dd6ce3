/* An exchange is one request to the JSON API. It is a connection of its own, so that it meets the
 * same handlers, roles and back-pressure as one over TCP. */
#pragma once

#include <microhttpd.h>

#include "server/front/http/http.h"

typedef struct af_exchange af_exchange;

/* `path` follows /v1/; NULL asks for the metrics. */
af_exchange *af_exchange_open(af_http *service, struct MHD_Connection *http, const char *method,
                              const char *path);
/* For each further call from libmicrohttpd. */
enum MHD_Result af_exchange_continue(af_exchange *exchange, const char *body, size_t *size);
void af_exchange_close(af_exchange *exchange);

/* Lets each idle stream find out whether its reader has gone. */
void af_exchanges_keep_alive(af_http *service);
/* libmicrohttpd cannot stop while any is suspended. */
void af_exchanges_resume(af_http *service);
