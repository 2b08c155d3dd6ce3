#include "core/streams/recorders.h"

#include "core/definition/merge.h"
#include "core/read/export.h"
#include "core/streams/mentions.h"
#include "core/streams/observers.h"

enum { BACKLOG_BYTES_MAX = 8 << 20 };
/* What a feed may cost in each window of real time. */
enum { WINDOW_MS = 1000, SHOWN_MAX = 20, TRIED_MAX = 20000 };

static void post(af_world *world, af_observer *observer, AfRecorded *recorded)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_RECORDED;
    reply.recorded = recorded;
    af_arena arena = {0};
    if (observer->stream.outbox.size > BACKLOG_BYTES_MAX) {
        af_error error;
        af_error_set(&error, AF_CODE_LIMIT,
                     "the recording fell more than %d MiB behind, and ends here",
                     BACKLOG_BYTES_MAX >> 20);
        reply.kind_case = AF_REPLY__KIND_ERROR;
        reply.error = af_error_to_message(&error, &arena);
        observer->stream.ended = true;
    }
    af_observer_post(world, observer, &reply);
    af_arena_free(&arena);
}

static af_observer *open_recorder(af_world *world, uint64_t id, af_error *error)
{
    world->job.targets.count = 0;
    af_observer *observer = af_observer_open(world, id, false, &(af_ids){0}, error);
    if (observer) {
        observer->records = true;
        observer->starting = false;
        world->streams->recorders++;
        af_observer_update_due(world, observer);
    }
    return observer;
}

af_stream *af_record_from_now(af_world *world)
{
    world->job.budget = AF_UNLIMITED;
    return &open_recorder(world, 0, &(af_error){0})->stream;
}

af_stream *af_record_commands(af_world *world, uint64_t id, const AfRecord *request,
                              af_arena *arena, af_error *error)
{
    AfExport whole = AF_EXPORT__INIT;
    AfRecorded first = AF_RECORDED__INIT;
    whole.cast = true;
    first.time_ms = world->header.now_ms;
    first.command = request->feed ? world->header.position : 0;
    af_observer *observer;
    if (*request->about && !request->feed) {
        af_error_set(error, AF_CODE_INVALID, "about is for a feed; set feed too");
        return NULL;
    }
    if (!af_name_check("about", request->about, false, error) ||
        (!request->feed && !(first.definition = af_export(world, &whole, arena))) ||
        !(observer = open_recorder(world, id, error)))
        return NULL;
    observer->is_feed = request->feed;
    observer->about = af_arena_text(&observer->texts, request->about);
    post(world, observer, &first);
    return &observer->stream;
}

static bool is_for(const af_world *world, const af_observer *observer, const AfEvent *event)
{
    AF_EACH (touching, &observer->touching)
        if (*touching == event)
            return true;
    return !*observer->about || af_event_names(world, event, observer->about);
}

static void post_chosen(af_world *world, af_observer *observer, AfRecorded *some)
{
    if (!some->n_events)
        return;
    some->skipped = observer->skipped;
    observer->skipped = 0;
    post(world, observer, some);
    some->n_events = 0;
}

static void feed(af_world *world, af_observer *observer, const AfRecorded *all)
{
    if (world->header.wall_ms - observer->window_wall_ms >= WINDOW_MS) {
        observer->window_wall_ms = world->header.wall_ms;
        observer->shown = observer->tried = 0;
    }
    AfEvent *chosen[SHOWN_MAX];
    AfRecorded some = AF_RECORDED__INIT;
    some.time_ms = all->time_ms;
    some.command = world->header.position + 1;
    some.events = chosen;
    size_t i = 0;
    for (; i < all->n_events && observer->shown < SHOWN_MAX && observer->tried < TRIED_MAX; i++) {
        AfEvent *event = all->events[i];
        observer->tried++;
        if (is_for(world, observer, event)) {
            chosen[some.n_events++] = event;
            observer->shown++;
        } else if (event->kind_case == AF_EVENT__KIND_WAIT_MS) {
            post_chosen(world, observer, &some);
            some.time_ms += event->wait_ms;
        }
    }
    observer->skipped += all->n_events - i;
    observer->touching.count = 0;
    post_chosen(world, observer, &some);
}

bool af_is_recorded(const af_world *world)
{
    return world->streams && world->streams->recorders;
}

static bool is_recording(const af_observer *observer)
{
    return observer->records && !observer->closed && !observer->stream.ended;
}

void af_recorders_foresee(af_world *world, const AfEvent *event)
{
    for (af_observer *observer = world->streams->all; observer; observer = observer->next)
        if (is_recording(observer) && observer->is_feed && *observer->about &&
            observer->touching.count < SHOWN_MAX && af_event_touches(world, event, observer->about))
            AF_PUSH(&observer->touching) = event;
}

void af_recorders_note(af_world *world, int64_t time_ms, const AfPublish *batch,
                       const AfPublished *result)
{
    if (!af_is_recorded(world))
        return;
    AfRecorded recorded = AF_RECORDED__INIT;
    recorded.time_ms = time_ms;
    recorded.events = af_alloc((result->applied + 1) * sizeof *recorded.events);
    for (size_t i = 0; i < batch->n_events; i++) {
        size_t refused = i - recorded.n_events;
        if (refused == result->n_refusals || result->refusals[refused]->event != i)
            recorded.events[recorded.n_events++] = batch->events[i];
    }
    for (af_observer *observer = world->streams->all; observer; observer = observer->next) {
        if (!is_recording(observer))
            continue;
        if (observer->is_feed)
            feed(world, observer, &recorded);
        else if (recorded.n_events)
            post(world, observer, &recorded);
    }
    free(recorded.events);
}

/* For a command that is no event. A feed shows only what the game sent. */
static void post_equivalent(af_world *world, AfEvent *event, const char *shortfall)
{
    AfRecorded recorded = AF_RECORDED__INIT;
    recorded.time_ms = world->header.now_ms;
    recorded.events = &event;
    recorded.n_events = event != NULL;
    recorded.shortfall = (char *)shortfall;
    for (af_observer *observer = world->streams->all; observer; observer = observer->next)
        if (is_recording(observer) && !observer->is_feed)
            post(world, observer, &recorded);
}

void af_recorders_note_arrival(af_world *world, af_name who, bool replaces)
{
    if (!af_is_recorded(world))
        return;
    af_arena arena = {0};
    AfEvent *event = AF_NEW(&arena, event);
    event->kind_case = AF_EVENT__KIND_REMOVE;
    event->remove = af_text(world, who);
    if (replaces)
        post_equivalent(world, event, "");
    event->kind_case = AF_EVENT__KIND_SPAWN;
    event->spawn = AF_NEW(&arena, spawn);
    event->spawn->name = af_text(world, who);
    event->spawn->profile = af_present_profile(world, who, &arena);
    post_equivalent(world, event,
                    "This one arrived with feelings and memories, and starts at rest here.");
    af_arena_free(&arena);
}

void af_recorders_note_report(af_world *world)
{
    if (af_is_recorded(world))
        post_equivalent(world, NULL,
                        "Someone took over what had happened to a copy, which no step can do.");
}

void af_recorders_note_apply(af_world *world, const AfDefinition *before, const AfApply *request,
                             af_arena *arena)
{
    AfDefinition *after = af_definition_authored(world->definition, arena);
    AfEvent *event = AF_NEW(arena, event);
    event->kind_case = AF_EVENT__KIND_APPLY;
    event->apply = request->merge && request->definition ? request->definition : after;
    AfApplied left_over = AF_APPLIED__INIT;
    af_compare(arena, af_merge(arena, before, after), after, &left_over);
    post_equivalent(world, event,
                    left_over.n_changes ? "This replaced the definition. A step can only merge, so "
                                          "what it took out stays here."
                                        : "");
}
