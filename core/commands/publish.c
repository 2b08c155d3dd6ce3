#include "core/commands/publish.h"

#include <assert.h>
#include <inttypes.h>

#include "core/commands/catch_up.h"
#include "core/commands/events/events.h"
#include "core/commands/identity/identity.h"
#include "core/commands/identity/remains.h"
#include "core/commands/older_rules.h"
#include "core/read/query/query.h"
#include "core/read/told.h"
#include "core/streams/recorders.h"
#include "core/streams/touches.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"

enum { REFUSAL_UNITS = 8 };

static const AfRefusal *given_refusal(const af_job *job)
{
    if (job->recorded && job->recorded->kind_case != AF_REPLY__KIND_PUBLISHED)
        return NULL;
    const AfPublished *given = job->recorded ? job->recorded->published : job->vetoes;
    size_t next = job->refusals_given;
    return given && next < given->n_refusals && given->refusals[next]->event == job->cursor
               ? given->refusals[next]
               : NULL;
}

/* Runs the timers that the last event has brought due. */
static bool catch_up(af_job *job, AfPublished *result)
{
    af_world *world = job->world;
    if (!af_world_catch_up(world))
        return false;
    if (world->memory_cap.missed && job->cursor) {
        af_notice_add(world, NULL,
                      "the time has passed, but %" PRIu64 " turns of gossip were left out: the "
                      "daemon is at its max-memory",
                      world->memory_cap.missed);
        af_notices_hand_over(world, job->cursor - 1, result, job->arena);
    }
    world->memory_cap.missed = 0;
    return true;
}

/* Notes what other worlds will need, before an erase destroys it. */
static void note_amends(af_job *job, const AfEvent *event)
{
    af_world *world = job->world;
    job->amends_noted = job->cursor + 1;
    if (!job->amends) {
        job->amends = AF_NEW(job->arena, amends);
        AfStamp *command = job->amends->applied = AF_NEW(job->arena, stamp);
        *command = af_stamp_now(world, AF_STAMP_AMENDED);
        command->world = af_arena_text(job->arena, command->world);
        command->point -= job->cursor;
    }
    af_name who =
        event->kind_case == AF_EVENT__KIND_ERASE ? af_name_find(&world->names, event->erase) : 0;
    if (who && af_guest_goes_home(world, af_book_find(world, who, AF_NOTE_GUEST)))
        af_passport_copy(world, who, job->arena, &job->amends->erased, &job->amends->n_erased);
}

static bool apply_event(af_job *job, const AfEvent *event, af_error *error)
{
    af_world *world = job->world;
    world->job.event = job->cursor;
    if (af_event_amends(event) && job->cursor >= job->amends_noted)
        note_amends(job, event);
    if (af_is_recorded(world))
        af_recorders_foresee(world, event);
    AF_FOLLOW_BEGIN(world, .event = event);
    bool applied = job->of_older_rules ? af_apply_as_acknowledged(world, event)
                                       : af_event_apply(world, event, error);
    af_follow_end(world, applied);
    if (applied || !job->of_older_rules)
        return applied;
    job->diverged = true;
    job->events_diverged++;
    return true;
}

static bool apply_events(af_job *job, const AfPublish *request, AfPublished *result,
                         af_error *error)
{
    af_world *world = job->world;
    af_lookahead ahead = {(void *const *)request->events, request->n_events, af_event_subjects,
                          .end = 0};
    for (; job->cursor < request->n_events; job->cursor++) {
        AfRefusal *refusal = (AfRefusal *)given_refusal(job);
        af_look_ahead(world, &ahead, job->cursor);
        if (world->header.anchor_ms != job->anchor_ms && !catch_up(job, result))
            return false;
        job->anchor_ms = world->header.anchor_ms;
        uint64_t erased = world->job.found.names;
        bool applied = !refusal && apply_event(job, request->events[job->cursor], error);
        if (world->job.found.names > erased)
            af_erasure_note(world, request->events[job->cursor]->erase, job->cursor, &job->reply,
                            job->arena);
        if (world->job.tellings.count)
            af_told_hand_over(world, job->cursor, result, job->arena);
        af_streams_drain(world);
        if (applied) {
            result->applied++;
            if (world->job.notices.count)
                af_notices_hand_over(world, job->cursor, result, job->arena);
            continue;
        }
        world->job.notices.count = 0;
        if (world->job.paused)
            return false;
        if (!refusal) {
            job->diverged |= job->recorded != NULL;
            refusal = AF_NEW(job->arena, refusal);
            refusal->event = job->cursor;
            refusal->error = af_error_to_message(error, job->arena);
            world->job.budget -= REFUSAL_UNITS;
        }
        job->refusals_given += refusal == given_refusal(job);
        AF_APPEND(job->arena, result, refusals) = refusal;
    }
    return catch_up(job, result);
}

/* A replay gives the first answer again, as a resend may ask for it. */
static void keep_recorded_texts(const af_job *job, AfPublished *result)
{
    if (!job->recorded || job->recorded->kind_case != AF_REPLY__KIND_PUBLISHED)
        return;
    const AfPublished *first = job->recorded->published;
    result->notices = first->notices;
    result->n_notices = first->n_notices;
    result->notices_omitted = first->notices_omitted;
    result->told = first->told;
    result->n_told = first->n_told;
    result->told_omitted = first->told_omitted;
}

bool af_publish(af_job *job, const AfPublish *request, af_error *error)
{
    if (request->n_events > AF_BATCH_MAX)
        return af_fail_at(error, "events", AF_CODE_LIMIT,
                          "the batch has %zu events; send at most %u at a time", request->n_events,
                          AF_BATCH_MAX);
    if (request->then && !af_check_query(request->then, error))
        return af_within(error, "then");
    job->reply.kind_case = AF_REPLY__KIND_PUBLISHED;
    if (!job->reply.published) {
        job->reply.published = AF_NEW(job->arena, published);
        job->started_ms = job->world->header.now_ms;
        job->world->memory_cap.missed = 0;
        job->world->job.allow_drop = request->allow_drop;
        job->world->job.allow_expiry = request->allow_expiry;
    }
    if (!apply_events(job, request, job->reply.published, error))
        return false;
    assert(job->reply.published->applied + job->reply.published->n_refusals == request->n_events);
    keep_recorded_texts(job, job->reply.published);
    if (job->world->job.found.names)
        job->reply.published->erased = af_erased_message(job->world, job->arena);
    job->reply.published->time_ms = job->world->header.now_ms;
    af_recorders_note(job->world, job->started_ms, request, job->reply.published);
    return true;
}
