/* The new definition is compared with the last authored one, never with the world, so that what the
 * game has spawned, removed or joined since stays as it is. All is planned before anything changes.
 */
#include "core/apply.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/cast.h"
#include "core/goals.h"
#include "core/gossip.h"
#include "core/groups.h"
#include "core/memory.h"
#include "core/mentions.h"
#include "core/merge.h"
#include "core/mood.h"
#include "core/moves.h"
#include "core/retune.h"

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
    bool strict;

    af_map was_authored;
    af_map sheet_of; /* For each name of the new cast. */
    af_ids cast;     /* Those names, in their order. */
    af_ids held_names, held_sheets;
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

static af_resolved *resolved_slot(plan *p, uint32_t sheet)
{
    while (p->resolved.count <= sheet)
        AF_PUSH(&p->resolved) = (af_resolved){0};
    return &p->resolved.items[sheet];
}

/* An entry such as `trader7` adds its keys to those of the counted entry that it is one of. */
static const AfProfile *keys_of(plan *p, const AfDefinition__CharactersEntry *entry,
                                uint32_t *refined)
{
    af_name name = af_name_find(&p->world->names, entry->key);
    *refined = profile_in(entry)->has_count_case ? 0 : af_map_get(&p->sheet_of, name);
    return *refined
               ? af_merge(p->arena, af_sheet_keys(p->world, *refined, p->arena), profile_in(entry))
               : profile_in(entry);
}

static bool plan_entry(plan *p, const AfDefinition__CharactersEntry *entry)
{
    uint32_t refined;
    const AfProfile *keys = keys_of(p, entry, &refined);
    uint32_t sheet = af_sheet_intern(p->world, keys);
    AF_PUSH(&p->held_sheets) = sheet;
    af_resolved *resolved = resolved_slot(p, sheet);
    if (!resolved->profile && !af_resolve(p->world, p->next, keys, p->strict, resolved, p->error))
        return false;
    for (uint32_t number = 1; number <= count_of(entry); number++) {
        af_name name = name_in(p, entry, number);
        if (!name)
            return false;
        bool is_group = af_catalog_get(&p->next->groups, name);
        if (is_group || af_map_set(&p->sheet_of, name, sheet) != refined)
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
    return af_map_get(&p->sheet_of, name) && !af_map_get(&p->was_authored, name);
}

/* The sheet that a name will have, or 0 if it will be no character. */
static uint32_t next_sheet(const plan *p, af_name name)
{
    const af_character *character = af_character_find(p->world, name);
    assert(!character || character->sheet < p->resolved.count);
    if (is_newly_authored(p, name) || (character && !character->spawned))
        return af_map_get(&p->sheet_of, name);
    return character && p->resolved.items[character->sheet].profile ? character->sheet : 0;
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
        af_resolved *resolved = resolved_slot(p, character->sheet);
        if (!character->spawned || resolved->profile || af_map_set(&tried, character->sheet, 1))
            continue;
        const AfProfile *own = af_sheet_keys(world, character->sheet, p->arena);
        if (!af_resolve(world, p->next, own, false, resolved, p->error) &&
            p->error->code != AF_CODE_NOT_FOUND)
            ok = af_fail(p->error, p->error->code,
                         "the spawned character \"%s\" would not be valid: %s",
                         af_text(world, name), p->error->text);
    }
    af_map_free(&tried);
    return ok;
}

static bool will_change(const plan *p, af_name name, uint32_t sheet)
{
    const af_character *character = af_character_find(p->world, name);
    const af_resolved *was =
        &((af_sheet *)af_table_at(&p->world->sheets, character->sheet))->resolved;
    assert(sheet < p->resolved.count);
    const af_resolved *will = &p->resolved.items[sheet];
    af_traits traits = af_resolved_traits(p->world, p->next, will, name);
    bool changes = sheet != character->sheet || will->archetype != was->archetype ||
                   will->profile->fingerprint != was->profile->fingerprint ||
                   p->next->model_fingerprint != p->old->model_fingerprint ||
                   is_newly_authored(p, name);
    return changes || !af_traits_equal(&traits, &character->traits);
}

static bool plan_characters(plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->cast)
        if (!af_character_find(world, *name) && next_sheet(p, *name) && !af_is_away(world, *name))
            AF_PUSH(&p->added) = *name;
    AF_EACH_ID (name, &world->characters) {
        uint32_t sheet = next_sheet(p, name);
        if (!sheet)
            AF_PUSH(&p->removed) = name;
        else if (will_change(p, name, sheet))
            AF_PUSH(&p->changed) = name;
    }
    af_sort_by_text(world, &p->changed);
    af_sort_by_text(world, &p->removed);
    AF_EACH (group, &p->next->groups.entries) {
        if (next_sheet(p, group->name) || af_is_away(world, group->name)) {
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
    uint32_t sheet = next_sheet(p, name);
    return sheet ? p->resolved.items[sheet].profile : NULL;
}

static void plan_move(plan *p, af_name group, af_name member)
{
    bool will_be = puts_in(p->next, next_profile(p, member), group, member);
    if (will_be != puts_in(p->old, old_profile(p, member), group, member))
        AF_PUSH(&p->moves) = (move){group, member, will_be};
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
static void switch_sheets(plan *p)
{
    af_world *world = p->world;
    af_ids released = {0};
    AF_EACH (name, &p->changed) {
        uint32_t sheet = next_sheet(p, *name);
        const af_resolved *resolved = &p->resolved.items[sheet];
        af_character *character = af_self_open(world, *name).character;
        af_goals_enrol(world, *name, af_profile_of(world, character), false);
        af_goals_enrol(world, *name, resolved->profile, true);
        af_sheet_hold(world, sheet);
        AF_PUSH(&released) = character->sheet;
        character->spawned &= !is_newly_authored(p, *name);
        character->sheet = sheet;
        character->traits = af_resolved_traits(world, p->next, resolved, *name);
        character->next_step_ms =
            af_mood_step_after(&resolved->profile->nature, world->header.now_ms);
        af_character_limit_lives(character, &resolved->profile->nature, world->header.now_ms);
    }
    for (uint32_t id = 1; id < p->resolved.count; id++) {
        if (p->resolved.items[id].profile && af_table_has(&world->sheets, id)) {
            af_resolved *installed = &((af_sheet *)af_table_at(&world->sheets, id))->resolved;
            af_resolved old = *installed;
            if (old.profile &&
                old.profile->fingerprint != p->resolved.items[id].profile->fingerprint)
                af_table_edit(&world->sheets, id);
            *installed = p->resolved.items[id];
            p->resolved.items[id] = old;
        }
    }
    AF_EACH (sheet, &released)
        af_sheet_release(world, *sheet);
    free(released.items);
}

static void plan_memories(plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->removed)
        p->report->memories_removed += af_mind_remembered(af_mind_find(world, *name));
    AF_EACH (name, &p->changed)
        p->report->memories_removed += af_memory_excess(world, *name, next_profile(p, *name));
    if (af_acts_differ(p->old, p->next))
        AF_EACH_ID (who, &world->minds)
            p->report->memories_removed +=
                next_sheet(p, who) ? af_traces_dropped(world, who, p->old, p->next) : 0;
}

static void retune_memories(plan *p)
{
    af_world *world = p->world;
    if (af_acts_differ(p->old, p->next))
        AF_EACH_ID (who, &world->minds)
            af_retune_traces(world, who, p->old, p->next);
    AF_EACH (name, &p->changed)
        af_memory_trim(world, *name);
    if (p->next->gossip_ms && !p->old->gossip_ms)
        AF_EACH_ID (who, &world->minds)
            af_gossip_resume(world, who);
}

static void carry_out(plan *p)
{
    af_world *world = p->world;
    AF_EACH (name, &p->removed)
        af_cast_remove(world, *name);
    switch_sheets(p);
    af_definition_install(world, p->next);
    af_clock_set_manual(&world->header, p->next->manual);
    AF_EACH (name, &p->added)
        af_cast_add(world, *name, af_map_get(&p->sheet_of, *name), false);
    AF_EACH (change, &p->moves)
        (change->joins ? af_group_join : af_group_leave)(world, change->group, change->member);
    AF_EACH (group, &p->old->groups.entries)
        if (!af_catalog_get(&p->next->groups, group->name))
            af_group_close(world, group->name);
    retune_memories(p);
    af_retune_thoughts(world, p->old);
    if (p->old->facts.entries.count)
        af_facts_prune(world);
    if (p->next->expires_ms != p->old->expires_ms)
        world->header.expires_ms =
            p->next->expires_ms ? world->header.now_ms + p->next->expires_ms : 0;
    af_world_reconsider(world, 0);
}

static bool make_plan(plan *p, const AfApply *request, const AfDefinition *before,
                      const AfDefinition *after)
{
    if (!p->report->created && p->next->saved != p->old->saved)
        return af_fail_at(p->error, "saved", AF_CODE_CONFLICT,
                          "`saved` cannot change once a world exists; make a new world");
    if (!plan_cast(p, before, after) || !plan_spawned(p) || !plan_characters(p))
        return false;
    if (p->report->characters > AF_CHARACTERS_MAX)
        return af_fail(p->error, AF_CODE_LIMIT, "the world would pass its limit of %u characters",
                       AF_CHARACTERS_MAX);
    if (p->removed.count && !request->allow_drop && !request->dry_run)
        return af_fail(
            p->error, AF_CODE_CONFLICT,
            "this would drop %zu stored character%s (\"%s\"%s) with all that they feel and "
            "remember; keep them with --merge, or allow it with --allow-drop",
            p->removed.count, p->removed.count == 1 ? "" : "s",
            af_text(p->world, p->removed.items[0]), p->removed.count == 1 ? "" : ", ...");
    plan_memories(p);
    if (p->report->memories_removed && !request->allow_drop && !request->dry_run)
        return af_fail(p->error, AF_CODE_CONFLICT,
                       "this would drop %" PRIu64
                       " stored memories, of an act that is gone or past a "
                       "lowered capacity; keep those, or allow it with --allow-drop",
                       p->report->memories_removed);
    plan_own_moves(p, &p->added);
    plan_own_moves(p, &p->changed);
    plan_listed_moves(p, p->old);
    plan_listed_moves(p, p->next);
    if (!p->report->created)
        af_compare(p->arena, before, after, p->report);
    return true;
}

static void free_plan(plan *p)
{
    af_world *world = p->world;
    AF_EACH (resolved, &p->resolved)
        af_profile_release(&world->names, resolved->profile);
    AF_EACH (sheet, &p->held_sheets)
        af_sheet_release(world, *sheet);
    af_definition_free(&world->names, world->definition == p->old ? p->next : p->old);
    af_names_release(&world->names, &p->held_names);
    af_map_free(&p->was_authored);
    af_map_free(&p->sheet_of);
    void *arrays[] = {p->cast.items,    p->held_sheets.items, p->resolved.items, p->added.items,
                      p->changed.items, p->removed.items,     p->moves.items};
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
    if (growth && !af_check_room(
                      world, growth * BYTES_PER_CHARACTER + size * PLAN_BYTES_PER_CHARACTER, error))
        return af_within(error, "characters");
    size += world->characters.count + world->definition->cast_size + world->notes.count +
            world->traces / UNITS_PER_CHARACTER;
    return af_afford(world,
                     (int64_t)(size * UNITS_PER_CHARACTER + world->definition->authored.size)) &&
           af_afford_characters(world, world->characters.count) &&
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
    return af_check_room(
        p->world, (added + 1) * BYTES_PER_CHARACTER + written * BYTES_PER_AUTHORED_BYTE, p->error);
}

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
    bool ok = make_plan(&p, request, before, after) && check_growth(&p);
    if (ok && !request->dry_run)
        carry_out(&p);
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
        entry->value = af_sheet_keys(world, character->sheet, arena);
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
    if (!check_no_lists(given, error) || !afford_apply(world, given, error) ||
        !af_check_keys(&given->base, error) ||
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
    AfApply request = AF_APPLY__INIT;
    request.allow_drop = true;
    af_error error;
    replace(world, &request, af_definition_authored(world->definition, arena), definition, false,
            arena, &error);
}
