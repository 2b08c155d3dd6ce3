#include "core/past/chronicle/unsaid.h"

#include <string.h>

#include "proto/wire/limits.h"

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

af_unsaid af_unsaid_make(char *const *names, size_t count, af_arena *arena)
{
    af_unsaid unsaid = {af_arena_alloc(arena, (count + 1) * sizeof *names), count};
    for (size_t i = 0; i < count; i++)
        unsaid.names[i] = af_arena_text(arena, names[i]);
    qsort((void *)unsaid.names, count, sizeof *names, by_text);
    return unsaid;
}

bool af_is_unsaid(const af_unsaid *unsaid, const char *name)
{
    return bsearch((const void *)&name, (void *)unsaid->names, unsaid->count, sizeof name, by_text);
}

bool af_holds_unsaid(const af_unsaid *unsaid, const char *text)
{
    char owner[AF_NAME_BYTES_MAX + 1] = "";
    const char *ending = strrchr(text, '.');
    if (ending && ending - text <= AF_NAME_BYTES_MAX)
        memcpy(owner, text, (size_t)(ending - text));
    return af_is_unsaid(unsaid, text) || (*owner && af_is_unsaid(unsaid, owner));
}
