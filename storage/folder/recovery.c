#include "storage/folder/recovery.h"

#include <inttypes.h>

/* One world, while its strand has it. */
typedef struct af_rebuilding {
    af_strand strand;
    af_recovered result;
    af_replay replay;
    bool is_damaged;       /* By a record. */
    uint64_t failed_batch; /* Or else 0. */
    af_error error;
} rebuilding;

/* What comes before a record's content, or a command, in a strand. */
typedef struct {
    enum { RECORD, LAST_RECORD, COMMAND } type;
    uint32_t kind, page, size;
    uint64_t batch;
} step;

static void take_step(rebuilding *job, const step *next, af_reader body)
{
    af_world *world = job->result.world;
    af_command command;
    if (next->type == RECORD) {
        job->is_damaged =
            !af_replay_loader(&job->replay)(world, &(af_record){next->kind, next->page, body});
    } else if (next->type == LAST_RECORD) {
        job->is_damaged = !af_world_finish_load(world);
        if (!job->is_damaged)
            job->result.stored_position = af_world_summary(world).header.position;
    } else if (af_command_read(&body, &command) &&
               !af_replay_command(&job->replay, world, job->result.name, &command, &job->error)) {
        job->failed_batch = next->batch;
    }
}

static void take_steps(af_strand *strand, af_reader steps)
{
    rebuilding *job = (rebuilding *)strand;
    for (step next;
         !job->is_damaged && !job->failed_batch && af_read(&steps, &next, sizeof next);) {
        take_step(job, &next, (af_reader){steps.bytes, next.size});
        steps = (af_reader){steps.bytes + next.size, steps.size - next.size};
    }
    af_arena_free(&job->replay.arena); /* There may be many worlds. */
}

static void add_step(af_recovery *recovery, uint32_t place, step next, af_reader body)
{
    next.size = (uint32_t)body.size;
    af_strand_add(&recovery->strands, &recovery->jobs.items[place - 1]->strand,
                  (af_reader){(const uint8_t *)&next, sizeof next}, body);
}

static void begin_world(void *context, uint64_t id, const char *name)
{
    af_recovery *recovery = context;
    rebuilding *job = AF_PUSH(&recovery->jobs) = af_alloc(sizeof *job);
    job->result = (af_recovered){id, af_copy_text(name), af_empty_world(name), 0};
    job->replay.format = recovery->replay.format;
    recovery->last_id = AF_GREATER(recovery->last_id, id);
    af_map_set(&recovery->places, id, recovery->jobs.count);
}

static bool load_record(void *context, const af_record *record)
{
    af_recovery *recovery = context;
    add_step(recovery, recovery->jobs.count,
             (step){.type = RECORD, .kind = record->kind, .page = record->page}, record->content);
    return true;
}

static bool end_world(void *context)
{
    af_recovery *recovery = context;
    add_step(recovery, recovery->jobs.count, (step){.type = LAST_RECORD}, (af_reader){0});
    return true;
}

static bool note_drops(void *context, uint64_t number, af_reader batch, af_error *error)
{
    (void)number, (void)error;
    af_recovery *recovery = context;
    for (af_command command; af_command_read(&batch, &command);)
        if (!command.position)
            af_map_set(&recovery->dropped, command.world, 1);
    return true;
}

static void replay(af_recovery *recovery, const af_command *command, af_reader bytes)
{
    recovery->last_id = AF_GREATER(recovery->last_id, (uint64_t)command->world);
    bool is_dropped = af_map_get(&recovery->dropped, command->world);
    if (command->position == 1 && !af_map_get(&recovery->places, command->world))
        begin_world(recovery, command->world, af_read_text(&recovery->replay.arena, command->name));
    uint32_t place = af_map_get(&recovery->places, command->world);
    recovery->lacks_world |= !place && !is_dropped;
    if (place && (is_dropped || recovery->only_lists))
        af_replay_pass_over(&recovery->replay, recovery->jobs.items[place - 1]->result.name,
                            command);
    else if (place)
        add_step(recovery, place, (step){.type = COMMAND, .batch = recovery->last_batch}, bytes);
}

static bool replay_batch(void *context, uint64_t number, af_reader batch, af_error *error)
{
    af_recovery *recovery = context;
    recovery->last_batch = number;
    for (af_command command; batch.size;) {
        af_reader before = batch;
        if (!af_command_read(&batch, &command))
            return af_fail(error, AF_CODE_UNAVAILABLE, "a command is cut short");
        replay(recovery, &command, (af_reader){before.bytes, before.size - batch.size});
    }
    return true;
}

static bool check_world(const rebuilding *job, const af_state *state, af_error *error)
{
    if (job->is_damaged)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "%s: the world \"%s\" has a missing or damaged record; restore a backup",
                       state->database.path, job->result.name);
    return !job->failed_batch ||
           af_fail(error, AF_CODE_UNAVAILABLE, "journal.db: batch %" PRIu64 ": %s",
                   job->failed_batch, job->error.text);
}

/* Once no thread has a world any more. If the files could not be read whole (`ok` is false), that
 * error is kept, since it is the cause of any world's own. */
static bool gather_worlds(af_recovery *recovery, const af_state *state, bool ok, af_error *error)
{
    AF_EACH (each, &recovery->jobs) {
        rebuilding *job = *each;
        ok = ok && check_world(job, state, error);
        if (af_map_get(&recovery->dropped, job->result.id)) {
            af_world_destroy(job->result.world);
            job->result.world = NULL;
        }
        AF_PUSH(&recovery->worlds) = job->result;
        af_replay_add(&recovery->replay, &job->replay);
        af_replay_free(&job->replay);
        free(job);
    }
    return ok;
}

bool af_recovery_run(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error)
{
    af_strands_start(&recovery->strands, recovery->threads, take_steps);
    bool ok =
        af_state_load(state, &(af_state_loader){recovery, begin_world, load_record, end_world},
                      &recovery->covered, error);
    recovery->last_batch = recovery->covered;
    ok = ok && journal->read(journal, recovery->covered, note_drops, recovery, error) &&
         journal->read(journal, recovery->covered, replay_batch, recovery, error);
    af_strands_finish(&recovery->strands);
    return gather_worlds(recovery, state, ok, error) &&
           (!recovery->lacks_world ||
            af_fail(error, AF_CODE_UNAVAILABLE,
                    "journal.db has commands for a world that state.db lacks; restore a backup"));
}

bool af_recovery_list(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error)
{
    recovery->only_lists = true;
    bool ok = af_state_load(state, &(af_state_loader){recovery, .begin_world = begin_world},
                            &recovery->covered, error);
    if (ok) {
        journal->read(journal, recovery->covered, note_drops, recovery, error);
        ok = journal->read(journal, recovery->covered, replay_batch, recovery, error);
    }
    return gather_worlds(recovery, state, ok, error);
}

void af_recovery_free(af_recovery *recovery)
{
    AF_EACH (recovered, &recovery->worlds) {
        if (recovered->world)
            af_world_destroy(recovered->world);
        free(recovered->name);
    }
    free(recovery->worlds.items);
    free(recovery->jobs.items);
    af_map_free(&recovery->places);
    af_map_free(&recovery->dropped);
    af_replay_free(&recovery->replay);
}
