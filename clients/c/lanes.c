#include "clients/c/lanes.h"

#include <string.h>
#include <utlist.h>

enum { SWEEP_ABOVE = 8192 }; /* About 2 MB of lanes. */

/* A world's key includes its NUL, so that the common lane can have the empty key. */
static af_lane *add(af_lanes *lanes, const char *world, size_t key_size)
{
    af_lane *lane = af_alloc(sizeof *lane + key_size + 1);
    memcpy(lane->world, world, key_size);
    HASH_ADD_KEYPTR(hh, lanes->all, lane->world, key_size, lane);
    return lane;
}

static void forget(af_lanes *lanes, af_lane *lane)
{
    af_lane_set_locate(lanes, lane, 0);
    HASH_DEL(lanes->all, lane); /* NOLINT(*.Malloc): the analyser loses uthash's head */
    free(lane->cause);
    free(lane);
}

void af_lanes_init(af_lanes *lanes)
{
    *lanes = (af_lanes){0};
    lanes->common = add(lanes, "", 0);
    lanes->common->lost_ms = INT64_MIN;
}

void af_lanes_free(af_lanes *lanes)
{
    af_lane *lane, *next;
    HASH_ITER (hh, lanes->all, lane, next)
        forget(lanes, lane);
}

void af_lanes_sweep(af_lanes *lanes)
{
    if (HASH_COUNT(lanes->all) <= SWEEP_ABOVE + 2 * lanes->kept)
        return;
    af_lane *lane, *next;
    HASH_ITER (hh, lanes->all, lane, next)
        if (!lane->requests && lane != lanes->common)
            forget(lanes, lane);
    lanes->kept = HASH_COUNT(lanes->all);
}

af_lane *af_lane_of(af_lanes *lanes, const char *world)
{
    if (!world)
        return lanes->common;
    af_lane *lane;
    size_t key_size = strlen(world) + 1;
    HASH_FIND(hh, lanes->all, world, key_size, lane);
    return lane ? lane : add(lanes, world, key_size);
}

void af_lane_set_unsent(af_lanes *lanes, af_lane *lane, af_pending *unsent)
{
    if (unsent && !lane->unsent)
        DL_APPEND(lanes->backlog, lane);
    else if (!unsent && lane->unsent)
        DL_DELETE(lanes->backlog, lane);
    lane->unsent = unsent;
}

void af_lane_set_locate(af_lanes *lanes, af_lane *lane, uint64_t id)
{
    if (lane->locate_id)
        HASH_DELETE(by_locate, lanes->locating, lane);
    lane->locate_id = id;
    if (id)
        HASH_ADD(by_locate, lanes->locating, locate_id, sizeof id, lane);
}

af_lane *af_lane_locating(const af_lanes *lanes, uint64_t id)
{
    af_lane *lane;
    HASH_FIND(by_locate, lanes->locating, &id, sizeof id, lane);
    return lane;
}

void af_lane_recover(af_lane *lane)
{
    lane->lost_ms = lane->due_ms = lane->backoff_ms = 0;
    free(lane->cause);
    lane->cause = NULL;
}
