/* af_arena_take, inline for the files of this folder. */
#pragma once

#include "proto/wire/arena.h"

void af_arena_add_block(af_arena *arena, size_t needed);

static inline void *af_bump(af_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        af_arena_add_block(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}
