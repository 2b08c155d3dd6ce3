#include "server/call/access.h"

#include <utlist.h>

#include "proto/wire/words.h"
#include "server/os/log.h"
#include "server/server.h"

static const AfToken everything = {.role = AF_ROLE_ADMIN}, nothing = {.role = AF_ROLE_UNSPECIFIED};

typedef struct {
    int kind;
    AfRole role;
    bool all_worlds;
} need;

/* A request that is not listed is refused. */
static const need requests[] = {
    {AF_REQUEST__KIND_QUERY, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LIST, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_SUBSCRIBE, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_WATCH, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_CANCEL, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_EXPORT_WORLD, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_DIGEST, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LIST_WORLDS, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_STATUS, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LOCATE, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LIST_NODES, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_PUBLISH, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_APPLY, AF_ROLE_DESIGNER, false},  /* A plain instance: game. */
    {AF_REQUEST__KIND_RECORD, AF_ROLE_DESIGNER, false}, /* A feed: viewer. */
    {AF_REQUEST__KIND_SYNC, AF_ROLE_DESIGNER, false},
    {AF_REQUEST__KIND_DROP_WORLD, AF_ROLE_GAME, false}, /* Of a saved world: admin. */
    {AF_REQUEST__KIND_ERASE_EVERYWHERE, AF_ROLE_ADMIN, false},
    {AF_REQUEST__KIND_BACKUP, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_CREATE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_REVOKE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_LIST_TOKENS, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_MOVE_WORLD, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_DRAIN, AF_ROLE_ADMIN, true},
};

bool af_access_admit(af_connection *connection, const char *secret, af_error *error)
{
    const af_tokens *tokens = &connection->server->tokens;
    if (af_tokens_are_needed(tokens))
        connection->grant = af_token_check(tokens, secret);
    else
        connection->grant = connection->is_local ? &everything : NULL;
    connection->grant = connection->grant ? connection->grant : &nothing;
    if ((connection->role = connection->grant->role))
        return true;
    return af_fail_at(error, "token", AF_CODE_DENIED, "%s",
                      !af_tokens_are_needed(tokens)
                          ? "this daemon has no tokens, so it serves only its own machine"
                      : !tokens->all.count
                          ? "every token has been revoked; `affectd --create-token` makes another"
                      : *secret
                          ? "the token is not valid; it may have been revoked"
                          : "this daemon needs a token; give one in the hello, or in AFFECT_TOKEN");
}

void af_access_release(af_connection *connection)
{
    connection->grant = &nothing;
}

static bool has_role(af_call *call, AfRole role, const ProtobufCMessageDescriptor *type, int kind)
{
    AfRole held = call->connection->role;
    return held >= role ||
           af_fail(&call->error, AF_CODE_DENIED, "this %s needs the role %s, and the token's is %s",
                   protobuf_c_message_descriptor_get_field(type, kind)->name, AF_WORD(role, role),
                   AF_WORD(role, held));
}

/* Of several events that the token may not send, the error names one that needs the least. */
static bool may_publish(af_call *call, const AfPublish *batch)
{
    const AfEvent *denied = NULL;
    for (size_t i = 0; call->connection->role < AF_ROLE_ADMIN && i < batch->n_events; i++) {
        AfRole role = af_event_role(batch->events[i]);
        if (role > call->connection->role && (!denied || role < af_event_role(denied)))
            denied = batch->events[i];
    }
    return !denied ||
           has_role(call, af_event_role(denied), &af_event__descriptor, denied->kind_case);
}

static bool is_for_all_worlds(const AfToken *grant)
{
    return grant->role && !grant->n_worlds;
}

/* It sets nothing but how the copy runs and ends. */
static bool is_plain_instance(const AfRequest *request)
{
    if (request->kind_case != AF_REQUEST__KIND_APPLY || !*request->apply->from)
        return false;
    AfDefinition rest = request->apply->definition ? *request->apply->definition
                                                   : (AfDefinition)AF_DEFINITION__INIT;
    rest.world = NULL;
    rest.clock = 0;
    rest.has_seed_case = 0;
    rest.has_saved_case = 0;
    rest.has_expires_case = 0;
    return af_definition__get_packed_size(&rest) == 0;
}

bool af_access_allows(af_call *call)
{
    const AfRequest *request = call->request;
    const need *row = requests;
    while (row < requests + AF_COUNT(requests) && row->kind != (int)request->kind_case)
        row++;
    if (row == requests + AF_COUNT(requests))
        return af_fail(&call->error, AF_CODE_DENIED, "no role may make this request");
    bool is_feed = request->kind_case == AF_REQUEST__KIND_RECORD && request->record->feed;
    if (!has_role(call,
                  is_feed                      ? AF_ROLE_VIEWER
                  : is_plain_instance(request) ? AF_ROLE_GAME
                                               : row->role,
                  &af_request__descriptor, row->kind))
        return false;
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH && !may_publish(call, request->publish))
        return false;
    return !row->all_worlds || is_for_all_worlds(call->connection->grant) ||
           af_fail(&call->error, AF_CODE_DENIED, "this needs a token for all worlds");
}

bool af_token_sees(const AfToken *grant, const char *world)
{
    for (size_t i = 0; i < grant->n_worlds; i++) {
        size_t length = strlen(grant->worlds[i]);
        if (strncmp(grant->worlds[i], world,
                    grant->worlds[i][length - 1] == '*' ? length - 1 : length + 1) == 0)
            return true;
    }
    return is_for_all_worlds(grant);
}

bool af_access_sees(const af_connection *connection, const char *world)
{
    return af_token_sees(connection ? connection->grant : &everything, world);
}

static bool check_world(af_call *call, const char *world)
{
    return af_access_sees(call->connection, world) ||
           af_fail(&call->error, AF_CODE_DENIED, "the token is not for the world \"%.255s\"",
                   world);
}

bool af_access_allows_in(af_call *call, const char *world)
{
    const AfRequest *request = call->request;
    for (size_t i = 0; call->moves && i < request->publish->n_events; i++)
        if (request->publish->events[i]->kind_case == AF_EVENT__KIND_MOVE &&
            !check_world(call, request->publish->events[i]->move->to_world))
            return false;
    return check_world(call, world) &&
           (request->kind_case != AF_REQUEST__KIND_APPLY || !*request->apply->from ||
            check_world(call, request->apply->from));
}

/* One that has been shut out since it sent the call counts as the least that may send any. */
static AfRole sender_of(const af_call *call)
{
    return AF_GREATER(call->connection->role, AF_ROLE_GAME);
}

bool af_access_allows_drop(af_call *call, const af_summary *world)
{
    return !world->saved || af_header_lets_drop(&world->header, sender_of(call)) ||
           has_role(call, AF_ROLE_ADMIN, &af_request__descriptor, AF_REQUEST__KIND_DROP_WORLD);
}

static bool bears_on_expiry(const AfRequest *request, const af_summary *world)
{
    if (request->kind_case == AF_REQUEST__KIND_APPLY)
        return true;
    if (request->kind_case != AF_REQUEST__KIND_PUBLISH || !world->header.expires_ms)
        return false;
    for (size_t i = 0; i < request->publish->n_events; i++)
        if (af_event_moves_clock(request->publish->events[i]))
            return true;
    return false;
}

void af_access_sign(af_call *call, const af_summary *world)
{
    if (!call->connection || sender_of(call) == AF_ROLE_ADMIN)
        return;
    AfRequest addition = AF_REQUEST__INIT;
    addition.sender = sender_of(call);
    if (bears_on_expiry(call->request, world) ||
        (addition.sender == AF_ROLE_DESIGNER &&
         af_request_has_event(call->request, AF_EVENT__KIND_APPLY))) {
        af_call_amend(call, &addition);
        call->request->sender = addition.sender;
    }
}

static void shut_out(af_server *server, const AfToken *grant, const char *why)
{
    af_error error;
    af_error_set(&error, AF_CODE_DENIED, "%s", why);
    af_connection *connection;
    DL_FOREACH (server->connections.all, connection) {
        if (connection->grant != grant)
            continue;
        af_access_release(connection);
        connection->role = AF_ROLE_UNSPECIFIED;
        if (connection->token_changes)
            af_connection_end(connection);
        else
            af_connection_fail(connection, 0, &error);
    }
}

bool af_access_draft(af_call *call, af_buffer *encoded)
{
    af_tokens draft = {0};
    AfReply *reply = &call->job.reply;
    const AfToken *revoked = NULL;
    af_tokens_encode(&call->server->tokens, encoded);
    af_tokens_decode(&draft, (af_reader){encoded->bytes, encoded->size});
    af_reply__init(reply);
    if (call->request->kind_case == AF_REQUEST__KIND_CREATE_TOKEN) {
        reply->token = af_token_create(&draft, call->request->create_token,
                                       af_wall_ms(call->server), &call->arena, &call->error);
        reply->kind_case = reply->token ? AF_REPLY__KIND_TOKEN : AF_REPLY__KIND__NOT_SET;
    } else if ((revoked =
                    af_token_revocable(&draft, call->request->revoke_token->name, &call->error))) {
        af_token_revoke(&draft, revoked);
        reply->kind_case = AF_REPLY__KIND_DONE;
        reply->done = AF_NEW(&call->arena, done);
    }
    encoded->size = 0;
    af_tokens_encode(&draft, encoded);
    af_tokens_free(&draft);
    call->connection->token_changes += reply->kind_case != 0;
    return reply->kind_case;
}

/* Tokens keep their order, so those that stay come first. Connections point into the old ones. */
bool af_access_adopt(af_server *server, af_reader encoded)
{
    af_tokens fresh = {0};
    bool ok = af_tokens_decode(&fresh, encoded);
    size_t kept = 0;
    AF_EACH (old, &server->tokens.all) {
        af_token *same = kept < fresh.all.count ? fresh.all.items[kept] : NULL;
        if (same && memcmp(same->hash, (*old)->hash, sizeof same->hash) == 0) {
            fresh.all.items[kept++] = *old;
            *old = same;
        } else {
            shut_out(server, (*old)->grant, "the token has been revoked");
        }
    }
    if (af_tokens_are_needed(&fresh))
        shut_out(server, &everything, "this daemon needs a token from now on");
    af_tokens_free(&server->tokens);
    server->tokens = fresh;
    return ok;
}

void af_access_announce(af_call *call)
{
    const AfRequest *request = call->request;
    if (request->kind_case == AF_REQUEST__KIND_CREATE_TOKEN)
        af_log("made the %s token \"%s\"", AF_WORD(role, request->create_token->role),
               request->create_token->name);
    else
        af_log("revoked the token \"%s\"", request->revoke_token->name);
    call->connection->token_changes--;
    af_call_frame(call, &call->job.reply);
}

static void list_tokens(af_call *call)
{
    AfTokens *tokens = AF_NEW(&call->arena, tokens);
    AF_EACH (token, &call->server->tokens.all)
        AF_APPEND(&call->arena, tokens, tokens) = (*token)->grant;
    af_call_frame_as(call, AF_REPLY__KIND_TOKENS, tokens);
    af_call_finish(call);
}

static void finish_once_stored(af_call *call)
{
    if (call->server->checkpoints.was_full)
        af_checkpoints_await(call, finish_once_stored);
    else
        af_call_finish(call);
}

void af_access_manage(af_call *call)
{
    af_buffer encoded = {0};
    if (call->request->kind_case == AF_REQUEST__KIND_LIST_TOKENS) {
        list_tokens(call);
    } else if (af_access_draft(call, &encoded)) {
        af_access_adopt(call->server, (af_reader){encoded.bytes, encoded.size});
        call->server->tokens.changed = true;
        af_access_announce(call);
        af_checkpoints_await(call, finish_once_stored);
    } else {
        af_call_refuse(call);
    }
    af_buffer_free(&encoded);
}
