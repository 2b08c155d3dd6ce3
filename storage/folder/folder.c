#include "storage/folder/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static void make_folders(const char *path)
{
    char *prefix = af_copy_text(path);
    for (char *slash = prefix; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(prefix, 0700);
    }
    mkdir(prefix, 0700);
    free(prefix);
}

/* The lock is on the folder itself: closing a second handle to a database would drop SQLite's own.
 */
static bool lock(af_folder *folder, const char *path, int how, af_error *error)
{
    *folder = (af_folder){.path = af_copy_text(path)};
    folder->lock = open(path, O_RDONLY | O_CLOEXEC | (how == LOCK_EX ? O_DIRECTORY : 0));
    if (folder->lock >= 0 && flock(folder->lock, how | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        af_error_set(error, AF_CODE_CONFLICT,
                     "another affectd is using the data folder %s; stop it, or use another folder",
                     path);
    else
        af_error_set(error, AF_CODE_UNAVAILABLE, "cannot %s %s: %s",
                     how == LOCK_EX ? "make or open the data folder" : "open", path,
                     strerror(errno));
    af_folder_close(folder);
    return false;
}

static int is_real_entry(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A folder that holds other things may be shared on purpose. Our files are private either way. */
static void make_private_if_empty(const af_folder *folder)
{
    DIR *entries = opendir(folder->path);
    const struct dirent *entry = NULL;
    while (entries && (entry = readdir(entries)) && !is_real_entry(entry))
        continue;
    if (entries && !entry)
        fchmod(folder->lock, 0700);
    if (entries)
        closedir(entries);
}

bool af_folder_lock(af_folder *folder, const char *path, af_error *error)
{
    make_folders(path);
    if (!lock(folder, path, LOCK_EX, error))
        return false;
    make_private_if_empty(folder);
    return true;
}

af_path af_folder_path(const af_folder *folder, const char *file)
{
    af_path path;
    /* SQLite would take a path that starts with "file:" for a URI. */
    snprintf(path.text, sizeof path.text, "%s%s/%s",
             strncmp(folder->path, "file:", 5) == 0 ? "./" : "", folder->path, file);
    return path;
}

uint64_t af_folder_size(const af_folder *folder, const char *file)
{
    struct stat status;
    return fstatat(folder->lock, file, &status, 0) == 0 ? (uint64_t)status.st_size : 0;
}

uint64_t af_folder_state_size(const af_folder *folder)
{
    return af_folder_size(folder, "state.db") + (folder->state ? folder->state->files.bytes : 0);
}

uint64_t af_folder_free_space(const af_folder *folder)
{
    struct statvfs disk;
    return fstatvfs(folder->lock, &disk) == 0 && disk.f_blocks
               ? (uint64_t)disk.f_bavail * disk.f_frsize
               : UINT64_MAX;
}

void af_folder_remove_companions(const af_folder *folder, const char *file)
{
    static const char *const endings[] = {"-wal", "-shm", "-journal", "-head"};
    for (size_t i = 0; i < AF_COUNT(endings); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", file, endings[i]);
        unlinkat(folder->lock, name, 0);
    }
}

void af_folder_remove_database(const af_folder *folder, const char *file)
{
    unlinkat(folder->lock, file, 0);
    af_folder_remove_companions(folder, file);
}

void af_folder_remove_scratch(const af_folder *folder)
{
    af_folder_remove_database(folder, AF_SCRATCH_FOLDER "/state.db");
    af_folder_remove_database(folder, AF_SCRATCH_FOLDER "/journal.db");
    af_folder_remove_database(folder, AF_SCRATCH_FOLDER "/backup.tmp");
    unlinkat(folder->lock, AF_SCRATCH_FOLDER, AT_REMOVEDIR);
}

static bool belongs_to_node(const af_folder *folder)
{
    return faccessat(folder->lock, AF_NODE_MARK, F_OK, 0) == 0;
}

static bool check_not_node(const af_folder *folder, af_error *error)
{
    return !belongs_to_node(folder) ||
           af_fail(error, AF_CODE_CONFLICT,
                   "%s belongs to a node of a cluster, and holds only copies; give --cluster, or "
                   "take the worlds out of the cluster with `affect backup`",
                   folder->path);
}

void af_folder_wipe(af_folder *folder)
{
    if (folder->state)
        af_state_close(folder->state);
    folder->state = NULL;
    af_folder_remove_scratch(folder);
    af_folder_remove_database(folder, "state.db");
    af_folder_remove_database(folder, AF_HISTORY_NAME);
    af_snapshot_files_remove(folder->path);
}

static bool mark_for_node(const af_folder *folder, af_error *error)
{
    if (af_folder_size(folder, "journal.db") ||
        (af_folder_size(folder, "state.db") && !belongs_to_node(folder)))
        return af_fail(error, AF_CODE_CONFLICT,
                       "%s holds a single daemon's worlds; give the node another folder, and load "
                       "these with `affectd --cluster URL --restore %s`",
                       folder->path, folder->path);
    int mark = openat(folder->lock, AF_NODE_MARK, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    return (mark >= 0 && !close(mark) && !fsync(folder->lock)) ||
           af_fail(error, AF_CODE_UNAVAILABLE, "cannot write to %s: %s", folder->path,
                   strerror(errno));
}

bool af_folder_open_for_node(af_folder *folder, const char *path, af_error *error)
{
    if (!af_folder_lock(folder, path, error))
        return false;
    if (mark_for_node(folder, error)) {
        af_folder_wipe(folder);
        folder->state = af_state_open(af_folder_path(folder, "state.db").text, false);
        if (af_state_start(folder->state, error))
            return true;
    }
    af_folder_close(folder);
    return false;
}

static bool skip_batch(void *context, uint64_t number, af_reader batch, af_error *error)
{
    (void)context, (void)number, (void)batch, (void)error;
    return true;
}

static bool open_files(af_folder *folder, af_error *error)
{
    folder->state = af_state_open(af_folder_path(folder, "state.db").text, false);
    if (!af_database_ok(&folder->state->database, error))
        return false;
    /* The journal is made first, so a state without one means that it was lost. */
    folder->journal = af_sqlite_journal_open(
        af_folder_path(folder, "journal.db").text,
        folder->state->database.is_new ? AF_JOURNAL_MAKE : AF_JOURNAL_KEEP, error);
    if (!folder->journal)
        return false;
    if (folder->state->database.is_new &&
        !folder->journal->read(folder->journal, 0, skip_batch, NULL, error))
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "%s: it is missing or empty, and cannot be rebuilt from the journal; put it "
                       "back beside journal.db",
                       folder->state->database.path);
    return af_state_start(folder->state, error);
}

bool af_folder_open(af_folder *folder, const char *path, af_error *error)
{
    if (!af_folder_lock(folder, path, error))
        return false;
    unlinkat(folder->lock, "backup.tmp", 0);
    if (check_not_node(folder, error) && open_files(folder, error))
        return true;
    af_folder_close(folder);
    return false;
}

bool af_folder_read(af_folder *folder, const char *path, af_error *error)
{
    struct stat status;
    if (!lock(folder, path, LOCK_SH, error))
        return false;
    bool is_backup = folder->is_backup =
        fstat(folder->lock, &status) == 0 && !S_ISDIR(status.st_mode);
    folder->state = af_state_open(is_backup ? path : af_folder_path(folder, "state.db").text, true);
    if (check_not_node(folder, error) && af_database_ok(&folder->state->database, error) &&
        (folder->journal =
             af_sqlite_journal_open(is_backup ? path : af_folder_path(folder, "journal.db").text,
                                    is_backup ? AF_JOURNAL_READ_BACKUP : AF_JOURNAL_READ, error)))
        return true;
    af_folder_close(folder);
    return false;
}

void af_folder_close(af_folder *folder)
{
    if (folder->journal)
        folder->journal->close(folder->journal);
    if (folder->state)
        af_state_close(folder->state);
    if (folder->lock >= 0)
        close(folder->lock);
    free(folder->path);
    *folder = (af_folder){.lock = -1}; /* So that it may be closed again. */
}
