/* The undisturbed run: the commands that the daemon takes, played once on bare worlds that are
 * never stored, and only when a recovery has shown that they survived. */
#pragma once

#include "core/engine.h"

/* Plays what the recovered journal reaches, and forgets the rest. Returns what is wrong, or NULL:
 * a command was taken twice, a traveller was let go before it arrived, or the daemon's worlds
 * differ from the twin's. */
const char *twin_compare(void);
bool twin_has_taken(const char *client, uint64_t number);
/* The digest that the world had just before one of its commands, at random; or NULL. */
const char *twin_recall(const char *name, uint64_t *position);
/* How many restores or rewinds have survived, in all runs so far. */
size_t twin_swaps(bool rewinds);
/* How many of those commands had an event of that kind applied, in all runs so far. */
size_t twin_count(AfEvent__KindCase kind);
void twin_clear(void);
