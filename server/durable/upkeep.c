#include "server/durable/upkeep.h"

#include "server/durable/saving.h"
#include "server/os/log.h"

enum {
    STEP_MS = 5, /* Lets a checkpoint in between two steps. */
    RETRY_MS = 1000,
    BATCHES_PER_THINNING = 32, /* Commits wait for it. */
    JOURNAL_RETRY_MS = 5000,   /* Commits wait while it waits for a reader. */
};

static void tidy_state(af_task *task)
{
    af_upkeep *upkeep = AF_OWNER(task, af_upkeep, state.task);
    af_error error;
    if (af_was_full(af_state_tidy(upkeep->commits->folder->state, &upkeep->state.result, &error),
                    &error))
        upkeep->state.result = AF_TIDY_LATER;
}

static void on_state_tidied(af_task *task)
{
    af_upkeep *upkeep = AF_OWNER(task, af_upkeep, state.task);
    af_capacity *capacity = upkeep->commits->capacity;
    af_tidiness result = upkeep->state.result;
    upkeep->state.next_wall_ms =
        result == AF_TIDY_DONE
            ? AF_NEVER
            : af_wall_ms(capacity->loop) + (result == AF_TIDY_MORE ? STEP_MS : RETRY_MS);
    if (capacity->log_is_held != (result == AF_TIDY_HELD))
        af_log(
            capacity->log_is_held
                ? "the reader of state.db has let go"
                : "another program is reading state.db; snapshots and the SQL views wait for it");
    capacity->log_is_held = result == AF_TIDY_HELD;
}

bool af_upkeep_serve_state(af_upkeep *upkeep, af_writer *writer, int64_t wall_ms)
{
    if (wall_ms < upkeep->state.next_wall_ms)
        return false;
    upkeep->state = (af_chore){{.work = tidy_state, .done = on_state_tidied}, AF_NEVER, 0};
    af_writer_submit(writer, &upkeep->state.task);
    return true;
}

static void tidy_journal(af_task *task)
{
    af_upkeep *upkeep = AF_OWNER(task, af_upkeep, journal.task);
    af_journal *journal = upkeep->commits->folder->journal;
    af_error error;
    bool ok = upkeep->thinning == upkeep->thinned ||
              journal->thin(journal, upkeep->thinned, upkeep->thinning, &upkeep->stored, &error);
    if (af_was_full(ok && journal->tidy(journal, &upkeep->journal.result, &error), &error))
        upkeep->journal.result = AF_TIDY_LATER;
}

static void on_journal_tidied(af_task *task)
{
    af_upkeep *upkeep = AF_OWNER(task, af_upkeep, journal.task);
    af_tidiness result = upkeep->journal.result;
    bool has_more =
        result == AF_TIDY_DONE && upkeep->thinning - upkeep->thinned == BATCHES_PER_THINNING;
    if (result != AF_TIDY_LATER)
        upkeep->thinned = upkeep->thinning;
    upkeep->journal.next_wall_ms =
        af_wall_ms(upkeep->commits->loop) + (has_more                 ? STEP_MS
                                             : result == AF_TIDY_HELD ? JOURNAL_RETRY_MS
                                                                      : RETRY_MS);
}

static void plan_thinning(af_upkeep *upkeep, const af_hosts *hosts, int64_t wall_ms)
{
    const af_commits *commits = upkeep->commits;
    upkeep->thinned = upkeep->thinning = AF_GREATER(upkeep->thinned, commits->covered);
    uint64_t through = AF_LESSER(commits->durable, upkeep->thinned + BATCHES_PER_THINNING);
    bool is_pinned = false;
    upkeep->stored.count = 0;
    for (const af_host *host = hosts->by_name; host; host = host->hh.next) {
        uint64_t batch = af_saving_first_batch(&host->saving);
        if (batch && af_host_is_long_away(host, wall_ms))
            is_pinned = true;
        else if (batch)
            through = AF_LESSER(through, batch - 1);
        if (host->id)
            AF_PUSH(&upkeep->stored) = (af_stored_position){host->id, host->saving.stored_position};
    }
    if (is_pinned)
        upkeep->thinning = AF_GREATER(through, upkeep->thinned);
}

void af_upkeep_serve_journal(af_upkeep *upkeep, const af_hosts *hosts, int64_t wall_ms)
{
    if (wall_ms < upkeep->journal.next_wall_ms || upkeep->commits->loop->stopping)
        return;
    plan_thinning(upkeep, hosts, wall_ms);
    upkeep->journal = (af_chore){{.work = tidy_journal, .done = on_journal_tidied}, AF_NEVER, 0};
    af_writer_submit(&upkeep->commits->writer, &upkeep->journal.task);
}
