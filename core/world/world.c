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

const af_act *af_act_put_to_use(af_world *world, const char *text)
{
    const af_act *act = af_act_find(&world->names, world->definition, text);
    if (!act || act->name)
        return act;
    af_table_edit(&world->definitions, 1); /* Its record lists the acts, for the SQL views. */
    return af_act_take_up(&world->names, world->definition, text);
}
