#include "proto/wire/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "proto/wire/limits.h"

enum { SPELLING_BYTES_MAX = 64, CHOICES_LISTED_MAX = 9 };

/* This is not tolower, since a game that links the client library may have set any locale. */
static char lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

af_word af_word_of(const ProtobufCEnumDescriptor *type, int number)
{
    const ProtobufCEnumValue *value = protobuf_c_enum_descriptor_get_value(type, number);
    if (!value || !number)
        return (af_word){"none"};
    af_word word = {0};
    const char *name = value->name + strlen(type->values[0].name) - strlen("UNSPECIFIED");
    for (size_t i = 0; name[i] && strcmp(name + i, "_") != 0 && i + 1 < sizeof word.text; i++)
        word.text[i] = lower(name[i]);
    return word;
}

int af_word_number(const ProtobufCEnumDescriptor *type, const char *word)
{
    size_t prefix = strlen(type->values[0].name) - strlen("UNSPECIFIED");
    for (unsigned i = 1; i < type->n_values; i++)
        if (af_same_keyword(type->values[i].name + prefix, word))
            return type->values[i].value;
    return 0;
}

int af_word_parse(const ProtobufCEnumDescriptor *type, const char *word, af_error *error)
{
    int number = af_word_number(type, word);
    if (number)
        return number;
    af_speller speller = {.word = word};
    af_buffer choices = {0};
    for (unsigned i = 1; i < type->n_values; i++) {
        af_word choice = af_word_of(type, type->values[i].value);
        af_speller_offer(&speller, choice.text);
        if (i <= CHOICES_LISTED_MAX)
            af_buffer_printf(&choices, "%s%s", i == 1 ? "; use " : ", ", choice.text);
    }
    af_buffer_printf(&choices, "%s", type->n_values > CHOICES_LISTED_MAX + 1 ? ", ..." : "");
    af_error_set(error, AF_CODE_INVALID, "unknown %c%s \"%s\"%s", lower(type->short_name[0]),
                 type->short_name + 1, word, *speller.hint ? speller.hint : (char *)choices.bytes);
    af_buffer_free(&choices);
    return 0;
}

bool af_same_keyword(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == '_')
            a++;
        while (*b == '_')
            b++;
        if (lower(*a) != lower(*b) || !*a)
            return *a == *b;
    }
}

static const struct {
    const char *word;
    double stands_for, below;
} amounts[] = {{"none", 0, 0.05}, {"low", 0.3, 1.0 / 3}, {"mid", 0.6, 2.0 / 3}, {"high", 0.9, 1}};

bool af_amount_parse(const char *word, double *amount)
{
    for (size_t i = 0; i < AF_COUNT(amounts); i++) {
        if (af_same_keyword(word, amounts[i].word)) {
            *amount = amounts[i].stands_for;
            return true;
        }
    }
    return false;
}

const char *af_amount_word(double amount)
{
    size_t i = 0;
    while (i + 1 < AF_COUNT(amounts) && amount >= amounts[i].below)
        i++;
    return amounts[i].word;
}

af_word af_duration_text(uint64_t ms)
{
    static const struct {
        uint64_t ms;
        const char *name;
    } units[] = {{AF_YEAR_MS, "y"},   {AF_DAY_MS, "d"},    {AF_HOUR_MS, "h"},
                 {AF_MINUTE_MS, "m"}, {AF_SECOND_MS, "s"}, {1, "ms"}};
    if (!ms)
        return (af_word){"0s"};
    size_t i = 0;
    while (i + 1 < AF_COUNT(units) && ms % units[i].ms)
        i++;
    af_word word;
    snprintf(word.text, sizeof word.text, "%" PRIu64 "%s", ms / units[i].ms, units[i].name);
    return word;
}

static size_t fold(const char *word, char folded[SPELLING_BYTES_MAX])
{
    size_t length = 0;
    for (; *word && length < SPELLING_BYTES_MAX; word++)
        if (*word != '_')
            folded[length++] = lower(*word);
    return length;
}

/* Edits between two words, where swapping two neighbours is one. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t edits[SPELLING_BYTES_MAX + 1][SPELLING_BYTES_MAX + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = AF_LESSER(edits[i - 1][j], edits[i][j - 1]) + 1u;
                best = AF_LESSER(best, edits[i - 1][j - 1] + (size_t)(a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = AF_LESSER(best, edits[i - 2][j - 2] + 1u);
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[a_length][b_length];
}

void af_speller_offer(af_speller *speller, const char *candidate)
{
    char a[SPELLING_BYTES_MAX], b[SPELLING_BYTES_MAX];
    size_t a_length = fold(speller->word, a), b_length = fold(candidate, b);
    size_t too_far = *speller->hint ? speller->distance : AF_GREATER(a_length / 3, 1) + 1;
    if (AF_GREATER(a_length, b_length) - AF_LESSER(a_length, b_length) >= too_far)
        return;
    size_t distance = edit_distance(a, a_length, b, b_length);
    if (distance < too_far) {
        speller->distance = distance;
        speller->nearest = candidate;
        snprintf(speller->hint, sizeof speller->hint, "; did you mean \"%s\"?", candidate);
    }
}

bool af_pattern_matches(const char *pattern, const char *name)
{
    size_t length = strlen(pattern);
    return strncmp(pattern, name, length && pattern[length - 1] == '*' ? length - 1 : length + 1) ==
           0;
}

af_word af_time_text(uint64_t ms)
{
    af_word word;
    int days = ms < AF_DAY_MS ? 0
                              : snprintf(word.text, sizeof word.text, "%" PRIu64 "d ",
                                         ms / (uint64_t)AF_DAY_MS);
    snprintf(word.text + days, sizeof word.text - (size_t)days, "%d:%02d:%02d.%03d",
             (int)(ms / AF_HOUR_MS % 24), (int)(ms / AF_MINUTE_MS % 60),
             (int)(ms / AF_SECOND_MS % 60), (int)(ms % AF_SECOND_MS));
    return word;
}
