/* What the client needs of the operating system: system_linux.c or system_windows.c. A socket is an
 * int on both, since Windows keeps its handles within 32 bits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "proto/transport/sockets.h"

/* Before anything else here. */
void af_system_start(void);

/* Gives this thread C's locale, where the game's may have a decimal comma. Returns what to hand to
 * af_locale_restore. */
void *af_locale_plain(void);
void af_locale_restore(void *before);

/* ---- Sockets, none of which blocks or is inherited. Failure is -1 ---- */

/* Starts connecting. */
int af_socket_dial(const struct addrinfo *address);
/* NULL if it has connected, or else what went wrong. One that is still connecting has timed out. */
const char *af_socket_dialled(int fd);
ptrdiff_t af_socket_send(int fd, const void *bytes, size_t size);
ptrdiff_t af_socket_receive(int fd, void *bytes, size_t capacity);
/* Why the last call here failed; NULL if it only would have had to wait. */
const char *af_socket_problem(void);
/* Why getaddrinfo gave that status. */
const char *af_resolver_problem(int status);
void af_socket_close(int fd);
/* Returns those of the events that are ready. With an `fd` of -1 it only waits. */
short af_socket_await(int fd, short events, int timeout_ms);

/* ---- Several sockets at once ---- */

typedef struct af_watchlist af_watchlist;

/* NULL on failure. */
af_watchlist *af_watchlist_open(void);
void af_watchlist_close(af_watchlist *list);
/* Changes the events that are watched for; 0 is none. `ready` is where they are noted. */
void af_watchlist_change(af_watchlist *list, int fd, short from, short to, short *ready);
void af_watchlist_await(af_watchlist *list, int timeout_ms);
/* Turns readable when any of them is ready. Windows has no such thing, and gives -1. */
int af_watchlist_fd(const af_watchlist *list);

/* ---- Another thread ---- */

/* Nobody joins it, and it takes no signals. */
bool af_thread_start(void *(*run)(void *), void *argument);

/* A descriptor that turns readable when the bell is rung. Windows has none, and each of these
 * accepts its -1. */
int af_bell_open(void);
int af_bell_copy(int bell);
void af_bell_ring(int bell);
