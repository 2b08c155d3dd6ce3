#include "server/cluster/node.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "server/os/log.h"
#include "server/os/notify.h"
#include "server/os/signals.h"

enum {
    START_RETRY_MS = 500,
    ENTER_RETRY_MS = 100,
    ENTER_PATIENCE_LEASES = 2,
    TRUSTED_PERCENT = 95, /* Of a lease: this clock may run slower than the database's. */
};

uint64_t af_random_id(void)
{
    uint64_t id;
    randombytes_buf(&id, sizeof id);
    return id >> 1 | 1;
}

/* Every user of the machine can read a command line. */
static void hide_password(af_cluster_node *node, char **arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    AF_NEW_ARRAY(&node->arena, node->arguments, count + 1);
    const char *url = node->pool.primary.url;
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_secret = false;
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        is_secret |= option->val && *option->dispchar == '*';
    PQconninfoFree(options);
    for (size_t i = 0; i < count; i++) {
        node->arguments[i] = af_arena_text(&node->arena, arguments[i]);
        char *found = is_secret ? strstr(arguments[i], url) : NULL;
        if (found)
            memset(found, '*', strlen(url));
    }
}

void af_node_init(af_cluster_node *node, const af_settings *settings, af_loop *loop)
{
    *node = (af_cluster_node){.settings = settings, .loop = loop};
    const char *url = af_arena_text(&node->arena, settings->cluster);
    node->pool = (af_pool){.primary = AF_PRIMARY(url), .log = af_log};
    node->postgres = (af_postgres){.pool = &node->pool, .node = af_random_id()};
    hide_password(node, settings->arguments);
}

bool af_node_wait_for_database(af_cluster_node *node, const af_error *error)
{
    if (!node->postgres.may_pass || node->settings->create_token)
        return false;
    if (strcmp(error->text, node->trouble.text) != 0) {
        af_log("%s; waiting for it", error->text);
        af_notify_waiting(error->text);
    }
    node->trouble = *error;
    uv_sleep(START_RETRY_MS);
    return true;
}

static bool find_place(af_cluster_node *node, const af_address *tcp, const af_address *http,
                       af_error *error)
{
    af_address_name tcp_name = af_address_text(tcp), http_name = af_address_text(http);
    const char *given = node->settings->advertise ? node->settings->advertise : tcp_name.text;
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
    af_place__init(&node->place);
    node->place.address = af_arena_printf(&node->arena, "%.*s%s", length, given,
                                          port ? colon : strrchr(tcp_name.text, ':'));
    node->place.http =
        af_arena_printf(&node->arena, "http%s://%.*s%s", node->settings->tls_certificate ? "s" : "",
                        length, given, strrchr(http_name.text, ':'));
    return true;
}

/* Its own last run may still have the address. */
static bool enter(af_cluster_node *node, af_error *error)
{
    int64_t lease_ms = (int64_t)node->settings->lease_ms;
    for (int64_t waited_ms = 0; waited_ms < ENTER_PATIENCE_LEASES * lease_ms;
         waited_ms += ENTER_RETRY_MS, uv_sleep(ENTER_RETRY_MS)) {
        uint64_t asked_ns = uv_hrtime();
        PGresult *rows =
            AF_TRY(&node->postgres, error, "SELECT enter($1, $2, $3, $4, $5, $6)",
                   AF_THIS_NODE(node), AF_TEXT(node->place.address), AF_TEXT(node->place.http),
                   AF_TEXT(AF_VERSION), AF_INT(lease_ms), AF_INT(AF_FORMAT_VERSION));
        if (!rows && !af_node_wait_for_database(node, error))
            return false;
        if (!rows) {
            waited_ms = 0;
        } else if (af_rows_value(rows)) {
            node->trouble.code = 0;
            af_postgres_close(&node->postgres);
            node->renewed_ns = asked_ns;
            return true;
        }
    }
    return af_fail(error, AF_CODE_CONFLICT, "another node is at %s; give each its own --advertise",
                   node->place.address);
}

bool af_node_enter(af_cluster_node *node, const af_address *tcp, const af_address *http,
                   af_error *error)
{
    return find_place(node, tcp, http, error) && enter(node, error);
}

void af_node_leave(af_cluster_node *node)
{
    af_error error;
    if (!af_rows_done(AF_TRY(&node->postgres, &error, "SELECT leave($1, $2)", AF_THIS_NODE(node),
                             AF_TEXT(node->place.address))))
        af_log("%s; the other nodes will wait for this one's lease to end", error.text);
}

void af_node_free(af_cluster_node *node)
{
    af_postgres_close(&node->postgres);
    PQclear(node->member_rows);
    free(node->members.items);
    af_arena_free(&node->arena);
}

void af_node_start_over(const af_cluster_node *node)
{
    bool is_to_stop = af_signals_stop_asked();
    af_log("the other nodes have taken this one's worlds; %s",
           is_to_stop ? "there is nothing to hand over" : "starting over");
    if (is_to_stop)
        _exit(EXIT_SUCCESS);
    af_signals_hold_hangup(true);
    execvp(node->arguments[0], node->arguments);
    af_die(strerror(errno));
}

bool af_lease_holds(const af_cluster_node *node)
{
    return uv_hrtime() - node->renewed_ns <
           node->settings->lease_ms * AF_NS_PER_MS / 100 * TRUSTED_PERCENT;
}

/* A passing fault counts as trouble only once it has lasted as long as a lease. */
void af_node_review_trouble(af_cluster_node *node)
{
    int64_t patience_ms = af_lease_holds(node) ? (int64_t)node->settings->lease_ms : 0;
    if (!af_pool_trouble(&node->pool, patience_ms, &node->trouble))
        node->trouble.code = 0;
}

const char *af_node_why_unavailable(const af_cluster_node *node)
{
    if (node->loop->stopping)
        return "this node is stopping; ask another";
    if (node->trouble.code)
        return node->trouble.text;
    return af_lease_holds(node)
               ? NULL
               : "this node is out of touch with the cluster's database; ask another, or try later";
}

void af_members_update(af_cluster_node *node, PGresult *rows)
{
    bool is_same = node->members.count == (size_t)PQntuples(rows);
    for (int row = 0; is_same && row < PQntuples(rows); row++)
        is_same = node->members.items[row].id == (uint64_t)af_cell_int(rows, row, 0);
    node->members_version += !is_same;
    node->members.count = 0;
    for (int row = 0; row < PQntuples(rows); row++)
        AF_PUSH(&node->members) = (af_member){af_cell_int(rows, row, 0), PQgetvalue(rows, row, 1),
                                              af_cell_int(rows, row, 2)};
    PQclear(node->member_rows);
    node->member_rows = rows;
}

const af_member *af_member_at(const af_cluster_node *node, const char *address)
{
    AF_EACH (member, &node->members)
        if (strcmp(member->address, address) == 0)
            return member;
    return NULL;
}

bool af_no_member_at(const char *field, const char *address, af_error *error)
{
    return af_fail_at(error, field, AF_CODE_NOT_FOUND,
                      "no node is at \"%.255s\"; `affect cluster status` lists them", address);
}
