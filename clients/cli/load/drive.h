/* Keeps many connections busy from one thread, and times what comes back. */
#pragma once

#include <signal.h>

#include "clients/cli/cli.h"
#include "clients/cli/load/meter.h"
#include "clients/cli/load/workloads.h"

typedef struct {
    const af_workload *workload;
    const char *world_file; /* NULL for the built-in world. */
    uint32_t worlds;
    char **world_names;  /* The first is cli->world. */
    uint32_t characters; /* In each world. */
    uint32_t connections, batch;
    uint32_t in_flight; /* Requests on each connection. */
    double seconds;
    double rate;   /* Items a second over all connections; 0 for as fast as they are answered. */
    uint32_t past; /* Items for each character, before the clock starts. */
} af_load_plan;

/* Runs the plan against its worlds, or until `interrupted` is set, and waits for every answer.
 * False after reporting that it could not start. */
bool af_load_drive(const af_cli *cli, const af_load_plan *plan, af_crowd *crowd,
                   const volatile sig_atomic_t *interrupted, af_meter *meter);
