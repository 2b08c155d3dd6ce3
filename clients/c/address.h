/* Where a daemon is, and how the connection to it is protected. */
#pragma once

#include "clients/c/affect.h"
#include "clients/c/lookup.h"
#include "clients/c/tls.h"

#define AF_TLS_SCHEME "tls://"

/* The same for every node. */
typedef struct {
    af_trust *trust; /* NULL without TLS. */
    bool loopback_only;
} af_protection;

/* `tls` turns TLS on, as `def` can. Free it either way. */
bool af_protection_init(af_protection *protection, const af_client_def *def, bool tls,
                        af_error *error);
void af_protection_free(af_protection *protection);

/* All zeroes is one that has not been parsed. */
typedef struct {
    char *host, *port;
    bool is_name;           /* If so, its addresses may change. */
    struct addrinfo *found; /* NULL until it is. */
    af_lookup *lookup;      /* One whose result has not been taken. */
} af_address;

/* Takes HOST:PORT. A numeric HOST is found at once. */
bool af_address_parse(af_address *address, const char *server, const af_protection *protection,
                      af_error *error);
/* Blocks. AF_CODE_UNAVAILABLE means that the host was not found. A failure leaves `found` alone. */
bool af_address_look_up(af_address *address, const af_protection *protection, af_error *error);
/* Starts a lookup, unless one is under way. False if it cannot. */
bool af_address_start_lookup(af_address *address);
/* Takes its result, if there is one by now. Fails as af_address_look_up does. */
bool af_address_take_lookup(af_address *address, const af_protection *protection, af_error *error);
void af_address_free(af_address *address);
