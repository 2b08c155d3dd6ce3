/* One node of a cluster. PostgreSQL holds the worlds and says who owns them; nodes never talk to
 * each other but through it. docs/architecture.md has the design. */
#pragma once

#include "server/cluster/lease.h"
#include "server/cluster/messages.h"
#include "server/cluster/queries.h"
#include "server/server.h"
#include "storage/postgres/worlds.h"

typedef struct {
    uint64_t id;
    char *address;
    bool is_prompt;
} af_member;

struct af_cluster {
    af_pool pool;
    af_postgres postgres; /* Its settings are those of the other connections. */
    AfPlace place;
    af_arena arena;
    char **arguments; /* The program's, to start over with. */

    /* Each has a thread and a connection, so that none waits for another. */
    af_lease lease;
    af_cluster_queries queries;
    af_writer loader;
    af_postgres loader_postgres;
    af_snapshots snapshots; /* On the state's thread. */

    af_post post;
    size_t handovers; /* Under way. */
    bool has_leftovers, is_backing_up;

    /* As of the last beat. They point into `roll`. */
    AF_ARRAY(af_member) members;
    PGresult *roll;
    uint64_t roll_version, tokens_version;

    bool keeps_defaults;       /* It has signed up to hear of new worlds, */
    uint64_t worlds_announced; /* and has heard of so many. */

    af_error trouble; /* With the database, if it has a code. */
    bool is_closed;   /* It has turned its clients away. */
    int64_t pulsed_wall_ms;
    int64_t couriers_due_wall_ms; /* To try again; or 0. */
    int64_t give_up_wall_ms;      /* For a stop that has no lease. */
};

/* Connects, and reads the tokens; a node waits while the database is away. Sets server->cluster
 * even if it fails. */
bool af_cluster_open(af_server *server, af_error *error);
/* Enters the node under the address that it advertises, and starts its threads. */
bool af_cluster_join(af_server *server, const af_address *tcp, const af_address *http,
                     af_error *error);
/* Early and late in each turn of the loop. */
void af_cluster_review(af_server *server);
void af_cluster_flush(af_server *server);
bool af_cluster_is_idle(const af_server *server);
/* Once it is idle: wipes the folder, and gives the worlds to the other nodes. */
void af_cluster_leave(af_server *server);
void af_cluster_free(af_server *server);

/* For a node whose worlds have been taken: all that it holds is stale, so it runs itself anew. */
_Noreturn void af_cluster_start_over(const af_server *server);

/* Why it may answer nothing about worlds, or NULL. */
const char *af_cluster_hindrance(const af_server *server);
const af_member *af_member_at(const af_cluster *cluster, const char *address);
