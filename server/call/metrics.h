/* What the daemon counts of itself, and that in Prometheus's text format. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/buffer.h"

typedef struct af_connection af_connection;

enum { AF_DURATION_BOUNDS = 12 };

typedef struct {
    uint64_t counts[AF_DURATION_BOUNDS + 1], sum_ns;
} af_durations;

typedef struct {
    uint64_t requests, requests_refused, events, events_refused;
    af_durations commits, turns;
} af_metrics;

void af_durations_note(af_durations *durations, uint64_t ns);
/* Of a world's reply. */
void af_metrics_count(af_metrics *metrics, const AfReply *reply);
void af_metrics_write(const af_connection *asker, af_buffer *text);
