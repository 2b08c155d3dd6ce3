/* The daemon's event loop, its clock, and whether it is stopping. The loop's thread owns every
 * connection, and every world that is not away. Other threads may read the clock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uv.h>

#define AF_NS_PER_MS UINT64_C(1000000)
/* The struct that holds `pointer` as its `member`. */
#define AF_OWNER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

typedef struct {
    uv_loop_t uv;
    uv_idle_t hurry;
    unsigned threads; /* How many run worlds, this one included. */
    int64_t started_wall_ms;
    uint64_t started_ns;
    /* 0 until the daemon is asked to stop. Visitors then have until this time to get home. */
    int64_t stop_by_wall_ms;
    bool stopping; /* No more requests are taken. It is never cleared. */
} af_loop;

void af_loop_start_clock(af_loop *loop);
/* Unix time that never steps while the daemon runs. */
int64_t af_wall_ms(const af_loop *loop);
/* Keeps the loop from sleeping before its next pass, for callbacks that run before it polls. */
void af_loop_hurry(af_loop *loop);
