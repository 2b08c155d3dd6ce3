#include "server/turns/downtime.h"

#include <math.h>
#include <utlist.h>

#include "proto/wire/limits.h"
#include "server/os/log.h"
#include "storage/folder/backup.h"

/* Both are in real time. A daemon may restart by itself while its operator is on holiday, so a
 * reprieve lasts a week. */
enum { REPRIEVE_DAYS = 7, NOTICE_MS = AF_HOUR_MS };

enum { BRIEF_MS = AF_MINUTE_MS }; /* Of world time. */

static void ignore(af_call *call)
{
    (void)call;
}

static af_call *make_call(af_hosts *hosts, AfDowntime *downtime)
{
    AfTransfer transfer = AF_TRANSFER__INIT;
    transfer.stage_case = AF_TRANSFER__STAGE_DOWNTIME;
    transfer.downtime = downtime;
    AfRequest request = af_transfer_request(&transfer);
    return af_call_make(hosts->calls, &request, ignore, NULL);
}

/* Whether its timers are far behind its clock. */
static bool has_missed_much(const af_host *host)
{
    const af_header *header = &host->summary.header;
    int64_t wall_ms = af_wall_ms(host->hosts->loop);
    return host->summary.wake_wall_ms < wall_ms &&
           af_clock_read(header, wall_ms) - header->now_ms > BRIEF_MS;
}

/* Unless `left_ms` is 0, the world then has at least so much real time left. */
static void resume(af_host *host, double left_ms, bool overdue)
{
    const af_header *header = &host->summary.header;
    int64_t expires_ms = af_clock_read(header, af_wall_ms(host->hosts->loop)) +
                         (int64_t)ceil(left_ms * header->scale);
    AfDowntime downtime = AF_DOWNTIME__INIT;
    downtime.overdue = overdue;
    downtime.unserved_ms = has_missed_much(host) ? (uint64_t)header->now_ms + 1 : 0;
    downtime.expires_ms = left_ms > 0 && expires_ms > header->expires_ms ? expires_ms : 0;
    af_call *call = make_call(host->hosts, &downtime);
    DL_PREPEND(host->calls, call);
    af_host_wake(host);
}

void af_downtime_reprieve(af_host *host)
{
    af_log("the world \"%s\" was to expire while it was not served, and will be deleted in %d days "
           "instead; to keep it, apply its file without `expires`",
           host->name, REPRIEVE_DAYS);
    resume(host, (double)REPRIEVE_DAYS * AF_DAY_MS, true);
}

void af_downtime_end(af_host *host)
{
    const af_header *header = &host->summary.header;
    /* The real time that it had left at its last stamp, and would have left now. */
    double had_ms = (double)(header->expires_ms - af_clock_read(header, 0)) / header->scale,
           has_ms = had_ms - (double)(af_wall_ms(host->hosts->loop) - header->wall_ms);
    bool is_threatened = had_ms > 0 && has_ms < NOTICE_MS && !header->manual && !header->paused;
    if (is_threatened && has_ms <= 0)
        af_downtime_reprieve(host);
    else if (is_threatened || header->halted || has_missed_much(host))
        resume(host, is_threatened ? fmin(had_ms, NOTICE_MS) : 0, false);
}

bool af_downtime_is_ending(const af_host *host)
{
    return host->calls && af_request_is_stage(host->calls->request, AF_TRANSFER__STAGE_DOWNTIME);
}

static void halt(af_host *host, int64_t wall_ms, af_buffer *batch)
{
    const af_header *header = &host->summary.header;
    if (header->expires_ms) /* It is in the backup, so it had not expired. */
        wall_ms = AF_LESSER(wall_ms, af_clock_wall_at(header, header->expires_ms) - 1);
    AfDowntime downtime = AF_DOWNTIME__INIT;
    downtime.halt = true;
    af_call *call = make_call(host->hosts, &downtime);
    af_job job = {.world = host->world,
                  .request = call->request,
                  .client = "",
                  .wall_ms = wall_ms,
                  .arena = &call->arena};
    af_job_run(&job, AF_UNLIMITED);
    af_host_review(host);
    af_command_append(batch, &(af_command){.world = host->id,
                                           .rules = AF_RULES_VERSION,
                                           .position = host->summary.header.position,
                                           .wall_ms = job.wall_ms,
                                           .request = call->bytes,
                                           .answer = job.answer});
    af_call_finish(call);
}

int64_t af_downtime_halt(af_hosts *hosts, const af_folder *folder, af_buffer *batch)
{
    /* A backup that does not say when it was taken is no older than its latest stamp. */
    int64_t taken_ms = af_backup_taken(folder);
    for (const af_host *host = hosts->by_name; host; host = host->hh.next)
        taken_ms = AF_GREATER(taken_ms, host->summary.header.wall_ms);
    for (af_host *host = hosts->by_name; host; host = host->hh.next)
        if (af_clock_rate(&host->summary.header) > 0)
            halt(host, taken_ms, batch);
    return taken_ms;
}
