#include "clients/c/pending.h"

#include "clients/c/save_header.h"
#include "proto/wire/frame.h"

enum { LENGTH_BYTES = 4 }; /* A varint padded to this size holds any message's length. */

bool af_is_command(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_PUBLISH || kind == AF_REQUEST__KIND_APPLY ||
           kind == AF_REQUEST__KIND_DROP_WORLD || kind == AF_REQUEST__KIND_MOVE_WORLD ||
           kind == AF_REQUEST__KIND_RESTORE || kind == AF_REQUEST__KIND_REWIND;
}

static bool may_look_back(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_QUERY || kind == AF_REQUEST__KIND_LIST ||
           kind == AF_REQUEST__KIND_EXPORT_WORLD || kind == AF_REQUEST__KIND_DIGEST ||
           kind == AF_REQUEST__KIND_SAVE;
}

AfMoment af_moment_copy(const AfMoment *moment)
{
    AfMoment copy = *moment;
    copy.base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&af_moment__descriptor);
    return copy;
}

static void note_apply(af_pending *pending, const AfApply *apply)
{
    const char *name = apply->definition ? apply->definition->world : NULL;
    pending->may_create = true;
    if (!*pending->world && name && *name)
        pending->defined_name = af_copy_text(name);
    if (apply->with_state && apply->from)
        pending->beside = af_copy_text(apply->from);
}

static void note_restore(af_pending *pending, const AfRestore *restore)
{
    pending->may_create = restore->source_case == AF_RESTORE__SOURCE_DATA;
    if (!*pending->world && pending->may_create)
        pending->defined_name =
            af_saved_world(restore->data.data, restore->data.len, &(af_error){0});
}

af_pending *af_pending_new(const AfRequest *request, const char *world, const AfMoment *at)
{
    bool named = request->world && *request->world;
    af_pending *pending = af_alloc(sizeof *pending);
    pending->kind = request->kind_case;
    pending->world = af_copy_text(named ? request->world : world);
    if (request->at || may_look_back(request->kind_case))
        pending->at = af_moment_copy(request->at ? request->at : at);
    af_buffer_append(&pending->body, (uint8_t[LENGTH_BYTES]){0}, LENGTH_BYTES);
    switch (request->kind_case) {
    case AF_REQUEST__KIND_APPLY:
        note_apply(pending, request->apply);
        break;
    case AF_REQUEST__KIND_RESTORE:
        note_restore(pending, request->restore);
        break;
    case AF_REQUEST__KIND_UPLOAD:
        pending->may_create = !request->upload->offset;
        break;
    case AF_REQUEST__KIND_STATUS:
        pending->anywhere = !named;
        break;
    case AF_REQUEST__KIND_SYNC:
    case AF_REQUEST__KIND_BACKUP:
    case AF_REQUEST__KIND_ERASE_EVERYWHERE:
    case AF_REQUEST__KIND_LIST_WORLDS:
        pending->anywhere = pending->after_all = true;
        break;
    case AF_REQUEST__KIND_CREATE_TOKEN:
    case AF_REQUEST__KIND_REVOKE_TOKEN:
    case AF_REQUEST__KIND_LIST_TOKENS:
    case AF_REQUEST__KIND_LOCATE:
    case AF_REQUEST__KIND_LIST_NODES:
    case AF_REQUEST__KIND_DRAIN:
        pending->anywhere = true;
        break;
    default:
        break;
    }
    if (pending->defined_name) /* An earlier request without a world may be for this one. */
        pending->after_all = true;
    return pending;
}

void af_pending_free(af_pending *pending)
{
    af_buffer_free(&pending->body);
    free(pending->world);
    free(pending->defined_name);
    free(pending->beside);
    free(pending);
}

const char *af_pending_destination(const af_pending *pending)
{
    if (pending->anywhere)
        return NULL;
    return pending->defined_name ? pending->defined_name : pending->world;
}

/* An unknown field is copied out as it is, so the body need not be encoded again. */
static ProtobufCMessageUnknownField encoded_kind(af_pending *pending)
{
    size_t length = pending->body.size - LENGTH_BYTES;
    for (int i = 0; i < LENGTH_BYTES; i++, length >>= 7)
        pending->body.bytes[i] = (uint8_t)((length & 0x7f) | (i + 1 < LENGTH_BYTES ? 0x80 : 0));
    return (ProtobufCMessageUnknownField){pending->kind, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
                                          pending->body.size, pending->body.bytes};
}

void af_pending_frame(af_pending *pending, AfTicket *ticket, af_buffer *output)
{
    ProtobufCMessageUnknownField kind = encoded_kind(pending);
    AfRequest request = AF_REQUEST__INIT;
    request.base.n_unknown_fields = 1;
    request.base.unknown_fields = &kind;
    request.id = pending->id;
    request.world = pending->world;
    request.ticket = ticket;
    request.at = pending->at.kind_case ? &pending->at : NULL;
    af_frame_append(output, &request.base);
}

/* Events are decoded again only here, so that those which are applied cost nothing more. */
void af_pending_report(const af_pending *batch, const AfReply *reply, af_refusal_fn *on_refusal,
                       af_notice_fn *on_notice, void *context)
{
    bool failed = on_refusal && reply->kind_case == AF_REPLY__KIND_ERROR;
    bool is_published = reply->kind_case == AF_REPLY__KIND_PUBLISHED;
    size_t refused = on_refusal && is_published ? reply->published->n_refusals : 0;
    size_t noticed = on_notice && is_published ? reply->published->n_notices : 0;
    if (!failed && !refused && !noticed)
        return;
    AfPublish *publish =
        af_publish__unpack(NULL, batch->body.size - LENGTH_BYTES, batch->body.bytes + LENGTH_BYTES);
    if (!publish)
        return;
    for (size_t i = 0; failed && i < publish->n_events; i++)
        on_refusal(context, publish->events[i], reply->error);
    for (size_t i = 0; i < refused; i++) {
        const AfRefusal *refusal = reply->published->refusals[i];
        if (refusal->event < publish->n_events && refusal->error)
            on_refusal(context, publish->events[refusal->event], refusal->error);
    }
    for (size_t i = 0; i < noticed; i++) {
        const AfNotice *notice = reply->published->notices[i];
        if (notice->event < publish->n_events)
            on_notice(context, publish->events[notice->event], notice);
    }
    af_publish__free_unpacked(publish, NULL);
}
