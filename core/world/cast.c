#include "core/world/cast.h"

#include <string.h>

#include "core/world/absences.h"
#include "core/world/character.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/job/budget.h"
#include "core/world/job/memory_cap.h"
#include "core/world/job/notices.h"
#include "core/world/misspelling.h"
#include "proto/wire/words.h"

enum {
    SPELT_BYTES_MAX = 64,
    SPELT_PAIRS_PER_UNIT = 64,
    SKIPPED_LISTED_MAX = 8,
    SKIPPED_BYTES_MAX = 300
};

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
    af_name name = af_name_find(&world->names, text);
    if (af_is_group(world, name))
        return af_fail(error, AF_CODE_INVALID, "\"%s\" is a group; name one character", text);
    if (af_is_away(world, name))
        return af_fail(error, AF_CODE_NOT_FOUND, "\"%s\" has moved to the world \"%s\"", text,
                       af_absence_at(world, name)->to_world);
    AF_EACH (entry, &world->definition->first_names.entries)
        if (strcmp(entry->item, text) == 0 && af_character_find(world, entry->name))
            return af_fail(error, AF_CODE_NOT_FOUND, "\"%s\" was renamed to \"%s\"", text,
                           af_text(world, entry->name));
    af_speller speller = {.word = text};
    if ((accepted & AF_GROUP && !af_offer_names(world, &world->derived.rosters, &speller)) ||
        !af_offer_names(world, &world->characters, &speller))
        return false;
    return af_fail(error, AF_CODE_NOT_FOUND, "unknown character%s \"%.255s\"%s",
                   accepted & AF_GROUP ? " or group" : "", text,
                   *speller.hint ? speller.hint : "; define it in the world, or spawn it");
}

bool af_check_person(const af_world *world, const char *field, const char *text, bool is_required,
                     af_error *error)
{
    return af_name_check(field, text, is_required, error) &&
           (!af_is_group(world, af_name_find(&world->names, text)) ||
            af_fail_at(error, field, AF_CODE_INVALID, "\"%s\" is a group; name one person", text));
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

/* The first few of a list's names that are nobody here, and how many there are. */
typedef struct {
    size_t items[SKIPPED_LISTED_MAX];
    size_t count;
} skipped_names;

/* No name is cut short, so that an erase finds it in a kept answer. */
static bool notice_skipped(af_world *world, const char *field, char *const *texts,
                           const skipped_names *skipped, unsigned accepted)
{
    af_name meant = 0;
    if (skipped->count == 1 && !af_find_meant(world, texts[skipped->items[0]], &meant))
        return false;
    if (accepted & AF_STRANGERS && !meant)
        return true;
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
        if (characters == &world->job.witnesses && i < world->job.expected_count)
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
            if (af_character_find(world, member) &&
                (accepted & AF_DEAD_TOO || !af_is_dead(world, member)))
                AF_PUSH(characters) = member;
        }
        if (characters->count > 2 * (size_t)world->characters.count)
            af_ids_dedupe(characters);
    }
    if (count > 1)
        af_ids_dedupe(characters);
    if (count && skipped.count == count && !(accepted & AF_NOBODY))
        return refuse_item(world, field, texts, 0, error);
    return (!skipped.count || notice_skipped(world, field, texts, &skipped, accepted)) &&
           af_memory_cap_check(world, characters->count * AF_BYTES_PER_TOUCH, error);
}

bool af_cast_gather_to(af_world *world, char *const *to, size_t count, af_error *error)
{
    if (!count)
        return af_fail_at(error, "to", AF_CODE_INVALID,
                          "to is missing; name a character or a group");
    return af_cast_gather(world, "to", to, count, AF_CHARACTER, &world->job.targets, error);
}
