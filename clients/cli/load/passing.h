/* The workload `crowd`: deeds by passing players, before witnesses, in a world whose memories are
 * full. */
#pragma once

#include "clients/cli/load/crowd.h"

/* As in af_workload. */
AfRequest af_passing_next(af_crowd *crowd, uint32_t count);
