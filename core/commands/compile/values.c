#include "core/commands/compile/values.h"

#include <string.h>

#include "proto/wire/words.h"

enum { SPELLINGS_MAX = 256, SHORT_WORD = 4 };

/* The standard value that the word spells in any way, or NULL. */
static const char *standard_spelling(const char *word)
{
    word = af_same_keyword(word, "honor") ? "honour" : word;
    for (const char *const *known = af_standard_values(); *known; known++)
        if (af_same_keyword(word, *known))
            return *known;
    return NULL;
}

/* One letter more, fewer or out of order. Any wider net catches words such as `royalty`. */
static bool is_slip(const char *word, const char *standard)
{
    af_speller speller = {.word = word};
    af_speller_offer(&speller, standard);
    if (!*speller.hint || speller.distance != 1)
        return false;
    size_t size = strlen(word), changed = 0;
    if (size != strlen(standard))
        return true;
    for (size_t i = 0; i < size; i++)
        changed += strncasecmp(word + i, standard + i, 1) != 0;
    return changed > 1;
}

static bool is_judged_by(const af_names *names, const af_definition *definition, const char *value)
{
    return af_catalog_get(&definition->values, af_name_find(names, value));
}

/* Of two spellings the later counts, as a profile's own keys follow its parent's. */
static void weigh_standard_values(af_names *names, const af_definition *definition,
                                  af_profile *profile, const AfProfile *given)
{
    for (size_t i = 0; i < given->n_values; i++) {
        const char *word = given->values[i]->key, *standard = standard_spelling(word);
        if (!standard || (strcmp(word, standard) != 0 && is_judged_by(names, definition, word) &&
                          is_judged_by(names, definition, standard)))
            continue; /* The world's own acts tell the two apart. */
        af_ratings *values = &profile->values;
        af_name name = af_name_keep(names, &profile->held, standard);
        if (!af_ratings_find(values, name)) {
            AF_PUSH(&values->ratings) = (af_rating){name, 0};
            af_map_set(&values->places, name, values->ratings.count);
        }
        values->ratings.items[af_map_get(&values->places, name) - 1].amount =
            given->values[i]->value;
    }
}

/* A value that no act is judged by may be meant for later, unless it is nearly one that is. */
static bool check_weighed(const af_names *names, const af_definition *definition,
                          const AfProfile *given, af_error *error)
{
    /* Not out of the job's allowance, which a replay spends otherwise: it skips what was refused.
     */
    size_t left = SPELLINGS_MAX;
    bool has_standard_acts = af_standard_act_after(definition->includes, NULL);
    for (size_t at = 0; at < given->n_values; at++) {
        af_speller speller = {.word = given->values[at]->key};
        if (is_judged_by(names, definition, speller.word) || standard_spelling(speller.word))
            continue;
        for (const char *const *known = af_standard_values(); has_standard_acts && *known; known++)
            if (is_slip(speller.word, *known))
                af_speller_offer(&speller, *known);
        for (size_t i = 0; left && i < definition->values.entries.count; i++, left--)
            af_speller_offer(&speller,
                             af_name_text(names, definition->values.entries.items[i].name));
        if (*speller.hint && speller.distance <= 1 + strlen(speller.word) / 8 &&
            strlen(speller.word) > SHORT_WORD)
            return af_fail_at(error, speller.word, AF_CODE_NOT_FOUND,
                              "no act breaks or upholds the value \"%s\"%s", speller.word,
                              speller.hint);
    }
    return true;
}

bool af_values_read(af_names *names, const af_definition *definition, af_profile *profile,
                    const AfProfile *given, bool strict, af_error *error)
{
    if (!af_ratings_read(&profile->values, names, &profile->held, (void *const *)given->values,
                         given->n_values, 0, error) ||
        (strict && !check_weighed(names, definition, given, error)))
        return false;
    weigh_standard_values(names, definition, profile, given);
    return true;
}

/* In a world that weighs no value, the spelling changes nothing. */
bool af_check_act_value(const af_names *names, const af_definition *definition, const char *value,
                        af_error *error)
{
    const af_catalog *weighed = &definition->weighed;
    if (!*value || !weighed->entries.count || af_catalog_get(weighed, af_name_find(names, value)))
        return true;
    bool is_standard = af_is_standard_value(value);
    af_speller speller = {.word = value};
    AF_EACH (entry, &weighed->entries) {
        const char *known = af_name_text(names, entry->name);
        if (!is_standard || (!standard_spelling(known) && is_slip(known, value)))
            af_speller_offer(&speller, known);
    }
    for (const char *const *known = af_standard_values(); !is_standard && *known; known++)
        af_speller_offer(&speller, *known);
    return !*speller.hint ||
           af_fail(error, AF_CODE_NOT_FOUND, "unknown value \"%s\"%s", value, speller.hint);
}
