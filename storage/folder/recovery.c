#include "storage/folder/recovery.h"

static af_recovered *latest(const af_recovery *recovery)
{
    return &recovery->worlds.items[recovery->worlds.count - 1];
}

static void begin_world(void *context, uint64_t id, const char *name)
{
    af_recovery *recovery = context;
    AF_PUSH(&recovery->worlds) = (af_recovered){id, af_copy_text(name), af_empty_world(name), 0};
    recovery->last_id = AF_GREATER(recovery->last_id, id);
    af_map_set(&recovery->places, id, recovery->worlds.count);
}

static bool load_record(void *context, const af_record *record)
{
    af_recovery *recovery = context;
    return af_replay_loader(&recovery->replay)(latest(recovery)->world, record);
}

static bool end_world(void *recovery)
{
    af_recovered *loaded = latest(recovery);
    if (!af_world_finish_load(loaded->world))
        return false;
    loaded->stored_position = af_world_summary(loaded->world).header.position;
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

static bool replay(af_recovery *recovery, const af_command *command, af_error *error)
{
    recovery->last_id = AF_GREATER(recovery->last_id, (uint64_t)command->world);
    bool is_dropped = af_map_get(&recovery->dropped, command->world);
    if (command->position == 1 && !is_dropped && !af_map_get(&recovery->places, command->world))
        begin_world(recovery, command->world, af_read_text(&recovery->replay.arena, command->name));
    uint32_t place = af_map_get(&recovery->places, command->world);
    af_recovered *found = place ? &recovery->worlds.items[place - 1] : NULL;
    if (found && is_dropped) {
        af_map_set(&recovery->places, command->world, 0);
        af_world_destroy(found->world);
        found->world = NULL;
    }
    recovery->lacks_world |= !found && !is_dropped;
    return !found || is_dropped || recovery->only_lists ||
           af_replay_command(&recovery->replay, found->world, found->name, command, error);
}

static bool replay_batch(void *context, uint64_t number, af_reader batch, af_error *error)
{
    af_recovery *recovery = context;
    recovery->last_batch = number;
    for (af_command command; batch.size;) {
        if (!af_command_read(&batch, &command))
            return af_fail(error, AF_CODE_UNAVAILABLE, "a command is cut short");
        if (!replay(recovery, &command, error))
            return false;
    }
    return true;
}

bool af_recovery_run(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error)
{
    if (!af_state_load(state, &(af_state_loader){recovery, begin_world, load_record, end_world},
                       &recovery->covered, error))
        return false;
    recovery->last_batch = recovery->covered;
    return journal->read(journal, recovery->covered, note_drops, recovery, error) &&
           journal->read(journal, recovery->covered, replay_batch, recovery, error) &&
           (!recovery->lacks_world ||
            af_fail(error, AF_CODE_UNAVAILABLE,
                    "journal.db has commands for a world that state.db lacks; restore a backup"));
}

bool af_recovery_list(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error)
{
    recovery->only_lists = true;
    if (!af_state_load(state, &(af_state_loader){recovery, .begin_world = begin_world},
                       &recovery->covered, error))
        return false;
    journal->read(journal, recovery->covered, note_drops, recovery, error);
    return journal->read(journal, recovery->covered, replay_batch, recovery, error);
}

void af_recovery_free(af_recovery *recovery)
{
    AF_EACH (recovered, &recovery->worlds) {
        if (recovered->world)
            af_world_destroy(recovered->world);
        free(recovered->name);
    }
    free(recovery->worlds.items);
    af_map_free(&recovery->places);
    af_map_free(&recovery->dropped);
    af_replay_free(&recovery->replay);
}
