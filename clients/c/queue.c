#include "clients/c/queue.h"

#include <stdlib.h>
#include <utlist.h>

#include "proto/wire/pack.h"
#include "proto/wire/reflect.h"

enum {
    ENVELOPE_BYTES = 1024,  /* Room for a request's id, world and ticket. */
    BATCH_BYTES = 512 << 10 /* A batch this large takes no more events. */
};

/* NOLINTBEGIN(*-macro-parentheses): `links` names a member. */
#define APPEND(list, pending, links) DL_APPEND2(list, pending, links.prev, links.next)
#define DELETE(list, pending, links) DL_DELETE2(list, pending, links.prev, links.next)
/* NOLINTEND(*-macro-parentheses) */

static af_pending *find(const af_queue *queue, uint64_t id)
{
    af_pending *pending;
    HASH_FIND(hh, queue->requests, &id, sizeof id, pending);
    return pending;
}

static void take_ticket_in_lane(af_pending *command)
{
    command->ordinal = ++command->lane->commands;
    APPEND(command->lane->ticketed, command, in_lane_ticketed);
}

static void enter_lane(af_queue *queue, af_pending *pending)
{
    const char *world = queue->by_world ? af_pending_destination(pending) : NULL;
    af_lane *lane = pending->lane = af_lane_of(&queue->lanes, world);
    if (world && !lane->requests) {
        lane->lost_ms = 0;
        if (pending->may_create) /* A new world has no node yet, so ask again. */
            lane->node = NULL;
    }
    APPEND(lane->requests, pending, in_lane);
    if (!lane->unsent)
        af_lane_set_unsent(&queue->lanes, lane, pending);
    if (pending->ticket)
        take_ticket_in_lane(pending);
}

static void leave_lane(af_queue *queue, af_pending *pending)
{
    af_lane *lane = pending->lane;
    if (lane->unsent == pending)
        af_lane_set_unsent(&queue->lanes, lane, pending->in_lane.next);
    DELETE(lane->requests, pending, in_lane);
    if (pending->ticket)
        DELETE(lane->ticketed, pending, in_lane_ticketed);
}

void af_queue_split(af_queue *queue)
{
    queue->by_world = true;
    for (af_pending *pending = queue->requests; pending; pending = pending->hh.next)
        leave_lane(queue, pending);
    for (af_pending *pending = queue->requests; pending; pending = pending->hh.next)
        enter_lane(queue, pending);
}

af_lane *af_queue_lane(const af_queue *queue, uint64_t id)
{
    const af_pending *pending = find(queue, id);
    return pending ? pending->lane : NULL;
}

static af_pending *add(af_queue *queue, const AfRequest *request)
{
    af_pending *pending = af_pending_new(request, queue->world, &queue->at);
    pending->id = ++queue->last_id;
    pending->submitted_ms = af_steady_ms();
    if (pending->defined_name)
        queue->last_unnamed_apply = pending->id;
    else if (!*pending->world && !pending->anywhere) /* It may be for the world being made. */
        pending->after = queue->last_unnamed_apply;
    HASH_ADD(hh, queue->requests, id, sizeof pending->id, pending);
    enter_lane(queue, pending);
    queue->batch = NULL;
    queue->unanswered += !af_is_stream(pending->kind);
    return pending;
}

/* Encodes it into queue->encoded, and returns its size. */
static size_t encode(af_queue *queue, const ProtobufCMessage *message)
{
    queue->encoded.size = 0;
    af_pack(&queue->encoded, message);
    return queue->encoded.size;
}

static void append_encoded(af_queue *queue, af_pending *pending)
{
    af_buffer_append(&pending->body, queue->encoded.bytes, queue->encoded.size);
    if (queue->encoded.capacity > BATCH_BYTES)
        af_buffer_free(&queue->encoded);
    queue->bytes -= pending->charged_bytes;
    pending->charged_bytes = sizeof *pending + pending->body.size;
    queue->bytes += pending->charged_bytes;
}

static void detach(af_queue *queue, af_pending *pending)
{
    leave_lane(queue, pending);
    if (queue->batch == pending)
        queue->batch = NULL;
    if (pending->ticket)
        DELETE(queue->ticketed, pending, in_ticketed);
    HASH_DEL(queue->requests, pending);
    queue->bytes -= pending->charged_bytes;
    queue->unanswered -= !af_is_stream(pending->kind);
    queue->events -= pending->events;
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
    size_t size = encode(queue, message);
    if (!check_room(queue, size, error))
        return 0;
    af_pending *pending = add(queue, request);
    pending->on_reply = on_reply;
    pending->context = context;
    append_encoded(queue, pending);
    return pending->id;
}

/* Encoded messages that are laid end to end decode as one, with their lists joined. */
bool af_queue_event(af_queue *queue, const AfEvent *event, af_error *error)
{
    AfPublish one = AF_PUBLISH__INIT;
    one.n_events = 1;
    one.events = &(AfEvent *){(AfEvent *)event};
    size_t size = encode(queue, &one.base);
    if (!check_room(queue, size, error))
        return false;
    af_pending *batch = queue->batch;
    if (!batch || batch->events == AF_BATCH_MAX || batch->body.size + size > BATCH_BYTES)
        batch = add(queue, &AF_REQUEST_OF(PUBLISH, publish, &one));
    append_encoded(queue, batch);
    batch->events++;
    queue->events++;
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
    if (!pending->lane->unsent || id < pending->lane->unsent->id) {
        AfCancel cancel = AF_CANCEL__INIT;
        cancel.id = id;
        AfRequest request = AF_REQUEST_OF(CANCEL, cancel, &cancel);
        request.world = pending->world;
        encode(queue, &cancel.base);
        append_encoded(queue, add(queue, &request));
    }
    detach(queue, pending);
    af_pending_free(pending);
}

AfLocate af_queue_locate(const af_lane *lane)
{
    const af_pending *maker = lane->requests;
    while (maker && !maker->may_create)
        maker = maker->in_lane.next;
    AfLocate locate = AF_LOCATE__INIT;
    locate.create = maker != NULL;
    locate.beside = maker ? maker->beside : NULL;
    return locate;
}

const af_pending *af_queue_oldest_call(const af_queue *queue)
{
    const af_pending *oldest = queue->requests;
    while (oldest && af_is_stream(oldest->kind))
        oldest = oldest->hh.next;
    return oldest;
}

static bool awaits_other_lanes(const af_queue *queue, const af_pending *pending)
{
    if (!pending->after_all)
        return pending->after && find(queue, pending->after);
    return af_queue_oldest_call(queue) != pending;
}

/* A command that must wait for a ticket holds up the reads behind it, which are to see it. Each
 * world keeps its own answers, so one that is away does not use up the others' tickets. */
bool af_queue_sendable(const af_queue *queue, const af_lane *lane)
{
    const af_pending *next = lane->unsent;
    if (!next || (queue->by_world && awaits_other_lanes(queue, next)))
        return false;
    return !af_is_command(next->kind) || next->ticket || !lane->ticketed ||
           lane->commands + 1 - lane->ticketed->ordinal < AF_UNANSWERED_MAX;
}

static AfTicket ticket_for(af_queue *queue, af_pending *command)
{
    AfTicket ticket = AF_TICKET__INIT;
    int64_t now_ms = af_steady_ms();
    if (command->ticket) {
        ticket.age_ms = (uint64_t)AF_GREATER(now_ms - command->first_sent_ms, 1);
    } else {
        command->ticket = ++queue->last_ticket;
        command->first_sent_ms = now_ms;
        APPEND(queue->ticketed, command, in_ticketed);
        take_ticket_in_lane(command);
    }
    ticket.number = command->ticket;
    ticket.answered_below = queue->ticketed->ticket;
    return ticket;
}

void af_queue_send(af_queue *queue, af_lane *lane, af_buffer *output)
{
    af_pending *pending = lane->unsent;
    af_lane_set_unsent(&queue->lanes, lane, pending->in_lane.next);
    if (queue->batch == pending)
        queue->batch = NULL;
    AfTicket ticket;
    if (af_is_command(pending->kind))
        ticket = ticket_for(queue, pending);
    af_pending_frame(pending, pending->ticket ? &ticket : NULL, output);
}

static void call_back(af_queue *queue, af_pending *pending, const AfReply *reply)
{
    bool last = !af_is_stream(pending->kind) || reply->kind_case == AF_REPLY__KIND_ERROR;
    if (last)
        detach(queue, pending);
    if (pending->events)
        af_pending_report(pending, reply, queue->on_refusal, queue->on_notice, queue->context);
    else if (pending->on_reply)
        pending->on_reply(pending->context, reply);
    if (last)
        af_pending_free(pending);
}

void af_queue_deliver(af_queue *queue, const AfReply *reply)
{
    af_pending *pending = find(queue, reply->id);
    if (!pending)
        return; /* A stream that was cancelled. */
    af_lane_recover(pending->lane);
    call_back(queue, pending, reply);
}

void af_queue_fail(af_queue *queue, af_lane *lane, int64_t submitted_by_ms, const af_error *error)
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
    for (af_pending *first; (first = lane->requests) && first->id <= last_id &&
                            first->submitted_ms <= submitted_by_ms;) {
        reply.id = first->id;
        reply.error = first->ticket ? &unknown : unsent;
        call_back(queue, first, &reply);
    }
    af_arena_free(&arena);
}
