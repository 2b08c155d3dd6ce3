#include "server/durable/archive.h"

#include <utlist.h>

#include "server/os/log.h"
#include "storage/history/erasing.h"
#include "storage/history/trimming.h"
#include "storage/history/writing.h"

enum {
    AMPLE_INBOX_BYTES = 4 << 20,
    FULL_INBOX_BYTES = 32 << 20,
    REVIEW_MS = 200,
    EXPIRE_MS = 60000,
    REOPEN_MS = 10000,
    /* Left free beside the checkpoints' reserve, for the log and for what comes between reviews. */
    DISK_MARGIN_BYTES = 32 << 20,
    USEFUL_BYTES_MIN = 4 << 20,
};

typedef struct af_delivered {
    enum { BATCH, BASE, PIECE, LAST_PIECE, DROP } type;
    uint64_t world;
    af_base base;
    af_buffer bytes;
    struct af_delivered *next, *prev;
} delivered;

static void deliver(af_archive *archive, delivered item)
{
    delivered *kept = af_copy(&item, sizeof item);
    pthread_mutex_lock(&archive->inbox_mutex);
    DL_APPEND(archive->inbox, kept);
    archive->inbox_bytes += sizeof item + item.bytes.size;
    pthread_mutex_unlock(&archive->inbox_mutex);
}

void af_archive_add_batch(af_archive *archive, af_reader batch)
{
    if (archive->keep_ms)
        deliver(archive, (delivered){BATCH, .bytes = {af_copy(batch.bytes, batch.size), batch.size,
                                                      batch.size}});
}

void af_archive_expect(const af_archive *archive, af_host *host)
{
    host->past.extent =
        (af_extent){.is_kept = archive->is_open, .base_wall_ms = af_wall_ms(host->hosts->loop)};
}

void af_archive_begin_base(af_archive *archive, const af_host *host, af_base base)
{
    deliver(archive, (delivered){BASE, af_host_journal_id(host), .base = base});
}

void af_archive_add_piece(af_archive *archive, uint64_t world, af_buffer records, bool is_last)
{
    deliver(archive, (delivered){is_last ? LAST_PIECE : PIECE, world, .bytes = records});
    archive->is_wanted |= is_last;
}

bool af_archive_has_room(const af_archive *archive)
{
    return archive->inbox_bytes < FULL_INBOX_BYTES;
}

void af_archive_drop(af_archive *archive, af_host *host)
{
    host->past = (af_host_past){0};
    if (!archive->keep_ms)
        return;
    deliver(archive, (delivered){DROP, .world = af_host_journal_id(host)});
    archive->is_wanted = true;
}

static void file_item(af_history *history, const delivered *item)
{
    af_reader bytes = {item->bytes.bytes, item->bytes.size};
    if (item->type == BATCH)
        af_history_add_batch(history, bytes);
    else if (item->type == BASE)
        af_history_begin_base(history, item->world, item->base);
    else if (item->type == DROP)
        af_history_drop(history, item->world);
    else
        af_history_add_piece(history, item->world, bytes, item->type == LAST_PIECE);
}

/* The mutex is released after each item, so that readers of the history need not wait long. */
static void empty_inbox(af_archive *archive, bool keeps)
{
    pthread_mutex_lock(&archive->inbox_mutex);
    delivered *items = archive->inbox, *item, *next;
    archive->inbox = NULL;
    pthread_mutex_unlock(&archive->inbox_mutex);
    DL_FOREACH_SAFE (items, item, next) {
        if (keeps) {
            pthread_mutex_lock(&archive->history.mutex);
            file_item(&archive->history, item);
            pthread_mutex_unlock(&archive->history.mutex);
        }
        archive->inbox_bytes -= sizeof *item + item->bytes.size;
        af_buffer_free(&item->bytes);
        free(item);
    }
}

static void maintain(af_archive *archive, af_archive_errand *errand)
{
    af_history *history = &archive->history;
    bool has_scrubbed = af_history_scrub(history);
    if (errand->expires)
        af_history_expire(history, errand->wall_ms - archive->keep_ms);
    if (errand->flushes)
        af_history_flush(history);
    errand->has_more = af_history_trim(history, errand->bytes_max, errand->wall_ms);
    (errand->cleans || has_scrubbed ? af_history_clean : af_history_commit)(history);
}

static void report(af_history *history, af_archive_errand *errand)
{
    errand->is_open = history->is_open;
    errand->file_bytes = history->is_open ? af_history_file_bytes(history) : 0;
    AF_EACH (world, &history->news) {
        af_logbook *logbook = af_logbook_find(history, *world);
        if (logbook)
            logbook->has_news = false;
        AF_PUSH(&errand->news) = (af_world_extent){*world, af_history_extent(history, *world)};
    }
    history->news.count = 0;
    for (const af_logbook *logbook = history->logbooks; logbook; logbook = logbook->hh.next)
        if (logbook->is_scrubbing)
            AF_PUSH(&errand->scrubbing) = logbook->world;
}

static void run_errand(af_task *task)
{
    af_archive *archive = AF_OWNER(task, af_archive, task);
    af_archive_errand *errand = &archive->errand;
    af_history *history = &archive->history;
    uint64_t written_bytes = af_written_bytes(RUSAGE_THREAD);
    pthread_mutex_lock(&history->mutex);
    if (history->is_open && !errand->bytes_max)
        af_history_delete(history);
    else if (!history->is_open && errand->bytes_max)
        af_history_open(history);
    pthread_mutex_unlock(&history->mutex);

    empty_inbox(archive, history->is_open);

    pthread_mutex_lock(&history->mutex);
    if (history->is_open)
        maintain(archive, errand);
    if (history->is_open && !af_history_ok(history, &errand->failure))
        af_history_delete(history);
    report(history, errand);
    pthread_mutex_unlock(&history->mutex);
    errand->written_bytes = af_written_bytes(RUSAGE_THREAD) - written_bytes;
}

static int compare_worlds(const void *a, const void *b)
{
    return AF_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void tell_hosts(af_archive *archive, af_archive_errand *errand)
{
    if (!errand->news.count)
        return;
    AF_SORT(&errand->news, compare_worlds);
    for (af_host *host = archive->hosts->by_name; host; host = host->hh.next) {
        const af_world_extent *news =
            bsearch(&(uint64_t){af_host_journal_id(host)}, errand->news.items, errand->news.count,
                    sizeof *news, compare_worlds);
        if (!news)
            continue;
        if (host->past.extent.is_kept && !news->extent.is_kept && errand->is_open)
            host->past.lost_wall_ms = errand->wall_ms;
        host->past.extent = news->extent;
    }
}

static bool is_scrubbing(const af_archive *archive, const af_call *call)
{
    const af_host *origin = call->origin ? af_host_find(archive->hosts, call->origin) : NULL;
    AF_EACH (world, &archive->errand.scrubbing)
        if (origin && *world == af_host_journal_id(origin))
            return true;
    return false;
}

static void release_waiting(af_archive *archive)
{
    af_call *ready = NULL, *call, *next;
    DL_FOREACH_SAFE (archive->waiting, call, next) {
        if (call->awaited <= archive->done && !is_scrubbing(archive, call)) {
            DL_DELETE(archive->waiting, call);
            DL_APPEND(ready, call);
        }
    }
    DL_FOREACH_SAFE (ready, call, next)
        call->then(call);
}

static void on_errand_done(af_task *task)
{
    af_archive *archive = AF_OWNER(task, af_archive, task);
    af_archive_errand *errand = &archive->errand;
    if (errand->failure.code) {
        af_log("%s; the history is deleted, and starts anew", errand->failure.text);
        archive->reopen_wall_ms = errand->wall_ms + REOPEN_MS;
        archive->bytes_allowed = 0;
    } else if (archive->is_open && !errand->is_open) {
        af_log("the disk is low, so the history is deleted; it starts anew once there is room");
    }
    archive->is_open = errand->is_open;
    archive->done = errand->number;
    archive->written_bytes += errand->written_bytes;
    archive->capacity->history_bytes = errand->file_bytes;
    archive->is_wanted |= errand->has_more;
    tell_hosts(archive, errand);
    release_waiting(archive);
}

static void prepare_errand(af_archive *archive, int64_t wall_ms)
{
    af_archive_errand *errand = &archive->errand;
    free(errand->news.items);
    free(errand->scrubbing.items);
    *errand = (af_archive_errand){.number = archive->asked,
                                  .wall_ms = wall_ms,
                                  .bytes_max = archive->bytes_allowed,
                                  .flushes = archive->asked > archive->done,
                                  .expires = wall_ms >= archive->expire_wall_ms};
    for (const af_call *call = archive->waiting; call; call = call->next)
        errand->cleans |= call->erases;
    if (errand->expires)
        archive->expire_wall_ms = wall_ms + AF_LESSER(EXPIRE_MS, archive->keep_ms / 4);
    archive->is_wanted = false;
}

/* A history needs more free disk to start than to go on. Otherwise it would be made and deleted
 * again with each checkpoint. */
static void review(af_archive *archive, int64_t wall_ms)
{
    uint64_t room = af_capacity_disk_for_history(archive->capacity);
    room -= AF_LESSER(room, (uint64_t)DISK_MARGIN_BYTES * (archive->is_open ? 1 : 2));
    archive->bytes_allowed = room < USEFUL_BYTES_MIN || wall_ms < archive->reopen_wall_ms
                                 ? 0
                                 : AF_LESSER(room, archive->bytes_max);
    archive->review_wall_ms = wall_ms + REVIEW_MS;
    archive->is_wanted |= archive->is_open != (archive->bytes_allowed > 0) ||
                          archive->capacity->history_bytes > archive->bytes_allowed ||
                          wall_ms >= archive->expire_wall_ms;
}

void af_archive_serve(af_archive *archive)
{
    const af_loop *loop = archive->hosts->loop;
    int64_t wall_ms = af_wall_ms(loop);
    if (!archive->keep_ms || archive->writer.pending)
        return;
    if (wall_ms >= archive->review_wall_ms)
        review(archive, wall_ms);
    bool has_chores = archive->is_wanted || archive->errand.scrubbing.count;
    if (archive->asked == archive->done && !archive->waiting &&
        archive->inbox_bytes < AMPLE_INBOX_BYTES && (!has_chores || loop->stopping))
        return;
    prepare_errand(archive, wall_ms);
    archive->task = (af_task){.work = run_errand, .done = on_errand_done};
    af_writer_submit(&archive->writer, &archive->task);
}

uint64_t af_archive_flush(af_archive *archive)
{
    return archive->keep_ms ? ++archive->asked : 0;
}

void af_archive_await(af_archive *archive, af_call *call, af_then *then, void *context)
{
    af_call_set_then(call, then, context);
    if ((call->awaited = af_archive_flush(archive)))
        DL_APPEND(archive->waiting, call);
    else
        then(call);
}

typedef struct {
    const af_hosts *hosts;
    af_map slots; /* By the id of the world. */
} host_index;

static af_recovered_point find_recovered(void *context, uint64_t world)
{
    const host_index *index = context;
    uint32_t slot = af_map_get(&index->slots, world);
    if (!slot)
        return (af_recovered_point){0};
    const af_header *header =
        &(*(af_host **)af_table_at(&index->hosts->slots, slot))->summary.header;
    return (af_recovered_point){header->created_wall_ms, header->position};
}

static bool add_again(void *context, uint64_t number, af_reader batch, af_error *error)
{
    (void)number, (void)error;
    af_history_add_batch(context, batch);
    return true;
}

static void catch_up(af_archive *archive, af_journal *journal, uint64_t covered)
{
    af_history *history = &archive->history;
    host_index index = {.hosts = archive->hosts};
    af_error error;
    for (const af_host *host = archive->hosts->by_name; host; host = host->hh.next)
        af_map_set(&index.slots, host->id, host->slot);
    af_history_reconcile(history, find_recovered, &index);
    af_map_free(&index.slots);
    if (journal->read && !journal->read(journal, covered, add_again, history, &error))
        af_database_fail(&history->database, "%s", error.text);
    for (const af_host *host = archive->hosts->by_name; host; host = host->hh.next) {
        const af_logbook *logbook = af_logbook_find(history, host->id);
        if (logbook && logbook->head != host->summary.header.position)
            af_history_drop(history, host->id);
    }
}

void af_archive_start(af_archive *archive, const af_folder *folder, uint64_t covered)
{
    af_history *history = &archive->history;
    int64_t wall_ms = af_wall_ms(archive->hosts->loop);
    if (archive->capacity->read_only) {
        archive->keep_ms = 0;
        return;
    }
    af_history_init(history, af_folder_path(folder, AF_HISTORY_NAME).text);
    archive->capacity->history_bytes = af_folder_size(folder, AF_HISTORY_NAME);
    archive->is_open = archive->capacity->history_bytes > 0;
    review(archive, wall_ms);
    if (!archive->keep_ms || !archive->bytes_allowed) {
        af_history_delete(history);
    } else {
        af_history_open(history);
        catch_up(archive, folder->journal, covered);
    }
    archive->asked++;
    archive->bytes_allowed = history->is_open ? archive->bytes_allowed : 0;
    archive->is_open &= archive->keep_ms > 0;
    prepare_errand(archive, wall_ms);
    archive->errand.cleans = true;
    run_errand(&archive->task);
    on_errand_done(&archive->task);
    archive->reopen_wall_ms = archive->review_wall_ms = 0; /* A new file may well work at once. */
}

void af_archive_free(af_archive *archive)
{
    empty_inbox(archive, false);
    if (archive->history.path)
        af_history_free(&archive->history);
    free(archive->errand.news.items);
    free(archive->errand.scrubbing.items);
}
