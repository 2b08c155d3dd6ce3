/* Covers the time in which a node starts over, when no loop is there to hear a signal. A node has
 * nothing to save then, so a request to stop must end it at once, and with success. */
#pragma once

/* From now on SIGTERM and SIGINT, also one that has been held back, exit with success. */
void af_signals_exit_on_stop(void);
/* Holds back SIGTERM, SIGINT and SIGHUP in this thread, and so across an exec from it. */
void af_signals_hold(void);
/* Lets all three through again. Call it once they have handlers. */
void af_signals_release(void);
