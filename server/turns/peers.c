#include "server/turns/peers.h"

#include <assert.h>

#include "proto/wire/check.h"
#include "proto/wire/requests.h"
#include "server/call/inquiry.h"
#include "server/past/swap.h"
#include "server/worlds/listing.h"

static const char *source_of(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY ? request->apply->from : "";
}

static const char *destination_at(const af_call *call, size_t index)
{
    char **field = af_event_destination(call->request->publish->events[index]);
    return field ? *field : NULL;
}

static void veto(af_call *call, size_t index)
{
    AfRefusal *refusal = AF_NEW(&call->arena, refusal);
    refusal->event = index;
    refusal->error = af_error_to_message(&call->error, &call->arena);
    AF_APPEND(&call->arena, call->vetoes, refusals) = refusal;
}

static void on_destination_heard(af_call *call, size_t index, const AfReply *reply)
{
    if (!af_reply_code(reply))
        return;
    if (af_reply_code(reply) == AF_CODE_NOT_FOUND)
        af_hosts_not_found(call->context, call, "to_world", destination_at(call, index),
                           &call->error);
    else
        af_error_from_message(&call->error, reply->error);
    veto(call, index);
}

static void ask(af_hosts *hosts, af_call *call, const char *world, AfTransfer *question,
                size_t index, af_heard *heard)
{
    AfRequest request = af_transfer_request(question);
    call->context = hosts;
    af_hosts_send(hosts, af_inquiry(call, &request, index, heard), world);
}

static void check_move(af_hosts *hosts, af_call *call, size_t index, const char *world)
{
    AfTransfer question;
    if (af_admission_question(call->request->publish->events[index], world, &question,
                              &call->error))
        ask(hosts, call, destination_at(call, index), &question, index, on_destination_heard);
    else
        veto(call, index);
}

/* The definition joins the request's bytes, so that a replay needs no other world. */
static void inherit(af_call *call, const AfReply *loan)
{
    AfRequest lineage = AF_REQUEST__INIT, addition = AF_REQUEST__INIT;
    for (size_t i = 0; i < loan->n_sources; i++)
        AF_APPEND(&call->arena, &lineage, sources) = af_arena_text(&call->arena, loan->sources[i]);
    af_call_amend(call, &lineage);
    call->request->sources = lineage.sources;
    call->request->n_sources = lineage.n_sources;
    af_reader definition = {loan->inherited.data, loan->inherited.len};
    addition.inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
    af_call_amend(call, &addition);
    call->request->inherited = (ProtobufCBinaryData){
        definition.size, (uint8_t *)call->bytes.bytes + call->bytes.size - definition.size};
}

static void on_source_heard(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    call->lacks_source = reply->kind_case != AF_REPLY__KIND_INHERITED;
    if (!call->lacks_source && !af_request_is_fork(call->request))
        inherit(call, reply);
}

static AfReply lend(const af_host *source, af_arena *arena)
{
    af_reader definition = af_world_definition(source->world);
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_INHERITED;
    reply.inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
    reply.n_sources = af_world_sources(source->world, arena, &reply.sources);
    return reply;
}

static void check_source(af_hosts *hosts, af_call *call, const char *from)
{
    /* No world has such a name. That is reported later, as a resend needs no source. */
    if (!af_name_check("from", from, true, &call->error)) {
        call->lacks_source = true;
        return;
    }
    AfTransfer question = AF_TRANSFER__INIT;
    question.stage_case = AF_TRANSFER__STAGE_LEND;
    ask(hosts, call, from, &question, 0, on_source_heard);
}

static int compare_refusals(const void *a, const void *b)
{
    return AF_ORDER((*(AfRefusal *const *)a)->event, (*(AfRefusal *const *)b)->event);
}

static void send_questions(af_hosts *hosts, af_call *call, const char *world)
{
    /* A longer batch is refused as a whole, so its moves need no answer. */
    call->moves = call->moves && call->request->publish->n_events <= AF_BATCH_MAX;
    if (call->moves)
        call->vetoes = AF_NEW(&call->arena, published);
    for (size_t i = 0; call->moves && i < call->request->publish->n_events; i++)
        if (destination_at(call, i))
            check_move(hosts, call, i, world);
    if (*source_of(call->request))
        check_source(hosts, call, source_of(call->request));
}

bool af_peers_consult(af_hosts *hosts, af_call *call, const char *world)
{
    if (!call->knows_peers)
        send_questions(hosts, call, world);
    call->knows_peers = true;
    if (call->inquiries)
        return false;
    if (call->vetoes && call->vetoes->n_refusals) /* The answers came in any order. */
        qsort(call->vetoes->refusals, call->vetoes->n_refusals, sizeof *call->vetoes->refusals,
              compare_refusals);
    return true;
}

bool af_request_is_question(const AfRequest *request)
{
    return af_request_is_stage(request, AF_TRANSFER__STAGE_ADMIT) ||
           af_request_is_stage(request, AF_TRANSFER__STAGE_SEEK) ||
           af_request_is_stage(request, AF_TRANSFER__STAGE_LEND);
}

void af_peers_answer(const af_host *host, af_call *call)
{
    const AfTransfer *question = call->request->transfer;
    assert(!host->away);
    if (!host->summary.defined) {
        af_error_set(&call->error, AF_CODE_NOT_FOUND, "there is no such world");
        af_frame_error(&call->reply, 0, &call->error);
    } else if (question->stage_case == AF_TRANSFER__STAGE_LEND) {
        AfReply reply = lend(host, &call->arena);
        af_call_frame(call, &reply);
    } else if (question->stage_case == AF_TRANSFER__STAGE_SEEK) {
        af_seek_answer(host, call);
    } else if (af_world_admits(host->world, question->admit, question, &call->error)) {
        af_call_frame_done(call);
    } else {
        af_frame_error(&call->reply, 0, &call->error);
    }
    af_call_finish(call);
}
