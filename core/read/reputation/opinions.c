#include "core/read/reputation/opinions.h"

#include "core/rules/memory/opinion.h"
#include "core/rules/memory/stints.h"
#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"
#include "core/world/bonds.h"
#include "core/world/secrets.h"

/* An opinion costs more for each doer whose deeds may colour it. */
enum { OPINION_UNITS = 4, DOERS_PER_UNIT = 2, GLANCES_PER_UNIT = 8 };

static bool mentions(const af_attitudes *attitudes, af_name name)
{
    AF_EACH (story, &attitudes->backstory)
        if (story->about == name)
            return true;
    return af_ratings_find(&attitudes->opinions, name);
}

static bool has_groups(const af_world *world, af_name name)
{
    return af_is_group(world, name) || af_stint_next(world, name, &(af_stint){0});
}

/* No index says who has such an opinion. */
static bool is_written_about(const af_world *world, af_name name)
{
    AF_EACH (entry, &world->definition->groups.entries)
        if (mentions(&((const af_group *)entry->item)->attitudes, name))
            return true;
    AF_EACH_ID (id, &world->overrides) {
        const af_profile *profile = af_overrides_at(world, id)->resolved.profile;
        if (profile && mentions(&profile->attitudes, name))
            return true;
    }
    return false;
}

/* Those whose opinion the game holds, and those who have seen behind the name. */
static void add_noted(const af_world *world, af_name of, af_ids *found)
{
    const uint32_t *counts = world->derived.note_counts;
    if (counts[AF_NOTE_TRUCE] || counts[AF_NOTE_UNMASKED])
        AF_EACH_ID (who, &world->notes)
            if (af_truce_find(world, who, of) || af_known_as(world, who, of) != of)
                AF_PUSH(found) = who;
}

static af_ids candidates(const af_world *world, af_name of, bool is_anyone)
{
    af_ids found = {0};
    if (is_anyone) {
        AF_EACH_ID (who, &world->characters)
            AF_PUSH(&found) = who;
        return found;
    }
    found = af_acquaintances_of(world, of);
    af_ties ties = af_ties_of(world, of);
    AF_EACH (tie, &ties)
        AF_PUSH(&found) = tie->other;
    free(ties.items);
    add_noted(world, of, &found);
    af_ids_dedupe(&found);
    return found;
}

static bool ask(af_world *world, af_name who, af_name name, bool is_coloured,
                af_held_opinions *held)
{
    AF_BOND_SCOPE(world);
    if (who == name || !af_character_find(world, who))
        return true;
    af_name of = af_known_as(world, who, name);
    const af_bond *bond = af_bond_find(world, who, of);
    size_t doers = is_coloured ? af_bonds_remembered(af_bonds_of(world, who)) : 0;
    if (!af_afford(world, (int64_t)((bond ? bond->count : 0) + doers / DOERS_PER_UNIT)))
        return false;
    double opinion = af_opinion(world, who, of);
    if (bond || opinion != 0)
        AF_PUSH(held) = (af_held_opinion){who, opinion, af_text(world, who)};
    return true;
}

bool af_opinions_gather(af_world *world, af_name of, af_held_opinions *held)
{
    size_t glances = world->definition->groups.entries.count + world->overrides.count +
                     world->notes.count + af_ties_cost(world, of);
    if (!af_afford(world, (int64_t)glances / GLANCES_PER_UNIT))
        return false;
    bool is_coloured = has_groups(world, of),
         is_anyone = is_coloured || is_written_about(world, of);
    size_t count = is_anyone ? world->characters.count : af_acquaintance_count(world, of);
    if (!af_afford(world, OPINION_UNITS * (int64_t)count))
        return false;
    af_ids asked = candidates(world, of, is_anyone);
    bool ok = true;
    for (size_t i = 0; ok && i < asked.count; i++)
        ok = ask(world, asked.items[i], of, is_coloured, held);
    free(asked.items);
    return ok;
}
