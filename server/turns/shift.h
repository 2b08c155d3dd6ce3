/* In a shift, a worker thread has a world for a few milliseconds and runs its ordinary calls in
 * order, with a pump between them as on the loop. Meanwhile the loop gives it further calls and
 * takes the results, so neither waits for the other. A shift ends when it runs out of calls or of
 * time, and at anything that needs the loop: a long job, a long pump or the world's expiry. */
#pragma once

#include "server/worlds/host.h"

typedef struct af_shifts af_shifts;

/* All of these are called on the loop. */
struct af_shifts {
    af_writer workers;
    /* For each call that has run, in order. The world is away, and the host's summary has the
     * position that the call left it at. */
    void (*on_run)(af_shifts *shifts, af_host *host, af_call *call);
    /* There may be room for more calls. */
    void (*on_room)(af_shifts *shifts, af_host *host);
    /* The host is still away. If it `is_stuck`, the `paused` call has outrun its budget or, without
     * one, the pump has. */
    void (*on_over)(af_shifts *shifts, af_host *host, const af_call *paused, bool is_stuck);

    af_task *unsent; /* Shifts go to the workers together, as each waking of one costs. */
    uint64_t unsent_ns;
};

/* Whether a shift may run it: all that follows its job must be possible without the world. */
bool af_shift_may_run(const af_host *host, const af_call *call);
/* The host goes away. A `brief` shift lets the loop have the world again sooner. */
void af_shift_begin(af_shifts *shifts, af_host *host, bool is_brief);
/* For a host on a shift, which takes only a few milliseconds of calls at a time. */
bool af_shift_has_room(const af_host *host);
/* Moves the host's first call to its shift. It is back in its place if the shift does not run it.
 */
void af_shift_give(af_host *host);

/* Starts the shifts that have begun: at once, or if one of them has waited long enough. */
void af_shifts_send(af_shifts *shifts, bool at_once);
/* Works one of the shifts that wait for a busy worker. False if there is none. */
bool af_shifts_help(af_shifts *shifts);
