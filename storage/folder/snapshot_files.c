#include "storage/folder/snapshot_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FREED_BYTES = 16 << 20, DELETED_MAX = 8 };

char *af_snapshot_file_path(const af_snapshot_files *files, uint64_t number)
{
    af_buffer path = {0};
    af_buffer_printf(&path, "%s/" AF_SNAPSHOT_FILE_NAME, files->folder, number);
    return (char *)path.bytes;
}

static void close_reader(af_snapshot_reader *reader)
{
    if (reader->number) {
        sqlite3_blob_close(reader->record);
        af_database_close(&reader->database);
    }
    *reader = (af_snapshot_reader){0};
}

/* NULL if that file is not open. */
static af_snapshot_reader *reader_of(af_snapshot_files *files, uint64_t number)
{
    for (size_t i = 0; number && i < AF_SNAPSHOT_READERS; i++)
        if (files->readers[i].number == number)
            return &files->readers[i];
    return NULL;
}

static af_snapshot_reader *open_reader(af_snapshot_files *files, uint64_t number)
{
    af_snapshot_reader *reader = &files->readers[files->next_reader++ % AF_SNAPSHOT_READERS];
    char *path = af_snapshot_file_path(files, number);
    close_reader(reader);
    reader->number = number;
    af_database_open(&reader->database, path, true, AF_SNAPSHOT_FILE);
    af_database_execute(&reader->database, "PRAGMA cache_size = -512");
    free(path);
    return reader;
}

static int read_record(af_snapshot_reader *reader, int64_t key, sqlite3_context *result)
{
    int status = reader->record ? sqlite3_blob_reopen(reader->record, key)
                                : sqlite3_blob_open(reader->database.sqlite, "main", "records",
                                                    "content", key, false, &reader->record);
    if (status != SQLITE_OK)
        return status;
    int size = sqlite3_blob_bytes(reader->record);
    void *content = sqlite3_malloc(size);
    status = content ? sqlite3_blob_read(reader->record, content, size, 0) : SQLITE_NOMEM;
    sqlite3_result_blob(result, content, size, sqlite3_free);
    return status;
}

static void filed(sqlite3_context *result, int count, sqlite3_value **arguments)
{
    (void)count;
    af_snapshot_files *files = sqlite3_user_data(result);
    uint64_t number = AF_GREATER(sqlite3_value_int64(arguments[0]), 1);
    af_snapshot_reader *reader = reader_of(files, number);
    reader = reader ? reader : open_reader(files, number);
    af_database *file = &reader->database;
    int status =
        file->failed ? SQLITE_OK : read_record(reader, sqlite3_value_int64(arguments[1]), result);
    if (status != SQLITE_OK)
        af_database_fail(file, "a record cannot be read: %s", sqlite3_errstr(status));
    if (file->failed) {
        af_error error;
        af_error_set(&error, AF_CODE_UNAVAILABLE, "%s; restore a backup", file->error.text);
        sqlite3_result_error(result, error.text, -1);
    }
}

void af_snapshot_files_open(af_snapshot_files *files, af_database *state)
{
    char *path = af_copy_text(state->path);
    files->folder = af_copy_text(dirname(path));
    free(path);
    if (!state->failed &&
        sqlite3_create_function(state->sqlite, "filed", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY, files,
                                filed, NULL, NULL) != SQLITE_OK)
        af_database_fail(state, "%s", sqlite3_errmsg(state->sqlite));
}

/* 0 if the name is not that of a snapshot's file. */
static uint64_t number_in(const char *name)
{
    char own[64];
    uint64_t number = strtoull(name + strcspn(name, "0123456789"), NULL, 10);
    snprintf(own, sizeof own, AF_SNAPSHOT_FILE_NAME, number);
    return strcmp(name, own) == 0 && number < INT64_MAX / 2 ? number : 0;
}

void af_snapshot_files_find(af_snapshot_files *files)
{
    DIR *entries = opendir(files->folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        uint64_t number = number_in(entry->d_name);
        if (number)
            AF_PUSH(&files->doubtful) = number;
        if (number > files->last_number)
            files->last_number = number;
    }
    if (entries)
        closedir(entries);
}

/* A file that stays or comes back is found again at the next start. */
void af_snapshot_file_delete(const af_snapshot_files *files, uint64_t number)
{
    char *path = af_snapshot_file_path(files, number);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xDelete(system, path, false);
    free(path);
}

/* Freeing a gigabyte at once can hold up the journal's commits for 200 ms. So a large file loses
 * its name now, and its space a step at a time, unless it has another name too. */
static void delete_gently(af_snapshot_files *files, uint64_t number)
{
    char *path = af_snapshot_file_path(files, number);
    int file = files->deleted.count < DELETED_MAX ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    free(path);
    af_snapshot_file_delete(files, number);
    struct stat status;
    if (file >= 0 && !fstat(file, &status) && !status.st_nlink && status.st_size > FREED_BYTES)
        AF_PUSH(&files->deleted) = file;
    else if (file >= 0)
        close(file);
}

bool af_snapshot_files_free_space(af_snapshot_files *files)
{
    if (!files->deleted.count)
        return false;
    int file = files->deleted.items[files->deleted.count - 1];
    struct stat status;
    if (fstat(file, &status) || status.st_size <= FREED_BYTES ||
        ftruncate(file, status.st_size - FREED_BYTES)) {
        close(file);
        files->deleted.count--;
    }
    return true;
}

void af_snapshot_files_sweep(af_snapshot_files *files, af_database *state)
{
    if (!files->doubtful.count)
        return;
    AF_EACH (number, &files->doubtful) {
        if (AF_RUN(state, "SELECT 1 FROM stored_files WHERE number = ?", AF_INT(*number)) ||
            state->failed)
            continue;
        af_snapshot_reader *reader = reader_of(files, *number);
        if (reader)
            close_reader(reader);
        delete_gently(files, *number);
    }
    files->doubtful.count = 0;
    files->bytes = AF_RUN(state, "SELECT sum(bytes) FROM stored_files");
}

void af_snapshot_files_close(af_snapshot_files *files)
{
    for (size_t i = 0; i < AF_SNAPSHOT_READERS; i++)
        close_reader(&files->readers[i]);
    AF_EACH (file, &files->deleted)
        close(*file);
    free(files->deleted.items);
    free(files->doubtful.items);
    free(files->folder);
}

void af_snapshot_files_remove(const char *folder)
{
    af_snapshot_files files = {.folder = af_copy_text(folder)};
    af_snapshot_files_find(&files);
    AF_EACH (number, &files.doubtful)
        af_snapshot_file_delete(&files, *number);
    af_snapshot_files_close(&files);
}
