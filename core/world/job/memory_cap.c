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

static bool take(af_memory_cap *cap, size_t bytes)
{
    if (!cap->gauge.read || cap->recorded || cap->waived)
        return true;
    if (bytes <= cap->credit) {
        cap->credit -= bytes;
        return true;
    }
    if (bytes > cap->ceiling)
        return false;
    size_t left = cap->gauge.read(cap->gauge.context);
    left -= AF_LESSER(left, MARGIN_BYTES);
    if (bytes > left) {
        cap->ceiling = left;
        return false;
    }
    cap->credit = AF_LESSER(left - bytes, CREDIT_BYTES);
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
    af_memory_cap *cap = &world->memory_cap;
    if (cap->recorded)
        return !was_left_out(cap->recorded, turn);
    /* An answer holds only so many lulls, so the last one goes on until the next command. */
    if (cap->lulls.count < AF_LULLS_MAX && take(cap, AF_BYTES_PER_TOUCH)) {
        cap->in_lull = false;
        return true;
    }
    if (!cap->in_lull) {
        AfLull lull = AF_LULL__INIT;
        lull.first_ms = (uint64_t)turn->due_ms;
        lull.first_order = turn->order;
        AF_PUSH(&cap->lulls) = lull;
    }
    AfLull *lull = &cap->lulls.items[cap->lulls.count - 1];
    lull->last_ms = (uint64_t)turn->due_ms;
    lull->last_order = turn->order;
    cap->in_lull = true;
    cap->missed++;
    return false;
}

void af_memory_cap_hand_over_lulls(af_world *world, AfReply *answer, af_arena *arena)
{
    af_memory_cap *cap = &world->memory_cap;
    AF_EACH (lull, &cap->lulls)
        AF_APPEND(arena, answer, lulls) = af_arena_copy(arena, lull, sizeof *lull);
    cap->lulls.count = 0;
    cap->in_lull = false;
}
