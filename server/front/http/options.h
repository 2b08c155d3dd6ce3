/* Reads the fields of a request that its URL gives, as in ?dry_run=true&at=-1h. */
#pragma once

#include <microhttpd.h>

#include "server/front/http/translation.h"

bool af_options_read(struct MHD_Connection *http, af_translation *translation, af_error *error);
