#include "core/moves.h"

#include <string.h>

#include "core/cast.h"
#include "core/former.h"
#include "core/groups.h"
#include "core/mind.h"
#include "core/parcel.h"
#include "core/streams.h"

enum { UNITS_PER_BOND = 32, BYTES_PER_UNIT = 16 };

static af_absence *absence_at(const af_world *world, af_name who)
{
    return af_table_at(&world->absences, who);
}

void af_set_home(af_world *world, af_name who, af_name home)
{
    af_name_release(&world->names,
                    af_map_set(&world->homes, who, af_name_hold(&world->names, home)));
}

bool af_leave(af_world *world, const AfMove *event, af_error *error)
{
    af_name who = af_cast_find(world, event->who, AF_CHARACTER, error);
    if (!who)
        return af_within(error, "who");
    af_name home = af_map_get(&world->homes, who);
    if (home && !af_name_is(&world->names, home, event->to_world))
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "\"%s\" is visiting from \"%s\"; move it back there first", event->who,
                          af_text(world, home));
    if (af_is_away(world, who))
        return af_fail_at(error, "who", AF_CODE_CONFLICT, "another \"%s\" is still away in \"%s\"",
                          event->who, absence_at(world, who)->to_world);
    const af_mind *mind = af_mind_find(world, who);
    if (!af_afford(world,
                   UNITS_PER_BOND * (int64_t)(4 + (mind ? mind->near.count + mind->far.count : 0))))
        return false;
    af_absence *absence = af_table_put(&world->absences, af_name_hold(&world->names, who));
    absence->number = ++world->header.moves;
    absence->to_world = af_copy_text(event->to_world);
    af_map_add(&world->absences_by_number, (uint32_t)absence->number, who);
    af_parcel_pack(world, who, &absence->parcel);
    af_cast_retire(world, who);
    return true;
}

static void destroy(void *item)
{
    af_absence *absence = item;
    free(absence->to_world);
    af_buffer_free(&absence->parcel);
}

void af_absence_end(af_world *world, af_name who)
{
    af_absence *absence = af_table_edit(&world->absences, who);
    af_map_remove(&world->absences_by_number, (uint32_t)absence->number, who);
    destroy(absence);
    af_table_clear(&world->absences, who);
    af_name_release(&world->names, who);
}

bool af_world_admits(const af_world *world, const char *who, const char *from_world,
                     af_error *error)
{
    af_name name = af_name_find(&world->names, who);
    if (af_character_find(world, name) || af_is_group(world, name) ||
        (af_is_away(world, name) && strcmp(absence_at(world, name)->to_world, from_world) != 0))
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "the world \"%s\" has a \"%s\" already; rename one of them", world->name,
                          who);
    return world->characters.count < AF_CHARACTERS_MAX ||
           af_fail_at(error, "to_world", AF_CODE_LIMIT,
                      "the world \"%s\" is at its limit of %u characters", world->name,
                      AF_CHARACTERS_MAX);
}

static bool afford_unpacking(af_world *world, size_t size)
{
    return af_afford(world, (int64_t)(size / BYTES_PER_UNIT + world->definition->authored.size));
}

static bool is_visiting_from(const af_world *world, const char *who, const char *from_world)
{
    af_name home = af_map_get(&world->homes, af_name_find(&world->names, who));
    return home && af_name_is(&world->names, home, from_world);
}

static bool arrive(af_world *world, const AfTransfer *request, af_arena *arena, af_error *error)
{
    af_reader parcel = {request->arrive.data, request->arrive.len};
    const char *text = af_parcel_name(parcel, arena);
    if (text && is_visiting_from(world, text, request->from_world))
        return true; /* Its home has changed nodes, and asks again. */
    if (!afford_unpacking(world, parcel.size) ||
        (text && !af_world_admits(world, text, request->from_world, error)))
        return false;
    if (!text || !af_parcel_unpack(world, parcel, text, true))
        return af_fail(error, AF_CODE_INVALID, "the character cannot live in this world");
    af_name who = af_name_find(&world->names, text);
    if (af_is_away(world, who))
        af_absence_end(world, who);
    if (request->frozen && !world->definition->saved) {
        af_name home = af_name_intern(&world->names, request->from_world);
        af_set_home(world, who, home);
        af_name_release(&world->names, home);
    }
    af_recorders_note_arrival(world, who);
    return true;
}

bool af_transfer(af_world *world, const AfTransfer *request, af_error *error)
{
    if (request->stage_case == AF_TRANSFER__STAGE_ARRIVE) {
        af_arena arena = {0};
        bool ok = arrive(world, request, &arena, error);
        af_arena_free(&arena);
        return ok;
    }
    af_name who = af_map_get(&world->absences_by_number, (uint32_t)request->release);
    if (!who)
        return true; /* It has come back since, or was erased. */
    const af_buffer *parcel = &absence_at(world, who)->parcel;
    if (request->stage_case == AF_TRANSFER__STAGE_RESTORE) {
        if (!afford_unpacking(world, parcel->size))
            return false;
        if (!af_parcel_unpack(world, (af_reader){parcel->bytes, parcel->size}, af_text(world, who),
                              false))
            return af_fail(error, AF_CODE_INVALID, "the character cannot be restored");
        af_recorders_note_arrival(world, who);
    }
    af_absence_end(world, who);
    return true;
}

bool af_world_next_departure(af_world *world, af_departure *departure)
{
    departure->cursor = af_table_next(&world->absences, departure->cursor);
    if (!departure->cursor)
        return false;
    af_absence *absence = absence_at(world, departure->cursor);
    *departure = (af_departure){departure->cursor,
                                absence->number,
                                absence->to_world,
                                {absence->parcel.bytes, absence->parcel.size},
                                &absence->mark};
    return true;
}

static void encode(const af_world *world, const void *item, af_buffer *out)
{
    (void)world;
    const af_absence *absence = item;
    af_buffer_append(out, &absence->number, sizeof absence->number);
    af_piece_append(out, absence->to_world, strlen(absence->to_world) + 1);
    af_piece_append(out, absence->parcel.bytes, absence->parcel.size);
}

static bool decode(af_world *world, uint32_t id, void *item, af_reader *in)
{
    af_absence *absence = item;
    af_reader to_world, parcel;
    if (!af_read(in, &absence->number, sizeof absence->number) || !af_read_piece(in, &to_world) ||
        !af_read_piece(in, &parcel) || !to_world.size || to_world.bytes[to_world.size - 1] ||
        !af_name_restore(&world->names, id))
        return false;
    absence->to_world = af_copy(to_world.bytes, to_world.size);
    af_buffer_append(&absence->parcel, parcel.bytes, parcel.size);
    af_map_add(&world->absences_by_number, (uint32_t)absence->number, id);
    return true;
}

const af_table_type af_absences_type = {sizeof(af_absence), 2, true, encode, decode, destroy};
