#include "server/call/metrics.h"

#include <inttypes.h>

#include "server/front/health.h"
#include "server/server.h"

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

static void write_durations(af_buffer *text, const char *name, const char *help,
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

void af_metrics_write(const af_connection *asker, af_buffer *text)
{
    const af_server *server = asker->server;
    const af_metrics *metrics = &server->metrics;
    const af_folder *folder = &server->folder;
    AfHealth health = af_health(asker);
    const struct {
        const char *name, *help;
        double value;
    } rows[] = {
        {"affect_requests_total", "Requests taken.", (double)metrics->requests},
        {"affect_requests_refused_total", "Requests refused whole.",
         (double)metrics->requests_refused},
        {"affect_events_total", "Events applied.", (double)metrics->events},
        {"affect_events_refused_total", "Events refused.", (double)metrics->events_refused},
        {"affect_worlds", "Worlds.", health.worlds},
        {"affect_characters", "Characters in all worlds.", (double)health.characters},
        {"affect_connections", "Open connections.", health.connections},
        {"affect_connections_limit", "Most connections allowed.",
         (double)server->connections.count_max},
        {"affect_open_requests", "Requests not yet answered.", (double)server->calls_open},
        {"affect_refusing", "1 while commands are refused for want of disk, memory or a lease.",
         health.refusing != NULL},
        {"affect_congested", "1 while clients are slowed for the disk's sake.",
         af_store_is_congested(server)},
        {"affect_journal_bytes", "Commands that no checkpoint covers yet.",
         (double)health.journal_bytes},
        {"affect_state_bytes", "Size of state.db.", (double)af_folder_size(folder, "state.db")},
        {"affect_wal_bytes", "Size of both write-ahead logs.",
         (double)(af_folder_size(folder, "state.db-wal") +
                  af_folder_size(folder, "journal.db-wal"))},
        {"affect_disk_free_bytes", "Room on the data folder's disk.",
         (double)af_folder_free_space(folder)},
        {"affect_memory_limit_bytes", "The max-memory setting.", (double)server->room.memory_max},
        {"process_resident_memory_bytes", "Resident memory.", (double)health.memory_bytes},
        {"process_cpu_seconds_total", "Processor time of all threads.",
         (double)health.cpu_ms / 1e3},
        {"process_start_time_seconds", "Unix time of the start.",
         (double)server->started_wall_ms / 1e3},
    };
    for (size_t i = 0; i < AF_COUNT(rows); i++) {
        write_head(text, rows[i].name, strstr(rows[i].name, "_total") ? "counter" : "gauge",
                   rows[i].help);
        af_buffer_printf(text, "%s %.15g\n", rows[i].name, rows[i].value);
    }
    write_durations(text, "affect_commit_seconds", "Time to put a batch on disk.",
                    &metrics->commits);
    write_durations(text, "affect_turn_seconds", "Work in one pass of the loop.", &metrics->turns);
}
