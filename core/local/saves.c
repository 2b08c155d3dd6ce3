#include "core/local/saves.h"

#include "core/commands/load.h"
#include "core/commands/moves/departures.h"
#include "core/past/save.h"
#include "core/past/succession/succession.h"
#include "core/world/saving/snapshot.h"
#include "proto/wire/limits.h"

enum { PIECE_BYTES = 1 << 20 };

void af_resident_save(af_realm *realm, af_resident *resident, af_buffer *save)
{
    af_world_pump(resident->world, realm->wall_ms, AF_UNLIMITED);
    af_save_write_world(resident->world, realm->wall_ms, save);
    af_realm_review(realm, resident);
}

af_world *af_realm_read_save(const af_realm *realm, af_reader save, const char *name,
                             af_error *error)
{
    af_world *world = af_realm_empty_world(realm, name);
    if (af_save_load(save, world, error))
        return world;
    af_world_destroy(world);
    return NULL;
}

static AfFound *seek_travellers(const af_realm *realm, const af_world *next, af_arena *arena)
{
    AfFound *found = AF_NEW(arena, found);
    AfTransfer question = AF_TRANSFER__INIT;
    question.stage_case = AF_TRANSFER__STAGE_SEEK;
    question.seek = af_world_seek(next, arena);
    question.from_world = (char *)af_world_name_of(next);
    for (const af_resident *other = realm->by_name; other; other = other->hh.next) {
        const AfFound *there = af_world_find(other->world, &question, arena);
        for (size_t i = 0; i < there->n_all; i++)
            AF_APPEND(arena, found, all) = there->all[i];
    }
    return found;
}

AfRestored *af_realm_succeed(af_realm *realm, af_world *next, af_resident *present, bool had_name,
                             af_arena *arena)
{
    AfRestored *report = AF_NEW(arena, restored);
    int64_t wall_ms = af_realm_birth_ms(realm);
    if (present) {
        af_world_succeed(next, present->world, had_name, wall_ms, report, arena);
        af_departures_keep_marks(next, present->world);
    } else {
        af_world_revive(next, had_name, had_name ? seek_travellers(realm, next, arena) : NULL,
                        wall_ms, report, arena);
    }
    report->world = af_arena_text(arena, af_world_name_of(next));
    return report;
}

af_world *af_realm_copy_world(const af_realm *realm, af_world *source, const char *name,
                              af_error *error)
{
    af_buffer records = {0};
    af_snapshot_begin(source, true);
    for (bool is_last = false; !is_last;) {
        af_buffer piece;
        is_last = af_snapshot_take(source, PIECE_BYTES, &piece);
        af_buffer_append(&records, piece.bytes, piece.size);
        af_buffer_free(&piece);
    }
    af_world *copy = af_realm_empty_world(realm, name);
    bool ok = af_world_load_pieces(copy, &(af_reader){records.bytes, records.size}, 1);
    af_buffer_free(&records);
    if (ok)
        return copy;
    af_world_destroy(copy);
    af_error_set(error, AF_CODE_UNAVAILABLE, "the world's copy does not load");
    return NULL;
}

static bool load_next(af_realm *realm, af_reader *saves, af_arena *arena, af_error *error)
{
    af_save_label label;
    af_reader save = af_save_next(saves);
    if (!af_save_read_label(save, &label, arena, error))
        return false;
    if (af_realm_find(realm, label.world) || realm->all.count >= AF_WORLDS_MAX)
        return af_fail(error, AF_CODE_INVALID,
                       "the save is damaged: the world \"%s\" is one too many; use another copy",
                       label.world);
    af_world *world = af_realm_read_save(realm, save, label.world, error);
    if (!world)
        return false;
    af_world_reopen(world, realm->wall_ms);
    af_realm_unsettle(realm, af_realm_add(realm, world));
    return true;
}

bool af_realm_load(af_realm *realm, af_reader saves, af_error *error)
{
    af_arena arena = {0};
    bool ok = true;
    do
        ok = load_next(realm, &saves, &arena, error);
    while (ok && saves.size);
    af_arena_free(&arena);
    return ok;
}
