/* What a node knows of itself and of the others: its place, its lease, and the list of members. A
 * node answers nothing about worlds unless its lease holds, since the others take its worlds when
 * that ends. */
#pragma once

#include "server/os/address.h"
#include "server/os/loop.h"
#include "server/os/settings.h"
#include "storage/postgres/postgres.h"

typedef struct {
    uint64_t id;
    char *address;
    bool is_responsive; /* It has renewed its lease lately. */
} af_member;

typedef struct {
    const af_settings *settings;
    af_loop *loop;

    af_pool pool;
    af_postgres postgres; /* Its settings are those of the other connections. */
    AfPlace place;
    af_arena arena;
    char **arguments; /* The program's, to start over with. */

    uint64_t renewed_ns; /* When the last renewal of the lease that succeeded was sent. */
    af_error trouble;    /* With the database, if it has a code. */

    /* As of the last poll of the database. They point into `member_rows`. */
    AF_ARRAY(af_member) members;
    PGresult *member_rows;
    uint64_t members_version;
} af_cluster_node;

/* The node's id as a value for a statement, from anything that has a connection. */
#define AF_THIS_NODE(part) AF_INT((part)->postgres.node)

void af_node_init(af_cluster_node *node, const af_settings *settings, af_loop *loop);
/* After a failure at start-up. True, after a pause, if it is worth another try. */
bool af_node_wait_for_database(af_cluster_node *node, const af_error *error);
/* Enters the node under the address that it advertises, with a fresh lease. */
bool af_node_enter(af_cluster_node *node, const af_address *tcp, const af_address *http,
                   af_error *error);
/* Gives its worlds to the other nodes. */
void af_node_leave(af_cluster_node *node);
void af_node_free(af_cluster_node *node);
/* For a node whose worlds have been taken: all that it holds is stale, so it runs itself anew. Any
 * thread may call it. */
_Noreturn void af_node_start_over(const af_cluster_node *node);

bool af_lease_holds(const af_cluster_node *node);
void af_node_review_trouble(af_cluster_node *node);
/* Why it may answer nothing about worlds, or NULL. */
const char *af_node_why_unavailable(const af_cluster_node *node);

/* Takes rows of an id, an address, and whether that node is responsive. */
void af_members_update(af_cluster_node *node, PGresult *rows);
const af_member *af_member_at(const af_cluster_node *node, const char *address);
/* Fails within `field`, for an address that is no member's. */
bool af_no_member_at(const char *field, const char *address, af_error *error);

/* Above 0, and fit for a bigint. */
uint64_t af_random_id(void);
