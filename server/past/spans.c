#include "server/past/spans.h"

#include "proto/wire/frame.h"
#include "proto/wire/words.h"

enum { ENTRIES = 200, SAMPLES_MAX = 2000, WORK_MS = 2000, PLAYED_BYTES = 16 << 20 };

typedef struct {
    int64_t since_ms, until_ms;
} span;

static bool read_span(af_look *look, const AfMoment *since, const AfMoment *until, span *s)
{
    return af_look_clamp(look, "until", until, look->present.time_ms, &s->until_ms) &&
           af_look_clamp(look, "since", since, s->until_ms - AF_DAY_MS, &s->since_ms) &&
           (s->since_ms <= s->until_ms ||
            af_fail_at(&look->call->error, "since", AF_CODE_INVALID, "since is after until"));
}

/* False if the segment has no part in the span. */
static bool clip(af_segment *segment, span s)
{
    segment->end.time_ms = AF_LESSER(segment->end.time_ms, s.until_ms);
    return segment->base.point.time_ms <= s.until_ms && segment->end.time_ms >= s.since_ms;
}

static AfEntry *replacement_entry(const af_base *base, af_arena *arena)
{
    AfEntry *entry = AF_NEW(arena, entry);
    bool is_rewind = base->kind == AF_BASE_REWIND;
    entry->time_ms = base->point.time_ms;
    entry->command = base->point.position;
    entry->kind = is_rewind ? "rewind" : "restore";
    entry->text = af_arena_printf(arena,
                                  is_rewind ? "The world was rewound to here from %s."
                                            : "A save replaced the world, whose time was %s.",
                                  af_time_text(base->replaced_ms).text);
    return entry;
}

/* `whole` is gathered latest first. */
static void add_earlier(AfChronicle *whole, const AfChronicle *part, AfEntry *first, size_t limit,
                        af_arena *arena)
{
    whole->known |= part->known;
    whole->entries_omitted += part->entries_omitted;
    for (size_t i = part->n_entries + 1; i-- > !first;) {
        if (whole->n_entries < limit && !(i == 0 && part->entries_omitted))
            AF_APPEND(arena, whole, entries) = i ? part->entries[i - 1] : first;
        else
            whole->entries_omitted++;
    }
    for (size_t i = part->n_samples; i-- > 0;)
        AF_APPEND(arena, whole, samples) = part->samples[i];
}

static void reverse(void *pointers, size_t count)
{
    for (void **low = pointers, **high = low + count; count && low < --high; low++) {
        void *kept = *low;
        *low = *high;
        *high = kept;
    }
}

static bool chronicle_segment(af_look *look, const af_segment *segment, af_chronicle_plan plan,
                              bool is_last, AfChronicle *whole)
{
    af_arena *arena = &look->call->arena;
    const af_base *base = &segment->base;
    size_t limit = plan.limit;
    int64_t skipped_ms = AF_GREATER(base->point.time_ms - plan.since_ms, 0);
    char **erased;
    if (!af_look_load(look, segment))
        return false;
    if (plan.every_ms)
        plan.first_sample_ms =
            plan.since_ms + (skipped_ms + plan.every_ms - 1) / plan.every_ms * plan.every_ms;
    plan.limit = AF_GREATER(limit - whole->n_entries, 1);
    plan.n_erased = af_retrace_erased(&look->retrace, base->point.position + 1, arena, &erased);
    plan.erased = erased;

    af_chronicler *chronicler = af_chronicler_open(look->world, &plan);
    bool ok = af_retrace_run(&look->retrace, look->world, &look->point, NULL, &look->call->error);
    const AfChronicle *part = af_chronicler_close(chronicler, is_last, arena);
    bool has_replaced = base->kind >= AF_BASE_REWIND && base->point.time_ms >= plan.since_ms;
    add_earlier(whole, part, has_replaced ? replacement_entry(base, arena) : NULL, limit, arena);
    af_look_discard_world(look);
    return ok;
}

static bool check_history(const AfHistory *request, af_error *error)
{
    return af_name_check("who", request->who, false, error) &&
           af_name_check("of", request->of, false, error) &&
           af_check_range("limit", request->limit, 0, AF_BATCH_MAX, error) &&
           af_check_range("samples", request->samples, 0, SAMPLES_MAX, error);
}

bool af_span_chronicle(af_look *look)
{
    af_call *call = look->call;
    const AfHistory *request = call->request->history;
    span s;
    if (!check_history(request, &call->error) ||
        !read_span(look, request->since, request->until, &s))
        return false;
    af_chronicle_plan plan = {.who = request->who,
                              .of = request->of,
                              .is_feed = request->feed,
                              .since_ms = s.since_ms,
                              .limit = request->limit ? request->limit : ENTRIES};
    int64_t steps = AF_GREATER((int64_t)request->samples - 1, 1);
    if (request->samples)
        plan.every_ms = AF_GREATER((s.until_ms - s.since_ms) / steps, 1);

    AfChronicle *whole = AF_NEW(&call->arena, chronicle);
    uint64_t until_ns = uv_hrtime() + WORK_MS * AF_NS_PER_MS;
    int64_t covered = 0; /* The id of the earliest base so far. */
    bool is_last = true;
    whole->since_ms = whole->until_ms = s.since_ms;
    for (size_t i = look->timeline.count; i-- > 0 && !whole->cursor;) {
        af_segment segment = look->timeline.items[i];
        if (!clip(&segment, s))
            continue;
        if (covered &&
            (uv_hrtime() > until_ns || (whole->n_entries == plan.limit && !plan.every_ms))) {
            whole->cursor = covered;
        } else if (!request->cursor || (uint64_t)segment.base.id < request->cursor) {
            if (!chronicle_segment(look, &segment, plan, is_last, whole))
                return false;
            whole->until_ms = covered ? whole->until_ms : (uint64_t)segment.end.time_ms;
            whole->since_ms = AF_GREATER(s.since_ms, segment.base.point.time_ms);
            covered = segment.base.id;
        }
        is_last = false;
    }
    reverse(whole->entries, whole->n_entries);
    reverse(whole->samples, whole->n_samples);
    af_call_frame_as(call, AF_REPLY__KIND_CHRONICLE, whole);
    return true;
}

typedef struct {
    af_look *look;
    span span;
    bool is_from_beginning;
    af_stream *recording;
    AfPlayed *played;
    size_t bytes;
} playback;

/* Leaves out what the world had taken by `since_ms`, and shortens the wait that passes that. */
static void clip_batch(AfRecorded *batch, int64_t since_ms)
{
    while (batch->n_events && batch->time_ms <= (uint64_t)since_ms) {
        AfEvent *first = batch->events[0];
        uint64_t wait_ms = first->kind_case == AF_EVENT__KIND_WAIT_MS ? first->wait_ms : 0;
        if (batch->time_ms + wait_ms > (uint64_t)since_ms) {
            first->wait_ms -= since_ms - batch->time_ms;
            batch->time_ms = since_ms;
            return;
        }
        batch->time_ms += wait_ms;
        batch->events++;
        batch->n_events--;
    }
}

static bool on_command(void *context, uint64_t position)
{
    playback *p = context;
    af_call *call = p->look->call;
    af_unframer frames = {.input = p->recording->outbox};
    af_arena scratch = {0};
    p->recording->outbox = (af_buffer){0};
    for (ProtobufCBinaryData message;
         position > AF_GREATER(call->request->playback->cursor, 1) && /* 1 made the world. */
         af_unframe(&frames, &message, &call->error) == AF_FRAME_READY;) {
        const AfReply *reply =
            af_arena_unpack_trusted(&scratch, &af_reply__descriptor, message.data, message.len);
        if (!reply || reply->kind_case != AF_REPLY__KIND_RECORDED)
            continue;
        if (!p->is_from_beginning)
            clip_batch(reply->recorded, p->span.since_ms);
        bool is_within =
            p->is_from_beginning || (int64_t)reply->recorded->time_ms > p->span.since_ms;
        if (!reply->recorded->n_events && !(is_within && *reply->recorded->shortfall))
            continue;
        AF_APPEND(&call->arena, p->played, batches) =
            af_arena_clone(&call->arena, &reply->recorded->base);
        p->bytes += message.len;
    }
    af_arena_free(&scratch);
    af_unframer_free(&frames);
    p->played->cursor = p->bytes > PLAYED_BYTES ? position : 0;
    return !p->played->cursor;
}

static bool play_segment(playback *p, const af_segment *segment)
{
    af_look *look = p->look;
    if (!af_look_load(look, segment))
        return false;
    p->recording = af_record_from_now(look->world);
    return af_retrace_run(&look->retrace, look->world, &look->point, &(af_follower){on_command, p},
                          &look->call->error);
}

bool af_span_play_back(af_look *look)
{
    af_call *call = look->call;
    const AfPlayback *request = call->request->playback;
    playback p = {.look = look, .played = AF_NEW(&call->arena, played)};
    if (!read_span(look, request->since, request->until, &p.span))
        return false;
    p.is_from_beginning = request->since && request->since->kind_case == AF_MOMENT__KIND_BEGINNING;
    for (size_t i = 0; i < look->timeline.count && !p.played->cursor; i++) {
        af_segment segment = look->timeline.items[i];
        if (clip(&segment, p.span) && segment.end.position > request->cursor &&
            !play_segment(&p, &segment))
            return false;
    }
    af_look_discard_world(look);
    p.played->since_ms = p.span.since_ms;
    p.played->until_ms = p.span.until_ms;
    af_call_frame_as(call, AF_REPLY__KIND_PLAYED, p.played);
    return true;
}
