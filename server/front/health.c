#include "server/front/health.h"

#include "server/call/access.h"

static uint64_t in_ms(uv_timeval_t time)
{
    return (uint64_t)(time.tv_sec * 1000 + time.tv_usec / 1000);
}

static AfHealth measure(const af_monitor *monitor, const af_caller *asker)
{
    const af_loop *loop = monitor->hosts->loop;
    const af_placement *placement = monitor->hosts->placement;
    uv_rusage_t usage = {0};
    size_t resident = 0;
    uv_getrusage(&usage);
    uv_resident_set_memory(&resident);
    AfHealth health = AF_HEALTH__INIT;
    health.uptime_ms = af_wall_ms(loop) - loop->started_wall_ms;
    health.cpu_ms = in_ms(usage.ru_utime) + in_ms(usage.ru_stime);
    health.memory_bytes = resident;
    health.written_bytes = af_written_bytes(RUSAGE_SELF);
    health.journal_bytes = monitor->capacity->journal_bytes;
    const af_archive *archive = monitor->checkpoints->archive;
    health.history_ms = archive->keep_ms;
    health.history_bytes = monitor->capacity->history_bytes;
    health.history_bytes_max = archive->keep_ms ? archive->bytes_allowed : 0;
    health.connections = monitor->connections->count;
    for (const af_host *host = monitor->hosts->by_name; host; host = host->hh.next) {
        if (af_access_sees(asker, host->name)) {
            health.worlds += host->summary.defined;
            health.characters += host->summary.characters;
        }
    }
    const char *why_not = placement->why_unavailable(placement);
    health.refusing = (char *)(why_not ? why_not : af_capacity_why_short(monitor->capacity));
    return health;
}

void af_health_report(const af_monitor *monitor, af_call *call)
{
    AfHealth health = measure(monitor, call->caller);
    af_call_frame_as(call, AF_REPLY__KIND_HEALTH, &health);
    af_call_finish(call);
}

void af_health_write_metrics(const af_monitor *monitor, const af_caller *asker, af_buffer *text)
{
    const af_metrics *metrics = monitor->metrics;
    const af_folder *folder = monitor->capacity->folder;
    AfHealth health = measure(monitor, asker);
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
         (double)monitor->connections->count_max},
        {"affect_open_requests", "Requests not yet answered.", (double)monitor->hosts->calls->open},
        {"affect_refusing", "1 while commands are refused for want of disk, memory or a lease.",
         health.refusing != NULL},
        {"affect_congested", "1 while clients are slowed for the disk's sake.",
         af_checkpoints_are_congested(monitor->checkpoints) || monitor->checkpoints->pacing.held},
        {"affect_journal_bytes", "Commands that no checkpoint covers yet.",
         (double)health.journal_bytes},
        {"affect_state_bytes", "Size of state.db and its snapshot files.",
         (double)af_folder_state_size(folder)},
        {"affect_wal_bytes", "Size of both write-ahead logs.",
         (double)(af_folder_size(folder, "state.db-wal") +
                  af_folder_size(folder, "journal.db-wal"))},
        {"affect_history_bytes", "Size of history.db.", (double)health.history_bytes},
        {"affect_history_written_bytes_total", "Written to disk for the history.",
         (double)monitor->checkpoints->archive->written_bytes},
        {"affect_disk_free_bytes", "Room on the data folder's disk.",
         (double)af_folder_free_space(folder)},
        {"affect_memory_limit_bytes", "The max-memory setting.",
         (double)monitor->capacity->memory_max},
        {"process_resident_memory_bytes", "Resident memory.", (double)health.memory_bytes},
        {"process_cpu_seconds_total", "Processor time of all threads.",
         (double)health.cpu_ms / 1e3},
        {"process_start_time_seconds", "Unix time of the start.",
         (double)monitor->hosts->loop->started_wall_ms / 1e3},
    };
    for (size_t i = 0; i < AF_COUNT(rows); i++)
        af_metric_write(text, rows[i].name, rows[i].help, rows[i].value);
    af_durations_write(text, "affect_commit_seconds", "Time to put a batch on disk.",
                       &metrics->commits);
    af_durations_write(text, "affect_turn_seconds", "Work in one pass of the loop.",
                       &metrics->turns);
}
