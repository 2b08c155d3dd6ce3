#include "clients/cli/files/private_daemon.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clients/cli/cli.h"

enum { GIVE_UP_MS = 2000, EXIT_NOT_STARTED = 127 };

typedef struct {
    char text[PATH_MAX];
} path;

static path inside(const af_private_daemon *daemon, const char *name)
{
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", daemon->folder, name);
    return joined;
}

static bool system_failure(const char *doing)
{
    af_cli_fail("cannot %s for a private daemon: %s", doing, strerror(errno));
    return false;
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(name);
}

/* It has a session of its own, so that a signal to the command's process group spares it. */
static _Noreturn void be_janitor(const char *folder, const int lifeline[2])
{
    setsid();
    close(lifeline[1]);
    while (read(lifeline[0], &(char){0}, 1) < 0 && errno == EINTR)
        continue;
    _exit(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0);
}

static bool make_folder(af_private_daemon *daemon)
{
    const char *parent = getenv("TMPDIR");
    path folder;
    snprintf(folder.text, sizeof folder.text, "%s/affect-XXXXXX",
             parent && *parent ? parent : "/tmp");
    int lifeline[2];
    if (!mkdtemp(folder.text))
        return system_failure("make a folder under TMPDIR");
    if (pipe(lifeline) != 0 || (daemon->janitor = fork()) < 0) {
        system_failure("start a process");
        rmdir(folder.text);
        return false;
    }
    if (!daemon->janitor)
        be_janitor(folder.text, lifeline);
    close(lifeline[0]);
    daemon->lifeline = lifeline[1]; /* The daemon inherits it, so the janitor waits for both. */
    daemon->folder = af_copy_text(folder.text);
    return true;
}

/* AFFECTD_* are meant for the user's own daemon. */
static void forget_settings(void)
{
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, "AFFECTD_", strlen("AFFECTD_")) != 0)
            *kept++ = *variable;
    *kept = NULL;
}

static _Noreturn void be_affectd(char *const *arguments, pid_t parent, int output, int log)
{
    path beside = {""};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_NOT_STARTED);
    setpgid(0, 0); /* Out of reach of Ctrl-C, after which a recording still needs it. */
    forget_settings();
    dup2(output, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    if (readlink("/proc/self/exe", beside.text, sizeof beside.text - sizeof "affectd") > 0) {
        memcpy(basename(beside.text), "affectd", sizeof "affectd");
        execv(beside.text, arguments);
    }
    execvp("affectd", arguments);
    dprintf(STDERR_FILENO, "found no affectd to run, beside this program or on PATH: %s\n",
            strerror(errno));
    _exit(EXIT_NOT_STARTED);
}

static _Noreturn void be_daemon(const af_private_daemon *daemon, pid_t parent, int output)
{
    path data = inside(daemon, "data");
    char *arguments[] = {"affectd",     "--data", data.text,     "--listen",
                         "127.0.0.1:0", "--http", "127.0.0.1:0", NULL};
    be_affectd(arguments, parent, output,
               open(inside(daemon, "log").text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
}

static void show_log(FILE *log, const char *indent)
{
    for (char line[1024]; fgets(line, sizeof line, log);)
        af_cli_line(stderr, "%s%.*s", indent, (int)strcspn(line, "\n"), line);
}

static int wait_for(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void show_ending(const af_private_daemon *daemon, int status)
{
    fflush(stdout);
    if (WIFSIGNALED(status))
        af_cli_fail("the private daemon died: %s", strsignal(WTERMSIG(status)));
    else
        af_cli_fail("the private daemon ended with status %d", WEXITSTATUS(status));
    FILE *log = fopen(inside(daemon, "log").text, "re");
    if (!log)
        return;
    show_log(log, "  ");
    fclose(log);
}

/* Returns its status from waitpid. */
static int stop(af_private_daemon *daemon, int signal)
{
    af_client_close(daemon->client);
    kill(daemon->pid, signal);
    int status = wait_for(daemon->pid);
    fclose(daemon->output);
    daemon->client = NULL;
    daemon->pid = 0;
    return status;
}

static bool stop_as_asked(af_private_daemon *daemon, int signal)
{
    int status = stop(daemon, signal);
    bool as_asked =
        signal == SIGKILL ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL : !status;
    if (!as_asked)
        show_ending(daemon, status);
    return as_asked;
}

static bool connect_when_ready(af_private_daemon *daemon)
{
    char line[256], server[64];
    if (!fgets(line, sizeof line, daemon->output) ||
        sscanf(line, "affectd ready tcp=%63s", server) != 1)
        return false;
    af_client_def def = af_client_def_default();
    def.server = server;
    def.give_up_ms = GIVE_UP_MS;
    af_error error;
    daemon->client = af_client_open(&def, &error);
    if (daemon->client && af_client_connect(daemon->client, &error))
        return true;
    af_cli_fail("%s", error.text);
    return false;
}

static bool start(af_private_daemon *daemon)
{
    int output[2];
    pid_t parent = getpid(), child;
    if (pipe2(output, O_CLOEXEC) != 0 || (child = fork()) < 0)
        return system_failure("start a process");
    if (!child)
        be_daemon(daemon, parent, output[1]);
    close(output[1]);
    daemon->pid = child;
    daemon->output = fdopen(output[0], "r");
    if (connect_when_ready(daemon))
        return true;
    show_ending(daemon, stop(daemon, SIGTERM));
    return false;
}

bool af_private_daemon_open(af_private_daemon *daemon)
{
    signal(SIGCHLD, SIG_DFL); /* Ignoring it, which is inherited, would hide how the daemon ends. */
    return make_folder(daemon) && start(daemon);
}

bool af_private_daemon_restart(af_private_daemon *daemon, bool crashes)
{
    return stop_as_asked(daemon, crashes ? SIGKILL : SIGTERM) && start(daemon);
}

bool af_private_daemon_close(af_private_daemon *daemon)
{
    bool clean = !daemon->pid || stop_as_asked(daemon, SIGTERM);
    if (daemon->folder) {
        close(daemon->lifeline);
        waitpid(daemon->janitor, NULL, 0);
        free(daemon->folder);
    }
    *daemon = (af_private_daemon){0};
    return clean;
}

static bool run_logged(char *const *arguments, af_buffer *output, FILE *log)
{
    int ends[2];
    pid_t parent = getpid(), child;
    signal(SIGCHLD, SIG_DFL);
    if (pipe2(ends, O_CLOEXEC) != 0 || (child = fork()) < 0)
        return system_failure("start a process");
    if (!child)
        be_affectd(arguments, parent, ends[1], fileno(log));
    close(ends[1]);
    FILE *printed = fdopen(ends[0], "r");
    int failure = af_cli_read(printed, SIZE_MAX, output);
    fclose(printed);
    int status = wait_for(child);
    if (status && fseek(log, 0, SEEK_SET) == 0)
        show_log(log, "");
    if (WIFSIGNALED(status))
        af_cli_fail("affectd died: %s", strsignal(WTERMSIG(status)));
    return !failure && !status;
}

bool af_run_affectd(char *const *arguments, af_buffer *output)
{
    FILE *log = fdopen(memfd_create("log", MFD_CLOEXEC), "r");
    if (!log)
        return system_failure("keep a log");
    bool ok = run_logged(arguments, output, log);
    fclose(log);
    return ok;
}
