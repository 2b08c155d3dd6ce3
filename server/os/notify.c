#include "server/os/notify.h"

#ifdef AF_SYSTEMD
#include <systemd/sd-daemon.h>

#include "proto/wire/buffer.h"

enum { FEEDS_PER_TIMEOUT = 4 };

static bool has_waited;

static void feed_watchdog(uv_timer_t *timer)
{
    (void)timer;
    sd_notify(0, "WATCHDOG=1");
}

void af_notify_waiting(const char *cause)
{
    sd_notifyf(0, "STATUS=Waiting for %s", cause);
    has_waited = true;
}

void af_notify_ready(uv_loop_t *loop)
{
    static uv_timer_t timer;
    uint64_t timeout_us;
    sd_notify(0, has_waited ? "READY=1\nSTATUS=" : "READY=1");
    if (sd_watchdog_enabled(0, &timeout_us) <= 0)
        return;
    uv_timer_init(loop, &timer);
    uv_timer_start(&timer, feed_watchdog, 0, AF_GREATER(timeout_us / 1000 / FEEDS_PER_TIMEOUT, 1));
}

void af_notify_stopping(void)
{
    sd_notify(0, "STOPPING=1");
}

#else

void af_notify_waiting(const char *cause)
{
    (void)cause;
}

void af_notify_ready(uv_loop_t *loop)
{
    (void)loop;
}

void af_notify_stopping(void)
{
}

#endif
