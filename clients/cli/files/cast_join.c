/* Adds the cast lists that a world names to its characters. */
#include <jansson.h>

#include "clients/cli/files/cast_list.h"

typedef struct {
    af_arena *arena;
    af_written_world *world;
    json_t *origins; /* Of each name so far: its file and its line. */
    af_fault *fault;
} joiner;

static bool note_names(joiner *j, const af_written_world *file)
{
    const af_node *characters = af_node_get(file->node, "characters");
    for (size_t i = 0; characters && characters->keys && i < characters->count; i++) {
        const af_node *name = characters->keys[i];
        const char *earlier = json_string_value(json_object_get(j->origins, name->text));
        if (earlier)
            return af_mistaken(&j->fault->mistake, name->place,
                               "\"%.100s\" is given twice, first at %.400s; keep one", name->text,
                               earlier);
        const char *origin = af_arena_printf(j->arena, "%s:%u", file->path, name->place.line);
        json_object_set_new(j->origins, name->text, json_string_nocheck(origin));
    }
    return true;
}

static bool join_list(joiner *j, const af_node *name)
{
    af_written_world *world = j->world, list;
    const char *path = af_source_beside(j->arena, world->path, name->text);
    if (!af_cast_read(j->arena, path, world->definition, &list, j->fault)) {
        af_fault_refer(j->fault, world->path, name, "cast list");
        return false;
    }
    if (!note_names(j, &list))
        return false;
    for (size_t i = 0; i < list.definition->n_characters; i++)
        AF_APPEND(j->arena, world->definition, characters) = list.definition->characters[i];
    AF_APPEND(j->arena, world, lists) = list;
    return true;
}

bool af_cast_join(af_arena *arena, af_written_world *world, af_fault *fault)
{
    size_t count = world->definition->n_cast;
    if (!count)
        return true;
    const af_node *names = af_node_get(world->node, "cast");
    fault->path = world->path;
    if (count > AF_CAST_LISTS_MAX)
        return af_mistaken(&fault->mistake, names->place, "a world may name at most %u cast lists",
                           AF_CAST_LISTS_MAX);
    world->definition->n_cast = 0;
    joiner j = {arena, world, json_object(), fault};
    bool sound = note_names(&j, world);
    for (size_t i = 0; sound && i < count; i++)
        sound = join_list(&j, af_node_item(names, i));
    json_decref(j.origins);
    return sound;
}
