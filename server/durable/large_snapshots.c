#include "server/durable/large_snapshots.h"

#include <utlist.h>

#include "core/engine.h"

enum {
    /* Below this, a file and its fsyncs cost more than writing twice. */
    LARGE_BYTES = 4 << 20,
    PIECES_PER_LARGE = 4,
    PIECES_IN_FLIGHT = 8,
    LENDING_PIECES_IN_FLIGHT = 16,
    VISITED_PIECES_IN_FLIGHT = 32,
    BYTES_PER_LENT_BOND = 32,
    OPEN_MAX = 4,
    ASKED_OPEN_MAX = 8,
};

typedef struct large_piece {
    af_task task;
    af_large_snapshot *large;
    af_snapshot_piece content;
} large_piece;

static uint64_t bytes_min(const af_large_snapshots *all)
{
    return all->bytes_min ? all->bytes_min : LARGE_BYTES;
}

static af_snapshot_files *files_of(const af_large_snapshot *large)
{
    return &large->all->commits->folder->state->files;
}

bool af_snapshot_is_large(const af_large_snapshots *all, af_snapshot_plan plan)
{
    return plan.bytes >= bytes_min(all);
}

bool af_large_snapshots_have_room(const af_large_snapshots *all, bool is_asked)
{
    const af_large_snapshot *large;
    int count;
    DL_COUNT(all->open, large, count);
    return count < (is_asked ? ASKED_OPEN_MAX : OPEN_MAX);
}

void af_large_snapshot_begin(af_large_snapshots *all, af_commits *commits, af_host *host,
                             af_snapshot_plan plan, uint64_t asked)
{
    if (!all->commits)
        af_writer_start(&all->writer, (uv_loop_t *)&commits->loop->uv);
    all->commits = commits;
    af_large_snapshot *large = af_alloc(sizeof *large);
    *large = (af_large_snapshot){.all = all,
                                 .host = host,
                                 .world = host->id,
                                 .asked = asked,
                                 .has_file = !plan.skips_state,
                                 .estimate = plan.bytes,
                                 .batch = af_commits_head(commits)};
    DL_APPEND(all->open, large);
}

af_large_snapshot *af_large_snapshot_of(const af_large_snapshots *all, const af_host *host)
{
    af_large_snapshot *large;
    DL_SEARCH_SCALAR(all->open, large, host, host);
    return large;
}

double af_large_snapshot_progress(const af_large_snapshot *large)
{
    return (double)AF_LESSER(large->bytes, large->estimate) / (double)large->estimate;
}

static void write_piece(af_task *task)
{
    large_piece *piece = (large_piece *)task;
    af_large_snapshot *large = piece->large;
    const af_piece_label *label = &piece->content.label;
    af_reader records = {piece->content.records.bytes, piece->content.records.size};
    if (large->has_file && !large->draft.number)
        af_draft_begin(&large->draft, files_of(large), large->world);
    if (large->has_file)
        af_draft_write(&large->draft, records);
    if (large->has_file && label->is_last)
        af_draft_finish(&large->draft, files_of(large));
    if (label->epoch)
        af_snapshots_add(large->all->database, label, records);
    if (label->epoch && label->is_last)
        af_snapshots_seal(large->all->database);
    af_buffer_free(&piece->content.records);
}

static void on_piece_written(af_task *task)
{
    large_piece *piece = (large_piece *)task;
    af_large_snapshot *large = piece->large;
    large->pieces_in_flight--;
    large->is_written = piece->content.label.is_last;
    large->all->has_news |= large->is_written;
    free(piece);
}

static void take_piece(af_large_snapshot *large)
{
    af_large_snapshots *all = large->all;
    large_piece *piece = af_alloc(sizeof *piece);
    *piece = (large_piece){{.work = write_piece, .done = on_piece_written},
                           large,
                           af_saving_take(large->host, bytes_min(all) / PIECES_PER_LARGE)};
    large->pieces_in_flight++;
    large->bytes += piece->content.records.size;
    all->commits->capacity->draft_bytes += large->has_file ? piece->content.records.size : 0;
    if (piece->content.label.is_last)
        large->last = piece;
    else
        af_writer_submit(&all->writer, &piece->task);
}

void af_large_snapshot_visit(af_large_snapshot *large)
{
    af_world *world = large->host->world;
    if (!large->host->is_in_snapshot || af_snapshot_has_loan(world))
        return;
    bool has_room = large->pieces_in_flight < LENDING_PIECES_IN_FLIGHT;
    large->is_busy =
        af_snapshot_lend(world, has_room ? bytes_min(large->all) / BYTES_PER_LENT_BOND : 0) ||
        !has_room;
    if (!af_snapshot_has_loan(world) && large->pieces_in_flight < VISITED_PIECES_IN_FLIGHT)
        take_piece(large);
}

/* A loan is read even if the writer is behind, so that it soon ends. */
static bool has_piece(const af_large_snapshot *large)
{
    const af_host *host = large->host;
    if (!host || !host->is_in_snapshot)
        return false;
    if (af_snapshot_has_loan(host->world))
        return true;
    if (!af_saving_may_take(host))
        return false;
    af_snapshot_end_loan(host->world);
    return large->pieces_in_flight < PIECES_IN_FLIGHT;
}

bool af_large_snapshots_serve(af_large_snapshots *all)
{
    af_large_snapshot *large, *turn = NULL;
    DL_FOREACH (all->open, large) {
        /* A cluster's database counts it from its last piece, and it is never to be ahead of the
         * journal. */
        if (large->last && all->commits->durable >= large->batch) {
            af_writer_submit(&all->writer, &large->last->task);
            large->last = NULL;
        }
        if (!turn && has_piece(large))
            turn = large;
    }
    if (!turn)
        return false;
    take_piece(turn);
    DL_DELETE(all->open, turn);
    DL_APPEND(all->open, turn);
    return true;
}

static void destroy(af_large_snapshot *large)
{
    large->all->commits->capacity->draft_bytes -= large->has_file ? large->bytes : 0;
    af_draft_free(&large->draft);
    free(large);
}

typedef struct {
    af_task task;
    af_large_snapshot *large;
    char *name;
    int64_t since_wall_ms;
} adoption;

static void adopt(af_task *task)
{
    adoption *job = (adoption *)task;
    if (job->large->has_file)
        af_state_adopt(job->large->all->commits->folder->state, job->since_wall_ms, job->name,
                       &job->large->draft);
}

static void on_adopted(af_task *task)
{
    adoption *job = (adoption *)task;
    destroy(job->large);
    free(job->name);
    free(job);
}

void af_large_snapshot_submit(af_large_snapshot *large, af_writer *state_writer, int64_t wall_ms)
{
    adoption *job = af_alloc(sizeof *job);
    *job = (adoption){
        {.work = adopt, .done = on_adopted}, large, af_copy_text(large->host->name), wall_ms};
    DL_DELETE(large->all->open, large);
    af_writer_submit(state_writer, &job->task);
}

static void discard(af_task *task)
{
    af_large_snapshot *large = AF_OWNER(task, af_large_snapshot, task);
    if (large->draft.number)
        af_draft_discard(&large->draft, files_of(large));
}

static void on_discarded(af_task *task)
{
    af_large_snapshot *large = AF_OWNER(task, af_large_snapshot, task);
    large->all->has_news = true;
    DL_DELETE(large->all->open, large);
    destroy(large);
}

void af_large_snapshots_forget(af_large_snapshots *all, const af_host *host)
{
    af_large_snapshot *large = af_large_snapshot_of(all, host);
    af_map_set(&all->spare_kb, host->id, 0);
    if (!large)
        return;
    if (large->last)
        af_buffer_free(&large->last->content.records);
    free(large->last);
    large->last = NULL;
    large->host = NULL;
    large->task = (af_task){.work = discard, .done = on_discarded};
    af_writer_submit(&all->writer, &large->task);
}

void af_large_snapshots_note_files(af_large_snapshots *all, af_host *host, af_database_use files)
{
    uint64_t spare = (files.used - AF_LESSER(files.used, files.free)) / 2;
    af_map_set(&all->spare_kb, host->id, files.used ? 1 + spare / 1000 : 0);
    host->needs_whole_snapshot |= files.free > files.used;
}

uint64_t af_large_snapshots_changes_max(const af_large_snapshots *all, const af_host *host)
{
    uint64_t spare_kb = af_map_get(&all->spare_kb, host->id);
    return spare_kb ? spare_kb * 1000 : UINT64_MAX;
}

void af_large_snapshots_stop(af_large_snapshots *all)
{
    if (all->commits)
        af_writer_stop(&all->writer);
    all->commits = NULL;
}
