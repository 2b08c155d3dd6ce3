#include "core/commands/compile/lifecycle.h"

#include <string.h>

#include "core/commands/compile/stored_definition.h"
#include "core/probes/probes.h"
#include "core/rules/social/gossip.h"
#include "core/streams/streams.h"
#include "core/world/absences.h"
#include "core/world/bonds.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/store/bond_heap.h"
#include "core/world/store/loans.h"
#include "core/world/store/pasts.h"

static void set_up(af_world *world, af_record_kind kind, af_table *table, const af_table_type *type)
{
    *table = (af_table){.item_size = type->item_size,
                        .page_shift = type->page_shift,
                        .type = type,
                        .kind = kind,
                        .owner = world,
                        .names = &world->names.table,
                        .records = &world->records.snapshot};
    world->records.tables[kind] = table;
}

static af_table unstored(const af_table_type *type)
{
    return (af_table){.item_size = type->item_size, .page_shift = type->page_shift, .type = type};
}

af_world *af_world_create(const char *name, const uint8_t key[AF_HASH_KEY_BYTES])
{
    af_world *world = af_alloc(sizeof *world);
    world->name = af_copy_text(name);
    world->vocabulary = &af_probes;
    world->header.scale = 1;
    world->header.manual = true; /* Stands still until it is defined. */
    memcpy(world->names.key, key, AF_HASH_KEY_BYTES);
    set_up(world, AF_RECORD_NAMES, &world->names.table, &af_names_type);
    world->names.table.owner = &world->names;
    set_up(world, AF_RECORD_DEFINITION, &world->definitions, &af_definition_type);
    set_up(world, AF_RECORD_OVERRIDES, &world->overrides, &af_overrides_type);
    set_up(world, AF_RECORD_MEMBERSHIPS, &world->memberships, &af_memberships_type);
    set_up(world, AF_RECORD_CHARACTERS, &world->characters, &af_characters_type);
    set_up(world, AF_RECORD_DEED_IDS, &world->deed_ids, &af_deed_ids_type);
    set_up(world, AF_RECORD_BOND_STORES, &world->bond_stores, &af_bond_stores_type);
    set_up(world, AF_RECORD_SHELVES, &world->shelves, &af_shelves_type);
    set_up(world, AF_RECORD_NOTES, &world->notes, &af_notes_type);
    set_up(world, AF_RECORD_ABSENCES, &world->absences, &af_absences_type);
    set_up(world, AF_RECORD_TIMERS, &world->timers.table, &af_timers_type);
    set_up(world, AF_RECORD_TICKETS, &world->tickets.table, &af_tickets_type);
    world->derived.rosters =
        (af_table){.item_size = sizeof(af_ids), .page_shift = AF_PAGE_SHIFT_MAX};
    world->derived.acquaintances = unstored(&af_acquaintances_type);
    world->workspace = af_workspace_create();
    world->definition = af_definition_empty();
    return world;
}

void af_world_destroy(af_world *world)
{
    af_loan_take_back(world);
    af_streams_free(world);
    af_definition_free(NULL, world->definition);
    af_groups_free(world);
    af_timers_free(&world->timers);
    af_tickets_free(world);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_free(world->records.tables[kind]);
    af_map_free(&world->names.by_hash);
    af_map_free(&world->derived.overrides_by_hash);
    af_map_free(&world->derived.absences_by_number);
    af_bond_heap_free(&world->bond_heap);
    af_pasts_free(world);
    af_workspace_destroy(world->workspace);
    af_index_free(&world->derived.awaiting);
    af_table_free(&world->derived.acquaintances);
    af_index_free(&world->derived.knowers);
    af_index_free(&world->derived.carers);
    af_index_free(&world->derived.tied);
    af_index_free(&world->derived.label_carriers);
    af_buffer_free(&world->records.snapshot);
    af_spellings_free(&world->derived.spellings);
    free(world->memory_cap.lulls.items);
    free(world->touched.list.items);
    free(world->job.notices.items);
    free(world->job.tellings.items);
    af_gossip_rest(world);
    free(world->job.targets.items);
    free(world->job.witnesses.items);
    free(world->name);
    free(world);
}

const char *af_world_name_of(const af_world *world)
{
    return world->name;
}

af_summary af_world_summary(const af_world *world)
{
    int64_t due_ms = AF_LESSER(af_heap_first(&world->timers.heap).due, af_streams_due(world));
    if (world->header.expires_ms)
        due_ms = AF_LESSER(due_ms, world->header.expires_ms);
    af_summary summary = {
        .header = world->header,
        .characters = world->characters.count,
        .absences = world->absences.count,
        .guests =
            world->derived.note_counts[AF_NOTE_GUEST] + world->derived.note_counts[AF_NOTE_HOME],
        .gone = world->derived.note_counts[AF_NOTE_GONE] + world->derived.note_counts[AF_NOTE_COPY],
        .defined = world->definitions.count,
        .saved = world->definition->saved,
        .wake_wall_ms = af_clock_wall_at(&world->header, due_ms)};
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        summary.changed |= world->records.tables[kind]->changed;
    return summary;
}

AfWorldInfo *af_summary_info(const af_summary *summary, char *name, int64_t wall_ms,
                             af_arena *arena)
{
    const af_header *header = &summary->header;
    AfWorldInfo *info = AF_NEW(arena, world_info);
    info->name = name;
    info->characters = summary->characters;
    info->time_ms = af_clock_read(header, wall_ms);
    info->clock = header->manual ? AF_CLOCK_MANUAL : AF_CLOCK_REALTIME;
    info->scale = header->scale;
    info->paused = header->paused;
    info->overdue = header->overdue;
    info->saved = summary->saved;
    info->created_wall_ms = (uint64_t)header->created_wall_ms;
    info->command = header->position;
    if (header->expires_ms) {
        info->has_expires_case = AF_WORLD_INFO__HAS_EXPIRES_EXPIRES_MS;
        info->expires_ms = header->expires_ms;
    }
    return info;
}

af_reader af_world_definition(const af_world *world)
{
    return (af_reader){world->definition->authored.bytes, world->definition->authored.size};
}
