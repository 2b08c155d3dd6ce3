#include "clients/cli/alma/attributes.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "proto/forms/scalar.h"
#include "proto/wire/limits.h"
#include "proto/wire/lookalikes.h"
#include "proto/wire/reflect.h"
#include "proto/wire/words.h"

typedef struct {
    const char *word;
    double value;
} amount_word;

static const amount_word amounts[] = {{"null", 0},        {"little", 0.16},  {"mild", 0.33},
                                      {"slightly", 0.33}, {"medium", 0.5},   {"strong", 0.66},
                                      {"moderate", 0.66}, {"immense", 0.83}, {"full", 1},
                                      {"fully", 1},       {NULL, 0}};

/* ALMA's schema also allows such as "mildly undesired", and spells "fullly" so. It gives them no
 * numbers; these are those of the nearest words above. */
static const amount_word adverbs[] = {
    {"barely", 0.16}, {"mildly", 0.33}, {"strongly", 0.66}, {"immensely", 0.83},
    {"fully", 1},     {"fullly", 1},    {NULL, 0}};
static const amount_word signs[] = {
    {"desired", 1},      {"undesired", -1},   {"likely", 1},    {"unlikely", -1},
    {"praiseworthy", 1}, {"blameworthy", -1}, {"appealing", 1}, {"disappealing", -1},
    {"liking", 1},       {"disliking", -1},   {NULL, 0}};

static const amount_word truths[] = {{"true", 1}, {"false", -1}, {NULL, 0}};

static double look_up(const amount_word *words, const char *word)
{
    for (; words->word; words++)
        if (af_same_keyword(words->word, word))
            return words->value;
    return NAN;
}

/* NaN if the text is no amount. */
static double amount_of(af_arena *arena, const char *attribute, const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (!*end && !strpbrk(text, "xX"))
        return number;
    const char *space = strchr(text, ' ');
    if (space)
        return look_up(adverbs, af_xml_trim(arena, text, space - text)) * look_up(signs, space + 1);
    if (!strcmp(attribute, "realization") && !isnan(look_up(truths, text)))
        return look_up(truths, text);
    return *text == '-' ? -look_up(amounts, text + 1) : look_up(amounts, text);
}

bool af_alma_amount(af_xml *element, const char *attribute, float low, float *value)
{
    const char *text = af_xml_value(element, attribute);
    if (!text)
        return false;
    double amount = amount_of(element->file->arena, attribute, text);
    if (amount >= low && amount <= 1) {
        *value = amount == 0 ? 0 : (float)amount; /* Java writes "-0.0". */
        return true;
    }
    if (af_lookalike_within(text)) {
        af_xml_fail(element, "%s is \"%.80s\", which has %s", attribute, text,
                    af_lookalike_within(text)->advice);
        return false;
    }
    af_speller speller = {.word = text};
    for (const amount_word *known = amounts; known->word && isnan(amount); known++)
        af_speller_offer(&speller, known->word);
    af_xml_fail(element, "%s is \"%.80s\"; use a number from %g to 1, such as 0.5%s", attribute,
                text, low, speller.hint);
    return false;
}

bool af_alma_ms(af_xml *element, const char *attribute, uint64_t low, uint64_t high,
                uint64_t *value)
{
    const char *text = af_xml_value(element, attribute);
    if (!text)
        return false;
    uint64_t ms;
    af_error error;
    if (!af_whole_parse(attribute, text, high, &ms, &error) || ms < low) {
        af_xml_fail(element,
                    "%s is \"%.80s\"; use whole milliseconds, from %" PRIu64 " to %" PRIu64,
                    attribute, text, low, high);
        return false;
    }
    *value = ms;
    return true;
}

bool af_alma_choice(af_xml *element, const char *attribute, const char *yes, const char *no,
                    bool *value)
{
    const char *text = af_xml_value(element, attribute);
    if (!text)
        return false;
    if (!strcmp(yes, "true") && (!strcmp(text, "1") || !strcmp(text, "0")))
        text = *text == '1' ? yes : no; /* XML Schema's other spelling. */
    if (!af_same_keyword(text, yes) && !af_same_keyword(text, no)) {
        af_xml_fail(element, "%s is \"%.80s\"; use %s or %s", attribute, text, yes, no);
        return false;
    }
    *value = af_same_keyword(text, yes);
    return true;
}

/* Fills a message of signed amounts from the attributes that stand for its fields. */
static void *read_row(af_xml *element, const ProtobufCMessageDescriptor *type,
                      const char *const *attributes)
{
    af_arena *arena = element->file->arena;
    ProtobufCMessage *row = af_arena_message(arena, type);
    for (size_t i = 0; attributes[i]; i++)
        if (!af_alma_amount(element, attributes[i], -1, af_field_add(arena, row, &type->fields[i])))
            af_xml_warn(element, "%s has no %s, so it is 0", element->name, attributes[i]);
    return row;
}

AfPad *af_alma_pad(af_xml *element)
{
    static const char *const axes[] = {"pleasure", "arousal", "dominance", NULL};
    return read_row(element, &af_pad__descriptor, axes);
}

AfPersonality *af_alma_traits(af_xml *element)
{
    static const char *const traits[] = {"openness",      "conscientiousness", "extraversion",
                                         "agreeableness", "neurotism",         NULL};
    return read_row(element, &af_personality__descriptor, traits);
}

static char *within_limit(const af_xml *element, const char *attribute, const char *text)
{
    if (strlen(text) > AF_NAME_BYTES_MAX)
        af_xml_fail(element, "%s is longer than %u bytes", attribute, AF_NAME_BYTES_MAX);
    return af_arena_text(element->file->arena, text);
}

char *af_alma_name(af_xml *element, const char *attribute)
{
    const char *name = af_xml_value(element, attribute);
    if (name)
        return within_limit(element, attribute, name);
    if (!af_xml_raw(element, attribute))
        af_xml_fail(element, "%s needs the attribute \"%s\"", element->name, attribute);
    af_xml_warn(element, "dropped %s: its %s is empty", element->name, attribute);
    af_xml_skip(element);
    return NULL;
}

char *af_alma_cause(af_xml *element, const char *attribute)
{
    const char *cause = af_xml_raw(element, attribute);
    return within_limit(element, attribute, cause && *cause ? cause : "none");
}

int af_alma_word(af_xml *element, const char *attribute, const ProtobufCEnumDescriptor *type)
{
    const char *word = af_alma_name(element, attribute);
    int number = word ? af_word_number(type, word) : 0;
    if (number || !word || element->file->failed)
        return number;
    af_speller speller = {.word = word};
    for (unsigned i = 1; i < type->n_values; i++)
        af_speller_offer(&speller,
                         af_alma_spelling(element->file->arena, type, type->values[i].value));
    af_xml_fail(element, "unknown %c%s \"%s\"%s", tolower(type->short_name[0]),
                type->short_name + 1, word, speller.hint);
    return 0;
}

const char *af_alma_spelling(af_arena *arena, const ProtobufCEnumDescriptor *type, int number)
{
    af_word word = af_word_of(type, number);
    return af_arena_text(arena, (type == &af_decay__descriptor ? word : af_camel_case(word)).text);
}

const char *af_alma_pseudo_emotion(af_xml *element, const char *attribute)
{
    const char *word = af_xml_value(element, attribute);
    if (word && af_same_keyword(word, "undefined"))
        return "undefined";
    if (word && (af_same_keyword(word, "physical") || af_same_keyword(word, "sensation")))
        return "physical";
    return NULL;
}
