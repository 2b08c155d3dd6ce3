/* libaffect: a client of affectd. It installs no signal handlers, and starts a thread only to look
 * a host name up. Use each client from one thread at a time.
 *
 *     af_client_def def = af_client_def_default();
 *     af_client *client = af_client_open(&def, &error);
 *     while (playing) {
 *         af_client_tag(client, "ann", AF_TAG_BAD_EVENT, 0.8f, "bob", "photos", &error);
 *         af_client_poll(client, 0);
 *     }
 *     af_client_flush(client, 5000);
 *     af_client_close(client);
 *
 * Requests and replies are the messages of proto/affect/v1. What you pass in is encoded before the
 * call returns, so it may live on the stack.
 *
 * The client connects when it has something to send, and again whenever the connection is lost.
 * It then sends every unanswered request again, in order. The daemon applies each command once.
 * In a cluster it finds each world's node and follows the world; order then holds within a world.
 */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/error.h"
#include "proto/wire/limits.h"
#include "proto/wire/words.h"

#define AF_SERVER_DEFAULT "127.0.0.1:7370"
/* No daemon: the client has an engine of its own, which works inside the polls. */
#define AF_SERVER_LOCAL "local"

typedef struct af_client af_client;

/* Callbacks run inside af_client_poll, af_client_close and the blocking calls, and what they are
 * given lasts until they return. They may submit, queue and cancel. They must not poll, block on or
 * close the client. */

/* A request that failed, in the daemon or on the way, gets a reply of kind AF_REPLY__KIND_ERROR. */
typedef void af_reply_fn(void *context, const AfReply *reply);
/* A queued event was not applied or, with AF_CODE_OUTCOME_UNKNOWN, may not have been. */
typedef void af_refusal_fn(void *context, const AfEvent *event, const AfError *error);
/* A queued event was applied, but not quite as it was written. */
typedef void af_notice_fn(void *context, const AfEvent *event, const AfNotice *notice);

typedef struct {
    /* HOST:PORT, or [ADDRESS]:PORT for IPv6; after tls:// for TLS. For a cluster, one or more of
     * its nodes, with commas between. Or AF_SERVER_LOCAL. */
    const char *server;
    const char *world; /* For requests that name none. May be NULL while the daemon has one. */
    const char *token; /* May be NULL. */
    /* TLS checks that the certificate is for HOST, and is signed by one of the system's roots or,
     * in their place, by one in the PEM file `tls_ca`. Giving that turns TLS on too. */
    bool tls;
    const char *tls_ca;
    bool allow_plaintext; /* Sends the token beyond loopback even without TLS. */
    /* How long a request outlasts an unreachable daemon. Then a command that was sent fails with
     * AF_CODE_OUTCOME_UNKNOWN, and all else with AF_CODE_UNAVAILABLE. A daemon that is connected
     * may take as long as it needs. A world that no node serves is unreachable. Default: 30 s. */
    uint32_t give_up_ms;
    size_t queue_bytes_max;    /* The room for unanswered requests. Default: 16 MiB. */
    af_refusal_fn *on_refusal; /* Default: a line on stderr. NULL ignores them. */
    void *context;             /* For on_refusal and on_notice. */
    af_notice_fn *on_notice;   /* As on_refusal. */
    /* With AF_SERVER_LOCAL, how long one poll may work. Default: 1,000 us. 0 is no limit. */
    uint32_t poll_budget_us;
} af_client_def;

af_client_def af_client_def_default(void);

/* Copies `def`. Does not connect yet, but blocks while a host name is looked up and certificates
 * are read. NULL on failure. */
af_client *af_client_open(const af_client_def *def, af_error *error);
/* Waits up to 5 s for queued events to be answered. Then fails whatever is unanswered, through its
 * callback. Accepts NULL. */
void af_client_close(af_client *client);

/* ---- Calls that never block ---- */

/* Queues a request and returns its id. The id and the ticket are filled in for you.
 * `on_reply`, which may be NULL, is called once. For a stream, such as a Subscribe, it is called
 * until an error or af_client_cancel, and starts over with a snapshot after each reconnect,
 * restore and rewind.
 * Returns 0 if the queue is full (AF_CODE_UNAVAILABLE: poll, then try again) or if the request
 * could never be sent, as once the daemon has denied the token (AF_CODE_DENIED). */
uint64_t af_client_submit(af_client *client, const AfRequest *request, af_reply_fn *on_reply,
                          void *context, af_error *error);

/* No more callbacks come for that id. A stream is ended; any other request still takes effect. */
void af_client_cancel(af_client *client, uint64_t id);

/* Queues one event. Those queued between two polls travel as one Publish, and keep their place
 * among other requests. Fails as af_client_submit does; a later failure goes to `on_refusal`. */
bool af_client_queue(af_client *client, const AfEvent *event, af_error *error);

/* Queue the two commonest events. `by` and `cause` of a tag, and `to` of an act, may be NULL. */
bool af_client_tag(af_client *client, const char *to, AfTag tag, float intensity, const char *by,
                   const char *cause, af_error *error);
bool af_client_act(af_client *client, const char *act, const char *by, const char *to,
                   const char *const *seen_by, size_t seen_by_count, af_error *error);

/* A deed in full. Only `act` and `by` are needed; other text may be NULL. */
typedef struct {
    const char *act, *by, *to;
    const char *const *seen_by; /* Characters and groups. */
    size_t seen_by_count;
    float intensity;          /* 0 to 1. */
    const char *id;           /* Lets later events tell, reveal or retract it. */
    const char *on_behalf_of; /* Counts as the actor, in place of `by`. */
    bool accident, hidden, alleged;
    const char *const *also_by; /* Those who did it together with `by`. */
    size_t also_by_count;
    const char *with, *at; /* The thing and the place. */
} af_deed_def;

/* At full intensity, and with no witnesses. */
af_deed_def af_deed_def_of(const char *act, const char *by, const char *to);
/* Queues it. */
bool af_client_deed(af_client *client, const af_deed_def *deed, af_error *error);

/* Submit the common streams. `who` is a character, a group, or NULL for the whole world. */
uint64_t af_client_subscribe(af_client *client, const char *who, af_reply_fn *on_update,
                             void *context, af_error *error);
uint64_t af_client_watch(af_client *client, const char *expression, af_reply_fn *on_fired,
                         void *context, af_error *error);
/* Who tells whom what, where the teller or the listener is in `who`. */
uint64_t af_client_overhear(af_client *client, const char *who, af_reply_fn *on_overheard,
                            void *context, af_error *error);

/* A subscription that keeps the last-known state of each character, also through an outage, so that
 * a frame can read it at once. `on_update`, which may be NULL, is called after it has changed. */
typedef struct af_mirror af_mirror;

af_mirror *af_mirror_open(af_client *client, const AfSubscribe *subscribe, af_reply_fn *on_update,
                          void *context, af_error *error);
/* NULL if nothing is known of that name. Valid until the next poll or blocking call. */
const AfCharacterState *af_mirror_state(const af_mirror *mirror, const char *name);
/* With `toward_each` or `toward_anyone`. NULL while that name is as a stranger to `who`: the
 * outputs are then those of its state. */
const AfPair *af_mirror_pair(const af_mirror *mirror, const char *who, const char *toward);
/* False while what it holds may be out of date. */
bool af_mirror_is_live(const af_mirror *mirror);
/* Before its client. Accepts NULL. */
void af_mirror_close(af_mirror *mirror);

/* From now on, each query, list, export, digest and save that has no `at` of its own is answered as
 * of that moment, which is copied. NULL returns to the present. Events and streams never leave it.
 */
void af_client_look_at(af_client *client, const AfMoment *moment);

/* Waits up to `timeout_ms` for something to do, then connects, sends, receives and calls back.
 * 0 never blocks, and -1 waits without limit. A signal ends the wait. */
void af_client_poll(af_client *client, int timeout_ms);

/* For a loop of your own: call af_client_poll(client, 0) once `fd` is ready or the time is up. Ask
 * again before each wait, since the socket is a new one after a reconnect. In a cluster, `fd`
 * stands for all the nodes' sockets. On Windows it is a SOCKET, for WSAPoll; in a cluster it is -1
 * there, and the timeout is short. */
typedef struct {
    int fd;         /* -1 while there is no socket. */
    short events;   /* POLLIN and POLLOUT. */
    int timeout_ms; /* -1 for none. */
} af_wait;

af_wait af_client_wait(const af_client *client);
/* af_client_poll(client, 0) less one system call, for a loop that knows which of POLLIN, POLLOUT,
 * POLLERR and POLLHUP are `ready`. With 0 it reads nothing, and still sends. */
void af_client_serve(af_client *client, short ready);

/* In a cluster: to some node, and to that of each world with a request or a stream. */
bool af_client_connected(const af_client *client);
/* What the token may do, as the daemon last said. 0 before the first connection. */
AfRole af_client_role(const af_client *client);
/* Requests that await their reply, streams aside. A batch of queued events counts as one. */
size_t af_client_unanswered(const af_client *client);

/* ---- Calls that block ---- */

/* Makes one attempt at each address, for a program that would rather fail at once than wait.
 * Nothing else tries again after the token has been denied. */
bool af_client_connect(af_client *client, af_error *error);

/* Polls until nothing is unanswered. False if `timeout_ms` passed first; -1 sets no limit. */
bool af_client_flush(af_client *client, int timeout_ms);

/* Sends a request that is no stream, and returns its reply in `arena`. NULL if it failed or was
 * refused as a whole; the refusals of single events and questions are inside the reply. */
AfReply *af_client_call(af_client *client, const AfRequest *request, af_arena *arena,
                        af_error *error);

/* An expression's value, and a character's state, in `arena`. NULL on failure. */
AfValue *af_client_eval(af_client *client, const char *expression, af_arena *arena,
                        af_error *error);
/* `toward`, which may be NULL, counts only the feelings toward that name. */
AfCharacterState *af_client_state(af_client *client, const char *who, const char *toward,
                                  AfDetail detail, af_arena *arena, af_error *error);
/* What `who` thinks of a name, -1 to 1. */
bool af_client_opinion(af_client *client, const char *who, const char *of, float *opinion,
                       af_error *error);
/* The ranked causes of its feelings and mood. `of`, which may be NULL, adds the parts of its
 * opinion of that name, and counts only the feelings toward it. */
AfWhy *af_client_why(af_client *client, const char *who, const char *of, af_arena *arena,
                     af_error *error);
/* What it remembers, newest first. `about` and `act`, which may be NULL, narrow it down. */
AfMemories *af_client_memories(af_client *client, const char *who, const char *about,
                               const char *act, af_arena *arena, af_error *error);

/* All the pages of a List as one, with the sums of their counts and the time of the last. */
AfListing *af_client_list(af_client *client, const AfList *list, af_arena *arena, af_error *error);
/* A whole market's prices for one player: each member of `group`, or everyone if that is NULL, with
 * its opinion of `toward` and these outputs. One round trip for each page of up to AF_BATCH_MAX. */
AfListing *af_client_outputs(af_client *client, const char *group, const char *toward,
                             const char *const *outputs, size_t output_count, af_arena *arena,
                             af_error *error);

/* A tool by which a language model turns a line of talk into one of the world's spoken acts. */
AfSpeechTool *af_client_speech_tool(af_client *client, af_arena *arena, af_error *error);
/* Checks the model's `arguments` for that tool, and publishes their deed. Returns the deed, whose
 * `act` is empty if the model found none. NULL on failure. */
AfDeed *af_client_report_speech(af_client *client, const char *arguments, const char *by,
                                const char *to, const char *const *seen_by, size_t seen_by_count,
                                af_arena *arena, af_error *error);

/* A whole world as bytes, in `data`, with its name and time. `world` may be NULL. */
AfSavePiece *af_client_save(af_client *client, const char *world, af_arena *arena, af_error *error);
/* Makes a world from those bytes. Its name is `world`, or if that is NULL the client's, or else the
 * one that it had. Without `replace`, no world may have that name yet. */
AfRestored *af_client_restore(af_client *client, const char *world, const void *save, size_t size,
                              bool replace, af_arena *arena, af_error *error);

/* Applies the YAML or JSON text of a world file. If that names no world, it is the client's. */
bool af_client_apply_text(af_client *client, const char *text, size_t size, af_error *error);

/* With AF_SERVER_LOCAL only. All worlds that are `saved`, as of one instant, in `arena`. Prefer
 * this to af_client_save if characters move between worlds. NULL on failure. */
const void *af_client_save_all(af_client *client, size_t *size, af_arena *arena, af_error *error);
/* Replaces all worlds with those, or changes nothing. Streams start over. */
bool af_client_load_all(af_client *client, const void *saves, size_t size, af_error *error);

/* A request of one kind: AfRequest request = AF_REQUEST_OF(PUBLISH, publish, &batch); C only. */
#define AF_REQUEST_OF(KIND, field, message)                                                        \
    ((AfRequest){.base = PROTOBUF_C_MESSAGE_INIT(&af_request__descriptor),                         \
                 .kind_case = AF_REQUEST__KIND_##KIND,                                             \
                 .field = (message)})

#ifdef __cplusplus
}
#endif
