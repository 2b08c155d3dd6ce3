/* World time, as a function of the Unix time that each request is stamped with. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/table.h"
#include "proto/wire/error.h"

/* A world's clock and counters. Stored. */
typedef struct {
    int64_t now_ms;                    /* World time, as far as the timers have run. */
    int64_t wall_ms;                   /* The latest stamp. */
    int64_t anchor_ms, anchor_wall_ms; /* World time was this at that stamp. */
    double scale;
    uint8_t manual, paused;
    uint8_t halted : 1;      /* It comes from a backup, and has not been served since. */
    uint8_t overdue : 1;     /* Its expiry passed while it was not served, and was put off. */
    uint8_t guarded : 1;     /* It expires, and was paused by a role that may drop it. */
    uint8_t has_lineage : 1; /* It was made since worlds note what they are made from. */
    uint8_t maker; /* Of an instance that expires: the AfRole, if below admin, that made it. */
    uint32_t snapshots;

    uint64_t position;  /* Commands taken. */
    uint64_t moves;     /* Characters that have left. */
    int64_t expires_ms; /* When the world is to be dropped, or 0. */
    int64_t created_wall_ms;
    int64_t forgotten_wall_ms; /* The last command of the newest client that has been forgotten. */
} af_header;

_Static_assert(sizeof(af_header) == 88, "stored");

/* Whether that role may drop the world if it is saved. None stands for an admin. */
static inline bool af_header_lets_drop(const af_header *header, AfRole role)
{
    return !role || role >= (header->maker ? header->maker : AF_ROLE_ADMIN);
}

/* World milliseconds per real one; 0 while the clock stands. */
static inline double af_clock_rate(const af_header *header)
{
    return header->manual || header->paused || header->halted ? 0 : header->scale;
}

int64_t af_clock_read(const af_header *header, int64_t wall_ms);
/* When the clock will have reached that time, or AF_NEVER. 0 if it has: the latest stamp may lie in
 * the future, once the system's clock has been set back. */
int64_t af_clock_wall_at(const af_header *header, int64_t time_ms);

/* Runs the timers up to the latest stamp, and sets the time. False if the job must pause. */
bool af_clock_catch_up(af_world *world);

void af_clock_set_manual(af_header *header, bool manual);
/* Neither brings the expiry nearer in real time, unless the job's sender may drop the world. */
bool af_clock_wait(af_world *world, uint64_t ms, af_error *error);
bool af_clock_set(af_world *world, const AfSetClock *setting, af_error *error);
void af_clock_note_downtime(af_header *header, const AfDowntime *downtime);
