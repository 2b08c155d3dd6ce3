#include <inttypes.h>

#include "server/cluster/cluster.h"
#include "server/cluster/requests.h"
#include "server/courier.h"

struct af_letter {
    uint64_t id;
    af_server *server;
    af_call *call;
    UT_hash_handle hh;
};

#define IDS(parameter) "(SELECT value::bigint FROM json_array_elements_text(" parameter "::json))"

static af_letter *find(af_letter *letters, uint64_t id)
{
    af_letter *letter;
    HASH_FIND(hh, letters, &id, sizeof id, letter);
    return letter;
}

static af_letter *add(af_letter **letters, uint64_t id, af_call *call)
{
    af_letter *letter = af_alloc(sizeof *letter);
    *letter = (af_letter){.id = id, .server = call->server, .call = call};
    HASH_ADD(hh, *letters, id, sizeof id, letter);
    return letter;
}

static af_call *take_out(af_letter **letters, af_letter *letter)
{
    af_call *call = letter->call;
    HASH_DEL(*letters, letter);
    free(letter);
    return call;
}

static void send_letter(af_call *call, const char *world, uint64_t node)
{
    af_cluster *cluster = call->server->cluster;
    uint64_t id = add(&cluster->post.sent, af_random_id(), call)->id;
    AF_ERRAND(call->server, NULL, NULL,
              "WITH sent AS (INSERT INTO letters VALUES ($1, $2, $3, $4, $5, $6) "
              "ON CONFLICT DO NOTHING) SELECT ring(coalesce((SELECT owner FROM made_worlds "
              "WHERE name = $3), nullif($4, 0), $2))",
              AF_INT(id), AF_INT(cluster->postgres.node), AF_TEXT(world), AF_INT(node),
              AF_TEXT(call->client), AF_BLOB(call->bytes.bytes, call->bytes.size));
}

void af_post_to_world(af_call *call, const char *world)
{
    send_letter(call, world, 0);
}

void af_post_to_node(af_call *call, uint64_t node)
{
    send_letter(call, "", node);
}

void af_post_to_all(af_call *asker, const AfRequest *request, af_heard *heard)
{
    const af_cluster *cluster = asker->server->cluster;
    AF_EACH (member, &cluster->members)
        if (member->is_prompt || member->id == cluster->postgres.node)
            af_post_to_node(af_inquiry(asker, request, 0, heard), member->id);
}

void af_post_abandon(af_server *server)
{
    af_post *post = &server->cluster->post;
    while (post->sent) {
        af_call *call = take_out(&post->sent, post->sent);
        af_error_set(&call->error, AF_CODE_MOVED, "%s", af_cluster_hindrance(server));
        af_call_refuse(call);
    }
}

void af_post_free(af_post *post)
{
    while (post->visited)
        take_out(&post->visited, post->visited);
}

bool af_post_visit_lasts(const af_post *post, uint64_t epoch)
{
    return find(post->visited, epoch);
}

static void list_ids(af_buffer *list, const af_letter *letters)
{
    for (const af_letter *letter = letters; letter; letter = letter->hh.next)
        af_list_printf(list, "%" PRIu64, letter->id);
}

void af_mail_prepare(af_mail *mail, const af_post *post)
{
    list_ids(&mail->in_hand, post->in_hand);
    list_ids(&mail->visited, post->visited);
}

void af_mail_fetch(af_mail *mail, af_postgres *postgres)
{
    af_sql_value me = AF_INT(postgres->node);
    /* First, so that the letters have whoever has left those worlds. */
    if (mail->visited.size)
        mail->ended = AF_INSIST(
            postgres,
            "SELECT * FROM " IDS("$1") " visited "
                                       "WHERE NOT EXISTS (SELECT FROM worlds WHERE epoch = value)",
            AF_LIST(&mail->visited));
    mail->letters = AF_INSIST(postgres,
                              "SELECT id, world, client, request FROM addressed_letters WHERE "
                              "recipient = $1 AND reply IS NULL AND id NOT IN " IDS("$2"),
                              me, AF_LIST(&mail->in_hand));
    mail->replies = AF_INSIST(postgres,
                              "SELECT id, reply, visited FROM addressed_letters "
                              "WHERE sender = $1 AND (reply IS NOT NULL OR NOT deliverable)",
                              me);
    af_buffer read = {0};
    for (int row = 0; row < PQntuples(mail->replies); row++)
        af_list_printf(&read, "%" PRId64, af_cell_int(mail->replies, row, 0));
    if (read.size)
        PQclear(AF_INSIST(postgres, "DELETE FROM letters WHERE id IN " IDS("$1"), AF_LIST(&read)));
    af_buffer_free(&read);
}

static void on_reply_sent(void *subject, const PGresult *rows)
{
    (void)rows;
    af_letter *letter = subject;
    take_out(&letter->server->cluster->post.in_hand, letter);
}

/* One that this node gave up is left for the world's next owner. */
static void on_letter_run(af_call *call)
{
    af_cluster *cluster = call->server->cluster;
    af_letter *letter = find(cluster->post.in_hand, call->index);
    if (af_reply_code(af_call_reply(call)) == AF_CODE_MOVED) {
        on_reply_sent(letter, NULL);
        return;
    }
    AF_ERRAND(call->server, on_reply_sent, letter,
              "UPDATE letters SET reply = $2, visited = $3 WHERE id = $1 AND reply IS NULL "
              "AND EXISTS (SELECT FROM nodes WHERE id = $4) RETURNING ring(sender)",
              AF_INT(letter->id), AF_BLOB(call->reply.bytes, call->reply.size),
              AF_INT(call->visited), AF_INT(cluster->postgres.node));
}

static void run_letter(af_server *server, const PGresult *letters, int row)
{
    af_call *call = af_call_unpack(server, af_cell_bytes(letters, row, 3), on_letter_run);
    const char *world = PQgetvalue(letters, row, 1);
    call->client = af_arena_text(&call->arena, PQgetvalue(letters, row, 2));
    call->index = add(&server->cluster->post.in_hand, af_cell_int(letters, row, 0), call)->id;
    if (!call->sound)
        af_call_refuse(call);
    else if (*world)
        af_host_enqueue(af_host_ensure(server, world), call);
    else
        af_node_answer(call);
}

static void take_reply(af_post *post, const PGresult *replies, int row)
{
    af_letter *letter = find(post->sent, af_cell_int(replies, row, 0));
    if (!letter)
        return;
    af_call *call = take_out(&post->sent, letter);
    af_reader frames = af_cell_bytes(replies, row, 1);
    if (!frames.size) {
        af_error_set(&call->error, AF_CODE_NOT_FOUND, "that world or node is gone");
        af_call_refuse(call);
        return;
    }
    if ((call->visited = af_cell_int(replies, row, 2)) && !find(post->visited, call->visited))
        add(&post->visited, call->visited, call);
    af_buffer_append(&call->reply, frames.bytes, frames.size);
    af_call_finish(call);
}

void af_mail_deliver(af_server *server, af_mail *mail)
{
    af_post *post = &server->cluster->post;
    for (int row = 0; !server->stopping && row < PQntuples(mail->letters); row++)
        run_letter(server, mail->letters, row);
    for (int row = 0; row < PQntuples(mail->replies); row++)
        take_reply(post, mail->replies, row);
    for (int row = 0; row < PQntuples(mail->ended); row++)
        take_out(&post->visited, find(post->visited, af_cell_int(mail->ended, row, 0)));
    if (PQntuples(mail->ended))
        af_courier_alert(server);
    PQclear(mail->letters);
    PQclear(mail->replies);
    PQclear(mail->ended);
    af_buffer_free(&mail->in_hand);
    af_buffer_free(&mail->visited);
}
