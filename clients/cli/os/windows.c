/* affect.manifest makes UTF-8 the code page of the arguments, the environment and the narrow calls.
 * It does not reach the console, which is shared with the shell. */
#include "clients/cli/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistr.h>
#include <windows.h>

enum { CHUNK_BYTES = 1 << 16, UTF8_BYTES_MAX = 4, SERVE_EVERY_MS = 20, CTRL_Z = 26 };

/* MinGW's own expansion would also take the * of an expression or of `--worlds raid*`. */
int _dowildcard = 0;

const char af_os_daemon_advice[] =
    "affectd runs on Linux or in WSL; name yours with --server HOST:PORT.\n"
    "`affect check`, `affect test` and `affect trace` need none.";

/* Sets errno from the last call to Windows. */
static bool failed(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_INVALID_NAME:
        errno = EINVAL;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static HANDLE handle_of(int fd)
{
    return (HANDLE)_get_osfhandle(fd);
}

/* What is meant for the console goes through a pipe to a thread, which writes it as UTF-16.
 * Switching the console to UTF-8 would switch it for the shell and the rest of a pipeline too. */
static struct {
    HANDLE console, thread;
    int pipe[2];
    bool shows_colours;
} relay;

static DWORD WINAPI relay_output(void *unused)
{
    (void)unused;
    static char bytes[CHUNK_BYTES];
    static wchar_t wide[CHUNK_BYTES];
    for (int size = 0, got; (got = _read(relay.pipe[0], bytes + size, CHUNK_BYTES - size)) > 0;) {
        size += got;
        int whole = AF_GREATER(size - UTF8_BYTES_MAX, 0);
        while (whole < size &&
               u8_mbtoucr(&(ucs4_t){0}, (uint8_t *)bytes + whole, size - whole) != -2)
            whole++;
        int length = MultiByteToWideChar(CP_UTF8, 0, bytes, whole, wide, CHUNK_BYTES);
        WriteConsoleW(relay.console, wide, length, &(DWORD){0}, NULL);
        memmove(bytes, bytes + whole, size -= whole);
    }
    return 0;
}

static void finish_relay(void)
{
    fflush(NULL);
    _close(_fileno(stdout));
    _close(_fileno(stderr));
    _close(relay.pipe[1]);
    WaitForSingleObject(relay.thread, INFINITE);
}

static bool start_relay(int console)
{
    if (_pipe(relay.pipe, CHUNK_BYTES, _O_BINARY | _O_NOINHERIT) != 0)
        return false;
    relay.console = handle_of(_dup(console));
    relay.thread = CreateThread(NULL, 0, relay_output, NULL, 0, NULL);
    return relay.thread && atexit(finish_relay) == 0;
}

static void relay_if_console(FILE *stream)
{
    int fd = _fileno(stream);
    DWORD mode;
    if (!GetConsoleMode(handle_of(fd), &mode) || (!relay.thread && !start_relay(fd)))
        return;
    if (stream == stdout)
        relay.shows_colours =
            SetConsoleMode(relay.console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    _dup2(relay.pipe[1], fd);
    setvbuf(stream, NULL, _IONBF, 0); /* Windows cannot buffer by lines. */
}

void af_os_start(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    relay_if_console(stdout);
    relay_if_console(stderr);
}

const char *af_os_quoting_mistake(void)
{
    static const char script_block[] = " -encodedCommand ";
    bool quoted = false;
    for (const char *at = GetCommandLineA(); *at; at++) {
        if (*at == '\\' && (at[1] == '\\' || at[1] == '"'))
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && *at == ' ' && at[1] == '\'')
            return "cmd.exe does not take single quotes; use double ones, as in \"{wait: 1d}\"";
        else if (!quoted && strncmp(at, script_block, strlen(script_block)) == 0)
            return "PowerShell takes bare braces for code; use quotes, as in \"{wait: 1d}\"";
    }
    return NULL;
}

bool af_os_shows_colours(void)
{
    return relay.shows_colours;
}

void af_os_catch_endings(void (*handler)(int))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

/* Windows cannot wait for a pipe to have bytes, so a thread reads the next chunk of stdin. */
static struct {
    HANDLE thread; /* NULL between chunks. */
    char bytes[CHUNK_BYTES];
    DWORD size, taken, failure;
} input;

static bool read_console(HANDLE console)
{
    static wchar_t wide[CHUNK_BYTES / UTF8_BYTES_MAX];
    DWORD length;
    if (!ReadConsoleW(console, wide, AF_COUNT(wide), &length, NULL))
        return false;
    if (length && *wide != CTRL_Z)
        input.size =
            WideCharToMultiByte(CP_UTF8, 0, wide, length, input.bytes, CHUNK_BYTES, NULL, NULL);
    return true;
}

static DWORD WINAPI read_chunk(void *unused)
{
    (void)unused;
    HANDLE source = GetStdHandle(STD_INPUT_HANDLE);
    bool ok;
    if (GetConsoleMode(source, &(DWORD){0}))
        ok = read_console(source);
    else /* A pipe ends by breaking. Its writer may also write nothing, which is no end. */
        do
            ok = ReadFile(source, input.bytes, CHUNK_BYTES, &input.size, NULL);
        while (ok && !input.size && PeekNamedPipe(source, NULL, 0, NULL, NULL, NULL));
    input.failure = ok || GetLastError() == ERROR_BROKEN_PIPE ? 0 : GetLastError();
    return 0;
}

static bool await_chunk(DWORD timeout_ms)
{
    if (!input.thread) {
        input.size = input.taken = 0;
        if (!(input.thread = CreateThread(NULL, 0, read_chunk, NULL, 0, NULL)))
            abort();
    }
    return WaitForSingleObject(input.thread, timeout_ms) == WAIT_OBJECT_0;
}

bool af_os_await_input(af_wait wait)
{
    return await_chunk(wait.timeout_ms < 0 ? SERVE_EVERY_MS
                                           : AF_LESSER(wait.timeout_ms, SERVE_EVERY_MS));
}

ptrdiff_t af_os_read_input(void *bytes, size_t capacity)
{
    await_chunk(INFINITE);
    size_t size = AF_LESSER(capacity, input.size - input.taken);
    memcpy(bytes, input.bytes + input.taken, size);
    input.taken += size;
    if (input.taken == input.size) {
        CloseHandle(input.thread);
        input.thread = NULL;
    }
    SetLastError(input.failure);
    return input.failure && !failed() ? -1 : (ptrdiff_t)size;
}

static bool has_drive(const char *path)
{
    return *path && path[1] == ':';
}

const char *af_os_file_name(const char *path)
{
    path += has_drive(path) ? strlen("C:") : 0;
    for (const char *slash; (slash = strpbrk(path, "\\/"));)
        path = slash + 1;
    return path;
}

bool af_os_is_absolute(const char *path)
{
    return *path == '\\' || *path == '/' || has_drive(path);
}

const char *af_os_separator(const char *folder)
{
    return !*af_os_file_name(folder) ? "" : strchr(folder, '/') ? "/" : "\\";
}

/* By wide calls, since the narrow ones have no room for a long name in UTF-8. */
static bool find(af_arena *arena, const char *pattern, const char *prefix, af_file_names *names)
{
    int length = (int)strlen(pattern) + 1;
    wchar_t *wide = af_arena_alloc(arena, length * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, pattern, length, wide, length);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || failed();
    do {
        char name[MAX_PATH * UTF8_BYTES_MAX];
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (*name != '.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            AF_APPEND(arena, names, names) = af_arena_printf(arena, "%s%s", prefix, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool af_os_expand(af_arena *arena, char *argument, af_file_names *paths)
{
    /* Windows PowerShell turns '.\my stories\' into `.\my stories"`. No file has that mark. */
    if (*argument && argument[strlen(argument) - 1] == '"')
        argument[strlen(argument) - 1] = '\\';
    const char *name = af_os_file_name(argument);
    size_t before = paths->n_names;
    if (strpbrk(name, "*?"))
        find(arena, argument, af_arena_printf(arena, "%.*s", (int)(name - argument), argument),
             paths);
    else
        AF_APPEND(arena, paths, names) = argument;
    return paths->n_names > before;
}

bool af_os_list(af_arena *arena, const char *folder, af_file_names *names)
{
    return find(arena, af_arena_printf(arena, "%s%s*", folder, af_os_separator(folder)), "", names);
}

static HANDLE open_shared(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       creation, flags, NULL);
}

bool af_os_is_folder(const char *path, af_folder_id *id)
{
    HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION about = {0};
    GetFileInformationByHandle(file, &about);
    CloseHandle(file);
    *id = (af_folder_id){about.dwVolumeSerialNumber,
                         (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
    return about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* NUL and CON are devices, and "10:30.save" would be a hidden part of a file named "10". */
af_file_kind af_os_file_kind(const char *path)
{
    static const char device[] = "\\\\.\\";
    char full[MAX_PATH] = "";
    GetFullPathNameA(path, sizeof full, full, NULL);
    if (strncmp(full, device, strlen(device)) == 0 || strchr(af_os_file_name(path), ':'))
        return AF_OTHER_FILE;
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return AF_NO_FILE;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? AF_OTHER_FILE : AF_PLAIN_FILE;
}

int af_os_create_temporary(char *path)
{
    HANDLE file;
    char *mark = path + strlen(path) - strlen("XXXXXX");
    DWORD number = GetCurrentProcessId();
    do {
        snprintf(mark, sizeof "XXXXXX", "%06lx", number++ & 0xffffff);
        file = open_shared(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    if (file != INVALID_HANDLE_VALUE)
        return _open_osfhandle((intptr_t)file, _O_APPEND | _O_BINARY);
    failed();
    return -1;
}

bool af_os_truncate(int fd, uint64_t size)
{
    return _chsize_s(fd, (int64_t)size) == 0;
}

bool af_os_sync(int fd)
{
    return FlushFileBuffers(handle_of(fd)) || failed();
}

bool af_os_rename(const char *from, const char *to, bool replace)
{
    return MoveFileExA(from, to,
                       MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0)) ||
           failed();
}
