/* Reads from the headers of an HTTP request who has sent it, and keeps out other sites' pages. */
#pragma once

#include <microhttpd.h>

#include "proto/wire/error.h"

/* Never NULL. */
const char *af_header_of(struct MHD_Connection *http, const char *name);
const char *af_token_of(struct MHD_Connection *http);

/* False if a page of another site may have sent it or, without tokens, another machine. */
bool af_sender_is_allowed(struct MHD_Connection *http, bool has_tokens, af_error *error);
