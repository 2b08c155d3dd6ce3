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
                      *speller.hint ? speller.hint : "; docs/constants.md lists them");
}

static bool check_ramp(const char *name, float from, float at, af_error *error)
{
    return from < at || af_fail(error, AF_CODE_INVALID,
                                "%s_from is %g; make it less than %s_at, %g", name, from, name, at);
}

bool af_constants_compile(af_constants *constants, const AfModel *given, af_error *error)
{
    for (const constant *row = table; row < table + AF_COUNT(table); row++)
        *place_of(constants, row) = (float)row->usual;
    for (size_t i = 0; given && i < given->n_constants; i++)
        if (!override(constants, given->constants[i]->key, given->constants[i]->value, error))
            return false;
    return check_ramp("close", constants->close_from, constants->close_at, error) &&
           check_ramp("ceiling", constants->ceiling_from, constants->ceiling_at, error) &&
           check_ramp("concern", constants->concern_from, constants->concern_at, error);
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
