/* Reads an entry of a world's `cast`: the name of a sheet, or a map that says how to read it. */
#include "clients/cli/sheets/sheet.h"
#include "proto/forms/scalar.h"

enum { WORDS_MAX = 256 }; /* Each cell is compared with all of them. */

/* The index of a word among the choices, which end with NULL. One that is not given is the first.
 */
static bool read_choice(const af_node *node, const char *const *choices, int *index,
                        af_mistake *mistake)
{
    for (*index = 0; choices[*index]; ++*index)
        if (!node || af_same_keyword(node->text, choices[*index]))
            return true;
    af_mistake_set(mistake, node->place, "unknown word \"%.100s\"", node->text);
    af_mistake_suggest(mistake, node->text, choices);
    return false;
}

static bool check_texts(const af_node *map, const char *example, af_mistake *mistake)
{
    if (!map)
        return true;
    bool sound = map->kind == AF_NODE_MAP && map->count <= WORDS_MAX;
    for (size_t i = 0; sound && i < map->count; i++)
        sound = map->items[i]->kind == AF_NODE_SCALAR;
    return sound ||
           af_mistaken(mistake, map->place, "expected a map such as %s, with at most %d keys",
                       example, WORDS_MAX);
}

static bool read_scale(af_sheet_plan *plan, af_mistake *mistake)
{
    const af_node *scale = plan->scale;
    double *points[] = {&plan->worst, &plan->neutral, &plan->best};
    if (!scale)
        return true;
    bool sound = scale->kind == AF_NODE_LIST && scale->count == AF_COUNT(points);
    for (size_t i = 0; sound && i < AF_COUNT(points); i++)
        sound = af_number_parse("", scale->items[i]->text, points[i], &(af_error){0});
    return (sound && plan->worst != plan->best &&
            (plan->neutral - plan->worst) * (plan->best - plan->neutral) >= 0) ||
           af_mistaken(mistake, scale->place,
                       "scale takes the sheet's numbers for the worst, a neutral and the best "
                       "opinion, such as [-100, 0, 100] or [1, 3, 5]");
}

/* Outside a list, a column has a role and not a key. */
static bool check_roles(const af_sheet_plan *plan, af_mistake *mistake)
{
    const char *const *roles =
        plan->layout == AF_LAYOUT_PAIRS
            ? (const char *const[]){AF_NAME_HEADING, "about", "opinion", AF_SKIP, NULL}
            : (const char *const[]){AF_NAME_HEADING, AF_SKIP, NULL};
    for (size_t i = 0; plan->columns && i < plan->columns->count; i++)
        if (!read_choice(plan->columns->items[i], roles, &(int){0}, mistake))
            return false;
    return true;
}

static bool read_options(const af_node *entry, af_sheet_plan *plan, af_mistake *mistake)
{
    int holds, layout, mutual;
    plan->holds = af_node_get(entry, "holds");
    plan->columns = af_node_get(entry, "columns");
    plan->words = af_node_get(entry, "words");
    plan->scale = af_node_get(entry, "scale");
    plan->mutual = af_node_get(entry, "mutual");
    if (!read_choice(plan->holds, (const char *[]){"characters", "groups", NULL}, &holds,
                     mistake) ||
        !read_choice(af_node_get(entry, "layout"),
                     (const char *[]){"list", "matrix", "transposed", "pairs", NULL}, &layout,
                     mistake) ||
        !read_choice(plan->mutual, (const char *[]){"false", "true", NULL}, &mutual, mistake) ||
        !check_texts(plan->columns, "{bio: remembers}", mistake) ||
        !check_texts(plan->words, "{ally: 0.8}", mistake) || !read_scale(plan, mistake))
        return false;
    plan->of_groups = holds;
    plan->layout = (af_layout)layout;
    plan->is_mutual = mutual;
    if (plan->layout == AF_LAYOUT_LIST)
        return !plan->mutual || af_mistaken(mistake, plan->mutual->place,
                                            "`mutual` needs a `layout`, such as matrix");
    if (!plan->holds)
        return af_mistaken(
            mistake, entry->place,
            "say whose opinions these are, with `holds: groups` or `holds: characters`");
    return check_roles(plan, mistake);
}

bool af_sheet_plan_read(const af_node *entry, af_sheet_plan *plan, af_mistake *mistake)
{
    static const char *const keys[] = {"file",  "holds", "layout", "columns",
                                       "words", "scale", "mutual", NULL};
    bool is_map = entry->kind == AF_NODE_MAP;
    *plan = (af_sheet_plan){is_map ? af_node_get(entry, "file") : entry, .worst = -1, .best = 1};
    if (is_map && !(af_node_check_keys(entry, keys, mistake) && read_options(entry, plan, mistake)))
        return false;
    return (plan->file && *plan->file->text && !af_node_is_null(plan->file)) ||
           af_mistaken(mistake, entry->place,
                       "expected the name of a sheet, or a map such as {file: npcs.csv}");
}

const char *af_sheet_plan_key(const af_sheet_plan *plan, const char *heading)
{
    for (size_t i = 0; plan->columns && i < plan->columns->count; i++)
        if (af_same_heading(plan->columns->keys[i]->text, heading))
            return plan->columns->items[i]->text;
    return NULL;
}

const char *af_sheet_plan_heading(const af_sheet_plan *plan, const char *key)
{
    for (size_t i = 0; plan->columns && i < plan->columns->count; i++)
        if (af_same_keyword(plan->columns->items[i]->text, key))
            return plan->columns->keys[i]->text;
    return key;
}
