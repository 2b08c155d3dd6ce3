/* A save is one whole world as bytes. Saves are stored data, so each later release must open them.
 * One may come from a player's disk, so nothing in it is trusted. This is part of engine.h.
 *
 * It begins with the 8 bytes "AFFSAVE\x1a", then the format and the length of the world's name as
 * 32-bit little-endian numbers, then that name. Clients read so far; the rest is the daemon's. */
#pragma once

#include "core/base/record.h"
#include "core/world/types/handle.h"
#include "proto/wire/error.h"

#define AF_SAVE_MAGIC "AFFSAVE\x1a"

typedef struct {
    const char *world;
    int64_t taken_wall_ms; /* Unix time. */
    uint64_t record_bytes; /* Before compression. Writing fills it in. */
} af_save_label;

/* Appends the save of the world that has these pieces of a whole snapshot. */
void af_save_write(af_save_label label, const af_reader *pieces, size_t count, af_buffer *save);
/* The same for a world that is at hand, and has no snapshot open. */
void af_save_write_world(af_world *world, int64_t taken_wall_ms, af_buffer *save);

/* Takes the first of several saves that follow one another. If that one's label is wrong, it takes
 * all that is left, and reading that says why. */
af_reader af_save_next(af_reader *saves);
/* Quick, whatever the size. Fails for a file that is no save, or is cut or of a newer format. */
bool af_save_read_label(af_reader save, af_save_label *label, af_arena *arena, af_error *error);
/* Fills an empty world, which may have another name. It unpacks no more than `record_bytes`. */
bool af_save_load(af_reader save, af_world *world, af_error *error);
