/* The client's insides. */
#pragma once

#include "clients/c/contact.h"
#include "clients/c/local.h"
#include "clients/c/queue.h"

struct af_client {
    char *token;
    char id[33];
    AfRole role;
    uint32_t give_up_ms;
    af_protection protection;

    af_queue queue;
    AF_ARRAY(af_contact *) contacts; /* Outside a cluster, at most one is not down. */
    af_own_engine own;
    af_arena replies;

    af_watchlist *watchlist; /* Of the contacts' sockets, once it knows that it is in a cluster. */
    uint32_t silence_ms;     /* 0 while it knows of no other daemon to turn to. */
    uint64_t losses, passages, locates; /* Counters, from which each takes a number. */
    af_error failure;                   /* Of the last loss. With AF_CODE_DENIED it stays down. */
    bool busy;                          /* Callbacks may be running. */
    bool closing;
};

/* AF_ENGINE is 0 in a library that is built without the engine. */
#define af_is_local(client) (AF_ENGINE && (client)->own.engine)

static inline bool af_in_cluster(const af_client *client)
{
    return client->queue.by_world;
}
