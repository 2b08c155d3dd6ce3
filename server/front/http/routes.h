/* Reads what an HTTP request's path, method and headers ask for. */
#pragma once

#include <microhttpd.h>

#include "server/front/http/translation.h"

/* Sets up the translation for a path under /v1/. Returns 0, or a status with its cause. */
unsigned af_route(struct MHD_Connection *http, const char *method, const char *path,
                  af_translation *translation, af_error *error);
