/* A world does not end while it has visitors, or anyone on the way out. Until the courier has sent
 * them home it is closing, and its requests wait. Nothing marks that on disk: after a crash, the
 * drop is sent again or the expiry is noticed again. */
#pragma once

#include "server/worlds/host.h"

/* True if the world may be dropped now. If not, it is closing: ask again in a later turn. */
bool af_host_may_end(af_host *host);
/* True if the first call has been set aside until the world is no longer closing, or has been
 * refused because the daemon is stopping. */
bool af_closing_defers(af_host *host);
/* In each turn, after the courier's. */
void af_closing_serve(af_host *host);
/* Before a stop: has the unsaved worlds send their visitors home. True once they have. */
bool af_closing_is_done(af_hosts *hosts);
