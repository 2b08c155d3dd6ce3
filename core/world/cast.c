#include "core/world/cast.h"

#include <string.h>

#include "core/commands/moves.h"
#include "core/definition/merge.h"
#include "core/rules/goals/goals.h"
#include "core/world/bonds.h"
#include "core/world/former_members.h"
#include "core/world/groups.h"
#include "core/world/guests.h"
#include "core/world/mood.h"
#include "core/world/notes.h"
#include "proto/wire/words.h"

enum {
    SPAWN_UNITS = 16,
    SPELT_BYTES_MAX = 64,
    SPELT_PAIRS_PER_UNIT = 64,
    SKIPPED_LISTED_MAX = 8,
    SKIPPED_BYTES_MAX = 300,
    BYTES_PER_PROFILE_BYTE = 32
};

void af_cast_add(af_world *world, af_name name, uint32_t overrides, bool spawned)
{
    const af_resolved *resolved =
        &((af_overrides *)af_table_at(&world->overrides, overrides))->resolved;
    af_character *character = af_table_put(&world->characters, af_name_hold(&world->names, name));
    af_overrides_hold(world, overrides);
    character->overrides = overrides;
    character->spawned = spawned;
    character->traits = af_resolved_traits(world, world->definition, resolved, name);
    character->mood = af_default_mood(&world->definition->model, &character->traits);
    character->next_step_ms = af_mood_step_after(&resolved->profile->nature, world->header.now_ms);
    af_goals_enrol(world, name, resolved->profile, true);
    af_facts_reclaim(world, name);
    af_former_forget(world, name);
    af_spellings_add(world, name);
    af_world_touch(world, name);
}

static af_name unlisted_group(const af_world *world, af_name member)
{
    AF_EACH_MEMBERSHIP (membership, world, member)
        if (!af_map_get(af_index_get(&world->definition->listed, membership->group), member))
            return membership->group;
    return 0;
}

void af_cast_remove(af_world *world, af_name name)
{
    af_self self = af_self_open(world, name);
    af_self_reset(&self);
    for (af_name group; (group = unlisted_group(world, name));)
        af_group_leave(world, group, name);
    af_timer_set(world, AF_TIMER_EXPIRY, name, AF_NEVER);
    af_timer_set(world, AF_TIMER_GOSSIP, name, AF_NEVER);
    af_timer_set(world, AF_TIMER_AFTERMATH, name, AF_NEVER);
    af_bonds_clear(world, name);
    af_goals_enrol(world, name, self.profile, false);
    af_facts_leave_behind(world, name);
    af_guest_remove(world, name);
    af_overrides_release(world, self.character->overrides);
    af_table_clear(&world->characters, name);
    af_name_release(&world->names, name);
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
    size_t size = af_profile__get_packed_size(own);
    if (!check_spawn(world, spawn, error) || !af_afford(world, SPAWN_UNITS + (int64_t)size) ||
        !af_memory_cap_check(world, size * BYTES_PER_PROFILE_BYTE, error))
        return false;
    uint32_t id = af_check_keys(&own->base, error) ? af_overrides_make(world, own, true, error) : 0;
    if (!id)
        return af_within(error, "profile");
    af_name name = af_name_intern(&world->names, spawn->name);
    af_cast_add(world, name, id, true);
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
    if (!name ||
        !af_afford_characters(world, 1 + (store ? store->near.count + store->far.count : 0)))
        return false;
    af_cast_retire(world, name);
    return true;
}

bool af_change_membership(af_world *world, const AfMembership *change, bool joins, af_error *error)
{
    const af_group *group =
        af_catalog_require(&world->names, &world->definition->groups, change->group, error);
    if (!group)
        return af_within(error, "group");
    if (!af_check_member(world, world->definition, "who", change->who, error))
        return false;
    af_name member = af_name_intern(&world->names, change->who);
    af_note_remove(world, member, (af_note){AF_NOTE_ABROAD, .names = {group->name}});
    if (af_was_member(world, group->name, member)) {
        af_note_remove(world, member, (af_note){AF_NOTE_FORMER, .names = {group->name}});
        af_former_review(world, member);
        af_world_reconsider(world, member);
    }
    (joins ? af_group_join : af_group_leave)(world, group->name, member);
    af_name_release(&world->names, member);
    return true;
}

bool af_offer_names(af_world *world, const af_table *table, af_speller *speller)
{
    /* Comparing two names takes time with the square of their length. */
    size_t length = strnlen(speller->word, SPELT_BYTES_MAX),
           names = AF_LESSER(world->names.spelling_left, table->count);
    if (!af_afford(world, (int64_t)(names * (1 + length * length / SPELT_PAIRS_PER_UNIT))))
        return false;
    for (af_name name = 0; world->names.spelling_left && (name = af_table_next(table, name));
         world->names.spelling_left--)
        af_speller_offer(speller, af_text(world, name));
    return true;
}

static bool refuse_name(af_world *world, const char *text, unsigned accepted, af_error *error)
{
    if (!*text)
        return af_fail(error, AF_CODE_INVALID, "a name is missing; give a character's");
    if (af_is_group(world, af_name_find(&world->names, text)))
        return af_fail(error, AF_CODE_INVALID, "\"%s\" is a group; name one character", text);
    af_name name = af_name_find(&world->names, text);
    if (af_is_away(world, name))
        return af_fail(error, AF_CODE_NOT_FOUND, "\"%s\" has moved to the world \"%s\"", text,
                       ((af_absence *)af_table_at(&world->absences, name))->to_world);
    af_speller speller = {.word = text};
    if ((accepted & AF_GROUP && !af_offer_names(world, &world->derived.rosters, &speller)) ||
        !af_offer_names(world, &world->characters, &speller))
        return false;
    return af_fail(error, AF_CODE_NOT_FOUND, "unknown character%s \"%.255s\"%s",
                   accepted & AF_GROUP ? " or group" : "", text,
                   *speller.hint ? speller.hint : "; define it in the world, or spawn it");
}

af_name af_cast_look_up(const af_world *world, const char *text, bool as_other)
{
    af_name expected = world->job.expected[as_other];
    if (af_table_has(&world->names.table, expected) && af_name_is(&world->names, expected, text))
        return expected;
    return af_name_find(&world->names, text);
}

af_name af_name_or_stranger(const af_world *world, const char *text)
{
    af_name name = af_cast_look_up(world, text, true);
    return name || !*text ? name : AF_STRANGER;
}

static af_name find_accepted(const af_world *world, const char *text, unsigned accepted)
{
    af_name name = af_cast_look_up(world, text, false);
    return af_character_find(world, name) || (accepted & AF_GROUP && af_is_group(world, name)) ||
                   (accepted & AF_MEMBER && name &&
                    af_name_at(&world->names, name)->first_membership)
               ? name
               : 0;
}

af_name af_cast_find(af_world *world, const char *text, unsigned accepted, af_error *error)
{
    af_name name = find_accepted(world, text, accepted);
    if (!name)
        refuse_name(world, text, accepted, error);
    return name;
}

void af_ids_dedupe(af_ids *ids)
{
    af_map seen = {0};
    size_t kept = 0;
    AF_EACH (id, ids)
        if (!af_map_set(&seen, *id, 1))
            ids->items[kept++] = *id;
    ids->count = kept;
    af_map_free(&seen);
}

/* The first few of a list's names that are nobody here, and how many there are. */
typedef struct {
    size_t items[SKIPPED_LISTED_MAX];
    size_t count;
} skipped_names;

/* No name is cut short, so that an erase finds it in a kept answer. */
static bool notice_skipped(af_world *world, const char *field, char *const *texts,
                           const skipped_names *skipped)
{
    af_name meant = 0;
    if (skipped->count == 1 && !af_find_meant(world, texts[skipped->items[0]], &meant))
        return false;
    af_buffer text = {0};
    size_t listed = 0;
    for (; listed < AF_LESSER(skipped->count, SKIPPED_LISTED_MAX) &&
           text.size + strlen(texts[skipped->items[listed]]) < SKIPPED_BYTES_MAX;
         listed++)
        af_buffer_printf(&text, "%s\"%s\"", listed ? ", " : "", texts[skipped->items[listed]]);
    if (listed < skipped->count)
        af_buffer_printf(&text, " and %zu more", skipped->count - listed);
    af_buffer_printf(&text, ": no such character or group is in this world");
    if (meant)
        af_buffer_printf(&text, "; did you mean \"%s\"?", af_text(world, meant));
    af_notice_add(world, field, "skipped %s", (char *)text.bytes);
    af_notice_point(world, skipped->items[0]);
    af_buffer_free(&text);
    return true;
}

static bool refuse_item(af_world *world, const char *field, char *const *texts, size_t index,
                        af_error *error)
{
    refuse_name(world, texts[index], AF_GROUP, error);
    af_error_prepend(error, "%zu", index);
    return af_within(error, "%s", field);
}

bool af_cast_gather(af_world *world, const char *field, char *const *texts, size_t count,
                    unsigned accepted, af_ids *characters, af_error *error)
{
    skipped_names skipped;
    characters->count = skipped.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (characters == &world->job.witnesses && i < AF_LOOKAHEAD)
            world->job.expected[0] = world->job.expected_crowd[i];
        af_name name = find_accepted(world, texts[i], accepted | AF_GROUP);
        if (!name && (!*texts[i] || strlen(texts[i]) > AF_NAME_BYTES_MAX))
            return refuse_item(world, field, texts, i, error);
        if (!name && skipped.count++ < SKIPPED_LISTED_MAX)
            skipped.items[skipped.count - 1] = i;
        bool is_group = af_is_group(world, name);
        size_t size = is_group ? af_group_size(world, name) : 1;
        if (!af_afford_characters(world, size))
            return false;
        for (size_t place = 0; place < size; place++) {
            af_name member = is_group ? af_group_member(world, name, place) : name;
            if (af_character_find(world, member))
                AF_PUSH(characters) = member;
        }
        if (characters->count > 2 * (size_t)world->characters.count)
            af_ids_dedupe(characters);
    }
    if (count > 1)
        af_ids_dedupe(characters);
    if (count && skipped.count == count && !(accepted & AF_NOBODY))
        return refuse_item(world, field, texts, 0, error);
    return (!skipped.count || notice_skipped(world, field, texts, &skipped)) &&
           af_memory_cap_check(world, characters->count * AF_BYTES_PER_TOUCH, error);
}

bool af_cast_gather_to(af_world *world, char *const *to, size_t count, af_error *error)
{
    if (!count)
        return af_fail_at(error, "to", AF_CODE_INVALID,
                          "to is missing; name a character or a group");
    return af_cast_gather(world, "to", to, count, AF_CHARACTER, &world->job.targets, error);
}
