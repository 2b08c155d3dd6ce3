/* The new definition is compared with the last authored one, never with the world, so that what the
 * game has spawned, removed or joined since stays as it is. All is planned before anything changes.
 */
#include "core/commands/apply.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/commands/compile/definition_compiler.h"
#include "core/commands/compile/resolve.h"
#include "core/commands/compile/stored_definition.h"
#include "core/commands/expiry.h"
#include "core/commands/moves.h"
#include "core/commands/parcel.h"
#include "core/commands/retune.h"
#include "core/commands/spawning.h"
#include "core/definition/merge.h"
#include "core/language/mentions.h"
#include "core/rules/goals/goals.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/gossip.h"
#include "core/world/cast.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/travel/guests.h"

enum {
    UNITS_PER_CHARACTER = 8,
    BYTES_PER_CHARACTER = 400,
    PLAN_BYTES_PER_CHARACTER = 80,
    BYTES_PER_AUTHORED_BYTE = 16,
    RETUNE_BYTES_MAX = 1024 /* By which a definition grows when it sets a few more keys. */
};

typedef struct {
    af_name group, member;
    bool joins;
} move;

typedef struct {
    af_world *world;
    af_definition *old, *next;
    af_arena *arena;
    af_error *error;
    AfApplied *report;
    af_losses losses;
    bool strict;

    af_map was_authored;
    af_map overrides_of; /* For each name of the new cast. */
    af_ids cast;         /* Those names, in their order. */
    af_ids held_names, held_overrides;
    AF_ARRAY(af_resolved) resolved; /* By sheet, under the new definition. */

    af_ids added, changed, removed;
    AF_ARRAY(move) moves;
} plan;

static const AfProfile *profile_in(const AfDefinition__CharactersEntry *entry)
{
    static const AfProfile plain = AF_PROFILE__INIT;
    return entry->value ? entry->value : &plain;
}

static uint32_t count_of(const AfDefinition__CharactersEntry *entry)
{
    return profile_in(entry)->has_count_case ? entry->value->count : 1;
}

static af_name name_in(plan *p, const AfDefinition__CharactersEntry *entry, uint32_t number)
{
    char text[AF_NAME_BYTES_MAX + 16];
    snprintf(text, sizeof text, profile_in(entry)->has_count_case ? "%.256s%u" : "%.256s",
             entry->key, number);
    if (!af_name_check("the name", *entry->key ? text : "", true, p->error))
        return 0;
    return af_name_keep(&p->world->names, &p->held_names, text);
}

static af_resolved *resolved_slot(plan *p, uint32_t overrides)
{
    while (p->resolved.count <= overrides)
        AF_PUSH(&p->resolved) = (af_resolved){0};
    return &p->resolved.items[overrides];
}

/* An entry such as `trader7` adds its keys to those of the counted entry that it is one of. */
static const AfProfile *keys_of(plan *p, const AfDefinition__CharactersEntry *entry,
                                uint32_t *refined)
{
    af_name name = af_name_find(&p->world->names, entry->key);
    *refined = profile_in(entry)->has_count_case ? 0 : af_map_get(&p->overrides_of, name);
    return *refined ? af_merge(p->arena, af_overrides_keys(p->world, *refined, p->arena),
                               profile_in(entry))
                    : profile_in(entry);
}

static bool plan_entry(plan *p, const AfDefinition__CharactersEntry *entry)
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

static bool plan_cast(plan *p, const AfDefinition *before, const AfDefinition *after)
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
static bool is_newly_authored(const plan *p, af_name name)
{
    return af_map_get(&p->overrides_of, name) && !af_map_get(&p->was_authored, name);
}

/* The sheet that a name will have, or 0 if it will be no character. */
static uint32_t next_overrides(const plan *p, af_name name)
{
    const af_character *character = af_character_find(p->world, name);
    assert(!character || character->overrides < p->resolved.count);
    if (is_newly_authored(p, name) || (character && !character->spawned))
        return af_map_get(&p->overrides_of, name);
    return character && p->resolved.items[character->overrides].profile ? character->overrides : 0;
}

/* Resolves the sheets of spawned characters. One whose archetype is gone is left without a profile.
 */
static bool plan_spawned(plan *p)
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

static bool will_change(const plan *p, af_name name, uint32_t overrides)
{
    const af_character *character = af_character_find(p->world, name);
    const af_resolved *was =
        &((af_overrides *)af_table_at(&p->world->overrides, character->overrides))->resolved;
    assert(overrides < p->resolved.count);
    const af_resolved *will = &p->resolved.items[overrides];
    af_traits traits = af_resolved_traits(p->world, p->next, will, name);
    bool changes = overrides != character->overrides || will->archetype != was->archetype ||
                   will->profile->fingerprint != was->profile->fingerprint ||
                   p->next->model_fingerprint != p->old->model_fingerprint ||
                   is_newly_authored(p, name);
    return changes || !af_traits_equal(&traits, &character->traits);
}

static bool plan_characters(plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->cast)
        if (!af_character_find(world, *name) && next_overrides(p, *name) &&
            !af_is_expected(world, *name))
            AF_PUSH(&p->added) = *name;
    AF_EACH_ID (name, &world->characters) {
        uint32_t overrides = next_overrides(p, name);
        if (!overrides)
            AF_PUSH(&p->removed) = name;
        else if (will_change(p, name, overrides))
            AF_PUSH(&p->changed) = name;
    }
    af_sort_by_text(world, &p->changed);
    af_sort_by_text(world, &p->removed);
    AF_EACH (group, &p->next->groups.entries) {
        if (next_overrides(p, group->name) || af_is_away(world, group->name)) {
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

static bool puts_in(const af_definition *definition, const af_profile *profile, af_name group,
                    af_name member)
{
    for (size_t i = 0; profile && i < profile->groups.count; i++)
        if (profile->groups.items[i] == group)
            return true;
    return af_map_get(af_index_get(&definition->listed, group), member);
}

static const af_profile *old_profile(const plan *p, af_name name)
{
    const af_character *character = af_character_find(p->world, name);
    return character ? af_profile_of(p->world, character) : NULL;
}

static const af_profile *next_profile(const plan *p, af_name name)
{
    uint32_t overrides = next_overrides(p, name);
    return overrides ? p->resolved.items[overrides].profile : NULL;
}

static void plan_move(plan *p, af_name group, af_name member)
{
    bool will_be = puts_in(p->next, next_profile(p, member), group, member);
    if (will_be != puts_in(p->old, old_profile(p, member), group, member))
        AF_PUSH(&p->moves) = (move){group, member, will_be};
}

/* A move may be found from either profile and either list. */
static void drop_repeated_moves(plan *p)
{
    af_index seen = {0};
    size_t kept = 0;
    AF_EACH (change, &p->moves) {
        if (af_map_get(af_index_get(&seen, change->group), change->member))
            continue;
        af_index_add(&seen, change->group, change->member);
        p->moves.items[kept++] = *change;
    }
    p->moves.count = kept;
    af_index_free(&seen);
}

static void plan_own_moves(plan *p, const af_ids *names)
{
    AF_EACH (name, names) {
        const af_profile *profiles[] = {old_profile(p, *name), next_profile(p, *name)};
        for (size_t i = 0; i < AF_COUNT(profiles); i++)
            for (size_t g = 0; profiles[i] && g < profiles[i]->groups.count; g++)
                plan_move(p, profiles[i]->groups.items[g], *name);
    }
}

static void plan_listed_moves(plan *p, const af_definition *definition)
{
    AF_EACH (entry, &definition->groups.entries)
        AF_EACH (member, &((af_group *)entry->item)->members)
            plan_move(p, entry->name, *member);
}

/* Sleepers catch up under the old definition first, since the new one acts from its own time. */
static void switch_overrides(plan *p)
{
    af_world *world = p->world;
    af_ids released = {0};
    AF_EACH (name, &p->changed) {
        uint32_t overrides = next_overrides(p, *name);
        const af_resolved *resolved = &p->resolved.items[overrides];
        af_character *character = af_self_open(world, *name).character;
        af_goals_enrol(world, *name, af_profile_of(world, character), false);
        af_goals_enrol(world, *name, resolved->profile, true);
        af_overrides_hold(world, overrides);
        AF_PUSH(&released) = character->overrides;
        character->spawned &= !is_newly_authored(p, *name);
        character->overrides = overrides;
        character->traits = af_resolved_traits(world, p->next, resolved, *name);
        character->next_step_ms =
            af_mood_step_after(&resolved->profile->nature, world->header.now_ms);
        af_character_limit_lives(character, &resolved->profile->nature, world->header.now_ms);
    }
    for (uint32_t id = 1; id < p->resolved.count; id++) {
        if (p->resolved.items[id].profile && af_table_has(&world->overrides, id)) {
            af_resolved *installed =
                &((af_overrides *)af_table_at(&world->overrides, id))->resolved;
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

static af_note undone(af_name group)
{
    return (af_note){AF_NOTE_UNDONE, .names = {group}};
}

static bool is_undone(const af_world *world, af_name name, af_name group)
{
    return af_note_find(world, name, undone(group));
}

static void survey_characters(plan *p)
{
    af_world *world = p->world;
    bool acts_differ = af_acts_differ(p->old, p->next),
         facts_differ = af_facts_differ(p->old, p->next);
    AF_EACH_ID (who, &world->characters) {
        const af_profile *profile = next_profile(p, who);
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
            af_thoughts_survey(world, who, p->next, profile, &p->losses);
        if (profile && facts_differ)
            af_goals_survey(world, who, p->next, &p->losses);
    }
    if (facts_differ)
        AF_EACH_ID (owner, &world->notes)
            af_facts_survey(world, owner, p->next, &p->losses);
    AF_EACH (name, &p->added) {
        af_facts_survey_left(world, *name, &p->losses);
        af_lose(&p->losses, AF_LOSS_KIND_REMOVALS, is_undone(world, *name, 0), "%s",
                af_text(world, *name));
    }
}

/* The keys that a character was spawned with are the game's, and not the file's. */
static bool is_authored_member(const plan *p, af_name group, af_name member)
{
    const af_character *character = af_character_find(p->world, member);
    const af_profile *profile = old_profile(p, member);
    if (character && character->spawned) {
        const af_archetype *archetype =
            af_catalog_get(&p->old->archetypes,
                           af_overrides_at(p->world, character->overrides)->resolved.archetype);
        profile = archetype ? archetype->profile : NULL;
    }
    return puts_in(p->old, profile, group, member);
}

static void lose_membership(plan *p, af_name group, af_name member, const char *verb)
{
    af_lose(&p->losses, AF_LOSS_KIND_MEMBERSHIPS, 1, "%s %s %s", af_text(p->world, member), verb,
            af_text(p->world, group));
}

static void survey_memberships(plan *p)
{
    af_world *world = p->world;
    AF_EACH (group, &p->old->groups.entries) {
        bool closes = !af_catalog_get(&p->next->groups, group->name);
        for (size_t place = 0; closes && place < af_group_size(world, group->name); place++) {
            af_name member = af_group_member(world, group->name, place);
            if (!is_authored_member(p, group->name, member))
                lose_membership(p, group->name, member, "joined");
        }
    }
    AF_EACH (change, &p->moves) {
        bool is_in = af_is_member(world, change->group, change->member),
             closes = !af_catalog_get(&p->next->groups, change->group);
        if (!is_in && (change->joins ? is_undone(world, change->member, change->group) : closes))
            lose_membership(p, change->group, change->member, "left");
        else if (is_in && !change->joins && !closes &&
                 !is_authored_member(p, change->group, change->member))
            lose_membership(p, change->group, change->member, "joined");
    }
}

/* The profile that one who is away would come home to, for the caller to release; or NULL. */
static af_profile *home_profile(plan *p, const af_definition *definition,
                                const AfDefinition *authored, af_name who)
{
    const af_buffer *parcel = &((af_absence *)af_table_at(&p->world->absences, who))->parcel;
    const AfProfile *keys = af_authored_profile(authored, af_text(p->world, who), p->arena);
    keys = keys ? keys : af_parcel_keys((af_reader){parcel->bytes, parcel->size}, p->arena);
    af_resolved resolved;
    af_error error;
    return keys && af_resolve(p->world, definition, keys, false, &resolved, &error)
               ? resolved.profile
               : NULL;
}

/* How much a traveller will remember by then is not known here, so any lower limit counts. */
static void survey_travellers(plan *p, const AfDefinition *before, const AfDefinition *after)
{
    AF_EACH_ID (who, &p->world->absences) {
        af_profile *was = home_profile(p, p->old, before, who),
                   *is = home_profile(p, p->next, after, who);
        if (was && is && (is->capacity < was->capacity || is->per_subject < was->per_subject))
            af_lose(&p->losses, AF_LOSS_KIND_TRAVELLERS, 1, "%s", af_text(p->world, who));
        af_profile_release(&p->world->names, was);
        af_profile_release(&p->world->names, is);
    }
}

/* Once the definition agrees with a removal or a leaving, only a note tells that the game did it,
 * so that a later file does not undo it unasked. */
static void note_undone(plan *p)
{
    af_world *world = p->world;
    af_ids authored = {0};
    af_map_keys(&p->was_authored, &authored);
    AF_EACH (name, &authored)
        if (!af_map_get(&p->overrides_of, *name) && !af_character_find(world, *name) &&
            !af_is_expected(world, *name))
            af_note_put(world, *name, undone(0));
    free(authored.items);
    AF_EACH (name, &p->added)
        af_note_remove(world, *name, undone(0));
    AF_EACH (change, &p->moves) {
        if (change->joins)
            af_note_remove(world, change->member, undone(change->group));
        else if (!af_is_member(world, change->group, change->member) &&
                 af_catalog_get(&p->next->groups, change->group))
            af_note_put(world, change->member, undone(change->group));
    }
}

static void retune_memories(plan *p)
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

static void carry_out(plan *p, bool is_instance)
{
    af_world *world = p->world;
    AF_EACH (name, &p->removed)
        af_cast_remove(world, *name);
    switch_overrides(p);
    af_definition_install(world, p->next);
    af_clock_set_manual(&world->header, p->next->manual);
    AF_EACH (name, &p->added)
        af_cast_add(world, *name, af_map_get(&p->overrides_of, *name), false);
    AF_EACH (change, &p->moves)
        (change->joins ? af_group_join : af_group_leave)(world, change->group, change->member);
    AF_EACH (group, &p->old->groups.entries)
        if (!af_catalog_get(&p->next->groups, group->name))
            af_group_close(world, group->name);
    retune_memories(p);
    af_retune_thoughts(world, p->old);
    if (p->old->facts.entries.count)
        af_facts_prune(world, p->old);
    af_expiry_set(world, p->old, is_instance);
    af_world_reconsider(world, 0);
}

static bool make_plan(plan *p, const AfDefinition *before, const AfDefinition *after)
{
    if (!p->report->created && p->next->saved != p->old->saved)
        return af_fail_at(p->error, "saved", AF_CODE_CONFLICT,
                          "`saved` cannot change once a world exists; make a new world");
    if (!plan_cast(p, before, after) || !plan_spawned(p) || !plan_characters(p))
        return false;
    if (p->report->characters > AF_CHARACTERS_MAX)
        return af_fail(p->error, AF_CODE_LIMIT, "the world would pass its limit of %u characters",
                       AF_CHARACTERS_MAX);
    plan_own_moves(p, &p->added);
    plan_own_moves(p, &p->changed);
    plan_listed_moves(p, p->old);
    plan_listed_moves(p, p->next);
    drop_repeated_moves(p);
    if (!p->report->created)
        af_compare(p->arena, before, after, p->report);
    return true;
}

/* Whoever makes an instance that expires has said so in as many words. */
static bool check_expiry(plan *p, const AfApply *request)
{
    if (*request->from)
        return true;
    if (!af_expiry_check_sender(p->world, p->next, p->error))
        return false;
    p->report->expires_sooner = af_expiry_is_hastened(p->world, p->next);
    return !p->report->expires_sooner || request->allow_expiry || request->dry_run ||
           af_fail_at(p->error, "expires", AF_CODE_CONFLICT,
                      "this would have the saved world \"%s\" deleted after %s; take `expires` "
                      "out, or allow it with --allow-expiry (allow_expiry)",
                      p->world->name, af_duration_text(p->next->expires_ms).text);
}

static bool check_losses(plan *p, const AfApply *request, const AfDefinition *before,
                         const AfDefinition *after)
{
    p->losses = (af_losses){p->arena, p->report};
    survey_characters(p);
    survey_memberships(p);
    survey_travellers(p, before, after);
    return !p->report->n_losses || request->allow_drop || request->dry_run ||
           af_losses_refuse(&p->losses, p->error);
}

static void free_plan(plan *p)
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
    void *arrays[] = {p->cast.items,    p->held_overrides.items, p->resolved.items, p->added.items,
                      p->changed.items, p->removed.items,        p->moves.items};
    for (size_t i = 0; i < AF_COUNT(arrays); i++)
        free(arrays[i]);
}

static bool afford_apply(af_world *world, const AfDefinition *given, af_error *error)
{
    size_t size = af_cast_size(given);
    if (size > AF_CHARACTERS_MAX)
        return af_fail_at(error, "characters", AF_CODE_LIMIT,
                          "the cast has %zu characters; a world may have at most %u", size,
                          AF_CHARACTERS_MAX);
    size_t growth =
        size - AF_LESSER(size, AF_GREATER(world->characters.count, world->definition->cast_size));
    if (growth && !af_memory_cap_check(
                      world, growth * BYTES_PER_CHARACTER + size * PLAN_BYTES_PER_CHARACTER, error))
        return af_within(error, "characters");
    size += world->characters.count + world->definition->cast_size + world->notes.count +
            world->derived.traces / UNITS_PER_CHARACTER;
    return af_afford(world,
                     (int64_t)(size * UNITS_PER_CHARACTER + world->definition->authored.size)) &&
           af_afford_characters(world, world->characters.count) &&
           af_afford(world, (int64_t)world->absences.count *
                                (int64_t)(given->n_characters + world->definition->cast_size)) &&
           af_afford(world, (int64_t)af_definition__get_packed_size(given));
}

/* An apply that frees memory, or only retunes, goes through even at the cap. */
static bool check_growth(const plan *p)
{
    size_t added = p->added.count - AF_LESSER(p->added.count, p->removed.count);
    size_t before = p->old->authored.size, after = p->next->authored.size;
    size_t written = after - AF_LESSER(after, before);
    if (!p->report->created && !added &&
        (written <= RETUNE_BYTES_MAX || p->removed.count || p->report->memories_removed))
        return true;
    return af_memory_cap_check(
        p->world, (added + 1) * BYTES_PER_CHARACTER + written * BYTES_PER_AUTHORED_BYTE, p->error);
}

/* With no request, it is the engine's own change. */
static AfApplied *replace(af_world *world, const AfApply *request, const AfDefinition *before,
                          const AfDefinition *after, bool strict, af_arena *arena, af_error *error)
{
    plan p = {
        .world = world, .old = world->definition, .arena = arena, .error = error, .strict = strict};
    if (!(p.next = af_definition_compile(world, after, strict, error)))
        return NULL;
    p.report = AF_NEW(arena, applied);
    p.report->world = af_arena_text(arena, world->name);
    p.report->created = !world->definitions.count;
    bool ok = make_plan(&p, before, after) &&
              (!request || (check_expiry(&p, request) && check_losses(&p, request, before, after) &&
                            check_growth(&p)));
    if (ok && request && !request->dry_run)
        note_undone(&p);
    if (ok && !(request && request->dry_run))
        carry_out(&p, request && *request->from);
    free_plan(&p);
    return ok ? p.report : NULL;
}

/* What an instance starts from. It does not end with the world that it was made from. */
static AfDefinition *inherit(af_world *world, const AfApply *request, af_reader inherited,
                             af_arena *arena, af_error *error)
{
    if (world->definitions.count) {
        af_error_set(error, AF_CODE_CONFLICT,
                     "the world \"%s\" exists already; give the instance another name",
                     world->name);
        return NULL;
    }
    if (!af_afford(world, (int64_t)inherited.size))
        return NULL;
    AfDefinition *base =
        af_arena_unpack_trusted(arena, &af_definition__descriptor, inherited.bytes, inherited.size);
    base->has_expires_case = 0;
    base->n_characters = request->without_cast ? 0 : base->n_characters;
    return afford_apply(world, base, error) ? base : NULL;
}

/* A merge that names a spawned character adds to the keys that it was spawned with. */
static const AfDefinition *adopt_spawned(af_world *world, const AfDefinition *given,
                                         af_arena *arena)
{
    AfDefinition *spawned = AF_NEW(arena, definition);
    for (size_t i = 0; i < given->n_characters; i++) {
        const af_character *character =
            af_character_find(world, af_name_find(&world->names, given->characters[i]->key));
        if (!character || !character->spawned || profile_in(given->characters[i])->has_count_case)
            continue;
        AfDefinition__CharactersEntry *entry = AF_NEW(arena, definition__characters_entry);
        entry->key = given->characters[i]->key;
        entry->value = af_overrides_keys(world, character->overrides, arena);
        AF_APPEND(arena, spawned, characters) = entry;
    }
    return spawned->n_characters ? af_merge(arena, spawned, given) : given;
}

static bool check_no_lists(const AfDefinition *given, af_error *error)
{
    return !given->n_cast ||
           af_fail_at(error, "cast", AF_CODE_INVALID,
                      "`cast` names files, and the daemon reads none; load the world file with "
                      "`affect apply`, or give its people under `characters`");
}

static bool check_name(const af_world *world, const AfApply *request, const AfDefinition *given,
                       af_error *error)
{
    return !world->definitions.count || !*given->world || strcmp(given->world, world->name) == 0 ||
           request->allow_other_world || *request->from || request->with_state ||
           af_fail_at(error, "world", AF_CODE_CONFLICT,
                      "this defines the world \"%.100s\", but was sent to \"%.100s\"; send it to "
                      "its own, or allow it with allow_other_world",
                      given->world, world->name);
}

/* Whether it counts on characters that it lacks, as that of an instance without its cast may. */
static bool misses_its_cast(af_world *world, const AfDefinition *definition)
{
    af_error error;
    af_definition *compiled = af_definition_compile(world, definition, true, &error);
    if (compiled)
        af_definition_free(&world->names, compiled);
    return !compiled;
}

AfApplied *af_apply(af_world *world, const AfApply *request, af_reader inherited, af_arena *arena,
                    af_error *error)
{
    const AfDefinition *given =
        request->definition ? request->definition : AF_NEW(arena, definition);
    const AfDefinition *base = NULL;
    if (!check_name(world, request, given, error) || !check_no_lists(given, error) ||
        !afford_apply(world, given, error) || !af_check_keys(&given->base, error) ||
        (*request->from && !(base = inherit(world, request, inherited, arena, error))))
        return NULL;
    const AfDefinition *before = af_definition_authored(world->definition, arena);
    given = af_follow_renames(world, before, given, arena);
    AfDefinition *after = base || !request->merge
                              ? af_merge(arena, base, given)
                              : af_merge(arena, before, adopt_spawned(world, given, arena));
    after->world = before->world; /* None: a world may be copied under another name. */
    bool strict = !(base && request->without_cast);
    AfApplied *applied = replace(world, request, before, after, strict, arena, error);
    return !applied && strict && base && misses_its_cast(world, base)
               ? replace(world, request, before, after, false, arena, error)
               : applied;
}

void af_redefine(af_world *world, const AfDefinition *definition, af_arena *arena)
{
    af_error error;
    replace(world, NULL, af_definition_authored(world->definition, arena), definition, false, arena,
            &error);
}
