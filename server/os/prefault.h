/* Touches fresh memory ahead of need. A page that is new to the process costs a fault and the
 * zeroing of 2 MiB. While commands flow, a worker pays that cost and leaves the pages free in the
 * allocator, so that the loop does not. It never takes the daemon near its limit of memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "server/os/loop.h"

typedef struct {
    uv_work_t work;
    bool is_filling;
    uint64_t filled_at_bytes; /* Of the journal. */
} af_prefault;

/* `command_bytes` is the running total of what has been journalled. */
void af_prefault_serve(af_prefault *prefault, af_loop *loop, uint64_t command_bytes,
                       size_t memory_left);
