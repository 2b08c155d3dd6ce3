#include "core/language/keywords.h"

#include <string.h>

#include "core/language/scanner.h"

static const af_function functions[] = {
    {"abs", "abs(x)", 1, 1, {AF_OP_ABS}},
    {"min", "min(x, y, ...)", 2, SIZE_MAX, {AF_OP_MIN, AF_OP_MIN}},
    {"max", "max(x, y, ...)", 2, SIZE_MAX, {AF_OP_MAX, AF_OP_MAX}},
    {"clamp", "clamp(x, low, high)", 3, 3, {AF_OP_MAX, AF_OP_MIN}},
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

static bool is_reserved_probe(const af_world *world, const char *text)
{
    af_probe_call call;
    return af_probe_find(world, text, &call) &&
           !(call.probe == world->vocabulary->emotion && call.variant > AF_EMOTION_SENSATION);
}

bool af_check_new_word(const af_world *world, const char *text, af_error *error)
{
    static const char *const keywords[] = {"and",  "or",    "not",  "is",
                                           "true", "false", "self", "other"};
    double amount;
    bool taken =
        is_reserved_probe(world, text) || af_amount_parse(text, &amount) || af_function_find(text);
    for (size_t i = 0; i < AF_COUNT(keywords); i++)
        taken |= af_same_keyword(text, keywords[i]);
    if (taken)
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
