/* Memory that is new to the process costs a fault and a zeroing, of 2 MiB at a time. While commands
 * flow, a worker pays for that ahead of need, and leaves the pages free in the allocator. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

typedef struct af_server af_server;

typedef struct {
    uv_work_t work;
    bool is_filling;
    uint64_t filled_at_bytes; /* Of the journal. */
} af_prefault;

void af_prefault_serve(af_server *server);
