/* Adds what a world's sheets give to its definition. */
#include <jansson.h>

#include "clients/cli/sheets/cast.h"
#include "proto/forms/read.h"
#include "proto/forms/shape.h"
#include "proto/wire/reflect.h"

typedef struct {
    af_arena *arena;
    AfDefinition *world;
    af_mistake *mistake;
} joiner;

static af_map_entry *entry_at(const ProtobufCMessage *message, af_field *map, size_t index)
{
    return *(af_map_entry **)af_field_at(message, map, index);
}

static ProtobufCMessage *value_of(af_map_entry *entry)
{
    return *(ProtobufCMessage **)af_field_at(&entry->base, &entry->base.descriptor->fields[1], 0);
}

/* The number of each entry, from 1, by its key. */
static json_t *index_of(const ProtobufCMessage *message, af_field *map)
{
    json_t *numbers = json_object();
    for (size_t i = 0; i < af_field_count(message, map); i++)
        json_object_set_new(numbers, entry_at(message, map, i)->key,
                            json_integer((json_int_t)i + 1));
    return numbers;
}

/* `written` is the tree of `from`, which has nothing but opinions. */
static bool add_opinions(joiner *j, af_map_entry *to, af_map_entry *from, const af_node *written)
{
    ProtobufCMessage *holder = value_of(to);
    af_field *opinions = af_field_by_key(holder->descriptor, "opinions");
    json_t *given = index_of(holder, opinions);
    bool sound = true;
    for (size_t i = 0; sound && i < af_field_count(value_of(from), opinions); i++) {
        af_map_entry *opinion = entry_at(value_of(from), opinions, i);
        *(af_map_entry **)af_field_add(j->arena, holder, opinions) = opinion;
        sound =
            !json_object_get(given, opinion->key) ||
            af_mistaken(
                j->mistake, written->items[0]->keys[i]->place,
                "another file also gives the opinion that \"%.100s\" has of \"%.100s\"; keep one",
                to->key, opinion->key);
    }
    json_decref(given);
    return sound;
}

static bool join_part(joiner *j, const af_world_part *part)
{
    const ProtobufCMessage *given =
        af_read_message(j->arena, &af_definition__descriptor, part->node, j->mistake);
    if (!given)
        return false;
    ProtobufCMessage *world = &j->world->base;
    af_field *section = af_field_by_key(world->descriptor, part->node->keys[0]->text);
    json_t *numbers = part->refines ? index_of(world, section) : NULL;
    bool sound = true;
    for (size_t i = 0; sound && i < af_field_count(given, section); i++) {
        af_map_entry *entry = entry_at(given, section, i);
        size_t number = (size_t)json_integer_value(json_object_get(numbers, entry->key));
        if (number)
            sound = add_opinions(j, entry_at(world, section, number - 1), entry,
                                 part->node->items[0]->items[i]);
        else
            *(af_map_entry **)af_field_add(j->arena, world, section) = entry;
    }
    json_decref(numbers);
    return sound;
}

bool af_cast_join(af_arena *arena, af_written_world *world, af_fault *fault)
{
    joiner j = {arena, world->definition, &fault->mistake};
    for (size_t i = 0; i < world->n_parts; i++) {
        if (!join_part(&j, &world->parts[i])) {
            fault->path = world->parts[i].path;
            return false;
        }
    }
    return true;
}
