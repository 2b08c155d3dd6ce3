/* One non-blocking TCP connection to a daemon, and the bytes on their way through it. */
#pragma once

#include "clients/c/address.h"
#include "proto/wire/frame.h"

typedef struct {
    af_address address;
    const struct addrinfo *untried; /* In this attempt. */
    int fd;                         /* The socket, or a lookup's descriptor before it; or -1. */
    af_watchlist *watchlist;
    short watched; /* The events that `watchlist` has for it. */
    short ready;   /* Those that it has shown since it was last served. */
    af_buffer output;
    size_t written;
    af_unframer unframer;
    uint64_t received; /* Bytes, over all its connections. */

    af_session *tls;
    af_buffer sealed; /* A piece of `output`, encrypted. */
    size_t sealed_written;
    bool handshake_failed;
} af_link;

/* Each of these returns NULL, or what went wrong. */

/* Starts connecting to the first address that will have it; the socket turns writable when done. */
const char *af_link_dial(af_link *link);
/* The same for the addresses that are left, after one has failed with `reason`. */
const char *af_link_dial_next(af_link *link, const char *reason);
/* Reads once into `unframer`, which may gain last words even on a failure. `more` says whether the
 * socket may hold more. */
const char *af_link_read(af_link *link, bool *more);

/* Starts the handshake, if there is one, on a socket that has connected. */
void af_link_begin(af_link *link, const af_protection *protection);
/* Has the list note these events in `ready`, until the socket is closed. */
void af_link_watch(af_link *link, af_watchlist *list, short events);
/* Whether af_link_write has something to write now. */
bool af_link_has_output(const af_link *link);
/* Writes some of `output`; true if the socket took all that it was offered. A failure is left for
 * af_link_read to find, after the daemon's last words. */
bool af_link_write(af_link *link);
/* Discards what is half sent or half received. */
void af_link_close(af_link *link);
