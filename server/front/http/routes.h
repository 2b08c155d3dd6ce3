/* Reads what an HTTP request's path, method and headers ask for, and checks that no other site sent
 * it. */
#pragma once

#include <microhttpd.h>

#include "server/front/http/translation.h"

/* Never NULL. */
const char *af_header_of(struct MHD_Connection *http, const char *name);
const char *af_token_of(struct MHD_Connection *http);

/* False if a page of another site may have sent it or, without tokens, another machine. */
bool af_route_is_own(struct MHD_Connection *http, bool has_tokens, af_error *error);
/* Sets up the translation for a path under /v1/. Returns 0, or a status with its cause. */
unsigned af_route(struct MHD_Connection *http, const char *method, const char *path,
                  af_translation *translation, af_error *error);
