#include "clients/cli/load/meter.h"

#include <math.h>
#include <time.h>

#include "clients/cli/cli.h"

static double own_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

void af_meter_start(af_meter *meter)
{
    meter->start = af_cli_seconds();
    meter->load_cpu_at_start = own_cpu_seconds();
    meter->streamed = 0;
}

void af_meter_fail(af_meter *meter, const AfError *error, uint64_t count)
{
    if (!meter->errors)
        af_error_from_message(&meter->first_error, error);
    meter->errors += count;
}

void af_meter_health(af_meter *meter, const AfHealth *health)
{
    const AfHealth *last = &meter->health;
    /* A restart sets both back. */
    if (last->memory_bytes && health->uptime_ms >= last->uptime_ms &&
        health->cpu_ms >= last->cpu_ms) {
        meter->recent.daemon_cpu_ms += health->cpu_ms - last->cpu_ms;
        meter->recent.written_bytes += health->written_bytes - last->written_bytes;
        meter->recent.daemon_ms += health->uptime_ms - last->uptime_ms;
    }
    meter->health = *health;
    meter->memory_bytes_max = AF_GREATER(meter->memory_bytes_max, health->memory_bytes);
    meter->journal_bytes_max = AF_GREATER(meter->journal_bytes_max, health->journal_bytes);
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static double quantile_ms(const af_histogram *histogram, double share)
{
    return histogram->count ? af_histogram_quantile_ms(histogram, share) : NAN;
}

static af_interval interval_of(const af_meter *meter, const af_tally *tally, uint64_t memory_bytes,
                               uint64_t journal_bytes)
{
    return (af_interval){
        .seconds = meter->total.seconds,
        .per_second = ratio((double)tally->done, tally->seconds),
        .p50_ms = quantile_ms(&tally->replies, 0.5),
        .p99_ms = quantile_ms(&tally->replies, 0.99),
        .update_p50_ms = quantile_ms(&tally->updates, 0.5),
        .update_p99_ms = quantile_ms(&tally->updates, 0.99),
        .daemon_cpu_percent = 100 * ratio((double)tally->daemon_cpu_ms, (double)tally->daemon_ms),
        .load_cpu_percent = 100 * ratio(tally->load_cpu_seconds, tally->seconds),
        .written_mb_per_second =
            ratio((double)tally->written_bytes / 1000, (double)tally->daemon_ms),
        .memory_mib = (double)memory_bytes / AF_MEBIBYTE,
        .journal_mib = (double)journal_bytes / AF_MEBIBYTE,
    };
}

af_interval af_meter_turn(af_meter *meter)
{
    af_tally *total = &meter->total, *recent = &meter->recent;
    recent->seconds = af_cli_seconds() - meter->start - total->seconds;
    recent->load_cpu_seconds =
        own_cpu_seconds() - meter->load_cpu_at_start - total->load_cpu_seconds;
    total->done += recent->done;
    af_histogram_merge(&total->replies, &recent->replies);
    af_histogram_merge(&total->updates, &recent->updates);
    total->daemon_cpu_ms += recent->daemon_cpu_ms;
    total->written_bytes += recent->written_bytes;
    total->daemon_ms += recent->daemon_ms;
    total->load_cpu_seconds += recent->load_cpu_seconds;
    total->seconds += recent->seconds;
    af_interval interval =
        interval_of(meter, recent, meter->health.memory_bytes, meter->health.journal_bytes);
    *recent = (af_tally){0};
    return interval;
}

af_interval af_meter_overall(const af_meter *meter)
{
    return interval_of(meter, &meter->total, meter->memory_bytes_max, meter->journal_bytes_max);
}
