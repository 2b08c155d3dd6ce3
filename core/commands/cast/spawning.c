#include "core/commands/cast/spawning.h"

#include "core/commands/compile/resolve.h"
#include "core/definition/merge.h"
#include "core/language/facts.h"
#include "core/rules/memory/stints.h"
#include "core/rules/memory/ties.h"
#include "core/rules/social/gossip.h"
#include "core/world/absences.h"
#include "core/world/bonds.h"
#include "core/world/cast.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/people/former_members.h"
#include "core/world/people/labels.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/past_guests.h"
#include "core/world/world.h"

enum { SPAWN_UNITS = 16, BYTES_PER_PROFILE_BYTE = 32 };

void af_cast_add(af_world *world, af_name name, uint32_t overrides, bool spawned)
{
    const af_resolved *resolved = &af_overrides_at(world, overrides)->resolved;
    af_character *character = af_table_put(&world->characters, af_name_hold(&world->names, name));
    af_overrides_hold(world, overrides);
    character->overrides = overrides;
    character->spawned = spawned;
    character->traits = af_resolved_traits(world, world->definition, resolved, name);
    character->mood = af_default_mood(&world->definition->model, &character->traits);
    character->next_step_ms = af_mood_step_after(&resolved->profile->nature, world->header.now_ms);
    af_carers_update(world, name, resolved->profile, true);
    af_facts_reclaim(world, name);
    af_former_forget(world, name);
    af_spellings_add(world, name);
    af_world_touch(world, name);
}

static af_name unlisted_group(const af_world *world, af_name member)
{
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, member)
        if (!af_map_get(af_index_get(&world->definition->listed, membership->group), member))
            return membership->group;
    return 0;
}

/* Clearing a body away brings nobody back, and one who is away stays so until he is `back`. Those
 * who remember his deeds still need to know when he was in which group. Their names are held. */
static af_notes lasting_notes(af_world *world, af_name name)
{
    af_notes lasting = {0};
    bool is_remembered = af_acquaintance_count(world, name);
    const af_notes *notes = af_notes_of(world, name);
    AF_EACH (note, notes) {
        if (note->kind == AF_NOTE_DEAD || note->kind == AF_NOTE_AWAY ||
            (note->kind == AF_NOTE_TENURE && is_remembered)) {
            af_names_hold(&world->names, note->names, AF_NOTE_NAMES);
            AF_PUSH(&lasting) = *note;
        }
    }
    return lasting;
}

void af_cast_remove(af_world *world, af_name name)
{
    af_self self = af_self_open(world, name);
    af_self_reset(&self);
    for (af_name group; (group = unlisted_group(world, name));)
        af_group_leave(world, group, name);
    af_timer_set(world, AF_TIMER_EXPIRY, name, AF_NEVER);
    af_gossip_stop(world, name);
    af_timer_set(world, AF_TIMER_AFTERMATH, name, AF_NEVER);
    af_timer_set(world, AF_TIMER_TRUCE, name, AF_NEVER);
    af_bonds_clear(world, name);
    af_notes lasting = lasting_notes(world, name);
    af_carers_update(world, name, self.profile, false);
    af_facts_leave_behind(world, name);
    af_guest_remove(world, name);
    if (!af_is_away(world, name))
        af_copies_forget(world, name);
    af_overrides_release(world, self.character->overrides);
    af_table_clear(&world->characters, name);
    AF_EACH (note, &lasting) {
        af_note_append(world, name, note);
        af_names_drop(&world->names, note->names, AF_NOTE_NAMES);
    }
    if (lasting.count)
        af_former_review(world, name);
    free(lasting.items);
    af_name_release(&world->names, name);
}

void af_cast_retire(af_world *world, af_name name)
{
    af_ids groups = {0};
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, name)
        AF_PUSH(&groups) = membership->group;
    af_name_hold(&world->names, name);
    const char *text = af_label(world, name);
    af_note label = {AF_NOTE_LABEL, .pronouns = af_pronouns(world, name),
                     .label.text = af_label_intern(world, text ? text : ""), .value = 1};
    const af_note *booked = af_book_find(world, name, AF_NOTE_GUEST);
    af_note guest = booked ? *booked : (af_note){0};
    af_names_hold(&world->names, guest.names, AF_NOTE_NAMES);
    af_ties_leave_behind(world, name);
    af_cast_remove(world, name);
    af_past_guest_mark(world, guest);
    af_names_drop(&world->names, guest.names, AF_NOTE_NAMES);
    if (label.label.text || label.pronouns)
        af_note_put(world, name, label);
    af_name_release(&world->names, label.label.text);
    AF_EACH (group, &groups)
        if (!af_is_direct_member(world, *group, name))
            af_note_put(world, name, (af_note){AF_NOTE_FORMER, .membership.group = *group});
    af_former_review(world, name);
    af_name_release(&world->names, name);
    free(groups.items);
}

/* Two of a game's servers may both spawn what a player has just come upon. */
static bool is_spawned_already(const af_world *world, const AfSpawn *spawn, const AfProfile *own)
{
    af_name name = af_name_find(&world->names, spawn->name);
    const af_character *character = af_character_find(world, name);
    if (!character || !character->spawned ||
        af_timer_is_set(world, AF_TIMER_EXPIRY, name) != (spawn->expires_ms != 0))
        return false;
    af_arena arena = {0};
    AfApplied differences = AF_APPLIED__INIT;
    af_compare(&arena, af_overrides_keys(world, character->overrides, &arena), own, &differences);
    af_arena_free(&arena);
    return !differences.n_changes;
}

static bool check_spawn(af_world *world, const AfSpawn *spawn, af_error *error)
{
    if (!af_name_check("name", spawn->name, true, error) ||
        !af_check_duration("expires", spawn->expires_ms, 0, AF_TIME_MS_MAX, error))
        return false;
    af_name name = af_name_find(&world->names, spawn->name);
    if (af_character_find(world, name) || af_is_group(world, name) || af_is_away(world, name))
        return af_fail_at(error, "name", AF_CODE_CONFLICT,
                          "\"%s\" exists already; choose another name", spawn->name);
    if (world->characters.count >= AF_CHARACTERS_MAX)
        return af_fail(error, AF_CODE_LIMIT, "the world is at its limit of %u characters",
                       AF_CHARACTERS_MAX);
    if (spawn->profile && spawn->profile->has_count_case) {
        af_error_set(error, AF_CODE_INVALID, "spawn makes one character; repeat it with `times`");
        return af_within_key(error, "profile", "count");
    }
    return true;
}

bool af_spawn(af_world *world, const AfSpawn *spawn, af_error *error)
{
    static const AfProfile plain = AF_PROFILE__INIT;
    const AfProfile *own = spawn->profile ? spawn->profile : &plain;
    if (is_spawned_already(world, spawn, own))
        return true;
    size_t size = af_profile__get_packed_size(own);
    if (!check_spawn(world, spawn, error) || !af_afford(world, SPAWN_UNITS + (int64_t)size) ||
        !af_memory_cap_check(
            world, size * BYTES_PER_PROFILE_BYTE + af_implied_bytes(world->definition), error))
        return false;
    uint32_t id = af_check_keys(&own->base, error) && af_check_no_own_tie(own, spawn->name, error)
                      ? af_overrides_make(world, own, true, error)
                      : 0;
    if (!id)
        return af_within(error, "profile");
    af_name name = af_name_intern(&world->names, spawn->name);
    af_cast_add(world, name, id, true);
    af_ties_spawn(world, name);
    AF_EACH (group, &af_overrides_at(world, id)->resolved.profile->groups)
        af_group_join(world, *group, name);
    if (spawn->expires_ms)
        af_timer_set(world, AF_TIMER_EXPIRY, name,
                     world->header.now_ms + (int64_t)spawn->expires_ms);
    af_name_release(&world->names, name);
    af_overrides_release(world, id);
    return true;
}

bool af_remove(af_world *world, const char *text, af_error *error)
{
    af_name name = af_cast_find(world, text, AF_CHARACTER, error);
    const af_bond_store *store = af_bonds_of(world, name);
    if (!name || !af_afford_characters(world, 1 + af_bonds_count(store)))
        return false;
    af_cast_retire(world, name);
    return true;
}

static void forget_former(af_world *world, af_name group, af_name member)
{
    if (!af_was_member(world, group, member))
        return;
    af_note_remove(world, member, (af_note){AF_NOTE_FORMER, .membership.group = group});
    af_world_reconsider(world, member);
}

static void join(af_world *world, af_name group, af_name member)
{
    af_stint_begin(world, group, member);
    forget_former(world, group, member);
    af_group_join(world, group, member);
}

/* With a group go those within it, or the member would still belong to it. */
static void leave(af_world *world, af_name group, af_name member)
{
    af_ids left = {0};
    AF_EACH_STINT (stint, world, member)
        if (af_stint_lasts(&stint) && af_lies_in(world, stint.group, group))
            AF_PUSH(&left) = stint.group;
    AF_EACH (inner, &left) {
        af_stint_end(world, *inner, member);
        forget_former(world, *inner, member);
        af_group_leave(world, *inner, member);
    }
    free(left.items);
}

bool af_change_membership(af_world *world, const AfMembership *change, bool joins, af_error *error)
{
    const af_group *group =
        af_catalog_require(&world->names, &world->definition->groups, change->group, error);
    if (!group)
        return af_within(error, "group");
    if (!af_check_member(world, world->definition, "who", change->who, error))
        return false;
    if (joins && !af_memory_cap_check(world, af_implied_bytes(world->definition), error))
        return false;
    af_name member = af_name_intern(&world->names, change->who);
    af_note_remove(world, member, (af_note){AF_NOTE_ABROAD, .membership.group = group->name});
    (joins ? join : leave)(world, group->name, member);
    af_former_review(world, member);
    af_name_release(&world->names, member);
    return true;
}
