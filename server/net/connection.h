/* Moves a client's bytes in and out, and applies back-pressure: a client that sends faster than it
 * can be served, or does not read its replies, is simply not read from. A connection's requests are
 * routed one at a time and in order. It is freed only once it is closed and all of its calls are
 * finished. */
#pragma once

#include <assert.h>
#include <uv.h>

#include "server/call/call.h"
#include "server/os/address.h"
#include "server/os/loop.h"
#include "server/os/tls.h"

typedef struct af_connection af_connection;
typedef struct af_connections af_connections;

/* Stands in for the socket of a connection whose frames come and go some other way. */
typedef struct af_relay {
    af_connection *connection;              /* NULL once that has closed. */
    void (*notify)(struct af_relay *relay); /* It has output, has ended, or has closed. */
    bool marks_starts;                      /* Each stream's first reply has `starts_over`. */
} af_relay;

struct af_connection {
    af_relay *relay;
    uv_tcp_t socket;
    uv_os_fd_t fd;
    af_connections *set;
    af_unframer input;
    af_buffer output, writing;
    uv_write_t write;

    SSL *tls; /* NULL without. */
    af_caller caller;
    bool greeted;
    unsigned token_changes; /* Under way, and to be answered even if they shut it out. */
    bool has_backup;
    int backup;
    size_t calls, call_bytes; /* Taken and not yet answered. */
    af_call *parked;          /* Nothing more is taken until this has been routed. */
    const af_call *queued;    /* Nor while this waits for room on a worker. */
    struct af_feed *feeds;    /* By id. */
    bool feeds_waiting;       /* Some wait for the output to drain. */

    /* In a cluster. */
    bool wants_pulses, turned_away;
    uint64_t members_version;  /* Of the nodes that it has been told of. */
    size_t worlds_seen;        /* How many worlds a request that names none could mean. */
    char *default_world;       /* The first of those. */
    uint64_t defaults_version; /* Of the directory, when both were found. */

    bool reading, at_end; /* At end: the client has finished sending. */
    bool ending;          /* Takes no more, and closes once all is answered. */
    bool closing, closed;
    uint64_t deadline_ms; /* Loop time; 0 for none. */
    uint64_t flushed_ms;

    af_connection *next, *prev, *next_ready, *prev_ready, *next_unsent, *prev_unsent;
};

struct af_connections {
    af_loop *loop;
    uv_tcp_t listener;
    af_connection *all;
    af_connection *ready;          /* May have a request to take. */
    af_connection *unsent;         /* Have output, or may be ready to close. */
    struct af_feed *changed_feeds; /* Their worlds have yet to be told. */
    SSL_CTX *tls;
    size_t count, count_max;
    bool stalled; /* Some wait for the disk to catch up. */
    uint64_t expired_ms;
    char scratch[1 << 16];
};

/* A `count_max` of 0 is the default. Leaves enough open files for `other_sockets`. */
bool af_connections_listen(af_connections *connections, af_address *address, uint64_t count_max,
                           size_t other_sockets, af_error *error);
void af_connections_wake(af_connections *connections);
void af_connections_flush(af_connections *connections);
/* Ends those that have missed a deadline. */
void af_connections_expire(af_connections *connections);
void af_connections_close(af_connections *connections);

/* Opens a connection without a socket. The relay appends frames to its input and takes frames from
 * its output, and wakes it after either. */
void af_connection_relay(af_connections *connections, af_relay *relay, bool is_local);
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

void af_connection_discard_backup(af_connection *connection);

/* Whether its own limits allow another request. */
bool af_connection_may_take(const af_connection *connection);
/* After a partial frame it reads on, and after a broken one it fails. */
af_frame_status af_connection_next_frame(af_connection *connection, ProtobufCBinaryData *message);
/* No more is taken from it for now, though it may have sent more. */
void af_connection_pause(af_connection *connection);
/* Ends its turn: takes it off the ready list until it is woken, and lets its output go. */
void af_connection_rest(af_connection *connection);

/* A call with a copy of those bytes, whose reply goes to the connection. It starts out parked. */
af_call *af_connection_open_call(af_connection *connection, af_calls *calls,
                                 ProtobufCBinaryData message);
/* Parks a client's call again until its inquiries are answered, so that no later one overtakes it.
 */
void af_connection_hold(af_call *call);

/* Only for a client's call. */
static inline af_connection *af_connection_of(const af_call *call)
{
    assert(call->caller);
    return AF_OWNER(call->caller, af_connection, caller);
}
