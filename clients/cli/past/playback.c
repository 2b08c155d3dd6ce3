#include "clients/cli/past/playback.h"

#include "clients/cli/grid.h"
#include "clients/cli/moment.h"

#define SOURCE "source"

typedef struct {
    af_comparison *comparison;
    const af_written_world *changed;
    size_t inexact; /* Batches that fall short of what happened. */
} playback;

static bool fail(const af_error *error)
{
    af_cli_fail("%s", error->text);
    return false;
}

/* A restored world's clock would run on, but a fork stands at the instant of its save. */
static bool fork_save(const af_rehearsal *side, const AfSavePiece *save, af_arena *arena)
{
    AfApply apply = AF_APPLY__INIT;
    apply.from = SOURCE;
    apply.with_state = true;
    apply.save = save->data;
    return af_rehearsal_call(side, AF_REQUEST_OF(APPLY, apply, &apply), arena);
}

static bool open_worlds(playback *p, af_client *private, const AfSavePiece *save, af_fault *fault)
{
    af_comparison *c = p->comparison;
    af_arena *arena = &c->arena;
    af_rehearsal source = {private, SOURCE};
    af_error error;
    if (!af_client_restore(private, SOURCE, save->data.data, save->data.len, false, arena, &error))
        return fail(&error);
    const AfReply *then = af_rehearsal_call(
        &source, AF_REQUEST_OF(EXPORT_WORLD, export_world, AF_NEW(arena, export)), arena);
    if (!then)
        return false;
    af_comparison_begin(c, private, then->definition, p->changed->definition);
    c->now_ms = save->time_ms;
    AfRequest drop = AF_REQUEST_OF(DROP_WORLD, drop_world, AF_NEW(arena, drop_world));
    return fork_save(&c->worlds[AF_BEFORE], save, arena) &&
           fork_save(&c->worlds[AF_AFTER], save, arena) &&
           af_rehearsal_call(&source, drop, arena) &&
           af_comparison_define(c, AF_AFTER, p->changed, *p->changed->definition, fault);
}

/* An apply of that time may carry the whole of the old definition, and would undo the change. */
static bool keep_change(playback *p)
{
    af_comparison *c = p->comparison;
    AfDefinition changed = *p->changed->definition;
    af_definition_unclock(&changed);
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_APPLY;
    event.apply = &changed;
    return af_comparison_flush(c) &&
           af_rehearsal_play(&c->worlds[AF_AFTER], &(AfEvent *){&event}, 1, NULL, &c->batch_arena);
}

static bool wait_until(af_comparison *c, uint64_t time_ms)
{
    return time_ms <= c->now_ms || af_comparison_wait(c, time_ms - c->now_ms);
}

static bool play_batch(playback *p, const AfRecorded *batch)
{
    p->inexact += *batch->shortfall != '\0';
    bool ok = wait_until(p->comparison, batch->time_ms);
    for (size_t i = 0; ok && i < batch->n_events; i++) {
        AfEvent *event = af_event_for_rehearsal(batch->events[i]);
        ok = !event || (af_comparison_play(p->comparison, event, 0) &&
                        (event->kind_case != AF_EVENT__KIND_APPLY || keep_change(p)));
    }
    return ok;
}

static bool play(playback *p, af_client *live, AfMoment since, AfMoment until)
{
    AfPlayback asked = AF_PLAYBACK__INIT;
    asked.since = &since;
    asked.until = &until;
    bool ok;
    do {
        af_arena page = {0};
        af_error error;
        const AfReply *reply =
            af_client_call(live, &AF_REQUEST_OF(PLAYBACK, playback, &asked), &page, &error);
        ok = reply || fail(&error);
        for (size_t i = 0; ok && i < reply->played->n_batches; i++)
            ok = play_batch(p, reply->played->batches[i]);
        ok = ok && af_comparison_flush(p->comparison);
        asked.cursor = ok ? reply->played->cursor : 0;
        af_arena_free(&page);
    } while (asked.cursor);
    return ok && wait_until(p->comparison, until.time_ms);
}

static const AfSavePiece *save_at(af_client *live, const AfMoment *moment, af_arena *arena,
                                  af_error *error)
{
    af_client_look_at(live, moment);
    const AfSavePiece *save = af_client_save(live, NULL, arena, error);
    af_client_look_at(live, NULL);
    return save;
}

/* The events at `since_ms` are to be played too, so `start` is just before that. */
static const AfSavePiece *save_before(af_client *live, uint64_t since_ms, AfMoment *start,
                                      af_arena *arena, af_error *error)
{
    if (since_ms) {
        *start = af_moment_at(since_ms - 1);
        const AfSavePiece *save = save_at(live, start, arena, error);
        if (save || error->code != AF_CODE_NOT_FOUND)
            return save;
    }
    af_moment__init(start);
    start->kind_case = AF_MOMENT__KIND_BEGINNING;
    start->beginning = true;
    return save_at(live, start, arena, error);
}

bool af_play_back(af_comparison *c, af_client *live, af_client *private, const AfMoment *since,
                  const af_written_world *changed, af_fault *fault)
{
    af_error error;
    uint64_t now_ms;
    if (!af_world_time(live, &now_ms, &error))
        return fail(&error);
    uint64_t since_ms = af_moment_time(since, now_ms);
    if (since_ms > now_ms) {
        af_cli_fail("--since has not come yet; the world's time is %s", af_time_text(now_ms).text);
        return false;
    }
    AfMoment start;
    const AfSavePiece *save = save_before(live, since_ms, &start, &c->arena, &error);
    if (!save)
        return fail(&error);
    if (save->size > AF_MESSAGE_BYTES_MAX - AF_FRAME_BYTES_MAX)
        return !af_cli_fail("the world is too large to replay: its save has over 63 MiB");
    af_note_late_start(save->time_ms, since_ms);
    if (!c->every_ms)
        c->every_ms = (now_ms - AF_LESSER(save->time_ms, now_ms)) / AF_SAMPLES_DEFAULT;
    playback p = {.comparison = c, .changed = changed};
    c->due_ms = since_ms;
    if (!open_worlds(&p, private, save, fault) || !play(&p, live, start, af_moment_at(now_ms)))
        return false;
    if (p.inexact)
        af_cli_fail("notice: %zu arrival%s not replayed exactly", p.inexact,
                    p.inexact == 1 ? " or apply was" : "s or applies were");
    return af_comparison_end(c);
}
