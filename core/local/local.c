#include "core/local/local.h"

#include "core/local/desk.h"
#include "core/local/saves.h"
#include "core/local/travel.h"
#include "core/world/types/state.h"
#include "proto/wire/frame.h"

/* As in a daemon, streams get about so much work after each request, so that a watch sees what each
 * one did. More must not keep the next request waiting. */
enum { PUMP_UNITS = 8000 };

struct af_local {
    af_desk desk;
    af_unframer input;
    bool is_drained; /* Of whole frames, when the input had `drained_size` bytes left. */
    size_t drained_size;
    bool is_job_done;
    int64_t pump_units_left;
    int doublings; /* Of the budget, while the next piece of work is larger than it. */
};

af_local *af_local_create(af_randomise *randomise)
{
    af_local *local = af_alloc(sizeof *local);
    local->desk.realm.randomise = local->desk.shipping.randomise = randomise;
    local->desk.feeds.output = &local->desk.output;
    return local;
}

af_buffer *af_local_input(af_local *local)
{
    return &local->input.input;
}

af_buffer *af_local_output(af_local *local)
{
    return &local->desk.output;
}

/* It changes whenever a job or a pump finishes a piece of its work. */
typedef struct {
    uint64_t stage, cursor, answers, timer_due, timer_order;
} progress;

static progress progress_of(const af_world *world, const af_job *job)
{
    const AfReply *reply = &job->reply;
    const AfAnswers *answers = reply->kind_case == AF_REPLY__KIND_ANSWERS ? reply->answers
                               : reply->kind_case == AF_REPLY__KIND_PUBLISHED && reply->published
                                   ? reply->published->answers
                                   : NULL;
    af_due timer = af_heap_first(&world->timers.heap);
    return (progress){(uint64_t)job->stage, job->cursor, answers ? answers->n_answers : 0,
                      (uint64_t)timer.due, timer.order};
}

static int64_t budget_of(const af_local *local, int64_t units)
{
    return units > AF_UNLIMITED >> local->doublings ? AF_UNLIMITED : units << local->doublings;
}

static void note_progress(af_local *local, bool is_stuck, progress before, progress after)
{
    is_stuck = is_stuck && memcmp(&before, &after, sizeof before) == 0;
    local->doublings = is_stuck ? AF_LESSER(local->doublings + 1, 62) : 0;
}

static void run_job(af_local *local, int64_t units)
{
    af_job *job = &local->desk.job;
    progress before = progress_of(job->world, job);
    local->is_job_done = af_job_run(job, budget_of(local, units));
    note_progress(local, !local->is_job_done, before, progress_of(job->world, job));
    if (local->is_job_done)
        af_desk_conclude(&local->desk);
}

static void pump(af_local *local, af_resident *resident, int64_t units)
{
    static const af_job none;
    af_desk *desk = &local->desk;
    if (af_resident_has_expired(&desk->realm, resident)) {
        af_desk_drop(desk, resident, false, "has expired");
        return;
    }
    int64_t budget = budget_of(local, AF_LESSER(units, (int64_t)PUMP_UNITS));
    progress before = progress_of(resident->world, &none);
    af_pump_status status = af_world_pump(resident->world, desk->realm.wall_ms, budget);
    note_progress(local, status == AF_PUMP_STUCK, before, progress_of(resident->world, &none));
    local->pump_units_left -= AF_GREATER(budget - resident->world->job.budget, 1);
    af_local_feeds_deliver(&desk->feeds, &desk->realm, resident);
}

static bool has_input(const af_local *local)
{
    size_t size = af_unframer_pending(&local->input);
    return size && !(local->is_drained && size == local->drained_size);
}

static void take_request(af_local *local)
{
    ProtobufCBinaryData message;
    af_error error;
    af_frame_status status = af_unframe(&local->input, &message, &error);
    local->is_drained = status == AF_FRAME_PARTIAL;
    local->drained_size = af_unframer_pending(&local->input);
    if (status == AF_FRAME_BROKEN) {
        af_frame_error(&local->desk.output, 0, &error);
        af_unframer_free(&local->input);
    } else if (status == AF_FRAME_READY) {
        local->is_job_done = false;
        local->pump_units_left = PUMP_UNITS;
        local->doublings = 0;
        af_desk_begin(&local->desk, (af_reader){message.data, message.len});
    }
}

static void go_on_with_job(af_local *local, int64_t units)
{
    if (!local->is_job_done)
        run_job(local, units);
    if (local->is_job_done && !af_travel_carry_one(&local->desk.realm))
        af_desk_answer(&local->desk);
}

/* NULL if none is due, or a request comes first. The world that was last asked goes first. */
static af_resident *next_to_pump(const af_local *local)
{
    const af_realm *realm = &local->desk.realm;
    af_resident *asked = local->desk.resident;
    af_due alarm = af_heap_first(&realm->alarms);
    bool has_units = local->pump_units_left > 0;
    if (alarm.due > realm->wall_ms || (!has_units && has_input(local)))
        return NULL;
    return has_units && asked && asked->summary.wake_wall_ms <= realm->wall_ms
               ? asked
               : realm->all.items[alarm.id - 1];
}

static void set_time(af_local *local, int64_t wall_ms)
{
    local->desk.realm.wall_ms = wall_ms;
    af_shipping_advance(&local->desk.shipping, wall_ms);
}

bool af_local_step(af_local *local, int64_t wall_ms, int64_t units)
{
    af_desk *desk = &local->desk;
    set_time(local, wall_ms);
    if (!desk->job.world) {
        if (af_travel_carry_one(&desk->realm))
            return true;
        af_resident *due = next_to_pump(local);
        if (due)
            pump(local, due, units);
        else if (has_input(local))
            take_request(local);
        else
            return false;
    }
    if (desk->job.world)
        go_on_with_job(local, units);
    return true;
}

int64_t af_local_due_ms(const af_local *local)
{
    const af_desk *desk = &local->desk;
    return desk->job.world || desk->realm.unsettled || has_input(local)
               ? 0
               : af_heap_first(&desk->realm.alarms).due;
}

static void answer_all(af_local *local, int64_t wall_ms)
{
    while (af_local_step(local, wall_ms, AF_UNLIMITED))
        continue;
}

/* The streams' own replies, which may have come meanwhile, have ids below this. */
#define OWN_ID UINT64_MAX

/* Takes the reply with that id out of the frames after `start`. */
static AfReply *take_own_reply(af_buffer *output, size_t start, af_arena *arena)
{
    af_unframer frames = {0};
    af_buffer_append(&frames.input, output->bytes + start, output->size - start);
    output->size = start;
    AfReply *own = NULL;
    for (ProtobufCBinaryData bytes;
         af_unframe(&frames, &bytes, &(af_error){0}) == AF_FRAME_READY;) {
        AfReply *reply =
            af_arena_unpack_trusted(arena, &af_reply__descriptor, bytes.data, bytes.len);
        if (reply->id == OWN_ID)
            own = reply;
        else
            af_frame_append(output, &reply->base);
    }
    af_unframer_free(&frames);
    return own;
}

AfReply *af_local_call(af_local *local, int64_t wall_ms, const AfRequest *request, af_arena *arena,
                       af_error *error)
{
    answer_all(local, wall_ms);
    AfRequest own = *request;
    af_buffer bytes = {0};
    own.id = OWN_ID;
    af_buffer_pack(&bytes, &own.base);
    size_t start = local->desk.output.size;
    local->is_job_done = false;
    af_desk_begin(&local->desk, (af_reader){bytes.bytes, bytes.size});
    af_buffer_free(&bytes);
    while (local->desk.job.world)
        go_on_with_job(local, AF_UNLIMITED);
    AfReply *reply = take_own_reply(&local->desk.output, start, arena);
    if (!reply)
        af_error_set(error, AF_CODE_LIMIT, "the request is too large to decode");
    else if (reply->kind_case == AF_REPLY__KIND_ERROR)
        af_error_from_message(error, reply->error);
    else
        return reply;
    return NULL;
}

void af_local_save(af_local *local, int64_t wall_ms, af_buffer *saves)
{
    af_realm *realm = &local->desk.realm;
    answer_all(local, wall_ms);
    for (af_resident *each = realm->by_name; each; each = each->hh.next) {
        if (!each->summary.saved)
            continue;
        af_resident_save(realm, each, saves);
        af_local_feeds_deliver(&local->desk.feeds, realm, each);
    }
}

bool af_local_load(af_local *local, int64_t wall_ms, af_reader saves, af_error *error)
{
    af_desk *desk = &local->desk;
    if (desk->job.world || has_input(local)) /* Time alone is to bring no more news of the old. */
        answer_all(local, wall_ms);
    af_realm old = desk->realm, next = {.wall_ms = wall_ms,
                                        .randomise = old.randomise,
                                        .last_ended_birth_ms = wall_ms};
    if (!af_realm_load(&next, saves, error)) {
        af_realm_free(&next);
        return false;
    }
    desk->realm = next;
    desk->resident = NULL;
    af_travel_settle(&desk->realm);
    for (const af_resident *each = old.by_name; each; each = each->hh.next)
        af_local_feeds_hand_over(&desk->feeds, &desk->realm, each,
                                 af_realm_find(&desk->realm, each->name),
                                 "is not in the save that was loaded");
    af_realm_free(&old);
    return true;
}

void af_local_destroy(af_local *local)
{
    af_desk *desk = &local->desk;
    if (desk->job.world && !desk->resident)
        af_world_destroy(desk->job.world);
    af_local_feeds_free(&desk->feeds);
    af_realm_free(&desk->realm);
    af_shipping_advance(&desk->shipping, AF_NEVER);
    af_buffer_free(&desk->output);
    af_arena_free(&desk->arena);
    af_unframer_free(&local->input);
    free(local);
}
