#include "core/definition/checks.h"

#include "proto/wire/words.h"

bool af_check_duration(const char *field, uint64_t ms, uint64_t low, uint64_t high, af_error *error)
{
    if (ms >= low && ms <= high)
        return true;
    af_error_set(error, AF_CODE_INVALID, "%s is %s; use %s to %s", field, af_duration_text(ms).text,
                 af_duration_text(low).text, af_duration_text(high).text);
    return af_within(error, "%s_ms", field);
}

bool af_check_traits(const AfProfile *given, af_error *error)
{
    if (!af_traits_read(&(af_traits){0}, given->personality, error))
        return af_within(error, "personality");
    return !given->has_vary_case || af_check_range("vary", given->vary, 0, 1, error);
}
