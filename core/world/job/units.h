/* The measure of work, which the daemon shares out among worlds. */
#pragma once

#include <stdint.h>

/* Work is counted in units of about a quarter of a microsecond. */
#define AF_UNLIMITED (INT64_MAX / 2)
