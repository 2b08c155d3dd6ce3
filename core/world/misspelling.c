#include "core/world/misspelling.h"

#include <string.h>

#include "core/world/character.h"
#include "core/world/groups.h"
#include "core/world/job/budget.h"

enum {
    CLASSES = 64,
    SPELT_BYTES_MAX = 64,
    LETTERS_MIN = 3,          /* Shorter names are all near each other. */
    REPLACED_LETTERS_MIN = 4, /* Below this, a changed letter is likely meant: bob, rob. */
    PAIRS_PER_SLIP = 3,       /* The most pairs of letters that one slip changes. */
    SUSPECTS_MAX = 1024,
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static char to_lower(char c)
{
    return is_upper(c) ? (char)(c - 'A' + 'a') : c;
}

static char other_case(char c)
{
    return c >= 'a' && c <= 'z' ? (char)(c - 'a' + 'A') : to_lower(c);
}

/* The two ends of a name count as the letter 0. */
static unsigned class_of(char c)
{
    return (uint8_t)to_lower(c) % CLASSES ^ (is_digit(c) ? 32 : 0);
}

void af_spellings_add(af_world *world, af_name character)
{
    char before = 0;
    for (const char *at = af_text(world, character); world->derived.spellings.pairs;
         before = *at++) {
        world->derived.spellings.pairs[class_of(before)] |= UINT64_C(1) << class_of(*at);
        if (!*at)
            break;
    }
}

void af_spellings_free(af_spellings *spellings)
{
    free(spellings->pairs);
    af_map_free(&spellings->suspects);
}

static bool learn_pairs(af_world *world)
{
    if (world->derived.spellings.pairs)
        return true;
    if (!af_afford(world, world->characters.count / 4))
        return false;
    world->derived.spellings.pairs = af_alloc(CLASSES * sizeof(uint64_t));
    AF_EACH_ID (character, &world->characters)
        af_spellings_add(world, character);
    return true;
}

static bool follows(const af_world *world, char before, char letter)
{
    return world->derived.spellings.pairs[class_of(before)] >> class_of(letter) & 1;
}

typedef struct {
    af_world *world;
    const char *text;
    size_t length;
    size_t unseen, first_unseen, last_unseen; /* Pairs in no name, by their second letter. */
    af_name meant;
} search;

static void look_up(search *s, const char *spelling)
{
    if (s->meant || !s->world->names.spelling_left)
        return;
    s->world->names.spelling_left--;
    s->world->job.budget--;
    af_name name = af_name_find(&s->world->names, spelling);
    s->meant = af_character_find(s->world, name) ? name : 0;
}

/* Tries the text with `count` bytes at `at` replaced by `with`. */
static void correct(search *s, size_t at, size_t count, const char *with)
{
    if (s->unseen && (s->first_unseen < at || s->last_unseen > at + count))
        return;
    char before = (char)(at ? s->text[at - 1] : 0);
    size_t added = 0;
    for (; with[added]; before = with[added++])
        if (!follows(s->world, before, with[added]))
            return;
    if (!follows(s->world, before, s->text[at + count]))
        return;
    char spelling[SPELT_BYTES_MAX + 2];
    memcpy(spelling, s->text, at);
    memcpy(spelling + at, with, added);
    memcpy(spelling + at + added, s->text + at + count, s->length + 1 - at - count);
    look_up(s, spelling);
}

static void correct_at(search *s, size_t at, bool may_replace)
{
    const char *rest = s->text + at;
    bool is_letter = *rest && !is_digit(*rest);
    if (is_letter) {
        correct(s, at, 1, "");
        if (other_case(*rest) != *rest)
            correct(s, at, 1, (char[]){other_case(*rest), 0});
        if (rest[1] && !is_digit(rest[1]))
            correct(s, at, 2, (char[]){rest[1], rest[0], 0});
    }
    for (const char *key = "abcdefghijklmnopqrstuvwxyz_- "; *key; key++) {
        correct(s, at, 0, (char[]){*key, 0});
        if (is_letter && may_replace)
            correct(s, at, 1, (char[]){(char)(is_upper(*rest) ? other_case(*key) : *key), 0});
    }
}

bool af_find_meant(af_world *world, const char *text, af_name *meant)
{
    search s = {world, text, .length = strlen(text)};
    *meant = 0;
    size_t letters = 0;
    for (size_t i = 0; i < s.length; i++)
        letters += !is_digit(text[i]) && text[i] != '_';
    if (letters < LETTERS_MIN || s.length > SPELT_BYTES_MAX || world->memory_cap.recorded)
        return true;
    if (!learn_pairs(world))
        return false;
    char lowered[SPELT_BYTES_MAX + 1];
    for (size_t i = 0; i <= s.length; i++) {
        lowered[i] = to_lower(text[i]);
        if (!follows(world, (char)(i ? text[i - 1] : 0), text[i])) {
            s.first_unseen = s.unseen++ ? s.first_unseen : i;
            s.last_unseen = i;
        }
    }
    if (s.last_unseen - s.first_unseen >= PAIRS_PER_SLIP)
        return true;
    if (!s.unseen && strcmp(lowered, text) != 0)
        look_up(&s, lowered);
    for (size_t at = 0; at <= s.length && !s.meant && world->names.spelling_left; at++)
        if (!s.unseen || (at <= s.first_unseen && at + 2 >= s.last_unseen))
            correct_at(&s, at, letters >= REPLACED_LETTERS_MIN);
    *meant = s.meant;
    return true;
}

/* A name that the world has met is tried no more, unless it had a notice and has done nothing. */
bool af_find_meant_target(af_world *world, const char *text, af_name name, af_name *meant)
{
    af_map *suspects = &world->derived.spellings.suspects;
    *meant = 0;
    if (name && (!suspects->count || af_is_group(world, name) ||
                 af_name_at(&world->names, name)->first_membership ||
                 af_index_get(&world->derived.acquaintances, name)->count ||
                 !af_map_get(suspects, af_names_hash(&world->names, text, strlen(text)))))
        return true;
    if (!af_find_meant(world, text, meant))
        return false;
    if (*meant && suspects->count < SUSPECTS_MAX)
        af_map_set(suspects, af_names_hash(&world->names, text, strlen(text)), 1);
    return true;
}
