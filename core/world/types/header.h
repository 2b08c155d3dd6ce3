/* A world's clock and counters. They are stored as they lie, in its first record. */
#pragma once

#include <stdbool.h>

#include "affect/v1/protocol.pb-c.h"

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
