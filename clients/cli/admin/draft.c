#include "clients/cli/admin/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char temporary[PATH_MAX]; /* Empty while there is no such file. */

void af_catch_endings(void (*handler)(int))
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_RESTART}, old;
    for (size_t i = 0; i < AF_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

static void discard_and_end(int number)
{
    unlink(temporary);
    raise(number);
}

static bool fail(const af_draft *draft)
{
    if (errno == EEXIST)
        af_cli_fail("%s exists; choose another name, or replace it with --overwrite", draft->path);
    else
        af_cli_fail("cannot write %s: %s", draft->path, strerror(errno));
    return false;
}

bool af_draft_open(af_draft *draft, const af_cli *cli)
{
    *draft = (af_draft){cli->arguments[0], af_cli_option(cli, "overwrite") != NULL, -1, 0};
    struct stat status;
    bool exists = lstat(draft->path, &status) == 0;
    if (!*draft->path || strcmp(draft->path, "-") == 0 || (exists && !S_ISREG(status.st_mode))) {
        af_cli_fail("\"%s\" is no plain file; give the name of one", draft->path);
        return false;
    }
    if (exists && !draft->overwrite) {
        errno = EEXIST;
        return fail(draft);
    }
    signal(SIGXFSZ, SIG_IGN); /* Fail the write, with a message. */
    af_catch_endings(discard_and_end);
    snprintf(temporary, sizeof temporary, "%s.part-XXXXXX", draft->path);
    if ((draft->fd = mkostemp(temporary, O_CLOEXEC | O_APPEND)) >= 0)
        return true;
    *temporary = '\0';
    return fail(draft);
}

bool af_draft_truncate(af_draft *draft, uint64_t size)
{
    draft->size = size;
    return ftruncate(draft->fd, (off_t)size) == 0 || fail(draft);
}

bool af_draft_append(af_draft *draft, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(draft->fd, (const char *)bytes + done, size - done);
        if (written < 0) {
            fail(draft);
            af_draft_truncate(draft, draft->size);
            return false;
        }
        done += (size_t)written;
    }
    draft->size += size;
    return true;
}

/* NFS has no RENAME_NOREPLACE, but a link does not replace either. */
static bool take_name(const af_draft *draft)
{
    if (!renameat2(AT_FDCWD, temporary, AT_FDCWD, draft->path,
                   draft->overwrite ? 0 : RENAME_NOREPLACE))
        return true;
    return errno == EINVAL && !link(temporary, draft->path) && !unlink(temporary);
}

bool af_draft_publish(af_draft *draft)
{
    if (fsync(draft->fd) || (*temporary && !take_name(draft)))
        return fail(draft);
    if (!*temporary)
        return true;
    /* A folder that may be written but not read cannot be synced. */
    int folder = open(dirname(temporary), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    *temporary = '\0';
    bool ok = folder < 0 || fsync(folder) == 0 || fail(draft);
    if (folder >= 0)
        close(folder);
    return ok;
}

void af_draft_close(af_draft *draft)
{
    if (draft->fd >= 0)
        close(draft->fd);
    if (*temporary)
        unlink(temporary);
    *temporary = '\0';
}
