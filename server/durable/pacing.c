#include "server/durable/pacing.h"

#include "core/engine.h"

enum {
    REVIEW_MS = 200,
    MEASURE_MS = 1000,
    REST_MS_MIN = 2000,

    /* Of records, for all worlds together. SQLite writes each byte twice. */
    BUDGET_BYTES_PER_MS = 512,
    SNAPSHOT_BYTES_MIN = 64 << 10, /* The smallest still touches some pages of the file. */
    DEBT_PER_QUIET = 16,

    USUAL_BYTES_PER_MS = 250000, /* A guess at the disk, until a snapshot has been timed. */
    JOURNAL_BYTES = 256 << 20,
    TAIL_BYTES_MAX = 1 << 30,
    LEVEL_STEPS = 4,
    WAITS_PER_LEAVING_RUN = 3,
    LEAVING_WAIT_MS_MAX = 800,
};

bool af_host_has_changed(const af_host *host)
{
    const af_saving *saving = &host->saving;
    return host->id && (host->needs_whole_snapshot || saving->skips_state ||
                        host->summary.changed || host->summary.header.position != saving->position);
}

void af_pacing_measure(af_host *host, int64_t wall_ms)
{
    af_saving *saving = &host->saving;
    if (!saving->changed_wall_ms || wall_ms - saving->changed_wall_ms < MEASURE_MS ||
        wall_ms - saving->measured_wall_ms < MEASURE_MS)
        return;
    saving->measured_wall_ms = wall_ms;
    saving->estimate =
        SNAPSHOT_BYTES_MIN +
        af_snapshot_estimate(host->world, host->needs_whole_snapshot || saving->skips_state);
}

/* What a replay of it would take: after a crash now, or once the snapshot under way is stored. */
static int64_t replay_ms(const af_host *host, bool now)
{
    const af_saving *saving = &host->saving;
    return (int64_t)((saving->tail.spent_ns + (now ? saving->taken.spent_ns : 0)) / AF_NS_PER_MS);
}

/* The replay time that each world may have, if all together are to stay within the budget. What the
 * light ones do not use goes to the heavy ones. No snapshot can help a world in a long job, so it
 * is not counted against the others. */
static int64_t fair_share_ms(const af_hosts *hosts, int64_t budget_ms, bool now, int64_t wall_ms)
{
    int64_t share_ms = 0;
    for (int step = 0; step < LEVEL_STEPS; step++) {
        int64_t light_ms = 0, heavy = 0;
        for (const af_host *host = hosts->by_name; host; host = host->hh.next) {
            int64_t own_ms = af_host_is_long_away(host, wall_ms) ? 0 : replay_ms(host, now);
            heavy += own_ms > share_ms;
            light_ms += own_ms > share_ms ? 0 : own_ms;
        }
        if (!heavy)
            return budget_ms;
        share_ms = (budget_ms - light_ms) / heavy;
    }
    return share_ms;
}

/* A world that is played on waits until its share of the budget has paid for the snapshot. One that
 * has fallen quiet may borrow, and the greater the debt, the longer it must have been quiet. */
static bool is_worth_it(af_pacing *pacing, const af_saving *saving, size_t sharers, int64_t wall_ms)
{
    int64_t age_ms = wall_ms - saving->changed_wall_ms;
    int64_t cost_ms = (int64_t)(saving->estimate / BUDGET_BYTES_PER_MS);
    if (!saving->estimate || age_ms < REST_MS_MIN)
        return false;
    if (age_ms >= cost_ms * (int64_t)sharers)
        return true;
    int64_t debt_ms = AF_GREATER(pacing->repaid_wall_ms - wall_ms, 0);
    if (AF_LESSER(age_ms, wall_ms - saving->command_wall_ms) <
        REST_MS_MIN + debt_ms / DEBT_PER_QUIET)
        return false;
    pacing->repaid_wall_ms = wall_ms + debt_ms + cost_ms;
    return true;
}

static void hold(af_host *host, bool is_held)
{
    bool is_released = host->saving.is_held && !is_held;
    host->saving.is_held = is_held;
    if (is_released)
        af_host_wake(host);
}

void af_pacing_let_leave(af_pacing *pacing, const af_host *host)
{
    if (host && host->id != pacing->leaving)
        pacing->leaving_spent_ns = host->saving.tail.spent_ns;
    pacing->leaving = host ? host->id : 0;
}

/* True if the world that is leaving has run for more than its third of the time. */
static bool slow_leaving(af_pacing *pacing, const af_saving *saving, int64_t wall_ms)
{
    uint64_t run_ns =
        saving->tail.spent_ns - AF_LESSER(saving->tail.spent_ns, pacing->leaving_spent_ns);
    int64_t until_wall_ms = AF_GREATER(pacing->leaving_wall_ms, wall_ms - REVIEW_MS) +
                            (int64_t)(run_ns * WAITS_PER_LEAVING_RUN / AF_NS_PER_MS);
    pacing->leaving_spent_ns = saving->tail.spent_ns;
    pacing->leaving_wall_ms = AF_LESSER(until_wall_ms, wall_ms + LEAVING_WAIT_MS_MAX);
    return pacing->leaving_wall_ms > wall_ms;
}

/* While a large snapshot is written, the world's remaining replay time is granted in step with its
 * progress. So a slow snapshot makes commands wait often and briefly, and not once for seconds. */
static int64_t allowed_ms(const af_host *host, const af_large_snapshot *large, int64_t share_ms)
{
    int64_t left_ms = share_ms - (replay_ms(host, true) - replay_ms(host, false));
    if (!large || left_ms <= 0)
        return share_ms;
    return share_ms - (int64_t)((double)left_ms * 0.75 * (1 - af_large_snapshot_progress(large)));
}

/* The replay time that a world at its peak gathers while a snapshot is written. */
static int64_t lead_ms(const af_saving *saving)
{
    return saving->lead_ms ? saving->lead_ms : (int64_t)(saving->estimate / USUAL_BYTES_PER_MS);
}

void af_pacing_review(af_pacing *pacing, const af_large_snapshots *large, int64_t wall_ms)
{
    if (wall_ms < pacing->next_wall_ms)
        return;
    pacing->next_wall_ms = wall_ms + REVIEW_MS;
    af_hosts *hosts = pacing->hosts;
    const af_placement *placement = hosts->placement;
    const af_capacity *capacity = pacing->commits->capacity;
    size_t sharers = 0;
    for (af_host *host = hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        if (!saving->changed_wall_ms && af_host_has_changed(host))
            saving->changed_wall_ms = wall_ms;
        if (!host->away)
            af_pacing_measure(host, wall_ms);
        sharers += saving->changed_wall_ms > 0;
    }
    /* Each snapshot would add its size to a log that cannot be emptied. The journal grows less. */
    bool may_write = !capacity->log_is_held || placement->snapshots;
    int64_t due_ms = fair_share_ms(hosts, placement->replay_ms, false, wall_ms),
            held_ms = fair_share_ms(hosts, placement->replay_ms_max, true, wall_ms);
    pacing->held = 0;
    for (af_host *host = hosts->by_name; host; host = host->hh.next) {
        af_saving *saving = &host->saving;
        bool is_leaving = host->id && host->id == pacing->leaving;
        bool is_behind =
            is_leaving
                ? slow_leaving(pacing, saving, wall_ms)
                : may_write && replay_ms(host, true) >
                                   allowed_ms(host, af_large_snapshot_of(large, host), held_ms);
        hold(host, !capacity->shortage && !hosts->loop->stopping &&
                       (is_behind || (!is_leaving &&
                                      saving->tail.bytes + saving->taken.bytes > TAIL_BYTES_MAX)));
        pacing->held += saving->is_held;
        saving->held_ms += saving->is_held && saving->is_open ? REVIEW_MS : 0;
        /* Commands go on while it is written, so it starts that much earlier. */
        saving->is_pressed =
            (is_behind && !saving->is_open) ||
            replay_ms(host, false) + AF_LESSER(lead_ms(saving), due_ms / 2) > due_ms ||
            (saving->tail.batch && pacing->commits->bytes - saving->tail.offset > JOURNAL_BYTES);
        bool has_news = saving->changed_wall_ms && may_write && !is_leaving &&
                        !(saving->skips_state && capacity->log_is_held && !saving->tail.batch);
        saving->is_due = has_news && (saving->is_due || saving->is_pressed ||
                                      saving->purge_position > saving->stored_position ||
                                      is_worth_it(pacing, saving, sharers, wall_ms));
    }
}
