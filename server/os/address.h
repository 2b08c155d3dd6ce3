/* Reads, prints and listens on the addresses that the settings give. No name is ever looked up. */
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

bool af_address_is_loopback(const af_address *address);
/* HOST:PORT or [HOST]:PORT, where HOST is an address or localhost. */
bool af_address_read(af_address *address, const char *option, const char *text, af_error *error);
af_address_name af_address_text(const af_address *address);
/* A listening socket, or -1. Fills in the port that was picked. */
int af_address_listen(af_address *address, af_error *error);
