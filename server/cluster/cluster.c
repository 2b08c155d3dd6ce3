#include "server/cluster/cluster.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "server/cluster/pulse.h"
#include "server/cluster/tokens.h"
#include "server/os/log.h"
#include "server/os/notify.h"
#include "server/worlds/courier.h"
#include "storage/upgrade/cluster.h"

enum {
    START_RETRY_MS = 500,
    ENTER_RETRY_MS = 100,
    ENTER_PATIENCE_LEASES = 2,
    STOP_PATIENCE_MS = 3000
};

/* Every user of the machine can read a command line. */
static void hide_password(af_cluster *cluster, char **arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    AF_NEW_ARRAY(&cluster->arena, cluster->arguments, count + 1);
    const char *url = cluster->pool.primary.url;
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_secret = false;
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        is_secret |= option->val && *option->dispchar == '*';
    PQconninfoFree(options);
    for (size_t i = 0; i < count; i++) {
        cluster->arguments[i] = af_arena_text(&cluster->arena, arguments[i]);
        char *found = is_secret ? strstr(arguments[i], url) : NULL;
        if (found)
            memset(found, '*', strlen(url));
    }
}

/* After a failure at start-up. True if it is worth another try. */
static bool wait_for_database(af_server *server, const af_error *error)
{
    af_cluster *cluster = server->cluster;
    if (!cluster->postgres.may_pass || server->settings->create_token)
        return false;
    if (strcmp(error->text, cluster->trouble.text) != 0) {
        af_log("%s; waiting for it", error->text);
        af_notify_waiting(error->text);
    }
    cluster->trouble = *error;
    uv_sleep(START_RETRY_MS);
    return true;
}

bool af_cluster_open(af_server *server, af_error *error)
{
    af_cluster *cluster = server->cluster = af_alloc(sizeof *cluster);
    const char *url = af_arena_text(&cluster->arena, server->settings->cluster);
    cluster->pool = (af_pool){.primary = AF_PRIMARY(url), .log = af_log};
    hide_password(cluster, server->settings->arguments);
    cluster->postgres = cluster->lease.postgres = cluster->queries.postgres =
        cluster->loader_postgres = cluster->snapshots.postgres =
            (af_postgres){.pool = &cluster->pool, .node = af_random_id()};
    cluster->lease.postgres.listens = true;
    while (!af_postgres_prepare(&cluster->postgres, error) || !af_shared_tokens_read(server, error))
        if (!wait_for_database(server, error))
            return false;
    return true;
}

static bool find_place(af_server *server, const af_address *tcp, const af_address *http,
                       af_error *error)
{
    af_cluster *cluster = server->cluster;
    af_address_name tcp_name = af_address_text(tcp), http_name = af_address_text(http);
    const char *given = server->settings->advertise ? server->settings->advertise : tcp_name.text;
    const char *colon = strrchr(given, ':');
    int length = colon ? (int)(colon - given) : 0;
    char *end = NULL;
    unsigned long port = colon ? strtoul(colon + 1, &end, 10) : 0;
    if (!length || end == colon + 1 || *end || port > UINT16_MAX ||
        given[strspn(given,
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]")])
        return af_fail(error, AF_CODE_INVALID, "--advertise is \"%s\"; write HOST:PORT", given);
    if (strncmp(given, "0.0.0.0:", 8) == 0 || strncmp(given, "[::]:", 5) == 0)
        return af_fail(error, AF_CODE_INVALID,
                       "clients cannot connect to %s; give --advertise HOST:PORT", given);
    af_place__init(&cluster->place);
    cluster->place.address = af_arena_printf(&cluster->arena, "%.*s%s", length, given,
                                             port ? colon : strrchr(tcp_name.text, ':'));
    cluster->place.http = af_arena_printf(&cluster->arena, "http%s://%.*s%s",
                                          server->settings->tls_certificate ? "s" : "", length,
                                          given, strrchr(http_name.text, ':'));
    return true;
}

/* Its own last run may still have the address. */
static bool enter(af_server *server, af_error *error)
{
    af_cluster *cluster = server->cluster;
    int64_t lease_ms = (int64_t)server->settings->lease_ms;
    for (int64_t waited_ms = 0; waited_ms < ENTER_PATIENCE_LEASES * lease_ms;
         waited_ms += ENTER_RETRY_MS, uv_sleep(ENTER_RETRY_MS)) {
        uint64_t asked_ns = uv_hrtime();
        PGresult *rows = AF_TRY(&cluster->postgres, error, "SELECT enter($1, $2, $3, $4, $5, $6)",
                                AF_INT(cluster->postgres.node), AF_TEXT(cluster->place.address),
                                AF_TEXT(cluster->place.http), AF_TEXT(AF_VERSION), AF_INT(lease_ms),
                                AF_INT(AF_FORMAT_VERSION));
        if (!rows && !wait_for_database(server, error))
            return false;
        if (!rows) {
            waited_ms = 0;
        } else if (af_rows_value(rows)) {
            cluster->trouble.code = 0;
            af_postgres_close(&cluster->postgres);
            af_lease_start(server, asked_ns);
            return true;
        }
    }
    return af_fail(error, AF_CODE_CONFLICT, "another node is at %s; give each its own --advertise",
                   cluster->place.address);
}

bool af_cluster_join(af_server *server, const af_address *tcp, const af_address *http,
                     af_error *error)
{
    af_cluster *cluster = server->cluster;
    if (!find_place(server, tcp, http, error) || !enter(server, error))
        return false;
    server->folder.journal = af_postgres_journal_open(&cluster->postgres);
    af_writer_start(&cluster->queries.writer, &server->loop);
    af_writer_start(&cluster->loader, &server->loop);
    af_log("joined the cluster as %s", cluster->place.address);
    return true;
}

const char *af_cluster_hindrance(const af_server *server)
{
    if (server->stopping)
        return "this node is stopping; ask another";
    if (server->cluster->trouble.code)
        return server->cluster->trouble.text;
    return af_lease_holds(server)
               ? NULL
               : "this node is out of touch with the cluster's database; ask another, or try later";
}

/* One that may pass is borne for as long as a lease. */
static void review_trouble(af_server *server)
{
    af_cluster *cluster = server->cluster;
    int64_t borne_ms = af_lease_holds(server) ? (int64_t)server->settings->lease_ms : 0;
    if (!af_pool_trouble(&cluster->pool, borne_ms, &cluster->trouble))
        cluster->trouble.code = 0;
}

void af_cluster_review(af_server *server)
{
    af_cluster *cluster = server->cluster;
    review_trouble(server);
    const char *hindrance = af_cluster_hindrance(server);
    if (!server->stopping || (af_lease_holds(server) && !cluster->trouble.code))
        cluster->give_up_wall_ms = af_wall_ms(server) + STOP_PATIENCE_MS;
    else if (af_wall_ms(server) > cluster->give_up_wall_ms)
        af_die("the cluster's database is away or refuses, so the worlds could not be handed over; "
               "it has all that was acknowledged");
    if (!server->stopping && hindrance && !cluster->is_closed)
        af_log("%s; turning clients away",
               af_lease_holds(server) ? hindrance : "the lease has run out");
    else if (!server->stopping && !hindrance && cluster->is_closed)
        af_log("the lease is renewed and the database answers; serving clients again");
    if (hindrance && !cluster->is_closed) {
        af_connection *connection, *next;
        DL_FOREACH_SAFE (server->connections.all, connection, next)
            if (connection->greeted)
                af_turn_away(connection, 0, NULL, hindrance);
    }
    cluster->is_closed = hindrance != NULL;
    if (server->stopping) /* Only now, so that no client takes that for success. */
        af_post_abandon(server);
    if (cluster->couriers_due_wall_ms && af_wall_ms(server) >= cluster->couriers_due_wall_ms) {
        cluster->couriers_due_wall_ms = 0;
        af_courier_alert(server);
    }
    af_pulses_send(server);
}

void af_cluster_flush(af_server *server)
{
    af_post_flush(server);
    af_cluster_queries_flush(server);
}

bool af_cluster_is_idle(const af_server *server)
{
    const af_cluster *cluster = server->cluster;
    return !cluster->lease.writer.pending && !cluster->loader.pending &&
           !cluster->queries.writer.pending && !cluster->queries.waiting;
}

void af_cluster_leave(af_server *server)
{
    af_cluster *cluster = server->cluster;
    af_error error;
    af_writer_stop(&cluster->lease.writer);
    af_writer_stop(&cluster->queries.writer);
    af_writer_stop(&cluster->loader);
    af_folder_wipe(&server->folder);
    if (!af_rows_done(AF_TRY(&cluster->postgres, &error, "SELECT leave($1, $2)",
                             AF_INT(cluster->postgres.node), AF_TEXT(cluster->place.address))))
        af_log("%s; the other nodes will wait for this one's lease to end", error.text);
}

void af_cluster_free(af_server *server)
{
    af_cluster *cluster = server->cluster;
    if (!cluster)
        return;
    af_postgres_close(&cluster->postgres);
    af_postgres_close(&cluster->lease.postgres);
    af_postgres_close(&cluster->queries.postgres);
    af_postgres_close(&cluster->loader_postgres);
    af_snapshots_close(&cluster->snapshots);
    af_post_free(&cluster->post);
    PQclear(cluster->roll);
    free(cluster->members.items);
    af_arena_free(&cluster->arena);
    free(cluster);
}

void af_cluster_start_over(const af_server *server)
{
    af_log("the other nodes have taken this one's worlds; %s",
           server->stopping ? "there is nothing to hand over" : "starting over");
    if (server->stopping)
        _exit(EXIT_SUCCESS);
    execvp(server->cluster->arguments[0], server->cluster->arguments);
    af_die(strerror(errno));
}

const af_member *af_member_at(const af_cluster *cluster, const char *address)
{
    AF_EACH (member, &cluster->members)
        if (strcmp(member->address, address) == 0)
            return member;
    return NULL;
}
