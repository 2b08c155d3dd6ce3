/* Puts a world that has been built from a save or from the history in the place of a host's own, or
 * of none. The host is halted from before it is built until it is safe, so that its calls wait.
 *
 * No command is journalled for it. The new world has the next position, which makes a replay pass
 * over the old one's commands, and it counts from when its whole snapshot is stored. */
#pragma once

#include "server/durable/checkpoint.h"
#include "server/past/bases.h"

typedef struct af_swap af_swap;

typedef struct {
    af_checkpoints *checkpoints;
    af_base_taker *bases;
    af_swap *all;
} af_swaps;

/* For a host's first call, in that call's arena. */
struct af_swap {
    af_swaps *swaps;
    af_host *host;
    af_call *call;

    af_world *world; /* These are for af_swap_in. */
    af_base base;    /* Its kind and its parent. */
    bool had_name;
    AfFound *found;
    AfRestored *report;

    bool is_ready; /* It waits for a snapshot of the old world to end. */
    int64_t wall_ms;
    af_call *streams; /* Their requests, to be run again. */
    af_swap *next, *prev;
};

void af_swap_begin(af_swaps *swaps, af_swap *swap, af_host *host);
/* Either of these ends it, and finishes the call. The second refuses with call->error. */
void af_swap_in(af_swap *swap);
void af_swap_give_up(af_swap *swap);

void af_swaps_serve(af_swaps *swaps);
/* Frames that host's answer to a Transfer.seek. */
void af_seek_answer(const af_host *host, af_call *call);
