#include "core/model/constants.h"

#include <stddef.h>
#include <string.h>

#include "proto/wire/words.h"

typedef struct {
    const char *name;
    size_t offset;
    double usual, low, high;
} constant;

#define ROW(name, usual, low, high) {#name, offsetof(af_constants, name), usual, low, high},
static const constant table[] = {AF_CONSTANTS(ROW)};

static float *place_of(af_constants *constants, const constant *row)
{
    return (float *)(void *)((char *)constants + row->offset);
}

static bool override(af_constants *constants, const char *name, double value, af_error *error)
{
    af_speller speller = {.word = name};
    for (const constant *row = table; row < table + AF_COUNT(table); row++) {
        af_speller_offer(&speller, row->name);
        if (af_same_keyword(name, row->name)) {
            *place_of(constants, row) = (float)value;
            return af_check_range(name, value, row->low, row->high, error);
        }
    }
    return af_fail_at(error, name, AF_CODE_NOT_FOUND, "unknown constant \"%.100s\"%s", name,
                      *speller.hint ? speller.hint
                                    : "; docs/reference/characters/constants.md lists them");
}

/* The given name of that constant, or NULL; among the first `count`. */
static const char *key_for(const AfModel *given, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (af_same_keyword(given->constants[i]->key, name))
            return given->constants[i]->key;
    return NULL;
}

static bool check_order(const AfModel *given, const char *low_name, float low,
                        const char *high_name, float high, af_error *error)
{
    if (low < high)
        return true;
    const char *key = key_for(given, given->n_constants, low_name);
    return key ? af_fail_at(error, key, AF_CODE_INVALID, "%s is %g; make it less than %s, %g",
                            low_name, low, high_name, high)
               : af_fail_at(error, key_for(given, given->n_constants, high_name), AF_CODE_INVALID,
                            "%s is %g; make it more than %s, %g", high_name, high, low_name, low);
}

#define CHECK_RAMP(name)                                                                           \
    check_order(given, #name "_from", constants->name##_from, #name "_at", constants->name##_at,   \
                error)

bool af_constants_compile(af_constants *constants, const AfModel *given, af_error *error)
{
    for (const constant *row = table; row < table + AF_COUNT(table); row++)
        *place_of(constants, row) = (float)row->usual;
    if (!given)
        return true;
    for (size_t i = 0; i < given->n_constants; i++) {
        const char *key = given->constants[i]->key, *earlier = key_for(given, i, key);
        if (earlier)
            return af_fail_at(error, key, AF_CODE_INVALID,
                              "\"%.100s\" is given twice, also as \"%.100s\"; keep one", key,
                              earlier);
        if (!override(constants, key, given->constants[i]->value, error))
            return false;
    }
    return CHECK_RAMP(close) && CHECK_RAMP(ceiling) && CHECK_RAMP(concern);
}

void af_constants_show_built_in(AfModel *shown, af_arena *arena)
{
    for (const constant *row = table; row < table + AF_COUNT(table); row++) {
        AfModel__ConstantsEntry *entry = AF_NEW(arena, model__constants_entry);
        entry->key = (char *)row->name;
        entry->value = row->usual;
        AF_APPEND(arena, shown, constants) = entry;
    }
}

void af_constants_list(AfTunables *tunables, af_arena *arena)
{
    for (const constant *row = table; row < table + AF_COUNT(table); row++) {
        AfConstant *listed = AF_APPEND(arena, tunables, constants) = AF_NEW(arena, constant);
        listed->name = (char *)row->name;
        listed->usual = row->usual;
        listed->low = row->low;
        listed->high = row->high;
    }
}
