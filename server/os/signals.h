/* Hears SIGTERM and SIGINT. Every thread blocks them and none takes them, so a request to stop
 * stays pending with the process. It therefore outlives the exec by which a node starts over. */
#pragma once

#include <stdbool.h>
#include <uv.h>

/* Call it before any other thread starts. A request to stop then ends the process at once, and with
 * success, as there is nothing to save until the loop runs. SIGHUP is held back. */
void af_signals_watch(void);
/* From now on a request to stop wakes this handle instead, once. */
void af_signals_forward(uv_async_t *stop);
/* "SIGTERM" or "SIGINT", or NULL if neither has come. */
const char *af_signals_stop_asked(void);
/* For this thread, and so across an exec from it. */
void af_signals_hold_hangup(bool held);
