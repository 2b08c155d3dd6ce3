#include "core/past/chronicle/focus.h"

#include <string.h>

#include "core/rules/memory/ties.h"
#include "core/world/bonds.h"
#include "core/world/death.h"
#include "core/world/groups.h"

void af_focus_update(af_focus *focus, const af_world *world)
{
    if (!*focus->text)
        return;
    if (!focus->name || !af_table_has(&world->names.table, focus->name) ||
        !af_name_is(&world->names, focus->name, focus->text))
        focus->name = af_name_find(&world->names, focus->text);
    focus->is_character = af_character_find(world, focus->name);
    focus->is_group = af_is_group(world, focus->name);
}

static bool lists(const af_texts *texts, const char *text)
{
    for (size_t i = 0; i < texts->count; i++)
        if (*texts->items[i] == *text && strcmp(texts->items[i], text) == 0)
            return true;
    return false;
}

static bool lists_a_group_of(const af_world *world, const af_texts *texts, af_name member)
{
    AF_EACH_MEMBERSHIP (membership, world, member)
        if (lists(texts, af_text(world, membership->group)))
            return true;
    return false;
}

static bool overlaps(const af_world *world, af_name group, af_name name, bool means_members)
{
    if (!name || !af_is_group(world, name))
        return name && af_is_member(world, group, name);
    for (size_t i = 0; means_members && i < af_group_size(world, name); i++)
        if (af_is_member(world, group, af_group_member(world, name, i)))
            return true;
    return af_lies_in(world, name, group);
}

bool af_focus_has_part(const af_focus *focus, const af_world *world, const af_incident *incident,
                       af_incident_part part)
{
    const af_texts *texts = &incident->parts[part];
    if (!texts->count || !*focus->text)
        return false;
    bool means_members = part == AF_PART_TO || part == AF_PART_SEEN;
    if (focus->is_group) {
        for (size_t i = 0; i < texts->count; i++)
            if (overlaps(world, focus->name, af_name_find(&world->names, texts->items[i]),
                         means_members))
                return true;
        return false;
    }
    if (af_part_is_of_minds(incident, part) && !focus->is_character)
        return false;
    return lists(texts, focus->text) ||
           (means_members && focus->name && lists_a_group_of(world, texts, focus->name));
}

/* Frees the list. */
static bool has_member_among(const af_world *world, af_name group, af_ids names)
{
    bool found = false;
    AF_EACH (name, &names)
        found = found || af_is_member(world, group, *name);
    free(names.items);
    return found;
}

static bool is_indexed(const af_focus *focus, const af_world *world, const af_index *index,
                       const af_texts *keys)
{
    for (size_t i = 0; i < keys->count; i++) {
        const af_map *names = af_index_get(index, af_name_find(&world->names, keys->items[i]));
        af_ids all = {0};
        if (focus->is_group)
            af_map_keys(names, &all);
        if (af_map_get(names, focus->name) || has_member_among(world, focus->name, all))
            return true;
    }
    return false;
}

bool af_focus_knows(const af_focus *focus, const af_world *world, const char *text)
{
    AF_BOND_SCOPE(world);
    af_name name = af_name_find(&world->names, text);
    if (name && focus->is_group)
        return has_member_among(world, focus->name, af_acquaintances_of(world, name));
    return name && (af_bond_find(world, focus->name, name) || af_tie(world, focus->name, name));
}

static bool is_reached(const af_focus *focus, const af_world *world, const af_incident *incident)
{
    const af_derived *derived = &world->derived;
    switch (incident->reach) {
    case AF_REACHES_KNOWERS:
        return is_indexed(focus, world, &derived->knowers, &incident->parts[AF_PART_ID]);
    case AF_REACHES_AWAITING:
        return is_indexed(focus, world, &derived->awaiting, &incident->parts[AF_PART_NAME]);
    case AF_REACHES_CARERS:
        return is_indexed(focus, world, &derived->carers, &incident->parts[AF_PART_FACTS]);
    case AF_REACHES_ACQUAINTANCES:
        return af_focus_knows(focus, world, af_part_text(incident, AF_PART_ABOUT));
    default:
        return incident->reach == AF_REACHES_ALL;
    }
}

bool af_focus_is_concerned(const af_focus *focus, const af_world *world,
                           const af_incident *incident)
{
    if (!*focus->text)
        return true;
    for (af_incident_part part = 0; part < AF_PEOPLE_PARTS; part++)
        if (af_focus_has_part(focus, world, incident, part) &&
            !(af_part_is_of_minds(incident, part) && af_is_dead(world, focus->name)))
            return true;
    return (focus->is_character || focus->is_group) && is_reached(focus, world, incident);
}
