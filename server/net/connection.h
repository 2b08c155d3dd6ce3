/* TCP connections: bytes in and out, and back-pressure. A client that sends faster than it can be
 * served, or does not read its replies, is simply not read from. */
#pragma once

#include <uv.h>

#include "proto/wire/frame.h"
#include "proto/wire/limits.h"
#include "server/os/address.h"
#include "server/os/tls.h"

typedef struct af_server af_server;
typedef struct af_call af_call;
typedef struct af_connection af_connection;

/* Stands in for the socket of a connection whose frames come and go some other way. */
typedef struct af_relay {
    af_connection *connection;              /* NULL once that has closed. */
    void (*notify)(struct af_relay *relay); /* It has output, has ended, or has closed. */
} af_relay;

struct af_connection {
    af_relay *relay;
    uv_tcp_t socket;
    uv_os_fd_t fd;
    af_server *server;
    af_unframer input;
    af_buffer output, writing;
    uv_write_t write;

    SSL *tls; /* NULL without. */
    bool is_local, greeted;
    const AfToken *grant;
    AfRole role;            /* The grant's. It stays for the calls that outlast the connection. */
    unsigned token_changes; /* Under way, and to be answered even if they shut it out. */
    bool has_backup;
    int backup;
    char client[AF_CLIENT_ID_BYTES_MAX + 1];
    size_t calls, call_bytes; /* Taken and not yet answered. */
    af_call *parked;          /* Nothing more is taken until this has been routed. */
    struct af_feed *feeds;    /* By id. */
    bool feeds_waiting;       /* Some wait for the output to drain. */

    /* In a cluster. */
    bool wants_pulses, turned_away;
    uint64_t roll_version;     /* Of the nodes that it has been told of. */
    size_t worlds_seen;        /* That a request without a world could mean, */
    char *default_world;       /* and the first, */
    uint64_t defaults_version; /* as of this. */

    bool reading, at_end; /* At end: the client has finished sending. */
    bool ending;          /* Takes no more, and closes once all is answered. */
    bool closing, closed;
    uint64_t deadline_ms; /* Loop time; 0 for none. */

    af_connection *next, *prev, *next_ready, *prev_ready, *next_unsent, *prev_unsent;
};

typedef struct {
    uv_tcp_t listener;
    af_connection *all;
    af_connection *ready;  /* May have a request to take. */
    af_connection *unsent; /* Have output, or may be ready to close. */
    SSL_CTX *tls;
    size_t count, count_max;
    bool stalled; /* Some wait for the disk to catch up. */
    uint64_t expired_ms;
    char scratch[1 << 16];
} af_connections;

bool af_connections_listen(af_server *server, af_address *address, af_error *error);
/* Takes requests from each ready connection in turn, for a few milliseconds. */
void af_connections_serve(af_server *server);
void af_connections_wake(af_server *server);
void af_connections_flush(af_server *server);
/* Ends those that have missed a deadline. */
void af_connections_expire(af_server *server);
void af_connections_close(af_server *server);

/* Append frames to its input and wake it; take frames from its output and wake it. */
void af_connection_relay(af_server *server, af_relay *relay, bool is_local);
void af_connection_close(af_connection *connection);

/* Takes the bytes, and leaves the buffer empty. */
void af_connection_send(af_connection *connection, af_buffer *frames);
/* Takes no more from it, and closes it once all is answered. */
void af_connection_end(af_connection *connection);
/* Says why, and ends it. */
void af_connection_fail(af_connection *connection, uint64_t id, const af_error *error);
/* Something that held it up has changed. This may free it, if it is closed and has no calls. */
void af_connection_wake(af_connection *connection);
size_t af_connection_unsent(const af_connection *connection);
