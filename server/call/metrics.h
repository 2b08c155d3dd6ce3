/* Counts requests, events and durations, and writes figures in Prometheus's text format. Only the
 * loop's thread counts. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/buffer.h"

enum { AF_DURATION_BOUNDS = 12 };

typedef struct {
    uint64_t counts[AF_DURATION_BOUNDS + 1], sum_ns;
} af_durations;

typedef struct {
    uint64_t requests, requests_refused, events, events_refused;
    af_durations commits, turns;
} af_metrics;

void af_durations_note(af_durations *durations, uint64_t ns);
/* Counts the events and refusals in a world's reply. */
void af_metrics_count(af_metrics *metrics, const AfReply *reply);
/* A name that has "_total" in it is a counter's, and any other a gauge's. */
void af_metric_write(af_buffer *text, const char *name, const char *help, double value);
void af_durations_write(af_buffer *text, const char *name, const char *help,
                        const af_durations *durations);
