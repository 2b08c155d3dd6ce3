/* Tells systemd how the daemon is. Does nothing outside a unit, or if built without libsystemd. */
#pragma once

#include <uv.h>

/* For `systemctl status`, while the start is held up. */
void af_notify_waiting(const char *cause);
/* Also starts feeding the unit's watchdog from `loop`, so that a loop that hangs starves it. The
 * timer is closed with the loop's other handles. */
void af_notify_ready(uv_loop_t *loop);
void af_notify_stopping(void);
