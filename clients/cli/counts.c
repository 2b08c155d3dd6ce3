#include "clients/cli/counts.h"

#include "clients/cli/grid.h"

static void put(json_t *counts, const char *key, uint32_t count)
{
    if (count)
        json_object_set_new(counts, key, json_integer(count));
}

static void print_section(const char *title, json_t *counts)
{
    af_grid grid = {.flush_right[1] = true};
    const char *key;
    json_t *count;
    json_object_foreach (counts, key, count) {
        af_grid_cell(&grid, AF_PLAIN, key);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%lld", json_integer_value(count));
        af_grid_end_row(&grid);
    }
    if (grid.cells.count)
        af_grid_section(&grid, title);
}

void af_counts_print(const AfListing *listing, bool is_of_everyone, bool as_json)
{
    json_t *seems = json_object(), *moods = json_object(), *groups = json_object(),
           *others = json_object();
    for (size_t i = 0; i < listing->n_demeanours; i++)
        put(seems, AF_WORD(demeanour, listing->demeanours[i]->demeanour),
            listing->demeanours[i]->count);
    put(seems, "dead", listing->dead);
    for (size_t i = 0; i < listing->n_moods; i++)
        put(moods, AF_WORD(mood, listing->moods[i]->mood), listing->moods[i]->count);
    for (size_t i = 0; i < listing->n_groups; i++) {
        const AfGroupCount *group = listing->groups[i];
        put(groups, group->name, group->count);
        if (is_of_everyone && group->members > group->count)
            put(others, group->name, group->members - group->count);
    }
    json_t *all = json_pack("{sIsosososo}", "characters", (json_int_t)listing->matched, "seems",
                            seems, "moods", moods, "groups", groups, "other_members", others);
    if (as_json) {
        af_cli_json_take(all);
        return;
    }
    printf("%u %s\n", listing->matched, listing->matched == 1 ? "character" : "characters");
    print_section("Seems", seems);
    print_section("Moods", moods);
    print_section("Groups", groups);
    print_section("Members that are no characters", others);
    json_decref(all);
}
