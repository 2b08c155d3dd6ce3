/* Where the daemon listens. */
#pragma once

#include <netinet/in.h>

#include "proto/wire/error.h"

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} af_address;

typedef struct {
    char text[INET6_ADDRSTRLEN + 8];
} af_address_name;

/* HOST:PORT or [HOST]:PORT. Refuses all but loopback, since nothing checks who connects. */
bool af_address_read(af_address *address, const char *option, const char *text, af_error *error);
af_address_name af_address_text(const af_address *address);
/* A listening socket, or -1. Fills in the port that was picked. */
int af_address_listen(af_address *address, af_error *error);
