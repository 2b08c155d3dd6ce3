#include "server/access.h"

#include <utlist.h>

#include "proto/wire/words.h"
#include "server/log.h"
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
    {AF_REQUEST__KIND_PUBLISH, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_APPLY, AF_ROLE_DESIGNER, false},  /* A plain instance: game. */
    {AF_REQUEST__KIND_RECORD, AF_ROLE_DESIGNER, false}, /* A feed: viewer. */
    {AF_REQUEST__KIND_SYNC, AF_ROLE_DESIGNER, false},
    {AF_REQUEST__KIND_DROP_WORLD, AF_ROLE_GAME, false}, /* Of a saved world: admin. */
    {AF_REQUEST__KIND_BACKUP, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_CREATE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_REVOKE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_LIST_TOKENS, AF_ROLE_ADMIN, true},
};

/* The events that need more than a Publish does. */
static const need events[] = {
    {AF_EVENT__KIND_APPLY, AF_ROLE_DESIGNER, false},
    {AF_EVENT__KIND_ERASE, AF_ROLE_ADMIN, false},
};

bool af_access_admit(af_connection *connection, const char *secret, af_error *error)
{
    const af_tokens *tokens = &connection->server->tokens;
    if (tokens->all.count)
        connection->grant = af_token_check(tokens, secret);
    else
        connection->grant = connection->is_local ? &everything : NULL;
    connection->grant = connection->grant ? connection->grant : &nothing;
    if ((connection->role = connection->grant->role))
        return true;
    return af_fail_at(
        error, "token", AF_CODE_DENIED, "%s",
        !tokens->all.count ? "this daemon has no tokens, so it serves only its own machine"
        : *secret          ? "the token is not valid; it may have been revoked"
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
    for (size_t i = 0; i < AF_COUNT(events); i++)
        if (call->connection->role < events[i].role &&
            af_request_has_event(request, events[i].kind))
            return has_role(call, events[i].role, &af_event__descriptor, events[i].kind);
    return !row->all_worlds || is_for_all_worlds(call->connection->grant) ||
           af_fail(&call->error, AF_CODE_DENIED, "this needs a token for all worlds");
}

bool af_access_sees(const af_connection *connection, const char *world)
{
    const AfToken *grant = connection ? connection->grant : &everything;
    for (size_t i = 0; i < grant->n_worlds; i++) {
        size_t length = strlen(grant->worlds[i]);
        if (strncmp(grant->worlds[i], world,
                    grant->worlds[i][length - 1] == '*' ? length - 1 : length + 1) == 0)
            return true;
    }
    return is_for_all_worlds(grant);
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

bool af_access_allows_drop(af_call *call, bool is_saved)
{
    return !is_saved ||
           has_role(call, AF_ROLE_ADMIN, &af_request__descriptor, AF_REQUEST__KIND_DROP_WORLD);
}

/* The one that asked still gets its answer. */
static void shut_out(af_call *call, const AfToken *grant, const char *why)
{
    af_error error;
    af_error_set(&error, AF_CODE_DENIED, "%s", why);
    af_connection *connection;
    DL_FOREACH (call->server->connections.all, connection) {
        if (connection->grant != grant)
            continue;
        af_access_release(connection);
        connection->role = AF_ROLE_UNSPECIFIED;
        if (connection == call->connection)
            af_connection_end(connection);
        else
            af_connection_fail(connection, 0, &error);
    }
}

static bool create(af_call *call, AfReply *reply)
{
    reply->kind_case = AF_REPLY__KIND_TOKEN;
    if (!(reply->token = af_token_create(&call->server->tokens, call->request->create_token,
                                         af_wall_ms(call->server), &call->arena, &call->error)))
        return false;
    af_log("made the %s token \"%s\"", AF_WORD(role, reply->token->role), reply->token->name);
    shut_out(call, &everything, "this daemon needs a token from now on");
    return true;
}

static bool revoke_token(af_call *call, AfReply *reply)
{
    const AfToken *grant =
        af_token_revocable(&call->server->tokens, call->request->revoke_token->name, &call->error);
    if (!grant)
        return false;
    af_log("revoked the token \"%s\"", grant->name);
    shut_out(call, grant, "the token has been revoked");
    af_token_revoke(&call->server->tokens, grant);
    reply->kind_case = AF_REPLY__KIND_DONE;
    reply->done = AF_NEW(&call->arena, done);
    return true;
}

void af_access_manage(af_call *call)
{
    AfReply reply = AF_REPLY__INIT;
    if (call->request->kind_case == AF_REQUEST__KIND_LIST_TOKENS) {
        reply.kind_case = AF_REPLY__KIND_TOKENS;
        reply.tokens = AF_NEW(&call->arena, tokens);
        AF_EACH (token, &call->server->tokens.all)
            AF_APPEND(&call->arena, reply.tokens, tokens) = (*token)->grant;
        af_call_frame(call, &reply);
        af_call_finish(call);
    } else if ((call->request->kind_case == AF_REQUEST__KIND_CREATE_TOKEN ? create : revoke_token)(
                   call, &reply)) {
        af_call_frame(call, &reply);
        af_checkpoints_request(call);
    } else {
        af_call_refuse(call);
    }
}
