#include "clients/cli/load/summary.h"

#include <inttypes.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

void af_load_status(const char *text)
{
    struct winsize terminal;
    if (!ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal))
        fprintf(stderr, "\r%.*s\x1b[K", terminal.ws_col ? terminal.ws_col - 1 : INT_MAX, text);
}

static void add_figure(af_buffer *line, const char *before, int decimals, double figure,
                       const char *after)
{
    if (!isnan(figure))
        af_buffer_printf(line, "  %s%.*f%s", before, decimals, figure, after);
}

void af_load_progress(const af_load_plan *plan, const af_interval *interval, uint64_t errors)
{
    af_buffer line = {0};
    af_buffer_printf(&line, "%.0f/%g s  %.0f %s/s", interval->seconds, plan->seconds,
                     interval->per_second, plan->workload->unit);
    add_figure(&line, "", 0, errors ? (double)errors : NAN, " errors");
    add_figure(&line, "p99 ", 1, interval->p99_ms, " ms");
    add_figure(&line, "updates ", 1, interval->update_p99_ms, " ms");
    add_figure(&line, "CPU ", 0, interval->daemon_cpu_percent, "%");
    add_figure(&line, "", 0, interval->memory_mib, " MiB");
    af_load_status((char *)line.bytes);
    af_buffer_free(&line);
}

static const char *percentiles(af_arena *arena, const af_histogram *latency)
{
    return af_arena_printf(arena, "p50 %.3f ms, p99 %.3f ms, max %.3f ms",
                           af_histogram_quantile_ms(latency, 0.5),
                           af_histogram_quantile_ms(latency, 0.99), latency->max_ms);
}

/* All of the daemon's memory at its peak, over the characters of all its worlds. */
static double bytes_each(const af_meter *meter)
{
    return meter->health.characters
               ? (double)meter->memory_bytes_max / (double)meter->health.characters
               : NAN;
}

#define ADD_LINE(label, ...)                                                                       \
    (AF_APPEND(arena, &summary, lines) = (af_load_line){label, af_arena_printf(arena, __VA_ARGS__)})

af_load_summary af_load_summarise(const af_load_plan *plan, const af_meter *meter, af_arena *arena)
{
    af_load_summary summary = {0};
    const char *unit = plan->workload->unit;
    const af_tally *total = &meter->total;
    af_interval all = af_meter_overall(meter);
    ADD_LINE("workload", "%s, %u characters%s%s", plan->workload->name, plan->characters,
             plan->world_file ? " of " : "", plan->world_file ? plan->world_file : "");
    if (plan->worlds > 1)
        ADD_LINE("worlds", "%u, each with that many characters", plan->worlds);
    ADD_LINE("clients", "%u, batches of %u, up to %u in flight on each", plan->connections,
             plan->batch, plan->in_flight);
    if (plan->rate)
        ADD_LINE("rate", "%.0f %s/s, each timed from when it was due", plan->rate, unit);
    ADD_LINE("throughput", "%.0f %s/s (%" PRIu64 " in %.2f s)", all.per_second, unit, total->done,
             all.seconds);
    ADD_LINE("latency", "%s, per batch", percentiles(arena, &total->replies));
    if (total->updates.count)
        ADD_LINE("updates", "%s (%" PRIu64 " timed); %.0f streamed a second",
                 percentiles(arena, &total->updates), total->updates.count,
                 (double)meter->streamed / all.seconds);
    if (total->daemon_ms)
        ADD_LINE("daemon", "%.0f%% of a core; at most %.1f MiB of memory and %.1f MiB of journal",
                 all.daemon_cpu_percent, all.memory_mib, all.journal_mib);
    if (total->daemon_ms)
        ADD_LINE("cost", "%.1f MB/s written to disk; %.2f kB of memory for each character",
                 all.written_mb_per_second, bytes_each(meter) / 1000);
    ADD_LINE("generator", "%.0f%% of a core", all.load_cpu_percent);
    ADD_LINE("errors", "%" PRIu64, meter->errors);
    if (meter->unsent)
        ADD_LINE("behind", "%" PRIu64 " %s were due and not sent", meter->unsent, unit);
    return summary;
}

static void put_figure(json_t *object, const char *key, double figure)
{
    json_object_set_new(object, key,
                        isnan(figure) ? json_null() : json_real(round(figure * 1000) / 1000));
}

static void put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void af_load_print_json(const char *world, const af_load_plan *plan, const af_meter *meter)
{
    const af_tally *total = &meter->total;
    af_interval all = af_meter_overall(meter);
    json_t *object =
        json_pack("{ss ss si si si si sf}", "workload", plan->workload->name, "world", world,
                  "characters", plan->characters, "connections", plan->connections, "batch",
                  plan->batch, "in_flight", plan->in_flight, "rate", plan->rate);
    put_count(object, "worlds", plan->worlds);
    put_figure(object, "seconds", all.seconds);
    put_count(object, "events", total->done);
    put_count(object, "events_per_s", (uint64_t)llround(all.per_second));
    put_figure(object, "p50_ms", all.p50_ms);
    put_figure(object, "p99_ms", all.p99_ms);
    put_figure(object, "max_ms", total->replies.count ? total->replies.max_ms : NAN);
    if (plan->workload->is_town) {
        put_count(object, "updates", meter->streamed);
        put_count(object, "updates_timed", total->updates.count);
        put_figure(object, "update_p50_ms", all.update_p50_ms);
        put_figure(object, "update_p99_ms", all.update_p99_ms);
        put_figure(object, "update_max_ms", total->updates.count ? total->updates.max_ms : NAN);
    }
    put_figure(object, "daemon_cpu_percent", all.daemon_cpu_percent);
    put_count(object, "daemon_memory_bytes", meter->memory_bytes_max);
    put_count(object, "daemon_journal_bytes", meter->journal_bytes_max);
    put_figure(object, "memory_bytes_per_character", bytes_each(meter));
    put_figure(object, "written_mb_per_s", all.written_mb_per_second);
    put_figure(object, "load_cpu_percent", all.load_cpu_percent);
    put_count(object, "errors", meter->errors);
    put_count(object, "unsent", meter->unsent);
    af_cli_json_take(object);
}
