#include "core/world/job/memory_cap.h"

#include "core/world/types/state.h"

enum {
    /* Other worlds grow meanwhile, so the gauge is read again after this much. */
    CREDIT_BYTES = 8 << 20,
    MARGIN_BYTES = 1 << 20, /* Nearer to the cap, it would be read for every event. */
};

void af_world_meter(af_world *world, af_gauge gauge, bool is_full)
{
    world->memory_cap.gauge = gauge;
    world->memory_cap.credit = is_full ? 0 : CREDIT_BYTES;
    world->memory_cap.ceiling = is_full ? 0 : SIZE_MAX;
}

static bool take(af_memory_cap *room, size_t bytes)
{
    if (!room->gauge.read || room->recorded || room->waived)
        return true;
    if (bytes <= room->credit) {
        room->credit -= bytes;
        return true;
    }
    if (bytes > room->ceiling)
        return false;
    size_t left = room->gauge.read(room->gauge.context);
    left -= AF_LESSER(left, MARGIN_BYTES);
    if (bytes > left) {
        room->ceiling = left;
        return false;
    }
    room->credit = AF_LESSER(left - bytes, CREDIT_BYTES);
    return true;
}

bool af_memory_cap_check(af_world *world, size_t bytes, af_error *error)
{
    return take(&world->memory_cap, bytes) ||
           af_fail(error, AF_CODE_LIMIT,
                   "this needs about %zu MiB, and %zu MiB are left under the daemon's max-memory; "
                   "remove characters or drop a world, or raise it",
                   (bytes >> 20) + 1, world->memory_cap.ceiling >> 20);
}

void af_memory_cap_spend(af_world *world, size_t bytes)
{
    world->memory_cap.credit -= AF_LESSER(world->memory_cap.credit, bytes);
}

void af_memory_cap_waive(af_world *world, bool waived)
{
    world->memory_cap.waived = waived;
    world->memory_cap.ceiling = SIZE_MAX;
}

static int compare_turn(const af_timer *turn, uint64_t ms, uint64_t order)
{
    return (uint64_t)turn->due_ms != ms ? AF_ORDER((uint64_t)turn->due_ms, ms)
                                        : AF_ORDER(turn->order, order);
}

static bool was_left_out(const AfReply *recorded, const af_timer *turn)
{
    for (size_t i = 0; i < recorded->n_lulls; i++) {
        const AfLull *lull = recorded->lulls[i];
        if (compare_turn(turn, lull->first_ms, lull->first_order) >= 0 &&
            compare_turn(turn, lull->last_ms, lull->last_order) <= 0)
            return true;
    }
    return false;
}

bool af_memory_cap_allows_turn(af_world *world, const af_timer *turn)
{
    af_memory_cap *room = &world->memory_cap;
    if (room->recorded)
        return !was_left_out(room->recorded, turn);
    /* The last lull that an answer can hold goes on until the next command. */
    if (room->lulls.count < AF_LULLS_MAX && take(room, AF_BYTES_PER_TOUCH)) {
        room->in_lull = false;
        return true;
    }
    if (!room->in_lull) {
        AfLull lull = AF_LULL__INIT;
        lull.first_ms = (uint64_t)turn->due_ms;
        lull.first_order = turn->order;
        AF_PUSH(&room->lulls) = lull;
    }
    AfLull *lull = &room->lulls.items[room->lulls.count - 1];
    lull->last_ms = (uint64_t)turn->due_ms;
    lull->last_order = turn->order;
    room->in_lull = true;
    room->missed++;
    return false;
}

void af_memory_cap_hand_over_lulls(af_world *world, AfReply *answer, af_arena *arena)
{
    af_memory_cap *room = &world->memory_cap;
    AF_EACH (lull, &room->lulls)
        AF_APPEND(arena, answer, lulls) = af_arena_copy(arena, lull, sizeof *lull);
    room->lulls.count = 0;
    room->in_lull = false;
}
