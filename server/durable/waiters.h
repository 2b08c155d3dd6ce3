/* The calls that wait for a checkpoint. Each asks for the snapshots of the worlds that it concerns,
 * and is claimed by the first round that has them all. */
#pragma once

#include "server/durable/large_snapshots.h"

typedef struct {
    uint64_t asks;                /* Numbers the calls. */
    af_call *requested, *claimed; /* Waiting for a later round, and for this one. */
} af_waiters;

void af_waiters_add(af_waiters *waiters, af_call *call, const af_commits *commits, af_hosts *hosts,
                    const af_large_snapshots *large);
/* At the start of a round, once its snapshots have begun. */
void af_waiters_claim(af_waiters *waiters, af_hosts *hosts, const af_large_snapshots *large);
/* At its end. */
void af_waiters_release(af_waiters *waiters);
