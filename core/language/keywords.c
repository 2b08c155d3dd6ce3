#include "core/language/keywords.h"

#include <string.h>

#include "core/language/scanner.h"

static const af_function functions[] = {
    {"abs", "abs(x)", 1, 1, {AF_OP_ABS}},
    {"min", "min(x, y, ...)", 2, SIZE_MAX, {AF_OP_MIN, AF_OP_MIN}},
    {"max", "max(x, y, ...)", 2, SIZE_MAX, {AF_OP_MAX, AF_OP_MAX}},
    {"clamp", "clamp(x, low, high)", 3, 3, {AF_OP_MAX, AF_OP_MIN}},
    {"if", "if(truth, a, b)", 3, 3, {AF_OP_IF}},
};

const af_function *af_function_find(const char *name)
{
    for (size_t i = 0; i < AF_COUNT(functions); i++)
        if (af_same_keyword(name, functions[i].name))
            return &functions[i];
    return NULL;
}

void af_functions_offer(af_speller *speller)
{
    for (size_t i = 0; i < AF_COUNT(functions); i++)
        af_speller_offer(speller, functions[i].name);
}

af_name af_role_of(const char *fact)
{
    const char *ending = strrchr(fact, '.');
    size_t length = ending ? (size_t)(ending - fact) : 0;
    return length == 4 && strncasecmp(fact, "self", length) == 0    ? AF_SELF
           : length == 5 && strncasecmp(fact, "other", length) == 0 ? AF_OTHER
                                                                    : 0;
}

/* Never add to this: a new built-in name must not break a world that has used it. */
static bool is_reserved(const char *text)
{
    static const char *const words[] = {
        "and",         "or",         "not",        "is",         "true",        "false",
        "self",        "other",      "abs",        "min",        "max",         "clamp",
        "dominant",    "mood",       "pleasure",   "arousal",    "dominance",   "opinion",
        "because",     "knows",      "memories",   "usefulness", "threat",      "anger_level",
        "anger_shown", "anger_held", "temper",     "grudge",     "anger_focus", "aggression",
        "condition",   "recalls",    "activation", "attention",  "in_mind",     "choice",
        "intent"};
    for (size_t i = 0; i < AF_COUNT(words); i++)
        if (af_same_keyword(text, words[i]))
            return true;
    int emotion = af_word_number(&af_emotion__descriptor, text);
    return (emotion && emotion <= AF_EMOTION_SENSATION) || af_amount_parse(text, &(double){0});
}

bool af_check_new_word(const char *text, af_error *error)
{
    if (is_reserved(text))
        return af_fail(error, AF_CODE_CONFLICT,
                       "\"%s\" is a word of expressions already; choose another", text);
    if (!*text || text[af_word_length(text)] || af_is_digit(text[*text == '.']) ||
        strlen(text) > AF_NAME_BYTES_MAX)
        return af_fail(error, AF_CODE_INVALID,
                       "\"%.255s\" cannot be written in an expression; use letters, digits and _, "
                       "starting with a letter",
                       text);
    return true;
}
