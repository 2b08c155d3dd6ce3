/* Makes forks, which are unsaved copies of a world with its state. The source is captured while it
 * goes on serving, rebuilt from its history or loaded from a save, and the new world is made on
 * another thread. */
#pragma once

#include "server/past/past.h"

/* For the empty host whose first call asks for one. The host is away until the fork is made or
 * refused, and `done` then finds it back, with the reply to that call framed. */
void af_fork_begin(af_past *past, af_host *host, void (*done)(af_host *host));
