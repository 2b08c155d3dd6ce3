#include "core/world/memory_cap.h"

#include "core/world/world.h"

enum {
    /* Other worlds grow meanwhile, so the gauge is read again after this much. */
    CREDIT_BYTES = 8 << 20,
    MARGIN_BYTES = 1 << 20, /* Nearer to the cap, it would be read for every event. */
};

void af_world_meter(af_world *world, af_gauge gauge, bool is_full)
{
    world->room.gauge = gauge;
    world->room.credit = is_full ? 0 : CREDIT_BYTES;
    world->room.ceiling = is_full ? 0 : SIZE_MAX;
}

static bool take(af_world_room *room, size_t bytes)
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

bool af_check_room(af_world *world, size_t bytes, af_error *error)
{
    return take(&world->room, bytes) ||
           af_fail(error, AF_CODE_LIMIT,
                   "this needs about %zu MiB, and %zu MiB are left under the daemon's max-memory; "
                   "remove characters or drop a world, or raise it",
                   (bytes >> 20) + 1, world->room.ceiling >> 20);
}

void af_room_spend(af_world *world, size_t bytes)
{
    world->room.credit -= AF_LESSER(world->room.credit, bytes);
}

void af_room_waive(af_world *world, bool waived)
{
    world->room.waived = waived;
    world->room.ceiling = SIZE_MAX;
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

bool af_room_allows_turn(af_world *world, const af_timer *turn)
{
    af_world_room *room = &world->room;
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

void af_room_hand_over_lulls(af_world *world, AfReply *answer, af_arena *arena)
{
    af_world_room *room = &world->room;
    AF_EACH (lull, &room->lulls)
        AF_APPEND(arena, answer, lulls) = af_arena_copy(arena, lull, sizeof *lull);
    room->lulls.count = 0;
    room->in_lull = false;
}
