/* The workload that is most like a game: witnessed deeds, gossip, facts, queries and streams. */
#pragma once

#include "clients/cli/load/crowd.h"

/* As in af_workload. */
AfRequest af_town_stir(af_crowd *crowd, uint32_t first, uint32_t count);
AfRequest af_town_next(af_crowd *crowd, uint32_t count);

/* One connection's share of the tenth of the characters that is followed. */
AfRequest af_town_subscribe(af_crowd *crowd, uint32_t connection, uint32_t connections);
