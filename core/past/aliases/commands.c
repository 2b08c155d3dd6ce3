/* Puts aliases into one command of a history. See aliases.h. */
#include <string.h>

#include "core/commands/job.h"
#include "core/past/aliases/messages.h"
#include "core/past/aliases/parcels.h"

static bool may_mention(const af_aliaser *aliaser, const ProtobufCMessage *message)
{
    af_buffer packed = {0};
    af_buffer_pack(&packed, message);
    bool found = af_aliaser_may_change(aliaser, (af_reader){packed.bytes, packed.size});
    af_buffer_free(&packed);
    return found;
}

/* A replay does not look at what was refused, and that may hold the name in any form. */
static bool blank(const af_aliaser *aliaser, ProtobufCMessage *message)
{
    if (!protobuf_c_message_get_packed_size(message) || !may_mention(aliaser, message))
        return false;
    protobuf_c_message_init(message->descriptor, message);
    return true;
}

static bool in_events(const af_aliaser *aliaser, AfEvent **events, size_t count,
                      const AfPublished *result, af_arena *arena)
{
    bool changed = false;
    for (size_t i = 0, refusals = 0; i < count; i++) {
        bool is_refused =
            result && refusals < result->n_refusals && result->refusals[refusals]->event == i;
        refusals += is_refused;
        changed |= is_refused ? blank(aliaser, &events[i]->base)
                              : af_alias_message(aliaser, &events[i]->base, arena);
    }
    return changed;
}

/* Frees the buffer. */
static bool take_bytes(ProtobufCBinaryData *field, af_buffer *bytes, af_arena *arena)
{
    bool differs = bytes->size != field->len ||
                   (field->len && memcmp(bytes->bytes, field->data, field->len) != 0);
    if (differs)
        *field =
            (ProtobufCBinaryData){bytes->size, af_arena_copy(arena, bytes->bytes, bytes->size)};
    af_buffer_free(bytes);
    return differs;
}

static bool in_publish(const af_aliaser *aliaser, AfPublish *batch, const AfReply *answer,
                       size_t events, af_arena *arena)
{
    bool changed =
        in_events(aliaser, batch->events, AF_LESSER(events, batch->n_events),
                  answer->kind_case == AF_REPLY__KIND_PUBLISHED ? answer->published : NULL, arena);
    batch->allow_drop |= changed;
    return (batch->then && blank(aliaser, &batch->then->base)) || changed;
}

static bool in_apply(const af_aliaser *aliaser, AfRequest *request, af_arena *arena)
{
    af_buffer inherited = {0};
    af_alias_encoded(aliaser, &af_definition__descriptor,
                     (af_reader){request->inherited.data, request->inherited.len}, false,
                     &inherited);
    bool changed = take_bytes(&request->inherited, &inherited, arena);
    changed |= af_alias_message(aliaser, &request->apply->base, arena);
    request->apply->allow_drop |= changed; /* What it did then, it must do again. */
    return changed;
}

static bool in_transfer(const af_aliaser *aliaser, AfTransfer *stage, size_t events,
                        af_arena *arena)
{
    if (stage->stage_case == AF_TRANSFER__STAGE_AMENDS)
        return in_events(aliaser, stage->amends->events, AF_LESSER(events, stage->amends->n_events),
                         NULL, arena);
    bool changed = af_alias_message(aliaser, &stage->base, arena);
    if (stage->stage_case != AF_TRANSFER__STAGE_ARRIVE)
        return changed;
    af_buffer parcel = {0};
    af_alias_parcel(aliaser, (af_reader){stage->arrive.data, stage->arrive.len}, &parcel);
    return take_bytes(&stage->arrive, &parcel, arena) || changed;
}

static bool in_refused(const af_aliaser *aliaser, AfRequest *request)
{
    bool changed = af_aliaser_may_change(
        aliaser, (af_reader){request->inherited.data, request->inherited.len});
    if (changed)
        request->inherited.len = 0;
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH)
        return blank(aliaser, &request->publish->base);
    if (request->kind_case == AF_REQUEST__KIND_TRANSFER)
        return blank(aliaser, &request->transfer->base);
    return blank(aliaser, &request->apply->base) || changed;
}

bool af_alias_command(af_aliaser *aliaser, AfRequest *request, const AfReply *answer, size_t events,
                      af_arena *arena)
{
    if (!af_request_is_command(request))
        return false;
    if (answer->kind_case == AF_REPLY__KIND_ERROR)
        return in_refused(aliaser, request);
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH)
        return in_publish(aliaser, request->publish, answer, events, arena);
    return request->kind_case == AF_REQUEST__KIND_APPLY
               ? in_apply(aliaser, request, arena)
               : in_transfer(aliaser, request->transfer, events, arena);
}
