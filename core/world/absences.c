#include "core/world/absences.h"

#include <assert.h>
#include <string.h>

static void destroy(void *item)
{
    af_absence *absence = item;
    free(absence->to_world);
    af_buffer_free(&absence->parcel);
}

af_absence *af_absence_begin(af_world *world, af_name who, uint64_t number, const char *to_world)
{
    assert(!af_is_away(world, who));
    af_absence *absence = af_table_put(&world->absences, af_name_hold(&world->names, who));
    absence->number = number;
    absence->to_world = af_copy_text(to_world);
    af_map_add(&world->derived.absences_by_number, (uint32_t)number, who);
    return absence;
}

void af_absence_end(af_world *world, af_name who)
{
    assert(af_is_away(world, who));
    af_absence *absence = af_table_edit(&world->absences, who);
    af_map_remove(&world->derived.absences_by_number, (uint32_t)absence->number, who);
    destroy(absence);
    af_table_clear(&world->absences, who);
    af_name_release(&world->names, who);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_absence *absence = item;
    af_buffer_append(out, &absence->number, sizeof absence->number);
    af_piece_append(out, absence->to_world, strlen(absence->to_world) + 1);
    af_piece_append(out, absence->parcel.bytes, absence->parcel.size);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_absence *absence = item;
    af_reader to_world, parcel;
    if (!af_read(in, &absence->number, sizeof absence->number) || !af_read_piece(in, &to_world) ||
        !af_read_piece(in, &parcel) || !to_world.size || to_world.bytes[to_world.size - 1] ||
        !af_name_restore(&world->names, id))
        return false;
    absence->to_world = af_copy(to_world.bytes, to_world.size);
    af_buffer_append(&absence->parcel, parcel.bytes, parcel.size);
    af_map_add(&world->derived.absences_by_number, (uint32_t)absence->number, id);
    return true;
}

const af_table_type af_absences_type = {sizeof(af_absence), 2, true, encode, decode, destroy, NULL};
