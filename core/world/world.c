#include "core/world/world.h"

#include <string.h>

static int compare_text(const void *a, const void *b, void *world)
{
    return strcmp(af_text(world, *(const af_name *)a), af_text(world, *(const af_name *)b));
}

void af_sort_by_text(const af_world *world, af_ids *names)
{
    if (names->count)
        qsort_r(names->items, names->count, sizeof(af_name), compare_text, (void *)world);
}
