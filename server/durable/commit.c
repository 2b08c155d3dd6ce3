#include "server/durable/commit.h"

#include <assert.h>
#include <utlist.h>

#include "server/os/log.h"

enum {
    KEPT_BUFFER_BYTES = 4 << 20,
    RETRY_MS = 250,
    BATCHES_PER_TRIM = 64, /* So that no commit waits long behind a trim. */

    /* The smallest commit writes two or three pages, so a stream of small ones is thinned out. */
    GATHER_MS = 5,
    AMPLE_BATCH_BYTES = 32 << 10,
    IDLE_WAITS_MAX = 8,
    EAGER_MS = 200,
};

uint64_t af_commits_head(const af_commits *commits)
{
    return commits->last + (commits->open.bytes.size > 0);
}

void af_commit_await(af_commits *commits, af_call *call, af_then *then, void *context)
{
    af_call_set_then(call, then, context);
    call->awaited = af_commits_head(commits);
    if (call->awaited <= commits->durable)
        call->then(call);
    else
        DL_APPEND(commits->waiting, call);
}

static af_reader text_bytes(const char *text)
{
    return (af_reader){(const uint8_t *)text, strlen(text)};
}

static void note_command(af_commits *commits, af_saving *saving, const af_call *call)
{
    af_tail *tail = &saving->tail;
    saving->command_wall_ms = commits->command_wall_ms = af_wall_ms(commits->loop);
    if (!tail->batch) {
        tail->batch = commits->last + 1;
        tail->offset = commits->bytes;
    }
    if (!tail->since_wall_ms)
        tail->since_wall_ms = saving->command_wall_ms;
    tail->bytes += call->bytes.size;
    tail->spent_ns += call->spent_ns;
    commits->bytes += call->bytes.size;
    commits->capacity->journal_bytes += call->bytes.size;
}

void af_commit_command(af_commits *commits, af_host *host, af_call *call)
{
    if (call->job.journal) {
        af_command command = {.rules = AF_RULES_VERSION,
                              .position = host->summary.header.position,
                              .wall_ms = call->job.wall_ms,
                              .name = text_bytes(host->id ? "" : host->name),
                              .client = text_bytes(call->job.client),
                              .request = call->bytes,
                              .answer = call->job.answer};
        host->id = host->id ? host->id : ++host->hosts->last_id;
        command.world = af_host_journal_id(host);
        bool is_large = call->bytes.size > AF_LARGE_BYTES;
        command.request.bytes = is_large ? NULL : call->bytes.bytes;
        size_t at = af_command_append(&commits->open.bytes, &command);
        if (is_large)
            AF_PUSH(&commits->open.gaps) = (af_gap){at, call->bytes};
        note_command(commits, &host->saving, call);
        host->past.spent_ns += call->spent_ns;
        host->past.written_bytes += call->bytes.size;
        if (command.position == 1)
            af_archive_expect(commits->archive, host);
        if (call->moves || call->request->kind_case == AF_REQUEST__KIND_TRANSFER)
            host->saving.carried_position = command.position;
    }
}

void af_commit_drop(af_commits *commits, af_host *host)
{
    if (af_host_journal_id(host))
        af_command_append(&commits->open.bytes, &(af_command){.world = af_host_journal_id(host)});
}

static void write_batch(af_task *task)
{
    af_commits *commits = AF_OWNER(task, af_commits, task);
    af_journal *journal = commits->folder->journal;
    af_error error;
    uint64_t start_ns = uv_hrtime();
    if (commits->read_only) /* Its own commands then last only in memory. */
        return;
    AF_EACH (gap, &commits->writing.gaps)
        memcpy(commits->writing.bytes.bytes + gap->at, gap->request.bytes, gap->request.size);
    af_reader batch = {commits->writing.bytes.bytes, commits->writing.bytes.size};
    bool ok = journal->append(journal, commits->last, batch, &error);
    if (ok)
        af_archive_add_batch(commits->archive, batch);
    else
        commits->placement->on_journal_refused(commits->placement);
    commits->was_full = af_was_full(ok, &error);
    commits->written_ns = uv_hrtime() - start_ns;
}

static void on_written(af_task *task)
{
    af_commits *commits = AF_OWNER(task, af_commits, task);
    if (commits->capacity->journal_full != commits->was_full) {
        commits->capacity->journal_full = commits->was_full;
        af_capacity_review(commits->capacity, true);
        af_connections_wake(commits->connections);
    }
    if (commits->was_full && commits->loop->stopping)
        af_die("the disk is full, so the last commands could not be written");
    if (commits->was_full) {
        commits->retry_wall_ms = af_wall_ms(commits->loop) + RETRY_MS;
        return;
    }
    af_durations_note(&commits->metrics->commits, commits->written_ns);
    assert(commits->last == commits->durable + 1);
    commits->durable = commits->last;
    commits->writing.bytes.size = commits->writing.gaps.count = 0;
    if (commits->writing.bytes.capacity > KEPT_BUFFER_BYTES)
        af_buffer_free(&commits->writing.bytes);
    af_commits_flush(commits);
    for (af_call *call; (call = commits->waiting) && call->awaited <= commits->durable;) {
        DL_DELETE(commits->waiting, call);
        call->then(call);
    }
    af_connections_flush(commits->connections);
}

/* Clients that each wait for their answer before they send more gain nothing from a longer batch,
 * and would only be slowed. If no command comes in the second half of several waits in a row,
 * batches are closed at once for a while. */
static int64_t time_to_gather(af_commits *commits, int64_t wall_ms)
{
    int64_t left_ms = commits->closed_wall_ms + GATHER_MS - wall_ms;
    bool is_ample = commits->open.bytes.size >= AMPLE_BATCH_BYTES;
    if (left_ms > 0 && !is_ample && wall_ms >= commits->eager_wall_ms && !commits->loop->stopping) {
        commits->is_gathering = true;
        return left_ms;
    }
    if (commits->is_gathering && !is_ample) {
        bool was_idle = commits->command_wall_ms - commits->closed_wall_ms <= GATHER_MS / 2;
        commits->idle_waits = was_idle ? commits->idle_waits + 1 : 0;
        if (commits->idle_waits >= IDLE_WAITS_MAX)
            commits->eager_wall_ms = wall_ms + EAGER_MS;
    }
    commits->is_gathering = false;
    return 0;
}

int64_t af_commits_flush(af_commits *commits)
{
    if (commits->retry_wall_ms && af_wall_ms(commits->loop) >= commits->retry_wall_ms) {
        commits->retry_wall_ms = 0;
        af_writer_submit(&commits->writer, &commits->task);
    }
    if (!commits->open.bytes.size || commits->durable < commits->last)
        return AF_NEVER;
    int64_t wall_ms = af_wall_ms(commits->loop), wait_ms = time_to_gather(commits, wall_ms);
    if (wait_ms)
        return wait_ms;
    commits->closed_wall_ms = wall_ms;
    af_batch spare = commits->writing;
    commits->writing = commits->open;
    commits->open = spare;
    commits->last++;
    commits->task = (af_task){.work = write_batch, .done = on_written};
    af_writer_submit(&commits->writer, &commits->task);
    return AF_NEVER;
}

static void trim(af_task *task)
{
    af_commits *commits = AF_OWNER(task, af_commits, trim_task);
    af_journal *journal = commits->folder->journal;
    af_error error;
    commits->trim_was_full = af_was_full(journal->trim(journal, commits->trimming, &error), &error);
}

static void on_trimmed(af_task *task)
{
    af_commits *commits = AF_OWNER(task, af_commits, trim_task);
    if (commits->trim_was_full) { /* The next checkpoint tries again. */
        commits->trimming = commits->trimmed;
        return;
    }
    commits->trimmed = commits->trimming;
    af_commits_trim(commits);
}

void af_commits_trim(af_commits *commits)
{
    uint64_t through = commits->covered;
    if (commits->trimmed < commits->trimming || commits->trimmed >= through)
        return;
    commits->trimming =
        commits->trimmed ? AF_LESSER(through, commits->trimmed + BATCHES_PER_TRIM) : through;
    commits->trim_task = (af_task){.work = trim, .done = on_trimmed};
    af_writer_submit(&commits->writer, &commits->trim_task);
}

void af_commits_free(af_commits *commits)
{
    af_buffer_free(&commits->open.bytes);
    af_buffer_free(&commits->writing.bytes);
    free(commits->open.gaps.items);
    free(commits->writing.gaps.items);
}
