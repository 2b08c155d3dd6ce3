#include "server/past/look.h"

#include <inttypes.h>
#include <utlist.h>

#include "proto/wire/words.h"
#include "server/past/captures.h"

enum { TRIES_MAX = 8, RUNNING_MAX = 2 };

void af_look_discard_world(af_look *look)
{
    if (look->world)
        af_world_destroy(look->world);
    look->world = NULL;
}

static bool has_timeline(af_look *look)
{
    const af_archive *archive = look->all->archive;
    return look->timeline.count ||
           af_fail(&look->call->error, AF_CODE_NOT_FOUND, "the world \"%s\" has no history: %s",
                   look->retrace.name,
                   !look->retrace.world ? "it is not saved"
                   : !archive->keep_ms  ? "this daemon keeps none"
                                        : "it is only just starting, or has given way for want of "
                                          "room; see `affect status`");
}

static void work(uv_work_t *request)
{
    af_look *look = AF_OWNER(request, af_look, request);
    bool is_kept = look->retrace.world && look->all->archive->keep_ms;
    if (is_kept)
        af_retrace_open(&look->retrace);
    look->timeline = af_timeline_to(&look->retrace.bases, look->present);
    look->call->reply.size = 0;
    look->ok = has_timeline(look) && look->work(look);
    look->is_stale = is_kept && !af_retrace_is_current(&look->retrace);
    if (!look->ok || look->is_stale)
        af_look_discard_world(look);
    free(look->timeline.items);
    af_retrace_close(&look->retrace);
}

static void on_worked(uv_work_t *request, int status);

static bool is_for_rewind(const af_look *look)
{
    return af_request_swaps(look->call->request);
}

/* A rewind has halted its world, so it goes first, and need not wait for a read to end. */
static unsigned places_for(const af_look *look)
{
    return is_for_rewind(look) ? RUNNING_MAX + 1 : RUNNING_MAX;
}

static void start_next(af_looks *all)
{
    for (af_look *look; (look = all->queue) && all->running < places_for(look); all->running++) {
        DL_DELETE(all->queue, look);
        look->memory_left = af_capacity_memory_left(all->archive->capacity);
        uv_queue_work(&all->archive->hosts->loop->uv, &look->request, work, on_worked);
    }
}

static void on_stored(af_call *call)
{
    af_look *look = call->context;
    if (is_for_rewind(look))
        DL_PREPEND(look->all->queue, look);
    else
        DL_APPEND(look->all->queue, look);
    start_next(look->all);
}

static void on_journalled(af_call *call)
{
    af_archive_await(((af_look *)call->context)->all->archive, call, on_stored, call->context);
}

static void on_worked(uv_work_t *request, int status)
{
    (void)status;
    af_look *look = AF_OWNER(request, af_look, request);
    af_looks *all = look->all;
    all->running--;
    if (look->is_stale && ++look->tries == TRIES_MAX) {
        look->call->reply.size = 0;
        look->is_stale = look->ok = af_fail(&look->call->error, AF_CODE_UNAVAILABLE,
                                            "names kept being erased from the history while it was "
                                            "read; try again when that is over");
    }
    if (look->is_stale)
        on_journalled(look->call);
    else
        look->done(look);
    start_next(all);
}

void af_look_back(af_looks *all, af_look *look, const af_host *source)
{
    af_call *call = look->call;
    const af_header *header = &source->summary.header;
    call->origin = af_arena_text(&call->arena, source->name);
    look->all = all;
    look->wall_ms = af_wall_ms(source->hosts->loop);
    look->present = (af_point){header->position, af_clock_read(header, look->wall_ms)};
    look->retrace = (af_retrace){.history = &all->archive->history,
                                 .world = source->id ? af_host_journal_id(source) : 0,
                                 .name = call->origin,
                                 .is_cancelled = &all->is_cancelled};
    af_commit_await(all->commits, call, on_journalled, look);
}

static int64_t first_ms(const af_look *look)
{
    return look->timeline.items->base.point.time_ms;
}

/* Below 0 if it is before the world began. */
static int64_t time_of(const af_look *look, const AfMoment *moment)
{
    if (moment->kind_case == AF_MOMENT__KIND_BEGINNING)
        return first_ms(look);
    int64_t ms = (int64_t)AF_LESSER(moment->time_ms, (uint64_t)AF_TIME_MS_MAX + 1);
    return moment->kind_case == AF_MOMENT__KIND_AGO_MS ? look->present.time_ms - ms : ms;
}

static bool refuse_moment(af_look *look, const char *why)
{
    return af_fail(&look->call->error, AF_CODE_NOT_FOUND,
                   "%s; the history of \"%s\" goes from %s to %s, in world time", why,
                   look->retrace.name, af_time_text(first_ms(look)).text,
                   af_time_text(look->present.time_ms).text);
}

static bool locate_command(af_look *look, uint64_t number, af_segment *found)
{
    const af_bases *bases = &look->retrace.bases;
    uint64_t first = AF_GREATER(bases->items->point.position + 1, 2);
    af_point end = {number - 1, AF_NEVER};
    if (number < first || number > look->present.position)
        return first > look->present.position
                   ? refuse_moment(look, "it has no command to go back before")
                   : af_fail(&look->call->error, AF_CODE_NOT_FOUND,
                             "the history of \"%s\" goes back before commands %" PRIu64
                             " to %" PRIu64 ", and not %" PRIu64,
                             look->retrace.name, first, look->present.position, number);
    AF_EACH (base, bases)
        if (base->kind >= AF_BASE_REWIND && base->point.position == number)
            end.time_ms = base->replaced_ms;
    af_timeline timeline = af_timeline_to(bases, end);
    if (timeline.count)
        *found = timeline.items[timeline.count - 1];
    free(timeline.items);
    return timeline.count || refuse_moment(look, "that is before the history begins");
}

bool af_look_locate(af_look *look, const AfMoment *moment, af_segment *found)
{
    if (!moment->kind_case)
        return af_fail(&look->call->error, AF_CODE_INVALID,
                       "the moment is empty; set time_ms, ago_ms or before");
    if (moment->kind_case == AF_MOMENT__KIND_BEFORE)
        return locate_command(look, moment->before, found);
    if (moment->kind_case == AF_MOMENT__KIND_BEGINNING) {
        const af_base *base = &look->timeline.items->base;
        *found = (af_segment){*base, {AF_GREATER(base->point.position, 1), first_ms(look)}};
        return true;
    }
    int64_t time_ms = time_of(look, moment);
    if (time_ms > look->present.time_ms)
        return refuse_moment(look, "that time has not come yet");
    if (time_ms < first_ms(look))
        return refuse_moment(look, "that is before the history begins");
    AF_EACH (segment, &look->timeline)
        if (segment->base.point.time_ms <= time_ms)
            *found = (af_segment){segment->base, {segment->end.position, time_ms}};
    return true;
}

bool af_look_clamp(af_look *look, const char *field, const AfMoment *moment, int64_t otherwise_ms,
                   int64_t *time_ms)
{
    if (moment && moment->kind_case == AF_MOMENT__KIND_BEFORE)
        return af_fail_at(&look->call->error, field, AF_CODE_INVALID,
                          "%s must be a time; set time_ms or ago_ms", field);
    *time_ms = moment && moment->kind_case ? time_of(look, moment) : otherwise_ms;
    *time_ms = AF_GREATER(first_ms(look), AF_LESSER(*time_ms, look->present.time_ms));
    return true;
}

bool af_look_load(af_look *look, const af_segment *segment)
{
    af_look_discard_world(look);
    if (segment->base.record_bytes * AF_MEMORY_PER_STORED_BYTE > look->memory_left)
        return af_fail(&look->call->error, AF_CODE_LIMIT,
                       "a copy of the world as it was would pass the daemon's max-memory");
    look->point = segment->end;
    return (look->world = af_retrace_load(&look->retrace, &segment->base, &look->call->error));
}

bool af_look_rebuild(af_look *look, const af_segment *segment)
{
    if (!af_look_load(look, segment) ||
        !af_retrace_run(&look->retrace, look->world, &look->point, NULL, &look->call->error))
        return false;
    af_arena arena = {0};
    char **erased;
    size_t count = af_retrace_erased(&look->retrace, look->point.position, &arena, &erased);
    af_world_erase_all(look->world, erased, count);
    af_arena_free(&arena);
    return true;
}
