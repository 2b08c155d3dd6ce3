#include "server/os/loop.h"

void af_loop_start_clock(af_loop *loop)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    loop->started_wall_ms = now.tv_sec * 1000 + now.tv_usec / 1000;
    loop->started_ns = uv_hrtime();
}

int64_t af_wall_ms(const af_loop *loop)
{
    return loop->started_wall_ms + (int64_t)((uv_hrtime() - loop->started_ns) / AF_NS_PER_MS);
}

static void wake_up(uv_idle_t *idle)
{
    (void)idle;
}

void af_loop_hurry(af_loop *loop)
{
    uv_idle_start(&loop->hurry, wake_up);
}
