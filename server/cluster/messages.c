#include <assert.h>
#include <inttypes.h>
#include <utlist.h>

#include "server/cluster/cluster.h"
#include "server/cluster/requests.h"
#include "server/front/intake.h"
#include "server/worlds/courier.h"

enum { BUNDLE_BYTES = 1 << 20 };

struct af_letter {
    uint64_t id;
    af_server *server;
    af_call *call;
    UT_hash_handle hh;
    af_letter *next; /* Among the answered. */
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
    assert(*letters && letter);
    af_call *call = letter->call;
    HASH_DEL(*letters, letter);
    free(letter);
    return call;
}

static void on_replies_sent(void *subject, const PGresult *rows)
{
    (void)rows;
    for (af_letter *letter = subject, *next; letter; letter = next) {
        next = letter->next;
        take_out(&letter->server->cluster->post.in_hand, letter);
    }
}

void af_post_flush(af_server *server)
{
    af_post *post = &server->cluster->post;
    af_sql_value me = AF_INT(server->cluster->postgres.node);
    if (post->letters.slices.size)
        AF_CLUSTER_QUERY(server, NULL, NULL, "SELECT send_letters($1, $2::json, $3)", me,
                         AF_BUNDLE(&post->letters));
    if (post->answered)
        AF_CLUSTER_QUERY(server, on_replies_sent, post->answered,
                         "SELECT send_replies($1, $2::json, $3)", me, AF_BUNDLE(&post->replies));
    post->answered = NULL;
    af_bundle_free(&post->letters);
    af_bundle_free(&post->replies);
}

static void send_letter(af_call *call, const char *world, uint64_t node)
{
    af_post *post = &call->server->cluster->post;
    af_buffer *bytes = &post->letters.bytes;
    af_list_printf(&post->letters.slices,
                   "{\"id\":%" PRIu64 ",\"node\":%" PRIu64
                   ",\"at\":%zu,\"world\":%zu,\"client\":%zu,\"request\":%zu}",
                   add(&post->sent, af_random_id(), call)->id, node, bytes->size + 1, strlen(world),
                   strlen(call->client), call->bytes.size);
    af_buffer_printf(bytes, "%s%s", world, call->client);
    af_buffer_append(bytes, call->bytes.bytes, call->bytes.size);
    if (bytes->size > BUNDLE_BYTES)
        af_post_flush(call->server);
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

/* The draft holds the request, and keeps its asker waiting meanwhile. */
static void on_selected(void *subject, const PGresult *rows)
{
    af_call *draft = subject;
    for (int row = 0; row < PQntuples(rows); row++)
        af_post_to_node(af_inquiry(draft->asker, draft->request, 0, NULL),
                        af_cell_int(rows, row, 0));
    af_call_finish(draft);
}

void af_post_to_selected(af_call *asker, const AfRequest *request, const char *sql)
{
    AF_CLUSTER_QUERY(asker->server, on_selected, af_inquiry(asker, request, 0, NULL), sql);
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
        mail->ended = AF_RETRY(
            postgres,
            "SELECT * FROM " IDS("$1") " visited "
                                       "WHERE NOT EXISTS (SELECT FROM worlds WHERE epoch = value)",
            AF_LIST(&mail->visited));
    mail->letters = AF_RETRY(postgres,
                             "SELECT id, world, client, request FROM addressed_letters WHERE "
                             "recipient = $1 AND reply IS NULL AND id NOT IN " IDS("$2"),
                             me, AF_LIST(&mail->in_hand));
    mail->replies = AF_RETRY(postgres,
                             "SELECT id, reply, visited FROM addressed_letters "
                             "WHERE sender = $1 AND (reply IS NOT NULL OR NOT deliverable)",
                             me);
    af_buffer read = {0};
    for (int row = 0; row < PQntuples(mail->replies); row++)
        af_list_printf(&read, "%" PRId64, af_cell_int(mail->replies, row, 0));
    if (read.size)
        PQclear(AF_RETRY(postgres, "DELETE FROM letters WHERE id IN " IDS("$1"), AF_LIST(&read)));
    af_buffer_free(&read);
}

/* One that this node gave up is left for the world's next owner. */
static void on_letter_run(af_call *call)
{
    af_post *post = &call->server->cluster->post;
    af_letter *letter = find(post->in_hand, call->index);
    if (af_reply_code(af_call_reply(call)) == AF_CODE_MOVED) {
        take_out(&post->in_hand, letter);
        return;
    }
    LL_PREPEND(post->answered, letter);
    af_list_printf(&post->replies.slices,
                   "{\"id\":%" PRIu64 ",\"visited\":%" PRIu64 ",\"at\":%zu,\"size\":%zu}",
                   letter->id, call->visited, post->replies.bytes.size + 1, call->reply.size);
    af_buffer_append(&post->replies.bytes, call->reply.bytes, call->reply.size);
    if (post->replies.bytes.size > BUNDLE_BYTES)
        af_post_flush(call->server);
}

static void run_letter(af_server *server, const PGresult *letters, int row)
{
    af_call *call = af_call_unpack(server, af_cell_bytes(letters, row, 3), on_letter_run);
    const char *world = PQgetvalue(letters, row, 1);
    call->client = af_arena_text(&call->arena, PQgetvalue(letters, row, 2));
    call->index = add(&server->cluster->post.in_hand, af_cell_int(letters, row, 0), call)->id;
    if (!call->valid)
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
