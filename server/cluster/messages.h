/* Carries the daemon's own calls to other nodes, as messages in the database's table `letters`. A
 * message for a world follows it from node to node, and may be run more than once. Each call that
 * is sent is finished exactly once. */
#pragma once

#include "server/cluster/node.h"
#include "server/cluster/queries.h"

typedef struct af_node_message af_node_message;

typedef struct {
    const af_cluster_node *node;
    af_cluster_queries *queries;
    af_hosts *hosts;

    af_node_message *sent, *running; /* By id. */
    af_node_message *visited;    /* Unsaved worlds that characters of this node are in, by epoch. */
    af_bundle requests, replies; /* To go out at the end of the loop's pass. */
    af_node_message *answered;   /* Those that `replies` are to. */
} af_messages;

/* The call is finished with the reply; with NOT_FOUND if there is no such world or node; or with
 * MOVED if this node stops first. */
void af_message_to_world(af_messages *messages, af_call *call, const char *world);
void af_message_to_node(af_messages *messages, af_call *call, uint64_t node);
/* An inquiry to each node that is responsive, this one too. */
void af_message_to_all(af_messages *messages, af_call *asker, const AfRequest *request,
                       af_heard *heard);
/* One to each node whose id that statement gives. It ends when they have answered or are gone. */
void af_message_to_selected(af_messages *messages, af_call *asker, const AfRequest *request,
                            const char *sql);
void af_messages_flush(af_messages *messages);
/* For a node that is stopping: gives up on all that it has sent. */
void af_messages_abandon(af_messages *messages);
void af_messages_free(af_messages *messages);

/* Whether that unsaved world of another node is still there. Moves are checked again when it ends.
 */
bool af_messages_visit_lasts(const af_messages *messages, uint64_t epoch);

/* What one poll of the database brings. It is fetched on the lease's thread; the other steps, in
 * the order below, are the loop's. */
typedef struct {
    af_buffer running, visited;
    PGresult *requests, *replies, *ended;
} af_inbox;

void af_inbox_prepare(af_inbox *inbox, const af_messages *messages);
void af_inbox_fetch(af_inbox *inbox, af_postgres *postgres);
/* Starts one of its requests. Returns the call if that is for the node itself, and else NULL. */
af_call *af_inbox_take_request(af_messages *messages, const af_inbox *inbox, int row);
/* Finishes the calls that have their replies, and frees the inbox. */
void af_inbox_finish(af_messages *messages, af_inbox *inbox);
