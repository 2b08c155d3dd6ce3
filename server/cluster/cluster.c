#include "server/cluster/cluster.h"

#include <utlist.h>

#include "server/cluster/backups.h"
#include "server/cluster/claims.h"
#include "server/cluster/directory.h"
#include "server/cluster/handover.h"
#include "server/cluster/lease.h"
#include "server/cluster/ledger.h"
#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/pulse.h"
#include "server/cluster/queries.h"
#include "server/cluster/redirect.h"
#include "server/cluster/requests.h"
#include "server/cluster/tokens.h"
#include "server/os/log.h"
#include "storage/upgrade/cluster.h"

enum {
    /* A failover also waits for a lease and a snapshot, and is to take under 10 s in all. */
    REPLAY_MS = 4000,
    REPLAY_MS_MAX = 5500,
    MOVE_RETRY_MS = 5000, /* For a destination that does not load. */
    STOP_PATIENCE_MS = 3000,
};

typedef struct {
    af_placement placement;
    af_folder *folder;
    af_hosts *hosts;

    af_cluster_node node;
    af_cluster_queries queries;
    af_messages messages;
    af_pulses pulses;
    af_shared_tokens tokens;
    af_directory directory;
    af_handovers handovers;
    af_claims claims;
    af_cluster_backups backups;
    af_cluster_requests requests;
    af_lease lease;
    af_snapshots snapshots,
        large_snapshots; /* For the state's thread, and for that of the large. */

    bool is_closed;            /* It has turned its clients away. */
    int64_t moves_due_wall_ms; /* When moves are tried again; or 0. */
    int64_t give_up_wall_ms;   /* For a stop that has no lease. */
} af_cluster;

static af_cluster *cluster_of(const af_placement *self)
{
    return AF_OWNER(self, af_cluster, placement);
}

bool af_cluster_connect(af_placement *self, af_error *error)
{
    af_cluster *cluster = cluster_of(self);
    while (!af_postgres_prepare(&cluster->node.postgres, error) ||
           !af_shared_tokens_read(&cluster->tokens, error))
        if (!af_node_wait_for_database(&cluster->node, error))
            return false;
    return true;
}

bool af_cluster_swap_tokens(af_placement *self, const af_buffer *before, const af_buffer *after,
                            af_error *error)
{
    return af_shared_tokens_swap(&cluster_of(self)->tokens, before, after, error);
}

static bool open_node(af_placement *self, af_error *error)
{
    af_cluster *cluster = cluster_of(self);
    return af_folder_open_for_node(cluster->folder, cluster->node.settings->data, error) &&
           af_cluster_connect(self, error);
}

static bool start(af_placement *self, const af_address *tcp, const af_address *http,
                  af_error *error)
{
    af_cluster *cluster = cluster_of(self);
    if (!af_node_enter(&cluster->node, tcp, http, error))
        return false;
    af_lease_start(&cluster->lease);
    cluster->folder->journal = af_postgres_journal_open(&cluster->node.postgres);
    af_writer_start(&cluster->queries.writer, &cluster->node.loop->uv);
    af_writer_start(&cluster->claims.loader, &cluster->node.loop->uv);
    af_writer_start(&cluster->claims.preloads.loader, &cluster->node.loop->uv);
    af_log("joined the cluster as %s", cluster->node.place.address);
    return true;
}

static void give_up_if_stop_is_stuck(af_cluster *cluster)
{
    const af_cluster_node *node = &cluster->node;
    if (!node->loop->stopping || (af_lease_holds(node) && !node->trouble.code))
        cluster->give_up_wall_ms = af_wall_ms(node->loop) + STOP_PATIENCE_MS;
    else if (af_wall_ms(node->loop) > cluster->give_up_wall_ms)
        af_die("the cluster's database is away or refuses, so the worlds could not be handed over; "
               "it has all that was acknowledged");
}

static void open_or_close_to_clients(af_cluster *cluster)
{
    const af_cluster_node *node = &cluster->node;
    const char *why_not = af_node_why_unavailable(node);
    if (!node->loop->stopping && why_not && !cluster->is_closed)
        af_log("%s; turning clients away",
               af_lease_holds(node) ? why_not : "the lease has run out");
    else if (!node->loop->stopping && !why_not && cluster->is_closed)
        af_log("the lease is renewed and the database answers; serving clients again");
    if (why_not && !cluster->is_closed) {
        af_connection *connection, *next;
        DL_FOREACH_SAFE (cluster->hosts->connections->all, connection, next)
            if (connection->greeted)
                af_turn_away(connection, 0, NULL, why_not);
    }
    cluster->is_closed = why_not != NULL;
}

static void begin_pass(af_placement *self)
{
    af_cluster *cluster = cluster_of(self);
    const af_loop *loop = cluster->node.loop;
    af_node_review_trouble(&cluster->node);
    give_up_if_stop_is_stuck(cluster);
    open_or_close_to_clients(cluster);
    if (loop->stopping) /* After the clients are turned away, so that none takes it for success. */
        af_messages_abandon(&cluster->messages);
    if (cluster->moves_due_wall_ms && af_wall_ms(loop) >= cluster->moves_due_wall_ms) {
        cluster->moves_due_wall_ms = 0;
        af_hosts_recheck_moves(cluster->hosts);
    }
    af_preloads_expire(&cluster->claims.preloads, af_wall_ms(loop));
    af_heirs_serve(&cluster->handovers.heirs, af_wall_ms(loop));
    af_pulses_send(&cluster->pulses);
}

static void end_pass(af_placement *self)
{
    af_messages_flush(&cluster_of(self)->messages);
    af_cluster_queries_flush(&cluster_of(self)->queries);
}

static bool is_idle(const af_placement *self)
{
    const af_cluster *cluster = cluster_of(self);
    return !cluster->lease.writer.pending && !cluster->claims.loader.pending &&
           !cluster->claims.preloads.loader.pending && !cluster->queries.writer.pending &&
           !cluster->queries.waiting;
}

static void stop(af_placement *self)
{
    af_cluster *cluster = cluster_of(self);
    af_writer_stop(&cluster->lease.writer);
    af_writer_stop(&cluster->queries.writer);
    af_writer_stop(&cluster->claims.loader);
    af_writer_stop(&cluster->claims.preloads.loader);
    af_folder_wipe(cluster->folder);
    af_node_leave(&cluster->node);
}

static void destroy(af_placement *self)
{
    af_cluster *cluster = cluster_of(self);
    af_postgres_close(&cluster->lease.postgres);
    af_postgres_close(&cluster->queries.postgres);
    af_postgres_close(&cluster->claims.postgres);
    af_snapshots_close(&cluster->snapshots);
    af_snapshots_close(&cluster->large_snapshots);
    af_preloads_free(&cluster->claims.preloads);
    af_messages_free(&cluster->messages);
    af_node_free(&cluster->node);
    free(cluster);
}

static const char *why_unavailable(const af_placement *self)
{
    return af_node_why_unavailable(&cluster_of(self)->node);
}

static void welcome(af_placement *self, af_call *call, AfWelcome *reply)
{
    reply->cluster = af_pulse_begin(&cluster_of(self)->pulses, af_connection_of(call),
                                    call->request->hello->pulses, &call->arena);
    reply->place = self->place;
}

/* These go by way of the database, so they could overtake a move, or each other. */
static bool must_follow(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_DROP_WORLD || kind == AF_REQUEST__KIND_CREATE_TOKEN ||
           kind == AF_REQUEST__KIND_REVOKE_TOKEN || kind == AF_REQUEST__KIND_LIST_TOKENS;
}

static bool take(af_placement *self, af_call *call)
{
    return af_cluster_dispatch(&cluster_of(self)->requests, call);
}

static void locate(af_placement *self, af_call *call, const char *world)
{
    af_directory_locate(&cluster_of(self)->directory, call, world);
}

static bool find_defaults(af_placement *self, af_call *call, af_default_worlds *found)
{
    return af_directory_find_defaults(&cluster_of(self)->directory, call, found);
}

static bool intercept(af_placement *self, af_host *host)
{
    return af_claim_intercepts(&cluster_of(self)->claims, host);
}

static void send_to_world(af_placement *self, af_call *call, const char *world)
{
    af_message_to_world(&cluster_of(self)->messages, call, world);
}

static bool can_send(const af_placement *self)
{
    return !cluster_of(self)->node.loop->stopping;
}

static bool holds_worlds(const af_placement *self)
{
    return af_lease_holds(&cluster_of(self)->node);
}

static bool may_be_elsewhere(const af_placement *self, uint64_t incarnation)
{
    return !incarnation || af_messages_visit_lasts(&cluster_of(self)->messages, incarnation);
}

static bool retry_moves(af_placement *self)
{
    af_cluster *cluster = cluster_of(self);
    if (!cluster->moves_due_wall_ms)
        cluster->moves_due_wall_ms = af_wall_ms(cluster->node.loop) + MOVE_RETRY_MS;
    return true;
}

static void list_names(af_placement *self, af_call *call, af_world_names *names, af_then *then)
{
    af_directory_list_names(&cluster_of(self)->directory, call, names, then);
}

static void ask_nodes(af_placement *self, af_call *asker, const AfRequest *request, af_heard *heard)
{
    af_message_to_all(&cluster_of(self)->messages, asker, request, heard);
}

static void note_erasures(af_placement *self, const af_erasures *erasures)
{
    af_cluster_note_erasures(&cluster_of(self)->queries, erasures);
}

static void answer_noted(af_placement *self, af_call *call)
{
    af_cluster_answer_noted(&cluster_of(self)->queries, call);
}

static void find_erasures(af_placement *self, af_call *call, int64_t since_wall_ms,
                          af_erasures *found, af_then *then)
{
    af_cluster_find_erasures(&cluster_of(self)->queries, call, since_wall_ms, found, then);
}

static void confirm_owner(af_placement *self, const af_host *host, af_call *call, af_then *then)
{
    af_claim_confirm(&cluster_of(self)->claims, host, call, then);
}

/* The database refuses a batch only from a node that has lost its worlds. */
static void on_journal_refused(af_placement *self)
{
    af_node_start_over(&cluster_of(self)->node);
}

static void on_purged(af_placement *self)
{
    af_leftovers_clear(&cluster_of(self)->handovers);
}

static void answer_purged(af_placement *self, af_call *call)
{
    af_leftovers_check(&cluster_of(self)->handovers, call);
}

static void wire(af_cluster *cluster, af_checkpoints *checkpoints, af_token_requests *local)
{
    af_cluster_node *node = &cluster->node;
    af_cluster_queries *queries = &cluster->queries;
    af_messages *messages = &cluster->messages;
    af_hosts *hosts = cluster->hosts;
    /* Each thread has a connection of its own, so that none waits for another. */
    af_postgres postgres = node->postgres;
    cluster->snapshots.postgres = cluster->large_snapshots.postgres = postgres;
    checkpoints->large.database = &cluster->large_snapshots;

    *queries = (af_cluster_queries){.commits = checkpoints->commits, .postgres = postgres};
    *messages = (af_messages){.node = node, .queries = queries, .hosts = hosts};
    cluster->pulses = (af_pulses){.node = node, .connections = local->connections};
    cluster->tokens =
        (af_shared_tokens){.node = node, .queries = queries, .messages = messages, .local = local};
    cluster->directory = (af_directory){.node = node,
                                        .queries = queries,
                                        .messages = messages,
                                        .tokens = &cluster->tokens,
                                        .hosts = hosts};
    cluster->handovers = (af_handovers){.node = node,
                                        .queries = queries,
                                        .messages = messages,
                                        .hosts = hosts,
                                        .checkpoints = checkpoints,
                                        .purges = checkpoints->purges};
    af_handovers_init(&cluster->handovers);
    cluster->claims = (af_claims){.node = node,
                                  .queries = queries,
                                  .messages = messages,
                                  .directory = &cluster->directory,
                                  .handovers = &cluster->handovers,
                                  .hosts = hosts,
                                  .checkpoints = checkpoints,
                                  .postgres = postgres};
    cluster->claims.preloads = (af_preloads){.loop = node->loop, .postgres = postgres};
    cluster->backups = (af_cluster_backups){.node = node, .folder = cluster->folder};
    cluster->requests = (af_cluster_requests){.node = node,
                                              .queries = queries,
                                              .messages = messages,
                                              .directory = &cluster->directory,
                                              .tokens = &cluster->tokens,
                                              .backups = &cluster->backups,
                                              .preloads = &cluster->claims.preloads,
                                              .hosts = hosts,
                                              .purges = checkpoints->purges,
                                              .projection = checkpoints->projection};
    cluster->lease = (af_lease){.node = node,
                                .messages = messages,
                                .tokens = &cluster->tokens,
                                .claims = &cluster->claims,
                                .requests = &cluster->requests,
                                .hosts = hosts,
                                .checkpoints = checkpoints,
                                .postgres = postgres};
    cluster->lease.postgres.listens = true;
}

af_placement *af_cluster_create(const af_settings *settings, af_folder *folder,
                                af_checkpoints *checkpoints, af_token_requests *token_requests)
{
    af_cluster *cluster = af_alloc(sizeof *cluster);
    cluster->folder = folder;
    cluster->hosts = checkpoints->hosts;
    af_node_init(&cluster->node, settings, checkpoints->loop);
    wire(cluster, checkpoints, token_requests);
    cluster->placement = (af_placement){
        .place = &cluster->node.place,
        .replay_ms = REPLAY_MS,
        .replay_ms_max = REPLAY_MS_MAX,
        .snapshots = &cluster->snapshots,
        .open = open_node,
        .start = start,
        .begin_pass = begin_pass,
        .end_pass = end_pass,
        .is_idle = is_idle,
        .stop = stop,
        .free = destroy,
        .why_unavailable = why_unavailable,
        .welcome = welcome,
        .must_follow = must_follow,
        .take = take,
        .locate = locate,
        .find_defaults = find_defaults,
        .intercept = intercept,
        .send = send_to_world,
        .can_send = can_send,
        .holds_worlds = holds_worlds,
        .may_be_elsewhere = may_be_elsewhere,
        .retry_moves = retry_moves,
        .list_names = list_names,
        .ask_nodes = ask_nodes,
        .note_erasures = note_erasures,
        .answer_noted = answer_noted,
        .find_erasures = find_erasures,
        .confirm_owner = confirm_owner,
        .on_journal_refused = on_journal_refused,
        .on_purged = on_purged,
        .answer_purged = answer_purged,
    };
    return &cluster->placement;
}
