/* Keeps many connections busy from one thread, and times what comes back. */
#pragma once

#include <signal.h>

#include "clients/cli/cli.h"
#include "clients/cli/load/histogram.h"
#include "clients/cli/load/workloads.h"

typedef struct {
    const af_workload *workload;
    uint32_t characters, connections, batch;
    uint32_t in_flight; /* Requests on each connection. */
    double seconds;
    double rate; /* Items a second over all connections; 0 for as fast as they are answered. */
} af_load_plan;

typedef struct {
    uint64_t done, errors; /* Events or answers. */
    uint64_t unsent;       /* Those that were due at that rate, and found no room in time. */
    double seconds;        /* Until the last answer. */
    af_histogram latency;
    af_error first_error;
} af_load_result;

/* Runs the plan against cli->world, or until `interrupted` is set, and waits for every answer.
 * False after reporting that it could not connect. */
bool af_load_drive(const af_cli *cli, const af_load_plan *plan, af_crowd *crowd,
                   const volatile sig_atomic_t *interrupted, af_load_result *result);
