#include "server/call/metrics.h"

#include <inttypes.h>
#include <string.h>

static const uint64_t bounds_us[AF_DURATION_BOUNDS] = {
    250, 500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 1000000, 5000000};

void af_durations_note(af_durations *durations, uint64_t ns)
{
    size_t bucket = 0;
    while (bucket < AF_DURATION_BOUNDS && ns > bounds_us[bucket] * 1000)
        bucket++;
    durations->counts[bucket]++;
    durations->sum_ns += ns;
}

void af_metrics_count(af_metrics *metrics, const AfReply *reply)
{
    metrics->requests_refused += reply->kind_case == AF_REPLY__KIND_ERROR;
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED && !reply->published->repeated) {
        metrics->events += reply->published->applied;
        metrics->events_refused += reply->published->n_refusals;
    }
}

static void write_head(af_buffer *text, const char *name, const char *type, const char *help)
{
    af_buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void af_metric_write(af_buffer *text, const char *name, const char *help, double value)
{
    write_head(text, name, strstr(name, "_total") ? "counter" : "gauge", help);
    af_buffer_printf(text, "%s %.15g\n", name, value);
}

void af_durations_write(af_buffer *text, const char *name, const char *help,
                        const af_durations *durations)
{
    uint64_t count = 0;
    write_head(text, name, "histogram", help);
    for (size_t i = 0; i < AF_DURATION_BOUNDS; i++)
        af_buffer_printf(text, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                         (double)bounds_us[i] / 1e6, count += durations->counts[i]);
    count += durations->counts[AF_DURATION_BOUNDS];
    af_buffer_printf(text,
                     "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n%s_sum %.6f\n%s_count %" PRIu64 "\n",
                     name, count, name, (double)durations->sum_ns / 1e9, name, count);
}
