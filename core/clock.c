#include "core/clock.h"

#include <math.h>

#include "core/world.h"

int64_t af_clock_read(const af_header *header, int64_t wall_ms)
{
    double elapsed_ms = (double)(AF_GREATER(wall_ms, header->wall_ms) - header->anchor_wall_ms);
    return header->anchor_ms + (int64_t)af_clamp(elapsed_ms * af_clock_rate(header), 0,
                                                 (double)(AF_TIME_MS_MAX - header->anchor_ms));
}

int64_t af_clock_wall_at(const af_header *header, int64_t time_ms)
{
    if (time_ms <= af_clock_read(header, 0))
        return 0;
    if (time_ms > AF_TIME_MS_MAX || af_clock_rate(header) == 0)
        return AF_NEVER;
    return header->anchor_wall_ms +
           (int64_t)ceil((double)(time_ms - header->anchor_ms) / af_clock_rate(header));
}

bool af_clock_catch_up(af_world *world)
{
    int64_t until_ms = af_clock_read(&world->header, 0);
    if (!af_timers_run(world, until_ms))
        return false;
    world->header.now_ms = until_ms;
    return true;
}

static void anchor(af_header *header)
{
    header->anchor_ms = header->now_ms;
    header->anchor_wall_ms = header->wall_ms;
}

void af_clock_set_manual(af_header *header, bool manual)
{
    if (header->manual != manual) {
        anchor(header);
        header->manual = manual;
    }
}

bool af_clock_wait(af_header *header, uint64_t ms, af_error *error)
{
    if (ms > (uint64_t)(AF_TIME_MS_MAX - header->now_ms))
        return af_fail(error, AF_CODE_LIMIT,
                       "wait would take the clock past its limit of %lld years",
                       AF_TIME_MS_MAX / AF_YEAR_MS);
    header->anchor_ms += (int64_t)ms;
    return true;
}

bool af_clock_set(af_header *header, const AfSetClock *setting, af_error *error)
{
    if (header->manual)
        return af_fail(
            error, AF_CODE_INVALID,
            "this world's clock is manual; move it with wait, or apply `clock: realtime`");
    if (setting->has_scale_case &&
        !af_check_range("scale", setting->scale, AF_CLOCK_SCALE_MIN, AF_CLOCK_SCALE_MAX, error))
        return false;
    anchor(header);
    header->scale = setting->has_scale_case ? setting->scale : header->scale;
    header->paused = setting->has_paused_case ? setting->paused != 0 : header->paused;
    return true;
}
