#include "clients/cli/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char af_os_daemon_advice[] =
    "Start one with `affectd --data DIR`, or name yours with --server HOST:PORT.";

/* A socket would take the number of a closed stdin or stdout. Opened the wrong way round, the
 * stand-in fails just as the closed one would. */
void af_os_start(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

const char *af_os_quoting_mistake(void)
{
    return NULL;
}

bool af_os_shows_colours(void)
{
    return isatty(STDOUT_FILENO);
}

void af_os_catch_endings(void (*handler)(int))
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_RESTART}, old;
    for (size_t i = 0; i < AF_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

bool af_os_await_input(af_wait wait)
{
    struct pollfd ready[] = {{STDIN_FILENO, POLLIN, 0}, {wait.fd, wait.events, 0}};
    poll(ready, AF_COUNT(ready), wait.timeout_ms);
    return ready[0].revents;
}

ptrdiff_t af_os_read_input(void *bytes, size_t capacity)
{
    return read(STDIN_FILENO, bytes, capacity);
}

const char *af_os_file_name(const char *path)
{
    return basename(path);
}

bool af_os_is_absolute(const char *path)
{
    return *path == '/';
}

const char *af_os_separator(const char *folder)
{
    return *af_os_file_name(folder) ? "/" : "";
}

bool af_os_expand(af_arena *arena, char *argument, af_file_names *paths)
{
    AF_APPEND(arena, paths, names) = argument;
    return true;
}

bool af_os_list(af_arena *arena, const char *folder, af_file_names *names)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, NULL);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        if (*entries[i]->d_name != '.')
            AF_APPEND(arena, names, names) = af_arena_text(arena, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool af_os_is_folder(const char *path, af_folder_id *id)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return false;
    *id = (af_folder_id){status.st_dev, status.st_ino};
    return true;
}

af_file_kind af_os_file_kind(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return AF_NO_FILE;
    return S_ISREG(status.st_mode) ? AF_PLAIN_FILE : AF_OTHER_FILE;
}

int af_os_create_temporary(char *path)
{
    signal(SIGXFSZ, SIG_IGN); /* Fail the write, with a message. */
    return mkostemp(path, O_CLOEXEC | O_APPEND);
}

bool af_os_truncate(int fd, uint64_t size)
{
    return ftruncate(fd, (off_t)size) == 0;
}

bool af_os_sync(int fd)
{
    return fsync(fd) == 0;
}

/* A folder that may be written but not read cannot be synced. */
static bool sync_folder_of(const char *path)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)(af_os_file_name(path) - path), path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = folder < 0 || af_os_sync(folder);
    if (folder >= 0)
        close(folder);
    return synced;
}

/* NFS has no RENAME_NOREPLACE, but a link does not replace either. */
bool af_os_rename(const char *from, const char *to, bool replace)
{
    bool renamed = !renameat2(AT_FDCWD, from, AT_FDCWD, to, replace ? 0 : RENAME_NOREPLACE) ||
                   (errno == EINVAL && !link(from, to) && !unlink(from));
    return renamed && sync_folder_of(to);
}
