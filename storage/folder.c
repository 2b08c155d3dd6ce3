#include "storage/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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
static bool lock(af_folder *folder, const char *path, af_error *error)
{
    make_folders(path);
    folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return af_fail(error, AF_CODE_UNAVAILABLE, "cannot make or open the data folder %s: %s",
                       path, strerror(errno));
    if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return af_fail(
            error, AF_CODE_CONFLICT,
            "another affectd is using the data folder %s; stop it, or use another folder", path);
    return af_fail(error, AF_CODE_UNAVAILABLE, "cannot lock %s: %s", path, strerror(errno));
}

static bool pass_over(void *context, uint64_t number, af_reader batch, af_error *error)
{
    (void)context, (void)number, (void)batch, (void)error;
    return true;
}

static bool open_files(af_folder *folder, const char *path, af_error *error)
{
    folder->state = af_state_open(path);
    if (!af_database_ok(&folder->state->database, error))
        return false;
    /* The journal is made first, so a state without one means that it was lost. */
    folder->journal = af_sqlite_journal_open(path, folder->state->database.is_new, error);
    if (!folder->journal)
        return false;
    if (folder->state->database.is_new &&
        !folder->journal->read(folder->journal, 0, pass_over, NULL, error))
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "%s: it is missing or empty, and cannot be rebuilt from the journal; put it "
                       "back beside journal.db",
                       folder->state->database.path);
    return af_state_start(folder->state, error);
}

bool af_folder_open(af_folder *folder, const char *path, af_error *error)
{
    *folder = (af_folder){.lock = -1};
    if (lock(folder, path, error) && open_files(folder, path, error))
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
}
