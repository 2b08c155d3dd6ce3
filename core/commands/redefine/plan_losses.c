#include "core/commands/redefine/plan_losses.h"

#include "core/commands/cast/parcel.h"
#include "core/commands/compile/resolve.h"
#include "core/commands/redefine/plan_ties.h"
#include "core/commands/redefine/retune.h"
#include "core/rules/goals/goals.h"
#include "core/rules/memory/memory.h"
#include "core/world/absences.h"
#include "core/world/groups.h"
#include "core/world/people/former_members.h"
#include "core/world/travel/guests.h"

static bool is_undone(const af_world *world, af_name name, af_name group)
{
    return af_note_find(world, name, af_undone_note(group));
}

static void list_characters(af_plan *p)
{
    af_world *world = p->world;
    bool acts_differ = af_acts_differ(p->old, p->next),
         facts_differ = af_facts_differ(p->old, p->next);
    AF_EACH_ID (who, &world->characters) {
        const af_profile *profile = af_plan_next_profile(p, who);
        const af_bond_store *store = af_bonds_of(world, who);
        size_t memories = profile ? 0 : af_bonds_remembered(store);
        if (profile && store)
            memories = af_memory_excess(world, who, profile) +
                       (acts_differ ? af_traces_dropped(world, who, p->old, p->next) : 0);
        p->report->memories_removed += memories;
        af_lose(&p->losses, AF_LOSS_KIND_MEMORIES, memories, "%zu of %s", memories,
                af_text(world, who));
        af_lose(&p->losses, AF_LOSS_KIND_CHARACTERS, !profile, "%s", af_text(world, who));
        if (profile)
            af_thoughts_list_losses(world, who, p->next, profile, &p->losses);
        if (profile && facts_differ)
            af_goals_list_losses(world, who, p->next, &p->losses);
    }
    if (facts_differ)
        AF_EACH_ID (owner, &world->notes)
            af_facts_list_losses(world, owner, p->next, &p->losses);
    AF_EACH (name, &p->added) {
        af_facts_list_reclaimed(world, *name, &p->losses);
        af_lose(&p->losses, AF_LOSS_KIND_REMOVALS, is_undone(world, *name, 0), "%s",
                af_text(world, *name));
    }
}

static void lose_membership(af_plan *p, af_name group, af_name member, const char *verb)
{
    af_lose(&p->losses, AF_LOSS_KIND_MEMBERSHIPS, 1, "%s %s %s", af_text(p->world, member), verb,
            af_text(p->world, group));
}

static void list_memberships(af_plan *p)
{
    af_world *world = p->world;
    AF_EACH (group, &p->old->groups.entries) {
        bool closes = !af_catalog_get(&p->next->groups, group->name);
        for (size_t place = 0; closes && place < af_group_size(world, group->name); place++) {
            af_name member = af_group_member(world, group->name, place);
            if (af_is_direct_member(world, group->name, member) &&
                !af_plan_is_authored_member(p, group->name, member))
                lose_membership(p, group->name, member, "joined");
        }
    }
    AF_EACH (change, &p->memberships) {
        bool is_in = af_is_direct_member(world, change->group, change->member),
             closes = !af_catalog_get(&p->next->groups, change->group);
        if (!is_in && (change->joins ? is_undone(world, change->member, change->group) : closes))
            lose_membership(p, change->group, change->member, "left");
        else if (is_in && !change->joins && !closes &&
                 !af_plan_is_authored_member(p, change->group, change->member))
            lose_membership(p, change->group, change->member, "joined");
    }
}

/* The profile that one who is away would come home to, for the caller to release; or NULL. */
static af_profile *home_profile(af_plan *p, const af_definition *definition,
                                const AfDefinition *authored, af_name who)
{
    const AfProfile *keys = af_authored_profile(authored, af_text(p->world, who), p->arena);
    if (!keys && af_is_away(p->world, who)) {
        const af_buffer *parcel = &af_absence_at(p->world, who)->parcel;
        keys = af_parcel_keys((af_reader){parcel->bytes, parcel->size}, p->arena);
    }
    af_resolved resolved;
    af_error error;
    return keys && af_resolve(p->world, definition, keys, false, &resolved, &error)
               ? resolved.profile
               : NULL;
}

static bool remembers_less(const af_profile *was, const af_profile *is)
{
    return was && is && (is->capacity < was->capacity || is->per_subject < was->per_subject);
}

/* For a spawned character that has taken its keys along. */
static bool any_archetype_remembers_less(const af_plan *p)
{
    bool found = false;
    AF_EACH (entry, &p->old->archetypes.entries) {
        const af_archetype *was = entry->item,
                           *is = af_catalog_get(&p->next->archetypes, entry->name);
        found |= is && remembers_less(was->profile, is->profile);
    }
    return found;
}

/* Its groups are those that it was in when it went. */
static void list_former_memberships(af_plan *p, af_name who, const af_profile *was,
                                    const af_profile *is)
{
    af_world *world = p->world;
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_FORMER && af_is_group(world, note->membership.group) &&
            !af_catalog_get(&p->next->groups, note->membership.group) &&
            !(af_map_get(&p->was_authored, who) &&
              af_puts_in_group(p->old, was, note->membership.group, who)))
            lose_membership(p, note->membership.group, who, "joined");
    for (size_t i = 0; was && i < was->groups.count; i++) {
        af_name group = was->groups.items[i];
        if (!af_was_member(world, group, who) && !af_is_direct_member(world, group, who) &&
            !af_puts_in_group(p->next, is, group, who))
            lose_membership(p, group, who, "left");
    }
}

/* What it will remember and own by then is not known here, so any narrower limit counts. */
static void list_traveller(af_plan *p, const AfDefinition *before, const AfDefinition *after,
                           af_name who)
{
    af_profile *was = home_profile(p, p->old, before, who),
               *is = home_profile(p, p->next, after, who);
    bool loses = (was ? remembers_less(was, is) : any_archetype_remembers_less(p)) ||
                 af_own_facts_narrow(p->world, who, p->next, p->arena);
    af_lose(&p->losses, AF_LOSS_KIND_TRAVELLERS, loses, "%s", af_text(p->world, who));
    list_former_memberships(p, who, was, is);
    af_profile_release(&p->world->names, was);
    af_profile_release(&p->world->names, is);
}

static void list_travellers(af_plan *p, const AfDefinition *before, const AfDefinition *after)
{
    AF_EACH_ID (who, &p->world->absences)
        list_traveller(p, before, after, who);
    af_notes gone = af_book_list(p->world, AF_NOTE_GONE);
    AF_EACH (note, &gone)
        if (note->is_visit && !af_is_away(p->world, note->gone.who))
            list_traveller(p, before, after, note->gone.who);
    free(gone.items);
}

void af_plan_list_losses(af_plan *p, const AfDefinition *before, const AfDefinition *after)
{
    p->losses = (af_losses){p->arena, p->report};
    list_characters(p);
    list_memberships(p);
    list_travellers(p, before, after);
    af_plan_list_lost_ties(p);
}
