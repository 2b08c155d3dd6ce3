#include "core/commands/redefine/plan_install.h"

#include <assert.h>

#include "core/commands/cast/spawning.h"
#include "core/commands/compile/stored_definition.h"
#include "core/commands/redefine/expiry.h"
#include "core/commands/redefine/plan_ties.h"
#include "core/commands/redefine/retune.h"
#include "core/language/facts.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/gossip.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/travel/guests.h"

/* Idle characters catch up under the old definition first, since the new one acts only from now. */
static void switch_overrides(af_plan *p)
{
    af_world *world = p->world;
    af_ids released = {0};
    AF_EACH (name, &p->changed) {
        uint32_t overrides = af_plan_next_overrides(p, *name);
        const af_resolved *resolved = &p->resolved.items[overrides];
        af_character *character = af_self_open(world, *name).character;
        af_carers_update(world, *name, af_profile_of(world, character), false);
        af_carers_update(world, *name, resolved->profile, true);
        af_overrides_hold(world, overrides);
        AF_PUSH(&released) = character->overrides;
        character->spawned &= !af_plan_is_newly_authored(p, *name);
        character->overrides = overrides;
        character->traits = af_resolved_traits(world, p->next, resolved, *name);
        character->next_step_ms =
            af_mood_step_after(&resolved->profile->nature, world->header.now_ms);
        af_character_limit_lives(character, &resolved->profile->nature, world->header.now_ms);
    }
    for (uint32_t id = 1; id < p->resolved.count; id++) {
        if (p->resolved.items[id].profile && af_table_has(&world->overrides, id)) {
            af_resolved *installed = &af_overrides_at(world, id)->resolved;
            af_resolved old = *installed;
            if (old.profile &&
                old.profile->fingerprint != p->resolved.items[id].profile->fingerprint)
                af_table_edit(&world->overrides, id);
            *installed = p->resolved.items[id];
            p->resolved.items[id] = old;
        }
    }
    AF_EACH (overrides, &released)
        af_overrides_release(world, *overrides);
    free(released.items);
}

static void note_joined(af_plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->changed) /* An entry may take over a spawned character. */
        if (af_plan_is_newly_authored(p, *name))
            AF_EACH_DIRECT_MEMBERSHIP (membership, world, *name)
                if (!af_plan_is_authored_member(p, membership->group, *name))
                    af_note_put(world, *name, af_joined_note(membership->group));
    AF_EACH (change, &p->memberships) {
        if (change->joins && af_is_direct_member(world, change->group, change->member))
            af_note_put(world, change->member, af_joined_note(change->group));
        else
            af_note_remove(world, change->member, af_joined_note(change->group));
    }
}

/* Once the definition agrees with a removal, a leaving or a joining, only a note tells that the
 * game did it, so that a later file does not undo it unasked. */
void af_plan_note_undone(af_plan *p)
{
    af_world *world = p->world;
    af_ids authored = {0};
    af_map_keys(&p->was_authored, &authored);
    AF_EACH (name, &authored)
        if (!af_map_get(&p->overrides_of, *name) && !af_character_find(world, *name) &&
            !af_is_expected(world, *name))
            af_note_put(world, *name, af_undone_note(0));
    free(authored.items);
    AF_EACH (name, &p->added)
        af_note_remove(world, *name, af_undone_note(0));
    AF_EACH (change, &p->memberships) {
        if (change->joins)
            af_note_remove(world, change->member, af_undone_note(change->group));
        else if (!af_is_direct_member(world, change->group, change->member) &&
                 af_catalog_get(&p->next->groups, change->group))
            af_note_put(world, change->member, af_undone_note(change->group));
    }
    note_joined(p);
}

/* One who came with a group that this world lacked takes it up, now that it is here. */
static void resume_memberships(af_world *world)
{
    for (af_name who = 0;
         world->derived.note_counts[AF_NOTE_ABROAD] && (who = af_table_next(&world->notes, who));) {
        for (size_t i = af_notes_of(world, who)->count; i-- > 0;) {
            af_note note = af_notes_of(world, who)->items[i];
            if (note.kind != AF_NOTE_ABROAD || !af_is_group(world, note.membership.group))
                continue;
            (note.has_left ? af_group_leave : af_group_join)(world, note.membership.group, who);
            af_note_remove(world, who, note);
        }
    }
}

static void retune_memories(af_plan *p)
{
    af_world *world = p->world;
    if (af_acts_differ(p->old, p->next))
        AF_EACH_ID (who, &world->bond_stores)
            af_retune_traces(world, who, p->old, p->next);
    AF_EACH (name, &p->changed)
        af_memory_trim(world, *name);
    if (p->next->gossip_ms && !p->old->gossip_ms)
        AF_EACH_ID (who, &world->bond_stores)
            af_gossip_resume(world, who);
}

void af_plan_install(af_plan *p, bool is_instance)
{
    af_world *world = p->world;
    assert(world->definition == p->old);
    AF_EACH (name, &p->removed)
        af_cast_remove(world, *name);
    af_retune_sorrows(world, p->old, p->next);
    switch_overrides(p);
    af_definition_install(world, p->next);
    af_clock_set_manual(&world->header, p->next->manual);
    AF_EACH (name, &p->added)
        af_cast_add(world, *name, af_map_get(&p->overrides_of, *name), false);
    AF_EACH (change, &p->memberships)
        (change->joins ? af_group_join : af_group_leave)(world, change->group, change->member);
    AF_EACH (group, &p->old->groups.entries)
        if (!af_catalog_get(&p->next->groups, group->name))
            af_group_close(world, group->name);
    if (!af_groups_nest_alike(&p->old->groups, &p->next->groups))
        af_groups_renest(world);
    resume_memberships(world);
    af_plan_install_ties(p);
    retune_memories(p);
    af_retune_sorrows(world, p->old, p->next);
    af_retune_thoughts(world, p->old);
    if (p->old->facts.entries.count)
        af_facts_prune(world, p->old);
    assert(world->characters.count == p->report->characters);
    af_expiry_set(world, p->old, is_instance);
    af_world_reconsider(world, 0);
}
