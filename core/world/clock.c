#include "core/world/clock.h"

#include <math.h>

#include "core/world/types/state.h"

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

/* A sender that may not drop the world must not bring its expiry nearer either. */
static bool must_keep_expiry(const af_world *world)
{
    return world->header.expires_ms && world->definition->saved &&
           !af_header_lets_drop(&world->header, world->job.sender);
}

/* Beyond the clock's limit it is never reached. */
static void expire_at(af_header *header, double time_ms)
{
    header->expires_ms = (int64_t)fmin(ceil(time_ms), 2.0 * AF_TIME_MS_MAX);
}

/* A slower clock takes back only what a faster one has added. */
static void rescale_expiry(af_world *world, double factor)
{
    af_header *header = &world->header;
    double left_ms = (double)(header->expires_ms - header->now_ms),
           least_ms = fmin(left_ms, (double)world->definition->expires_ms);
    expire_at(header, (double)header->now_ms + fmax(left_ms * factor, least_ms));
}

bool af_clock_wait(af_world *world, uint64_t ms, af_error *error)
{
    af_header *header = &world->header;
    if (ms > (uint64_t)(AF_TIME_MS_MAX - header->now_ms))
        return af_fail(error, AF_CODE_LIMIT,
                       "wait would take the clock past its limit of %lld years",
                       AF_TIME_MS_MAX / AF_YEAR_MS);
    header->anchor_ms += (int64_t)ms;
    if (must_keep_expiry(world))
        expire_at(header, (double)header->expires_ms + (double)ms);
    return true;
}

bool af_clock_set(af_world *world, const AfSetClock *setting, af_error *error)
{
    af_header *header = &world->header;
    if (header->manual)
        return af_fail(
            error, AF_CODE_INVALID,
            "this world's clock is manual; move it with wait, or apply `clock: realtime`");
    if (setting->has_scale_case &&
        !af_check_range("scale", setting->scale, AF_CLOCK_SCALE_MIN, AF_CLOCK_SCALE_MAX, error))
        return false;
    if (setting->has_paused_case && !setting->paused && header->guarded && must_keep_expiry(world))
        return af_fail_at(error, "paused", AF_CODE_DENIED,
                          "this world's expiry waits while it is paused, so only a role that may "
                          "drop it may end this pause");
    if (setting->has_paused_case)
        header->guarded = setting->paused &&
                          (header->guarded || (header->expires_ms && !must_keep_expiry(world)));
    anchor(header);
    if (setting->has_scale_case && must_keep_expiry(world))
        rescale_expiry(world, setting->scale / header->scale);
    header->scale = setting->has_scale_case ? setting->scale : header->scale;
    header->paused = setting->has_paused_case ? setting->paused != 0 : header->paused;
    return true;
}

void af_clock_note_downtime(af_header *header, const AfDowntime *downtime)
{
    anchor(header);
    header->halted = downtime->halt != 0;
    header->overdue |= downtime->overdue != 0;
    if (downtime->expires_ms)
        expire_at(header, (double)downtime->expires_ms);
}
