/* A placement says where worlds live. In a single daemon they are all here (front/single.c); in a
 * cluster, a database shares them out among nodes (cluster/cluster.c). All that differs between the
 * two is behind this interface, and both fill in every function. Those run on the loop's thread,
 * unless they say otherwise. */
#pragma once

#include "server/call/call.h"
#include "server/os/address.h"
#include "storage/base/erasures.h"
#include "storage/postgres/worlds.h"

typedef struct af_host af_host;
typedef struct af_placement af_placement;

/* The worlds that a request could mean if it names none. */
typedef struct {
    size_t count; /* May stop at 2. */
    const char *first;
} af_default_worlds;

/* In a call's arena. */
typedef struct {
    char **names;
    size_t n_names;
} af_world_names;

struct af_placement {
    AfPlace *place; /* What clients are told of where this daemon's worlds are, or NULL. */
    /* Checkpoints are timed to keep a replay after a crash under `replay_ms`. At `replay_ms_max`,
     * clients wait. */
    int64_t replay_ms, replay_ms_max;
    /* Where checkpoints are kept, if that is not the data folder. The folder then only feeds the
     * SQL views, and does not outlast the daemon. */
    af_snapshots *snapshots;

    /* The daemon's life, in order. */
    /* Opens the data folder and reads the tokens. */
    bool (*open)(af_placement *self, af_error *error);
    /* Once the daemon listens: loads its worlds, or offers to take some. */
    bool (*start)(af_placement *self, const af_address *tcp, const af_address *http,
                  af_error *error);
    void (*begin_pass)(af_placement *self); /* Of the loop. */
    void (*end_pass)(af_placement *self);
    bool (*is_idle)(const af_placement *self);
    /* Once it is idle, and the last checkpoint is written. */
    void (*stop)(af_placement *self);
    void (*free)(af_placement *self);

    /* Clients' requests. */
    /* Why the daemon may answer nothing about worlds just now, or NULL. */
    const char *(*why_unavailable)(const af_placement *self);
    /* Adds to the answer to a hello. */
    void (*welcome)(af_placement *self, af_call *call, AfWelcome *welcome);
    /* Whether such a request must wait until its connection's earlier ones are answered. */
    bool (*must_follow)(AfRequest__KindCase kind);
    /* True if it has taken the call, which is then not dispatched as usual. */
    bool (*take)(af_placement *self, af_call *call);
    /* Answers a Locate. `world` is NULL if the request names none that it may use. */
    void (*locate)(af_placement *self, af_call *call, const char *world);
    /* False if the call must first wait for its inquiries, and then ask again. */
    bool (*find_defaults)(af_placement *self, af_call *call, af_default_worlds *found);

    /* Worlds. */
    /* True if the host's first call has been dealt with, or must wait, and is not to be run now. */
    bool (*intercept)(af_placement *self, af_host *host);
    /* Takes the daemon's own call to a world that has no host here, and never runs it at once. */
    void (*send)(af_placement *self, af_call *call, const char *world);
    /* False once such calls are no longer carried. */
    bool (*can_send)(const af_placement *self);
    /* False while another daemon may have taken this one's worlds. */
    bool (*holds_worlds)(const af_placement *self);
    /* Whether a world that is not here could be elsewhere: any world if `incarnation` is 0, or else
     * that unsaved one, which someone has gone to visit. */
    bool (*may_be_elsewhere)(const af_placement *self, uint64_t incarnation);
    /* A destination was unavailable. True if the traveller may have arrived all the same, in which
     * case the moves are checked again after a while. */
    bool (*retry_moves)(af_placement *self);
    /* Adds the name of every world, wherever it is. `then` has `names` for its context. */
    void (*list_names)(af_placement *self, af_call *call, af_world_names *names, af_then *then);
    /* Sends an inquiry to each node, if there are any. */
    void (*ask_nodes)(af_placement *self, af_call *asker, const AfRequest *request,
                      af_heard *heard);

    /* The ledger of erased names. */
    /* Copies the entries. They are durable by the time that any later purge is answered. */
    void (*note_erasures)(af_placement *self, const af_erasures *erasures);
    /* For an erase that needs no purge: answers with its job's reply, once they are durable. */
    void (*answer_noted)(af_placement *self, af_call *call);
    /* Adds to `found` a copy of the entries from that time on. Then it calls `then`, at once or
     * later, with the call's context as it was. */
    void (*find_erasures)(af_placement *self, af_call *call, int64_t since_wall_ms,
                          af_erasures *found, af_then *then);

    /* Storage. */
    /* A snapshot is passed over if its world has gone to another node. So this calls `then`, with
     * the call's context as it was, only if the host still has its world. */
    void (*confirm_owner)(af_placement *self, const af_host *host, af_call *call, af_then *then);
    /* On the journal's thread, after a batch was refused. It need not return. */
    void (*on_journal_refused)(af_placement *self);
    void (*on_purged)(af_placement *self);
    /* Answers a call that has waited for a purge, with its job's reply. */
    void (*answer_purged)(af_placement *self, af_call *call);
};
