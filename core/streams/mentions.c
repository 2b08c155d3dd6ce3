#include "core/streams/mentions.h"

#include <string.h>

#include "core/world/bonds.h"
#include "core/world/cast.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "proto/wire/reflect.h"

static bool text_names(const af_world *world, const char *text, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(text, name, length) == 0 && (!text[length] || text[length] == '.'))
        return true;
    af_name member = af_name_find(&world->names, name);
    if (member)
        AF_EACH_MEMBERSHIP (membership, world, member)
            if (strcmp(af_text(world, membership->group), text) == 0)
                return true;
    return false;
}

static bool mentions(const af_world *world, const ProtobufCMessage *message, const char *name)
{
    for (size_t f = 0; message && f < message->descriptor->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[f];
        for (size_t i = af_field_count(message, field); i--;) {
            void *value = af_field_at(message, field, i);
            if (field->type == PROTOBUF_C_TYPE_STRING
                    ? text_names(world, *(char **)value, name)
                    : field->type == PROTOBUF_C_TYPE_MESSAGE &&
                          mentions(world, *(ProtobufCMessage **)value, name))
                return true;
        }
    }
    return false;
}

bool af_event_names(const af_world *world, const AfEvent *event, const char *name)
{
    return mentions(world, &event->base, name);
}

/* An id keeps only the act and the actors, so the target comes from the memory of `knower`. */
static bool has_part(const af_world *world, const char *text, const char *knower, af_name name)
{
    af_name id = af_name_find(&world->names, text), mind = af_name_find(&world->names, knower);
    const af_deed_id *deed = id ? af_deed_id_find(world, id) : NULL;
    if (!deed || af_deed_involves(deed, name))
        return deed;
    for (size_t i = 0; af_character_find(world, mind) && i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, mind, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond)
            if (trace->id == id && (mind == name || trace->target == name))
                return true;
    }
    return false;
}

static bool remembers(const af_world *world, af_name name, const char *text)
{
    af_name other = af_name_find(&world->names, text);
    return other && af_character_find(world, name) && af_bond_find(world, name, other);
}

bool af_event_touches(const af_world *world, const AfEvent *event, const char *text)
{
    AF_BOND_SCOPE(world);
    af_name name = af_name_find(&world->names, text);
    switch (name ? event->kind_case : AF_EVENT__KIND__NOT_SET) {
    case AF_EVENT__KIND_TELL:
        return has_part(world, event->tell->id, event->tell->by, name);
    case AF_EVENT__KIND_REVEAL:
    case AF_EVENT__KIND_RETRACT:
        return has_part(world, event->reveal, text, name);
    case AF_EVENT__KIND_REVEAL_TO:
        return has_part(world, event->reveal_to->id, "", name);
    case AF_EVENT__KIND_EXPOSE:
        return has_part(world, event->expose->id, event->expose->n_to ? "" : text, name);
    case AF_EVENT__KIND_PARDON:
        return !event->pardon->n_among && remembers(world, name, event->pardon->who);
    case AF_EVENT__KIND_UNMASK:
        return !event->unmask->n_to && remembers(world, name, event->unmask->who);
    case AF_EVENT__KIND_ERASE:
        return remembers(world, name, event->erase);
    default:
        return false;
    }
}
