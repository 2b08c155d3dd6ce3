#include "clients/c/queue.h"

#include <stdlib.h>
#include <time.h>
#include <uthash.h>
#include <utlist.h>

#include "proto/wire/frame.h"
#include "proto/wire/reflect.h"

enum {
    LENGTH_BYTES = 4,       /* A varint padded to this size holds any message's length. */
    ENVELOPE_BYTES = 1024,  /* Room for a request's id, world and ticket. */
    BATCH_BYTES = 512 << 10 /* A batch this large takes no more events. */
};

struct af_pending {
    uint64_t id;
    AfRequest__KindCase kind;
    char *world;
    af_buffer body;  /* The kind's message, encoded, after LENGTH_BYTES for its length. */
    uint32_t events; /* Above 0 in a batch of queued events. */
    af_reply_fn *on_reply;
    void *context;
    uint64_t ticket; /* 0 until a command is sent. */
    int64_t submitted_ms, first_sent_ms;
    size_t charged_bytes;
    UT_hash_handle hh;
    af_pending *prev, *next; /* In af_queue.ticketed. */
};

int64_t af_client_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * AF_SECOND_MS + now.tv_nsec / 1000000;
}

bool af_is_stream(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_SUBSCRIBE || kind == AF_REQUEST__KIND_WATCH ||
           kind == AF_REQUEST__KIND_RECORD;
}

static bool is_command(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_PUBLISH || kind == AF_REQUEST__KIND_APPLY ||
           kind == AF_REQUEST__KIND_DROP_WORLD;
}

static af_pending *find(const af_queue *queue, uint64_t id)
{
    af_pending *pending;
    HASH_FIND(hh, queue->requests, &id, sizeof id, pending);
    return pending;
}

static af_pending *add(af_queue *queue, AfRequest__KindCase kind, const char *world)
{
    af_pending *pending = af_alloc(sizeof *pending);
    pending->id = ++queue->last_id;
    pending->kind = kind;
    pending->world = af_copy_text(world && *world ? world : queue->world);
    pending->submitted_ms = af_client_now_ms();
    af_buffer_append(&pending->body, (uint8_t[LENGTH_BYTES]){0}, LENGTH_BYTES);
    HASH_ADD(hh, queue->requests, id, sizeof pending->id, pending);
    if (!queue->unsent)
        queue->unsent = pending;
    queue->batch = NULL;
    queue->unanswered += !af_is_stream(kind);
    return pending;
}

static void append(af_queue *queue, af_pending *pending, const ProtobufCMessage *message,
                   size_t size)
{
    pending->body.size += protobuf_c_message_pack(message, af_buffer_reserve(&pending->body, size));
    queue->bytes -= pending->charged_bytes;
    pending->charged_bytes = sizeof *pending + pending->body.size;
    queue->bytes += pending->charged_bytes;
}

static void detach(af_queue *queue, af_pending *pending)
{
    if (queue->unsent == pending)
        queue->unsent = pending->hh.next;
    if (queue->batch == pending)
        queue->batch = NULL;
    if (pending->ticket)
        DL_DELETE(queue->ticketed, pending);
    HASH_DEL(queue->requests, pending);
    queue->bytes -= pending->charged_bytes;
    queue->unanswered -= !af_is_stream(pending->kind);
}

static void destroy(af_pending *pending)
{
    af_buffer_free(&pending->body);
    free(pending->world);
    free(pending);
}

/* A request larger than the whole queue is taken when it would be alone there. */
static bool check_room(const af_queue *queue, size_t size, af_error *error)
{
    if (size > AF_MESSAGE_BYTES_MAX - ENVELOPE_BYTES)
        return af_fail(error, AF_CODE_LIMIT,
                       "a request of %zu bytes is over the limit of %u; split it into several",
                       size, AF_MESSAGE_BYTES_MAX - ENVELOPE_BYTES);
    if (queue->unanswered && queue->bytes + size > queue->bytes_max)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "the queue is full: %zu of its %zu bytes await the daemon's answers; poll "
                       "and try again, or raise queue_bytes_max",
                       queue->bytes, queue->bytes_max);
    return true;
}

/* NULL unless it is of a kind that a caller may send. */
static const ProtobufCMessage *kind_message(const AfRequest *request)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&af_request__descriptor, request->kind_case);
    if (!field || !(field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) ||
        request->kind_case == AF_REQUEST__KIND_HELLO || request->kind_case == AF_REQUEST__KIND_PART)
        return NULL;
    return *(const ProtobufCMessage **)af_field_at(&request->base, field, 0);
}

uint64_t af_queue_submit(af_queue *queue, const AfRequest *request, af_reply_fn *on_reply,
                         void *context, af_error *error)
{
    const ProtobufCMessage *message = kind_message(request);
    if (!message)
        return af_fail(error, AF_CODE_INVALID,
                       "set the request's kind_case and the message of that kind; hello and part "
                       "are the library's own");
    size_t size = protobuf_c_message_get_packed_size(message);
    if (!check_room(queue, size, error))
        return 0;
    af_pending *pending = add(queue, request->kind_case, request->world);
    pending->on_reply = on_reply;
    pending->context = context;
    append(queue, pending, message, size);
    return pending->id;
}

/* Encoded messages that are laid end to end decode as one, with their lists joined. */
bool af_queue_event(af_queue *queue, const AfEvent *event, af_error *error)
{
    AfPublish one = AF_PUBLISH__INIT;
    one.n_events = 1;
    one.events = &(AfEvent *){(AfEvent *)event};
    size_t size = af_publish__get_packed_size(&one);
    if (!check_room(queue, size, error))
        return false;
    af_pending *batch = queue->batch;
    if (!batch || batch->events == AF_BATCH_MAX || batch->body.size + size > BATCH_BYTES)
        batch = add(queue, AF_REQUEST__KIND_PUBLISH, NULL);
    append(queue, batch, &one.base, size);
    batch->events++;
    queue->batch = batch;
    return true;
}

void af_queue_cancel(af_queue *queue, uint64_t id)
{
    af_pending *pending = find(queue, id);
    if (!pending)
        return;
    pending->on_reply = NULL;
    if (!af_is_stream(pending->kind))
        return;
    if (!queue->unsent || id < queue->unsent->id) {
        AfCancel cancel = AF_CANCEL__INIT;
        cancel.id = id;
        append(queue, add(queue, AF_REQUEST__KIND_CANCEL, pending->world), &cancel.base,
               af_cancel__get_packed_size(&cancel));
    }
    detach(queue, pending);
    destroy(pending);
}

/* A command that must wait for a ticket holds up the reads behind it, which are to see it. */
bool af_queue_sendable(const af_queue *queue)
{
    const af_pending *next = queue->unsent;
    return next && (!is_command(next->kind) || next->ticket || !queue->ticketed ||
                    queue->last_ticket + 1 - queue->ticketed->ticket < AF_UNANSWERED_MAX);
}

static AfTicket ticket_for(af_queue *queue, af_pending *command)
{
    AfTicket ticket = AF_TICKET__INIT;
    int64_t now_ms = af_client_now_ms();
    if (command->ticket) {
        ticket.age_ms = (uint64_t)AF_GREATER(now_ms - command->first_sent_ms, 1);
    } else {
        command->ticket = ++queue->last_ticket;
        command->first_sent_ms = now_ms;
        DL_APPEND(queue->ticketed, command);
    }
    ticket.number = command->ticket;
    ticket.answered_below = queue->ticketed->ticket;
    return ticket;
}

/* protobuf-c copies an unknown field out as it is, so the body need not be encoded again. */
static ProtobufCMessageUnknownField encoded_kind(af_pending *pending)
{
    size_t length = pending->body.size - LENGTH_BYTES;
    for (int i = 0; i < LENGTH_BYTES; i++, length >>= 7)
        pending->body.bytes[i] = (uint8_t)((length & 0x7f) | (i + 1 < LENGTH_BYTES ? 0x80 : 0));
    return (ProtobufCMessageUnknownField){pending->kind, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
                                          pending->body.size, pending->body.bytes};
}

void af_queue_send(af_queue *queue, af_buffer *output)
{
    af_pending *pending = queue->unsent;
    queue->unsent = pending->hh.next;
    if (queue->batch == pending)
        queue->batch = NULL;

    ProtobufCMessageUnknownField kind = encoded_kind(pending);
    AfRequest request = AF_REQUEST__INIT;
    request.base.n_unknown_fields = 1;
    request.base.unknown_fields = &kind;
    request.id = pending->id;
    request.world = pending->world;
    AfTicket ticket;
    if (is_command(pending->kind)) {
        ticket = ticket_for(queue, pending);
        request.ticket = &ticket;
    }
    af_frame_append(output, &request.base);
}

void af_queue_rewind(af_queue *queue)
{
    queue->unsent = queue->requests;
}

/* Events are decoded again only here, so that those which are applied cost nothing more. */
static void report_refusals(const af_queue *queue, const af_pending *batch, const AfReply *reply)
{
    bool failed = reply->kind_case == AF_REPLY__KIND_ERROR;
    size_t refused =
        reply->kind_case == AF_REPLY__KIND_PUBLISHED ? reply->published->n_refusals : 0;
    if (!queue->on_refusal || !(failed || refused))
        return;
    AfPublish *publish =
        af_publish__unpack(NULL, batch->body.size - LENGTH_BYTES, batch->body.bytes + LENGTH_BYTES);
    if (!publish)
        return;
    for (size_t i = 0; failed && i < publish->n_events; i++)
        queue->on_refusal(queue->context, publish->events[i], reply->error);
    for (size_t i = 0; i < refused; i++) {
        const AfRefusal *refusal = reply->published->refusals[i];
        if (refusal->event < publish->n_events && refusal->error)
            queue->on_refusal(queue->context, publish->events[refusal->event], refusal->error);
    }
    af_publish__free_unpacked(publish, NULL);
}

void af_queue_deliver(af_queue *queue, const AfReply *reply)
{
    af_pending *pending = find(queue, reply->id);
    if (!pending)
        return; /* A stream that was cancelled. */
    bool last = !af_is_stream(pending->kind) || reply->kind_case == AF_REPLY__KIND_ERROR;
    if (last)
        detach(queue, pending);
    if (pending->events)
        report_refusals(queue, pending, reply);
    else if (pending->on_reply)
        pending->on_reply(pending->context, reply);
    if (last)
        destroy(pending);
}

void af_queue_fail(af_queue *queue, int64_t submitted_by_ms, const af_error *error)
{
    af_arena arena = {0};
    AfError *unsent = af_error_to_message(error, &arena), unknown = *unsent;
    unknown.code = AF_CODE_OUTCOME_UNKNOWN;
    unknown.message =
        af_arena_printf(&arena, "%s; it may or may not have been applied", error->text);
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_ERROR;

    /* What the callbacks submit meanwhile gets its own chance. */
    uint64_t last_id = queue->last_id;
    queue->batch = NULL;
    for (const af_pending *first; (first = queue->requests) && first->id <= last_id &&
                                  first->submitted_ms <= submitted_by_ms;) {
        reply.id = first->id;
        reply.error = first->ticket ? &unknown : unsent;
        af_queue_deliver(queue, &reply);
    }
    af_arena_free(&arena);
}
