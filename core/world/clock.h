/* Works out world time from the Unix time that each request is stamped with. World time never
 * runs backwards and never passes AF_TIME_MS_MAX, whatever the stamps do. */
#pragma once

#include "core/world/types/handle.h"
#include "core/world/types/header.h"
#include "proto/wire/error.h"

/* World milliseconds per real one; 0 while the clock stands. */
static inline double af_clock_rate(const af_header *header)
{
    return header->manual || header->paused || header->halted ? 0 : header->scale;
}

int64_t af_clock_read(const af_header *header, int64_t wall_ms);
/* When the clock will have reached that time, or AF_NEVER. 0 if it has: the latest stamp may lie in
 * the future, once the system's clock has been set back. */
int64_t af_clock_wall_at(const af_header *header, int64_t time_ms);

void af_clock_set_manual(af_header *header, bool manual);
/* Neither brings the expiry nearer in real time, unless the job's sender may drop the world. */
bool af_clock_wait(af_world *world, uint64_t ms, af_error *error);
bool af_clock_set(af_world *world, const AfSetClock *setting, af_error *error);
void af_clock_note_downtime(af_header *header, const AfDowntime *downtime);
