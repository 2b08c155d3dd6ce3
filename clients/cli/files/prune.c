#include "clients/cli/files/prune.h"

#include <string.h>

#include "proto/wire/words.h"

/* As in characters.ann.goals.live. What lies deeper may be needed by the keys beside it. */
enum { DEPTH_MAX = 4 };

/* The least depth at which no other key rests on a key. */
static const struct {
    const char *section;
    unsigned depth;
} loose[] = {{"characters", 2}, {"archetypes", 3}, {"groups", 3},
             {"acts", 3},       {"gossip", 2},     {"phrases", 2}};

typedef struct {
    af_node *map;
    size_t index;
    unsigned depth;
    const char *section;
} entry;

/* Finds the last key at or before the place; of those in one cell of a sheet, the innermost. */
static void find_entry(entry at, af_place place, entry *best)
{
    for (; at.map->kind == AF_NODE_MAP && at.index < at.map->count; at.index++) {
        const af_node *key = at.map->keys[at.index];
        at.section = at.depth == 1 ? key->text : at.section;
        if (af_place_order(key->place, place) <= 0 &&
            (!best->map || af_place_order(key->place, best->map->keys[best->index]->place) >= 0))
            *best = at;
        if (at.depth < DEPTH_MAX)
            find_entry((entry){at.map->items[at.index], 0, at.depth + 1, at.section}, place, best);
    }
}

static bool is_loose(const entry *found)
{
    for (size_t i = 0; i < AF_COUNT(loose); i++)
        if (af_same_keyword(found->section, loose[i].section))
            return found->depth >= loose[i].depth;
    return false;
}

bool af_world_prune(af_written_world *world, const af_fault *fault)
{
    entry found = {0};
    for (size_t i = 0; i <= world->n_parts; i++) {
        af_world_part file =
            i ? world->parts[i - 1] : (af_world_part){world->path, world->node, false};
        if (file.path == fault->path) /* The same text, since a file may be named twice. */
            find_entry((entry){(af_node *)file.node, .depth = 1}, fault->mistake.place, &found);
    }
    if (world->lacks_sheets || !found.map || !is_loose(&found))
        return false;
    af_node *map = found.map;
    size_t size = (--map->count - found.index) * sizeof *map->keys;
    memmove(&map->keys[found.index], &map->keys[found.index + 1], size);
    memmove(&map->items[found.index], &map->items[found.index + 1], size);
    return true;
}
