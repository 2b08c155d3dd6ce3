#include "clients/c/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "proto/wire/arena.h"

struct af_lookup {
    char *host, *port;
    int bell;
    af_lookup_result result;
    atomic_bool ended;
    atomic_int owners; /* The thread and its starter; the last to let go frees it. */
};

af_lookup_result af_lookup_now(const char *host, const char *port, int flags)
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV | flags};
    af_lookup_result result = {0};
    result.status = getaddrinfo(host, port, &hints, &result.found);
    return result;
}

static void *look_up(void *argument)
{
    af_lookup *lookup = argument;
    lookup->result = af_lookup_now(lookup->host, lookup->port, 0);
    lookup->ended = true;
    af_bell_ring(lookup->bell);
    af_lookup_free(lookup);
    return NULL;
}

af_lookup *af_lookup_start(const char *host, const char *port)
{
    af_lookup *lookup = af_alloc(sizeof *lookup);
    *lookup =
        (af_lookup){af_copy_text(host), af_copy_text(port), .bell = af_bell_open(), .owners = 2};
    if (af_thread_start(look_up, lookup))
        return lookup;
    lookup->owners = 1;
    af_lookup_free(lookup);
    return NULL;
}

int af_lookup_fd(const af_lookup *lookup)
{
    return af_bell_copy(lookup->bell);
}

bool af_lookup_has_ended(const af_lookup *lookup)
{
    return lookup->ended;
}

bool af_lookup_take(af_lookup *lookup, af_lookup_result *result)
{
    if (!lookup->ended)
        return false;
    *result = lookup->result;
    lookup->result.found = NULL;
    return true;
}

void af_lookup_free(af_lookup *lookup)
{
    if (!lookup || --lookup->owners)
        return;
    if (lookup->result.found)
        freeaddrinfo(lookup->result.found);
    af_socket_close(lookup->bell);
    free(lookup->host);
    free(lookup->port);
    free(lookup);
}
