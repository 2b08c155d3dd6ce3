/* What the daemon may ask about a kind of event. The answers come from the one table in
 * events.c. This is part of engine.h. */
#pragma once

#include <stdbool.h>

#include "affect/v1/protocol.pb-c.h"

/* What an event does to the size of a world. It decides what is let through when space is short. */
typedef enum {
    AF_EVENT_GROWS = 1,
    AF_EVENT_MAY_GROW,     /* Its handler works out whether it does. */
    AF_EVENT_FREES_MEMORY, /* Applied even at the cap on memory. */
    AF_EVENT_ONLY_SHRINKS, /* Applied even when the disk is short, too. */
} af_growth;

/* The least that may send it. */
AfRole af_event_role(const AfEvent *event);
af_growth af_event_growth(const AfEvent *event);
/* If so, it can bring about the world's expiry. */
bool af_event_moves_clock(const AfEvent *event);
/* Whether it changes the past, and so must also reach those who have moved to other worlds. */
bool af_event_amends(const AfEvent *event);
