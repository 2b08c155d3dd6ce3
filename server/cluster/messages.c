#include "server/cluster/messages.h"

#include <assert.h>
#include <inttypes.h>
#include <utlist.h>

#include "server/call/inquiry.h"
#include "server/front/intake.h"

enum { BUNDLE_BYTES = 1 << 20 };

struct af_node_message {
    uint64_t id;
    af_messages *messages;
    af_call *call;
    UT_hash_handle hh;
    af_node_message *next; /* Among the answered. */
};

#define IDS(parameter) "(SELECT value::bigint FROM json_array_elements_text(" parameter "::json))"

static af_node_message *find(af_node_message *table, uint64_t id)
{
    af_node_message *message;
    HASH_FIND(hh, table, &id, sizeof id, message);
    return message;
}

static af_node_message *add(af_messages *messages, af_node_message **table, uint64_t id,
                            af_call *call)
{
    af_node_message *message = af_alloc(sizeof *message);
    *message = (af_node_message){.id = id, .messages = messages, .call = call};
    HASH_ADD(hh, *table, id, sizeof id, message);
    return message;
}

static af_call *take_out(af_node_message **table, af_node_message *message)
{
    assert(*table && message);
    af_call *call = message->call;
    HASH_DEL(*table, message);
    free(message);
    return call;
}

static void on_replies_sent(void *subject, const PGresult *rows)
{
    (void)rows;
    for (af_node_message *message = subject, *next; message; message = next) {
        next = message->next;
        take_out(&message->messages->running, message);
    }
}

void af_messages_flush(af_messages *messages)
{
    af_sql_value me = AF_THIS_NODE(messages->node);
    if (messages->requests.slices.size)
        AF_CLUSTER_QUERY(messages->queries, NULL, NULL, "SELECT send_letters($1, $2::json, $3)", me,
                         AF_BUNDLE(&messages->requests));
    if (messages->answered)
        AF_CLUSTER_QUERY(messages->queries, on_replies_sent, messages->answered,
                         "SELECT send_replies($1, $2::json, $3)", me,
                         AF_BUNDLE(&messages->replies));
    messages->answered = NULL;
    af_bundle_free(&messages->requests);
    af_bundle_free(&messages->replies);
}

static void send_message(af_messages *messages, af_call *call, const char *world, uint64_t node)
{
    af_buffer *bytes = &messages->requests.bytes;
    af_list_printf(&messages->requests.slices,
                   "{\"id\":%" PRIu64 ",\"node\":%" PRIu64
                   ",\"at\":%zu,\"world\":%zu,\"client\":%zu,\"request\":%zu}",
                   add(messages, &messages->sent, af_random_id(), call)->id, node, bytes->size + 1,
                   strlen(world), strlen(call->client), call->bytes.size);
    af_buffer_printf(bytes, "%s%s", world, call->client);
    af_buffer_append(bytes, call->bytes.bytes, call->bytes.size);
    if (bytes->size > BUNDLE_BYTES)
        af_messages_flush(messages);
}

void af_message_to_world(af_messages *messages, af_call *call, const char *world)
{
    send_message(messages, call, world, 0);
}

void af_message_to_node(af_messages *messages, af_call *call, uint64_t node)
{
    send_message(messages, call, "", node);
}

void af_message_to_all(af_messages *messages, af_call *asker, const AfRequest *request,
                       af_heard *heard)
{
    const af_cluster_node *node = messages->node;
    AF_EACH (member, &node->members)
        if (member->is_responsive || member->id == node->postgres.node)
            af_message_to_node(messages, af_inquiry(asker, request, 0, heard), member->id);
}

/* The draft is an inquiry that is never sent. It keeps the request, and keeps the asker waiting,
 * while the database says which nodes to ask. */
static void on_selected(void *subject, const PGresult *rows)
{
    af_call *draft = subject;
    af_messages *messages = draft->context;
    for (int row = 0; row < PQntuples(rows); row++)
        af_message_to_node(messages, af_inquiry(draft->maker, draft->request, 0, NULL),
                           af_cell_int(rows, row, 0));
    af_call_finish(draft);
}

void af_message_to_selected(af_messages *messages, af_call *asker, const AfRequest *request,
                            const char *sql)
{
    af_call *draft = af_inquiry(asker, request, 0, NULL);
    draft->context = messages;
    AF_CLUSTER_QUERY(messages->queries, on_selected, draft, sql);
}

void af_messages_abandon(af_messages *messages)
{
    while (messages->sent) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): uthash moves the head on */
        af_call *call = take_out(&messages->sent, messages->sent);
        af_error_set(&call->error, AF_CODE_MOVED, "%s", af_node_why_unavailable(messages->node));
        af_call_refuse(call);
    }
}

void af_messages_free(af_messages *messages)
{
    while (messages->visited) /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): as above */
        take_out(&messages->visited, messages->visited);
}

bool af_messages_visit_lasts(const af_messages *messages, uint64_t epoch)
{
    return find(messages->visited, epoch);
}

static void list_ids(af_buffer *list, const af_node_message *table)
{
    for (const af_node_message *message = table; message; message = message->hh.next)
        af_list_printf(list, "%" PRIu64, message->id);
}

void af_inbox_prepare(af_inbox *inbox, const af_messages *messages)
{
    list_ids(&inbox->running, messages->running);
    list_ids(&inbox->visited, messages->visited);
}

void af_inbox_fetch(af_inbox *inbox, af_postgres *postgres)
{
    af_sql_value me = AF_INT(postgres->node);
    /* First, so that the requests include the return of whoever has left those worlds. */
    if (inbox->visited.size)
        inbox->ended = AF_RETRY(
            postgres,
            "SELECT * FROM " IDS("$1") " visited "
                                       "WHERE NOT EXISTS (SELECT FROM worlds WHERE epoch = value)",
            AF_LIST(&inbox->visited));
    inbox->requests = AF_RETRY(postgres,
                               "SELECT id, world, client, request FROM addressed_letters WHERE "
                               "recipient = $1 AND reply IS NULL AND id NOT IN " IDS("$2"),
                               me, AF_LIST(&inbox->running));
    inbox->replies = AF_RETRY(postgres,
                              "SELECT id, reply, visited FROM addressed_letters "
                              "WHERE sender = $1 AND (reply IS NOT NULL OR NOT deliverable)",
                              me);
    af_buffer read = {0};
    for (int row = 0; row < PQntuples(inbox->replies); row++)
        af_list_printf(&read, "%" PRId64, af_cell_int(inbox->replies, row, 0));
    if (read.size)
        PQclear(AF_RETRY(postgres, "DELETE FROM letters WHERE id IN " IDS("$1"), AF_LIST(&read)));
    af_buffer_free(&read);
}

/* A message whose world has left this node stays unanswered, for the next owner to run. */
static void on_message_run(af_call *call)
{
    af_messages *messages = call->maker;
    af_node_message *message = find(messages->running, call->index);
    if (af_reply_code(af_call_reply(call)) == AF_CODE_MOVED) {
        take_out(&messages->running, message);
        return;
    }
    LL_PREPEND(messages->answered, message);
    af_list_printf(&messages->replies.slices,
                   "{\"id\":%" PRIu64 ",\"visited\":%" PRIu64 ",\"at\":%zu,\"size\":%zu}",
                   message->id, call->visited, messages->replies.bytes.size + 1, call->reply.size);
    af_buffer_append(&messages->replies.bytes, call->reply.bytes, call->reply.size);
    if (messages->replies.bytes.size > BUNDLE_BYTES)
        af_messages_flush(messages);
}

af_call *af_inbox_take_request(af_messages *messages, const af_inbox *inbox, int row)
{
    const PGresult *rows = inbox->requests;
    af_call *call = af_call_unpack(messages->hosts->calls, af_cell_bytes(rows, row, 3),
                                   on_message_run, messages);
    const char *world = PQgetvalue(rows, row, 1);
    call->client = af_arena_text(&call->arena, PQgetvalue(rows, row, 2));
    call->index = add(messages, &messages->running, af_cell_int(rows, row, 0), call)->id;
    if (call->valid && !*world)
        return call;
    if (call->valid)
        af_host_enqueue(af_host_ensure(messages->hosts, world), call);
    else
        af_call_refuse(call);
    return NULL;
}

static void take_reply(af_messages *messages, const PGresult *replies, int row)
{
    af_node_message *message = find(messages->sent, af_cell_int(replies, row, 0));
    if (!message)
        return;
    af_call *call = take_out(&messages->sent, message);
    af_reader frames = af_cell_bytes(replies, row, 1);
    if (!frames.size) {
        af_error_set(&call->error, AF_CODE_NOT_FOUND, "that world or node is gone");
        af_call_refuse(call);
        return;
    }
    if ((call->visited = af_cell_int(replies, row, 2)) && !find(messages->visited, call->visited))
        add(messages, &messages->visited, call->visited, call);
    af_buffer_append(&call->reply, frames.bytes, frames.size);
    af_call_finish(call);
}

void af_inbox_finish(af_messages *messages, af_inbox *inbox)
{
    for (int row = 0; row < PQntuples(inbox->replies); row++)
        take_reply(messages, inbox->replies, row);
    for (int row = 0; row < PQntuples(inbox->ended); row++)
        take_out(&messages->visited, find(messages->visited, af_cell_int(inbox->ended, row, 0)));
    if (PQntuples(inbox->ended))
        af_hosts_recheck_moves(messages->hosts);
    PQclear(inbox->requests);
    PQclear(inbox->replies);
    PQclear(inbox->ended);
    af_buffer_free(&inbox->running);
    af_buffer_free(&inbox->visited);
}
