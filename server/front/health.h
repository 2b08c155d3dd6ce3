/* Reports how the daemon itself is doing, for a Status request and for /metrics. It only reads, and
 * counts only the worlds that the asker's token is for. */
#pragma once

#include "server/durable/checkpoint.h"

typedef struct {
    const af_hosts *hosts;
    const af_connections *connections;
    const af_capacity *capacity;
    const af_checkpoints *checkpoints;
    const af_metrics *metrics;
} af_monitor;

/* Answers a Status. */
void af_health_report(const af_monitor *monitor, af_call *call);
/* Appends every metric, in Prometheus's text format. */
void af_health_write_metrics(const af_monitor *monitor, const af_caller *asker, af_buffer *text);
