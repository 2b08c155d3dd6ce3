#include "core/commands/redefine/plan.h"

#include <assert.h>
#include <stdio.h>

#include "core/commands/compile/resolve.h"
#include "core/definition/merge.h"
#include "core/world/absences.h"
#include "core/world/travel/guests.h"

static const AfProfile *profile_in(const AfDefinition__CharactersEntry *entry)
{
    static const AfProfile plain = AF_PROFILE__INIT;
    return entry->value ? entry->value : &plain;
}

static uint32_t count_of(const AfDefinition__CharactersEntry *entry)
{
    return profile_in(entry)->has_count_case ? entry->value->count : 1;
}

static af_name name_in(af_plan *p, const AfDefinition__CharactersEntry *entry, uint32_t number)
{
    char text[AF_NAME_BYTES_MAX + 16];
    snprintf(text, sizeof text, profile_in(entry)->has_count_case ? "%.256s%u" : "%.256s",
             entry->key, number);
    if (!af_name_check("the name", *entry->key ? text : "", true, p->error))
        return 0;
    return af_name_keep(&p->world->names, &p->held_names, text);
}

static af_resolved *resolved_slot(af_plan *p, uint32_t overrides)
{
    while (p->resolved.count <= overrides)
        AF_PUSH(&p->resolved) = (af_resolved){0};
    return &p->resolved.items[overrides];
}

/* An entry such as `trader7` adds its keys to those of the counted entry that it is one of. */
static const AfProfile *keys_of(af_plan *p, const AfDefinition__CharactersEntry *entry,
                                uint32_t *refined)
{
    af_name name = af_name_find(&p->world->names, entry->key);
    *refined = profile_in(entry)->has_count_case ? 0 : af_map_get(&p->overrides_of, name);
    return *refined ? af_merge(p->arena, af_overrides_keys(p->world, *refined, p->arena),
                               profile_in(entry))
                    : profile_in(entry);
}

static bool plan_entry(af_plan *p, const AfDefinition__CharactersEntry *entry)
{
    uint32_t refined;
    const AfProfile *keys = keys_of(p, entry, &refined);
    uint32_t overrides = af_overrides_intern(p->world, keys);
    AF_PUSH(&p->held_overrides) = overrides;
    af_resolved *resolved = resolved_slot(p, overrides);
    if (!resolved->profile && !af_resolve(p->world, p->next, keys, p->strict, resolved, p->error))
        return false;
    for (uint32_t number = 1; number <= count_of(entry); number++) {
        af_name name = name_in(p, entry, number);
        if (!name)
            return false;
        bool is_group = af_catalog_get(&p->next->groups, name);
        if (is_group || af_map_set(&p->overrides_of, name, overrides) != refined)
            return af_fail(p->error, AF_CODE_CONFLICT, "\"%s\" is also %s; rename one of them",
                           af_text(p->world, name), is_group ? "a group" : "another character");
        if (!refined)
            AF_PUSH(&p->cast) = name;
    }
    return true;
}

static bool plan_cast(af_plan *p, const AfDefinition *before, const AfDefinition *after)
{
    for (size_t i = 0; i < before->n_characters; i++)
        for (uint32_t number = 1; number <= count_of(before->characters[i]); number++)
            af_map_set(&p->was_authored, name_in(p, before->characters[i], number), 1);
    for (int counted = 1; counted >= 0; counted--)
        for (size_t i = 0; i < after->n_characters; i++)
            if ((profile_in(after->characters[i])->has_count_case != 0) == counted &&
                !plan_entry(p, after->characters[i]))
                return af_within_key(p->error, "characters", after->characters[i]->key);
    return true;
}

/* If the game has spawned a character of that name, the designer takes it over. */
bool af_plan_is_newly_authored(const af_plan *p, af_name name)
{
    return af_map_get(&p->overrides_of, name) && !af_map_get(&p->was_authored, name);
}

uint32_t af_plan_next_overrides(const af_plan *p, af_name name)
{
    const af_character *character = af_character_find(p->world, name);
    assert(!character || character->overrides < p->resolved.count);
    if (af_plan_is_newly_authored(p, name) || (character && !character->spawned))
        return af_map_get(&p->overrides_of, name);
    return character && p->resolved.items[character->overrides].profile ? character->overrides : 0;
}

/* Resolves the overrides of spawned characters. One whose archetype is gone is left without a
 * profile.
 */
static bool plan_spawned(af_plan *p)
{
    af_world *world = p->world;
    af_map tried = {0};
    bool ok = true;
    for (af_name name = 0; ok && (name = af_table_next(&world->characters, name));) {
        const af_character *character = af_character_find(world, name);
        af_resolved *resolved = resolved_slot(p, character->overrides);
        if (!character->spawned || resolved->profile || af_map_set(&tried, character->overrides, 1))
            continue;
        const AfProfile *own = af_overrides_keys(world, character->overrides, p->arena);
        if (!af_resolve(world, p->next, own, false, resolved, p->error) &&
            p->error->code != AF_CODE_NOT_FOUND)
            ok = af_fail(p->error, p->error->code,
                         "the spawned character \"%s\" would not be valid: %s",
                         af_text(world, name), p->error->text);
    }
    af_map_free(&tried);
    return ok;
}

static bool will_change(const af_plan *p, af_name name, uint32_t overrides)
{
    const af_character *character = af_character_find(p->world, name);
    const af_resolved *was = &af_overrides_at(p->world, character->overrides)->resolved;
    assert(overrides < p->resolved.count);
    const af_resolved *will = &p->resolved.items[overrides];
    af_traits traits = af_resolved_traits(p->world, p->next, will, name);
    bool changes = overrides != character->overrides || will->archetype != was->archetype ||
                   will->profile->fingerprint != was->profile->fingerprint ||
                   p->next->model_fingerprint != p->old->model_fingerprint ||
                   af_plan_is_newly_authored(p, name);
    return changes || !af_traits_equal(&traits, &character->traits);
}

static bool plan_characters(af_plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->cast)
        if (!af_character_find(world, *name) && af_plan_next_overrides(p, *name) &&
            !af_is_expected(world, *name))
            AF_PUSH(&p->added) = *name;
    AF_EACH_ID (name, &world->characters) {
        uint32_t overrides = af_plan_next_overrides(p, name);
        if (!overrides)
            AF_PUSH(&p->removed) = name;
        else if (will_change(p, name, overrides))
            AF_PUSH(&p->changed) = name;
    }
    af_sort_by_text(world, &p->changed);
    af_sort_by_text(world, &p->removed);
    AF_EACH (group, &p->next->groups.entries) {
        if (af_plan_next_overrides(p, group->name) || af_is_away(world, group->name)) {
            af_error_set(p->error, AF_CODE_CONFLICT,
                         "\"%s\" is a spawned character; name the group otherwise",
                         af_text(world, group->name));
            return af_within_key(p->error, "groups", af_text(world, group->name));
        }
    }
    p->report->characters = world->characters.count + p->added.count - p->removed.count;
    p->report->characters_added = p->added.count;
    p->report->characters_changed = p->changed.count;
    p->report->characters_removed = p->removed.count;
    return true;
}

bool af_puts_in_group(const af_definition *definition, const af_profile *profile, af_name group,
                      af_name member)
{
    for (size_t i = 0; profile && i < profile->groups.count; i++)
        if (profile->groups.items[i] == group)
            return true;
    return af_map_get(af_index_get(&definition->listed, group), member);
}

const af_profile *af_plan_old_profile(const af_plan *p, af_name name)
{
    const af_character *character = af_character_find(p->world, name);
    return character ? af_profile_of(p->world, character) : NULL;
}

const af_profile *af_plan_next_profile(const af_plan *p, af_name name)
{
    uint32_t overrides = af_plan_next_overrides(p, name);
    return overrides ? p->resolved.items[overrides].profile : NULL;
}

/* The keys that a character was spawned with are the game's, and not the file's. */
bool af_plan_is_authored_member(const af_plan *p, af_name group, af_name member)
{
    const af_character *character = af_character_find(p->world, member);
    const af_profile *profile = af_plan_old_profile(p, member);
    if (character && character->spawned) {
        const af_archetype *archetype =
            af_catalog_get(&p->old->archetypes,
                           af_overrides_at(p->world, character->overrides)->resolved.archetype);
        profile = archetype ? archetype->profile : NULL;
    }
    return af_puts_in_group(p->old, profile, group, member) &&
           !af_note_find(p->world, member, af_joined_note(group));
}

static void plan_membership(af_plan *p, af_name group, af_name member)
{
    bool will_be = af_puts_in_group(p->next, af_plan_next_profile(p, member), group, member);
    if (will_be != af_puts_in_group(p->old, af_plan_old_profile(p, member), group, member))
        AF_PUSH(&p->memberships) = (af_membership_change){group, member, will_be};
}

/* A change of membership may be found from either profile and either list. */
static void drop_repeated_memberships(af_plan *p)
{
    af_index seen = {0};
    size_t kept = 0;
    AF_EACH (change, &p->memberships) {
        if (af_map_get(af_index_get(&seen, change->group), change->member))
            continue;
        af_index_add(&seen, change->group, change->member);
        p->memberships.items[kept++] = *change;
    }
    p->memberships.count = kept;
    af_index_free(&seen);
}

static void plan_own_memberships(af_plan *p, const af_ids *names)
{
    AF_EACH (name, names) {
        const af_profile *profiles[] = {af_plan_old_profile(p, *name),
                                        af_plan_next_profile(p, *name)};
        for (size_t i = 0; i < AF_COUNT(profiles); i++)
            for (size_t g = 0; profiles[i] && g < profiles[i]->groups.count; g++)
                plan_membership(p, profiles[i]->groups.items[g], *name);
    }
}

static void plan_listed_memberships(af_plan *p, const af_definition *definition)
{
    AF_EACH (entry, &definition->groups.entries)
        AF_EACH (member, &((af_group *)entry->item)->members)
            plan_membership(p, entry->name, *member);
}

bool af_plan_make(af_plan *p, const AfDefinition *before, const AfDefinition *after)
{
    if (!p->report->created && p->next->saved != p->old->saved)
        return af_fail_at(p->error, "saved", AF_CODE_CONFLICT,
                          "`saved` cannot change once a world exists; make a new world");
    if (!plan_cast(p, before, after) || !plan_spawned(p) || !plan_characters(p))
        return false;
    if (p->report->characters > AF_CHARACTERS_MAX)
        return af_fail(p->error, AF_CODE_LIMIT, "the world would pass its limit of %u characters",
                       AF_CHARACTERS_MAX);
    plan_own_memberships(p, &p->added);
    plan_own_memberships(p, &p->changed);
    plan_listed_memberships(p, p->old);
    plan_listed_memberships(p, p->next);
    drop_repeated_memberships(p);
    return true;
}

void af_plan_free(af_plan *p)
{
    af_world *world = p->world;
    AF_EACH (resolved, &p->resolved)
        af_profile_release(&world->names, resolved->profile);
    AF_EACH (overrides, &p->held_overrides)
        af_overrides_release(world, *overrides);
    af_definition_free(&world->names, world->definition == p->old ? p->next : p->old);
    af_names_release(&world->names, &p->held_names);
    af_map_free(&p->was_authored);
    af_map_free(&p->overrides_of);
    void *arrays[] = {p->cast.items,       p->held_overrides.items, p->resolved.items,
                      p->added.items,      p->changed.items,        p->removed.items,
                      p->memberships.items};
    for (size_t i = 0; i < AF_COUNT(arrays); i++)
        free(arrays[i]);
}
