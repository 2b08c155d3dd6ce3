/* Where the command plays stories and tries worlds: on an engine in its own process or, if it is
 * asked to, on a private daemon. Whatever fails here is reported on stderr. */
#pragma once

#include "clients/cli/files/private_daemon.h"

/* All zeroes is a closed one, which will use the engine. */
typedef struct {
    bool uses_daemon;
    af_client *client; /* NULL while it is not running. A restart makes a new one. */
    af_private_daemon daemon;
} af_venue;

/* A client with an engine of its own. It cannot fail. */
af_client *af_engine_client(void);

/* Close it even if this fails. */
bool af_venue_open(af_venue *venue);
/* Goes on from what has been saved. Unless it crashes, unsaved worlds first send their visitors
 * home. */
bool af_venue_restart(af_venue *venue, bool crashes);
/* False if a daemon had died, or did not stop cleanly. */
bool af_venue_close(af_venue *venue);
