#include "storage/folder/snapshot_draft.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "storage/sqlite/records.h"

void af_draft_begin(af_snapshot_draft *draft, af_snapshot_files *files, uint64_t world)
{
    *draft = (af_snapshot_draft){.number = ++files->last_number, .world = world};
    char *path = af_snapshot_file_path(files, draft->number);
    af_database_open(&draft->database, path, false, AF_SNAPSHOT_FILE);
    draft->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    /* Each page is a system call, and each record wastes part of one. */
    af_database_execute(&draft->database,
                        "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; "
                        "PRAGMA synchronous = FULL; PRAGMA cache_size = -512; BEGIN");
    af_database_define(&draft->database, AF_SNAPSHOT_FILE,
                       "CREATE TABLE records (key INTEGER PRIMARY KEY, content BLOB)");
}

/* Waits for the last piece to reach the disk, and starts this one. So the journal's commits queue
 * behind one piece at most, and the system's cache holds two. An error is also reported to SQLite's
 * descriptor, at its fsync. */
static void write_behind(const af_snapshot_draft *draft)
{
    sync_file_range(draft->descriptor, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE);
    posix_fadvise(draft->descriptor, 0, 0, POSIX_FADV_DONTNEED);
}

void af_draft_write(af_snapshot_draft *draft, af_reader records)
{
    const uint8_t *start = records.bytes;
    for (af_record record; af_read_record(&records, &record); start = records.bytes) {
        af_reader content = record.content;
        if (record.kind == AF_RECORD_HEADER || af_record_holds_text(record.kind) || !content.size) {
            af_buffer_append(&draft->rest, start, (size_t)(records.bytes - start));
            continue;
        }
        int64_t key = af_record_key(draft->world, record.kind, record.page);
        AF_PUSH(&draft->filed) = (af_filed_record){key, af_checksum(key, content), content.size};
        AF_RUN(&draft->database, "INSERT INTO records VALUES (?, ?)", AF_INT(key),
               AF_BLOB(content.bytes, content.size));
    }
    write_behind(draft);
}

static void sync_folder(af_database *database, const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || fsync(folder))
        af_database_fail(database, "its folder could not be synced: %s", strerror(errno));
    if (folder >= 0)
        close(folder);
}

static void close_file(af_snapshot_draft *draft)
{
    if (draft->is_closed)
        return;
    draft->is_closed = true;
    af_database_close(&draft->database);
    if (draft->descriptor >= 0)
        close(draft->descriptor);
}

void af_draft_finish(af_snapshot_draft *draft, const af_snapshot_files *files)
{
    af_database *database = &draft->database;
    AF_RUN(database, "COMMIT");
    sync_folder(database, files->folder);
    if (database->failed) {
        draft->error = database->error;
        af_draft_discard(draft, files);
    }
    close_file(draft);
}

void af_draft_discard(af_snapshot_draft *draft, const af_snapshot_files *files)
{
    close_file(draft);
    af_snapshot_file_delete(files, draft->number);
}

void af_draft_free(af_snapshot_draft *draft)
{
    free(draft->filed.items);
    af_buffer_free(&draft->rest);
}
