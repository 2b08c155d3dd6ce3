/* Looks a host name up without blocking. The system's resolver only blocks, so each lookup has a
 * thread for as long as it takes. */
#pragma once

#include "clients/c/system.h"

typedef struct af_lookup af_lookup;

/* What getaddrinfo gave. The caller frees `found`. */
typedef struct {
    int status;
    struct addrinfo *found;
} af_lookup_result;

/* Blocks, unless `flags` has AI_NUMERICHOST. */
af_lookup_result af_lookup_now(const char *host, const char *port, int flags);

/* NULL if the system has no thread to spare. */
af_lookup *af_lookup_start(const char *host, const char *port);
/* A descriptor, for the caller to close, that turns readable when the result is there; or -1. */
int af_lookup_fd(const af_lookup *lookup);
bool af_lookup_has_ended(const af_lookup *lookup);
/* False while there is no result yet. */
bool af_lookup_take(af_lookup *lookup, af_lookup_result *result);
/* Does not wait for the thread. Accepts NULL. */
void af_lookup_free(af_lookup *lookup);
