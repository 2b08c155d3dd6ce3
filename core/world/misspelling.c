#include "core/world/misspelling.h"

#include <string.h>
#include <unicase.h>
#include <unistr.h>

#include "core/world/character.h"
#include "core/world/groups.h"
#include "core/world/job/budget.h"
#include "core/world/store/acquaintances.h"

enum {
    CLASSES = 64,
    SPELT_BYTES_MAX = 64,
    LETTERS_MIN = 3,          /* Shorter names are all near each other. */
    REPLACED_LETTERS_MIN = 4, /* Below this, a changed letter is likely meant: bob, rob. */
    LETTER_BYTES_MAX = 4,
    ALPHABET_MAX = 256,
    SUSPECTS_MAX = 1024,
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_within_letter(char c)
{
    return (c & 0xc0) == 0x80;
}

static char to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

typedef struct {
    char text[LETTER_BYTES_MAX + 1];
} spelt_letter;

static spelt_letter spell(ucs4_t code)
{
    spelt_letter spelt = {{0}};
    return u8_uctomb((uint8_t *)spelt.text, code, LETTER_BYTES_MAX) > 0 ? spelt
                                                                        : (spelt_letter){"?"};
}

/* Returns its bytes, which are 0 at the end of the text. */
static size_t read_letter(const char *text, ucs4_t *code)
{
    *code = (uint8_t)*text;
    return *code < 0x80
               ? *code != 0
               : (size_t)u8_mbtouc(code, (const uint8_t *)text, strnlen(text, LETTER_BYTES_MAX));
}

/* The two ends of a name count as the letter 0. */
static unsigned class_of(char c)
{
    return (uint8_t)to_lower(c) % CLASSES ^ (is_digit(c) ? 32 : 0);
}

static void learn_letter(af_ids *letters, ucs4_t code)
{
    AF_EACH (known, letters)
        if (*known == code)
            return;
    AF_PUSH(letters) = code;
}

void af_spellings_add(af_world *world, af_name name)
{
    af_spellings *spellings = &world->derived.spellings;
    char before = 0;
    for (const char *at = af_text(world, name); spellings->pairs; before = *at++) {
        spellings->pairs[class_of(before)] |= UINT64_C(1) << class_of(*at);
        if (!*at)
            break;
        ucs4_t code;
        if ((uint8_t)*at >= 0xc0 && spellings->letters.count < ALPHABET_MAX &&
            read_letter(at, &code))
            learn_letter(&spellings->letters, uc_tolower(code));
    }
}

void af_spellings_free(af_spellings *spellings)
{
    free(spellings->pairs);
    free(spellings->letters.items);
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
    AF_EACH_ID (group, &world->derived.rosters)
        af_spellings_add(world, group);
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
    s->meant = af_character_find(s->world, name) || af_is_group(s->world, name) ? name : 0;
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
    char spelling[SPELT_BYTES_MAX + LETTER_BYTES_MAX + 1];
    memcpy(spelling, s->text, at);
    memcpy(spelling + at, with, added);
    memcpy(spelling + at + added, s->text + at + count, s->length + 1 - at - count);
    look_up(s, spelling);
}

/* Tries a letter before the one at `at`, and in its place if that has `bytes`. */
static void try_letter(search *s, size_t at, size_t bytes, ucs4_t code, bool is_upper)
{
    correct(s, at, 0, spell(code).text);
    if (bytes)
        correct(s, at, bytes, spell(is_upper ? uc_toupper(code) : code).text);
}

static void correct_at(search *s, size_t at, bool may_replace)
{
    const char *rest = s->text + at;
    ucs4_t code, next;
    size_t bytes = read_letter(rest, &code), next_bytes = read_letter(rest + bytes, &next);
    if (s->unseen && at + bytes + next_bytes < s->last_unseen)
        return;
    bool is_letter = bytes && !is_digit(*rest), is_upper = uc_tolower(code) != code;
    if (is_letter) {
        correct(s, at, bytes, "");
        if (is_upper || uc_toupper(code) != code)
            correct(s, at, bytes, spell(is_upper ? uc_tolower(code) : uc_toupper(code)).text);
    }
    if (is_letter && next_bytes && !is_digit(rest[bytes])) {
        char swapped[2 * LETTER_BYTES_MAX + 1] = {0};
        memcpy(mempcpy(swapped, rest + bytes, next_bytes), rest, bytes);
        correct(s, at, bytes + next_bytes, swapped);
    }
    size_t replaced = is_letter && may_replace ? bytes : 0;
    for (const char *key = "abcdefghijklmnopqrstuvwxyz_- "; *key; key++)
        try_letter(s, at, replaced, (ucs4_t)*key, is_upper);
    AF_EACH (key, &s->world->derived.spellings.letters)
        try_letter(s, at, replaced, *key, is_upper);
}

/* Tries it in lower case, but for the first letter of that many words. */
static void correct_capitals(search *s, size_t words)
{
    char spelling[SPELT_BYTES_MAX * LETTER_BYTES_MAX + 1], *end = spelling;
    ucs4_t code, before = ' ';
    for (const char *at = s->text; *at; before = code) {
        at += read_letter(at, &code);
        bool is_capital = words && (before == ' ' || before == '_' || before == '-');
        words -= is_capital;
        end = stpcpy(end, spell(is_capital ? uc_toupper(code) : uc_tolower(code)).text);
    }
    if (strcmp(spelling, s->text) != 0)
        look_up(s, spelling);
}

bool af_find_meant(af_world *world, const char *text, af_name *meant)
{
    search s = {world, text, .length = strlen(text)};
    *meant = 0;
    size_t letters = 0;
    bool is_ascii = true;
    for (size_t i = 0; i < s.length; i++) {
        letters += !is_digit(text[i]) && text[i] != '_' && !is_within_letter(text[i]);
        is_ascii &= (uint8_t)text[i] < 0x80;
    }
    if (letters < LETTERS_MIN || s.length > SPELT_BYTES_MAX || world->memory_cap.recorded)
        return true;
    if (!learn_pairs(world))
        return false;
    for (size_t i = 0; i <= s.length; i++) {
        if (!follows(world, (char)(i ? text[i - 1] : 0), text[i])) {
            s.first_unseen = s.unseen++ ? s.first_unseen : i;
            s.last_unseen = i;
        }
    }
    if (!s.unseen || !is_ascii) { /* The pairs ignore case only within ASCII. */
        correct_capitals(&s, 0);
        correct_capitals(&s, 1);
        correct_capitals(&s, SIZE_MAX);
    }
    size_t last = s.unseen ? s.first_unseen : s.length;
    for (size_t at = 0; at <= last && !s.meant && world->names.spelling_left; at++)
        if (!is_within_letter(text[at]))
            correct_at(&s, at, letters >= REPLACED_LETTERS_MIN);
    *meant = s.meant;
    return true;
}

/* A name that the world has met is tried no more, unless it had a notice and has done nothing. */
bool af_find_meant_target(af_world *world, const char *text, af_name name, af_name *meant)
{
    af_map *suspects = &world->derived.spellings.suspects;
    *meant = 0;
    if (name &&
        (!suspects->count || af_is_group(world, name) ||
         af_name_at(&world->names, name)->first_membership || af_acquaintance_count(world, name) ||
         !af_map_get(suspects, af_names_hash(&world->names, text, strlen(text)))))
        return true;
    if (!af_find_meant(world, text, meant))
        return false;
    if (*meant && suspects->count < SUSPECTS_MAX)
        af_map_set(suspects, af_names_hash(&world->names, text, strlen(text)), 1);
    return true;
}
