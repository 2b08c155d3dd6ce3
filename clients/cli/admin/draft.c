#include "clients/cli/admin/draft.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "clients/cli/os/os.h"

enum { PATH_BYTES_MAX = 4096, WRITE_BYTES_MAX = 1 << 30 };

static char temporary[PATH_BYTES_MAX]; /* Empty while there is no such file. */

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
    af_file_kind kind = af_os_file_kind(draft->path);
    if (!*draft->path || strcmp(draft->path, "-") == 0 || kind == AF_OTHER_FILE) {
        af_cli_fail("\"%s\" is no plain file; give the name of one", draft->path);
        return false;
    }
    if (kind == AF_PLAIN_FILE && !draft->overwrite) {
        errno = EEXIST;
        return fail(draft);
    }
    af_os_catch_endings(discard_and_end);
    snprintf(temporary, sizeof temporary, "%s.part-XXXXXX", draft->path);
    if ((draft->fd = af_os_create_temporary(temporary)) >= 0)
        return true;
    *temporary = '\0';
    return fail(draft);
}

bool af_draft_truncate(af_draft *draft, uint64_t size)
{
    draft->size = size;
    return af_os_truncate(draft->fd, size) || fail(draft);
}

bool af_draft_append(af_draft *draft, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written =
            write(draft->fd, (const char *)bytes + done, AF_LESSER(size - done, WRITE_BYTES_MAX));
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

bool af_draft_publish(af_draft *draft)
{
    if (!af_os_sync(draft->fd) ||
        (*temporary && !af_os_rename(temporary, draft->path, draft->overwrite)))
        return fail(draft);
    *temporary = '\0';
    return true;
}

void af_draft_close(af_draft *draft)
{
    if (draft->fd >= 0)
        close(draft->fd);
    if (*temporary)
        unlink(temporary);
    *temporary = '\0';
}
