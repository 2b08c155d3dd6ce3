/* The start of a save, which is all that a client reads of one. core/past/save.h has the layout. */
#pragma once

#include "proto/wire/error.h"

/* The name that its world had, which the caller frees. NULL on failure. */
char *af_saved_world(const uint8_t *save, size_t size, af_error *error);
