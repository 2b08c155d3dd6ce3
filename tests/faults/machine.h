/* The daemon without its sockets, threads or clock: each piece of work that a thread would do waits
 * here, and the fixture's dice say which goes next. Its clock is the fixture's wall_ms. So a run
 * depends on its seed alone. */
#pragma once

#include "server/call/call.h"
#include "server/server.h"

extern af_server server;

/* Opens the folder and recovers. */
bool machine_start(const char *folder, af_error *error);
/* One turn of the loop, or one piece of a thread's work. */
void machine_step(void);
/* As on SIGTERM. */
void machine_stop(void);
/* False if it has to wait. Otherwise `done` gets the call once it is answered. */
bool machine_submit(const AfRequest *request, const char *client, void (*done)(af_call *));
