/* The client's insides, for its blocking calls. */
#pragma once

#include "clients/c/link.h"
#include "clients/c/queue.h"

typedef enum { AF_LINK_DOWN, AF_LINK_DIALLING, AF_LINK_GREETING, AF_LINK_UP } af_link_state;

struct af_client {
    char *server, *token;
    char id[33];
    uint32_t give_up_ms;

    af_queue queue;
    af_link link;
    af_arena replies;

    af_link_state state;
    uint64_t connections; /* That have been made. */
    int64_t due_ms;       /* Of the next attempt, or of the end of this dial. */
    int64_t lost_ms;
    uint32_t backoff_ms;
    af_error failure; /* Why it is down. With AF_CODE_DENIED it stays down. */
    bool busy;        /* Callbacks may be running. */
    bool closing;
};

/* Starts an attempt to connect, due or not. It must be down. */
void af_client_dial(af_client *client);
