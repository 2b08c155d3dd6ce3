/* The world's time queue: what time brings about, other than the fading of a character's own state.
 * Timers run in the order of (time, a hash of their subject), before any later request. */
#pragma once

#include "core/base/heap.h"
#include "core/base/names.h"

/* Stored. */
typedef enum {
    AF_TIMER_EXPIRY,
    AF_TIMER_GOSSIP,
    AF_TIMER_DEED_ID,
    AF_TIMER_SORROW,
    AF_TIMER_AFTERMATH,
    AF_TIMER_FORMER,
    AF_TIMER_KINDS
} af_timer_kind;

typedef struct {
    af_table table;
    af_heap heap;
    af_map by_subject[AF_TIMER_KINDS];
} af_timers;

/* Stored. */
typedef struct {
    int64_t due_ms;
    uint64_t order;
    uint32_t kind;
    af_name subject;
} af_timer;

extern const af_table_type af_timers_type;

/* A subject has at most one timer of each kind. AF_NEVER cancels it. */
void af_timer_set(af_world *world, af_timer_kind kind, af_name subject, int64_t due_ms);
bool af_timer_is_set(const af_world *world, af_timer_kind kind, af_name subject);
/* AF_NEVER if there is none. */
int64_t af_timer_due(const af_world *world, af_timer_kind kind, af_name subject);
/* Runs each at its own world time. False if the job must pause. */
bool af_timers_run(af_world *world, int64_t until_ms);
/* All but the table. */
void af_timers_free(af_timers *timers);
