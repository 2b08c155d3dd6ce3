/* What a run has measured, in all and over time. */
#pragma once

#include "clients/c/affect.h"
#include "clients/cli/load/histogram.h"

#define AF_MEBIBYTE 1048576.0

/* One short span of the run. A figure that it has no sample of is NaN. */
typedef struct {
    double seconds; /* At its end. */
    double per_second;
    double p50_ms, p99_ms, update_p50_ms, update_p99_ms;
    double daemon_cpu_percent, load_cpu_percent; /* Of one core. */
    double memory_mib, journal_mib, written_mb_per_second;
} af_interval;

typedef struct {
    uint64_t done; /* Events and answers. */
    af_histogram replies, updates;
    uint64_t daemon_cpu_ms, daemon_ms; /* The time that the daemon used, and out of how much. */
    uint64_t written_bytes;            /* In the same time. */
    double load_cpu_seconds, seconds;
} af_tally;

/* All zeroes is a new one. Release it with free(meter.intervals.items). */
typedef struct {
    af_tally total;  /* Up to the last interval. */
    af_tally recent; /* Since then. */
    AF_ARRAY(af_interval) intervals;
    uint64_t errors;
    af_error first_error;
    uint64_t unsent;   /* Items that were due at that rate, and found no room in time. */
    uint64_t streamed; /* Characters in updates, less snapshots and markers. */
    AfHealth health;   /* The latest. */
    uint64_t memory_bytes_max, journal_bytes_max;
    double start, load_cpu_at_start;
} af_meter;

void af_meter_start(af_meter *meter);
void af_meter_fail(af_meter *meter, const AfError *error, uint64_t count);
void af_meter_health(af_meter *meter, const AfHealth *health);
/* Adds what is recent to the total, and returns it as an interval. */
af_interval af_meter_turn(af_meter *meter);
/* The total as one interval, with the peaks of memory and journal. */
af_interval af_meter_overall(const af_meter *meter);
