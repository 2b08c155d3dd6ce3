#include "core/past/succession/succession.h"

#include "core/commands/moves/departures.h"
#include "core/past/stop.h"
#include "core/past/succession/search.h"
#include "core/past/succession/settling.h"
#include "core/past/succession/travellers.h"
#include "core/world/clock.h"
#include "core/world/store/workspace.h"

/* No world has kept up this pace since 1970, so no earlier life has used a higher number. */
enum { MOVES_PER_MS = 1024 };

void af_world_reopen(af_world *next, int64_t wall_ms)
{
    af_world_resume(next, wall_ms);
    next->header.halted = false;
    next->job.budget = AF_UNLIMITED;
    next->job.event = 0;
}

/* The SQL views match a row only with names that were born no later than its snapshot. */
static void count_snapshots_from(af_world *next, uint32_t snapshots)
{
    next->header.snapshots = next->names.snapshots = snapshots;
    AF_EACH_ID (name, &next->names.table) {
        af_name_entry *entry = af_table_edit(&next->names.table, name);
        entry->born = snapshots + 1;
    }
}

static void finish(af_world *next, AfRestored *report)
{
    next->job.notices.count = 0;
    af_workspace_rest(next->workspace);
    report->characters = next->characters.count;
    report->time_ms = (uint64_t)next->header.now_ms;
    report->command = next->header.position;
}

static void set_saved(af_world *world, bool saved)
{
    af_definition *definition = world->definition;
    if (definition->saved == saved)
        return;
    af_arena arena = {0};
    AfDefinition *authored = af_definition_authored(definition, &arena);
    authored->has_saved_case = saved ? 0 : AF_DEFINITION__HAS_SAVED_SAVED;
    authored->saved = definition->saved = saved;
    af_table_edit(&world->definitions, 1);
    definition->authored.size = 0;
    af_buffer_pack(&definition->authored, &authored->base);
    af_arena_free(&arena);
}

void af_world_succeed(af_world *next, const af_world *present, bool had_name, int64_t wall_ms,
                      AfRestored *report, af_arena *arena)
{
    af_header *header = &next->header;
    const af_header *now = &present->header;
    af_world_reopen(next, AF_GREATER(wall_ms, now->wall_ms));
    if (!had_name || header->created_wall_ms != now->created_wall_ms)
        af_settle_apart(next);
    header->created_wall_ms = now->created_wall_ms;
    header->has_lineage = now->has_lineage;
    header->maker = header->expires_ms ? now->maker : AF_ROLE_UNSPECIFIED;
    header->position = now->position;
    header->moves = now->moves;
    set_saved(next, present->definition->saved);
    af_tickets_take_over(next, present);
    af_travellers_follow(next, present, report, arena);
    header->position++;

    count_snapshots_from(next, now->snapshots);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_extend(next->records.tables[kind], present->records.tables[kind]->pages.count);
    report->replaced_ms = (uint64_t)af_clock_read(now, wall_ms);
    finish(next, report);
}

void af_world_revive(af_world *next, bool had_name, const AfFound *found, int64_t wall_ms,
                     AfRestored *report, af_arena *arena)
{
    static const AfFound nobody = AF_FOUND__INIT;
    af_header *header = &next->header;
    af_world_reopen(next, wall_ms);
    header->forgotten_wall_ms = AF_LESSER(header->forgotten_wall_ms, wall_ms);
    af_tickets_forget(next,
                      AF_COURIER_PREFIX); /* One who is taken out may be on its way here again. */
    if (had_name) {
        header->moves = AF_GREATER(header->moves, (uint64_t)wall_ms * MOVES_PER_MS);
        af_search_settle(next, found ? found : &nobody, report, arena);
    } else {
        af_settle_apart(next);
        header->created_wall_ms = wall_ms;
    }
    header->position++;
    count_snapshots_from(next, 0);
    report->created = true;
    finish(next, report);
}
