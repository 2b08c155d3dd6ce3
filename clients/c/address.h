/* Where a daemon is, and how the way there is protected. */
#pragma once

#include "clients/c/affect.h"
#include "proto/transport/transport.h"

#define AF_TLS_SCHEME "tls://"

/* The same for every node. */
typedef struct {
    SSL_CTX *trust; /* NULL without TLS. */
    bool loopback_only;
} af_protection;

/* `tls` turns TLS on, as `def` can. Free it either way. */
bool af_protection_init(af_protection *protection, const af_client_def *def, bool tls,
                        af_error *error);
void af_protection_free(af_protection *protection);

/* All zeroes is one that has not been found. */
typedef struct {
    struct addrinfo *found;
    X509_VERIFY_PARAM *identity; /* Whom its certificate must be for. */
} af_address;

/* Blocks, unless the HOST of HOST:PORT is numeric. AF_CODE_UNAVAILABLE means that the host was not
 * found. A failure leaves `address` as it was. */
bool af_address_look_up(af_address *address, const char *server, const af_protection *protection,
                        af_error *error);
void af_address_free(af_address *address);
