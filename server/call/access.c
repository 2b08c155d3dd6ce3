#include "server/call/access.h"

#include "proto/wire/words.h"

const AfToken af_full_access = {.role = AF_ROLE_ADMIN};
static const AfToken no_access = {.role = AF_ROLE_UNSPECIFIED};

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
    {AF_REQUEST__KIND_OVERHEAR, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_CANCEL, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_EXPORT_WORLD, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_DIGEST, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LIST_WORLDS, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_STATUS, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LOCATE, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_LIST_NODES, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_HISTORY, AF_ROLE_VIEWER, false},
    {AF_REQUEST__KIND_PUBLISH, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_SAVE, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_DOWNLOAD, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_UPLOAD, AF_ROLE_GAME, false},
    {AF_REQUEST__KIND_RESTORE, AF_ROLE_GAME, false}, /* But admin to replace a world. */
    {AF_REQUEST__KIND_REWIND, AF_ROLE_ADMIN, false},
    {AF_REQUEST__KIND_PLAYBACK, AF_ROLE_DESIGNER, false},
    {AF_REQUEST__KIND_APPLY, AF_ROLE_DESIGNER, false},  /* Or game, for a plain instance. */
    {AF_REQUEST__KIND_RECORD, AF_ROLE_DESIGNER, false}, /* Or viewer, for a feed. */
    {AF_REQUEST__KIND_SYNC, AF_ROLE_DESIGNER, false},
    {AF_REQUEST__KIND_DROP_WORLD, AF_ROLE_GAME, false}, /* But admin for a saved world. */
    {AF_REQUEST__KIND_ERASE_EVERYWHERE, AF_ROLE_ADMIN, false},
    {AF_REQUEST__KIND_BACKUP, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_CREATE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_REVOKE_TOKEN, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_LIST_TOKENS, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_MOVE_WORLD, AF_ROLE_ADMIN, true},
    {AF_REQUEST__KIND_DRAIN, AF_ROLE_ADMIN, true},
};

bool af_access_admit(af_caller *caller, const af_tokens *tokens, const char *secret,
                     af_error *error)
{
    if (af_tokens_are_needed(tokens))
        caller->grant = af_token_check(tokens, secret);
    else
        caller->grant = caller->is_local ? &af_full_access : NULL;
    caller->grant = caller->grant ? caller->grant : &no_access;
    if ((caller->role = caller->grant->role))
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

void af_access_release(af_caller *caller)
{
    caller->grant = &no_access;
}

static bool has_role(af_call *call, AfRole role, const ProtobufCMessageDescriptor *type, int kind)
{
    AfRole held = call->caller->role;
    return held >= role ||
           af_fail(&call->error, AF_CODE_DENIED, "this %s needs the role %s, and the token's is %s",
                   protobuf_c_message_descriptor_get_field(type, kind)->name, AF_WORD(role, role),
                   AF_WORD(role, held));
}

/* If the token may not send several of the events, the error names the one that needs the lowest
 * role. */
static bool may_publish(af_call *call, const AfPublish *batch)
{
    const AfEvent *denied = NULL;
    for (size_t i = 0; call->caller->role < AF_ROLE_ADMIN && i < batch->n_events; i++) {
        AfRole role = af_event_role(batch->events[i]);
        if (role > call->caller->role && (!denied || role < af_event_role(denied)))
            denied = batch->events[i];
    }
    return !denied ||
           has_role(call, af_event_role(denied), &af_event__descriptor, denied->kind_case);
}

static bool is_for_all_worlds(const AfToken *grant)
{
    return grant->role && !grant->n_worlds;
}

/* Whether it makes an instance that differs from its source only in how it runs and ends. */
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
    bool replaces = request->kind_case == AF_REQUEST__KIND_RESTORE && request->restore->replace;
    if (!has_role(call,
                  is_feed                      ? AF_ROLE_VIEWER
                  : replaces                   ? AF_ROLE_ADMIN
                  : is_plain_instance(request) ? AF_ROLE_GAME
                                               : row->role,
                  &af_request__descriptor, row->kind))
        return false;
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH && !may_publish(call, request->publish))
        return false;
    return !row->all_worlds || is_for_all_worlds(call->caller->grant) ||
           af_fail(&call->error, AF_CODE_DENIED, "this needs a token for all worlds");
}

bool af_token_sees(const AfToken *grant, const char *world)
{
    for (size_t i = 0; i < grant->n_worlds; i++)
        if (af_pattern_matches(grant->worlds[i], world))
            return true;
    return is_for_all_worlds(grant);
}

const AfToken *af_access_keep_grant(af_call *call)
{
    const AfToken *held = call->caller ? call->caller->grant : &af_full_access;
    AfToken *grant = AF_NEW(&call->arena, token);
    grant->role = held->role;
    for (size_t i = 0; i < held->n_worlds; i++)
        AF_APPEND(&call->arena, grant, worlds) = af_arena_text(&call->arena, held->worlds[i]);
    return grant;
}

bool af_access_sees(const af_caller *caller, const char *world)
{
    return af_token_sees(caller ? caller->grant : &af_full_access, world);
}

static bool check_world(af_call *call, const char *world)
{
    return af_access_sees(call->caller, world) ||
           af_fail(&call->error, AF_CODE_DENIED, "the token is not for the world \"%.255s\"",
                   world);
}

bool af_access_allows_in(af_call *call, const char *world)
{
    const AfRequest *request = call->request;
    for (size_t i = 0; call->moves && i < request->publish->n_events; i++) {
        char **destination = af_event_destination(request->publish->events[i]);
        if (destination && !check_world(call, *destination))
            return false;
    }
    return check_world(call, world) &&
           (request->kind_case != AF_REQUEST__KIND_APPLY || !*request->apply->from ||
            check_world(call, request->apply->from));
}

/* A caller whose token was revoked after it sent the call counts as game, the lowest role that may
 * send a command. */
static AfRole sender_of(const af_call *call)
{
    return AF_GREATER(call->caller->role, AF_ROLE_GAME);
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
    if (!call->caller || sender_of(call) == AF_ROLE_ADMIN)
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
