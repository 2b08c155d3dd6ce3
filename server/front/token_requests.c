#include "server/front/token_requests.h"

#include <utlist.h>

#include "proto/wire/words.h"
#include "server/call/access.h"
#include "server/os/log.h"

static void shut_out(af_token_requests *requests, const AfToken *grant, const char *why)
{
    af_error error;
    af_error_set(&error, AF_CODE_DENIED, "%s", why);
    af_connection *connection;
    DL_FOREACH (requests->connections->all, connection) {
        if (connection->caller.grant != grant)
            continue;
        af_access_release(&connection->caller);
        connection->caller.role = AF_ROLE_UNSPECIFIED;
        if (connection->token_changes)
            af_connection_end(connection);
        else
            af_connection_fail(connection, 0, &error);
    }
}

bool af_tokens_draft(const af_token_requests *requests, af_call *call, af_buffer *encoded)
{
    af_tokens draft = {0};
    AfReply *reply = &call->job.reply;
    const AfToken *revoked = NULL;
    af_tokens_encode(requests->tokens, encoded);
    af_tokens_decode(&draft, (af_reader){encoded->bytes, encoded->size});
    af_reply__init(reply);
    if (call->request->kind_case == AF_REQUEST__KIND_CREATE_TOKEN) {
        reply->token =
            af_token_create(&draft, call->request->create_token,
                            af_wall_ms(requests->connections->loop), &call->arena, &call->error);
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
    af_connection_of(call)->token_changes += reply->kind_case != 0;
    return reply->kind_case;
}

/* Tokens keep their order, so those that stay come first. Connections point into the old ones. */
bool af_tokens_adopt(af_token_requests *requests, af_reader encoded)
{
    af_tokens fresh = {0};
    bool ok = af_tokens_decode(&fresh, encoded);
    size_t kept = 0;
    AF_EACH (old, &requests->tokens->all) {
        af_token *same = kept < fresh.all.count ? fresh.all.items[kept] : NULL;
        if (same && memcmp(same->hash, (*old)->hash, sizeof same->hash) == 0) {
            fresh.all.items[kept++] = *old;
            *old = same;
        } else {
            shut_out(requests, (*old)->grant, "the token has been revoked");
        }
    }
    if (af_tokens_are_needed(&fresh))
        shut_out(requests, &af_full_access, "this daemon needs a token from now on");
    af_tokens_free(requests->tokens);
    *requests->tokens = fresh;
    return ok;
}

void af_tokens_announce(af_call *call)
{
    const AfRequest *request = call->request;
    if (request->kind_case == AF_REQUEST__KIND_CREATE_TOKEN)
        af_log("made the %s token \"%s\"", AF_WORD(role, request->create_token->role),
               request->create_token->name);
    else
        af_log("revoked the token \"%s\"", request->revoke_token->name);
    af_connection_of(call)->token_changes--;
    af_call_frame(call, &call->job.reply);
}

static void list_tokens(const af_token_requests *requests, af_call *call)
{
    AfTokens *tokens = AF_NEW(&call->arena, tokens);
    AF_EACH (token, &requests->tokens->all)
        AF_APPEND(&call->arena, tokens, tokens) = (*token)->grant;
    af_call_frame_as(call, AF_REPLY__KIND_TOKENS, tokens);
    af_call_finish(call);
}

static void finish_once_stored(af_call *call)
{
    af_checkpoints *checkpoints = call->context;
    if (checkpoints->was_full)
        af_checkpoints_await(checkpoints, call, finish_once_stored, checkpoints);
    else
        af_call_finish(call);
}

void af_token_requests_serve(af_token_requests *requests, af_call *call)
{
    af_buffer encoded = {0};
    if (call->request->kind_case == AF_REQUEST__KIND_LIST_TOKENS) {
        list_tokens(requests, call);
    } else if (af_tokens_draft(requests, call, &encoded)) {
        af_tokens_adopt(requests, (af_reader){encoded.bytes, encoded.size});
        requests->tokens->changed = true;
        af_tokens_announce(call);
        af_checkpoints_await(requests->checkpoints, call, finish_once_stored,
                             requests->checkpoints);
    } else {
        af_call_refuse(call);
    }
    af_buffer_free(&encoded);
}
