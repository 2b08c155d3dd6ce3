/* Linked with the daemon, this makes affectd-faulty. The environment says what goes wrong:
 *
 *     FAULT="KIND N"   The Nth "write", "sync", "allocation" or "sqlite-allocation" fails; or, with
 *                      "power", the power goes at the Nth write or sync. It is logged as "fault".
 *     FAULT_FULL=PATH  While that file exists and holds "NAME N", the files whose path has NAME in
 *                      it get N more syncs, and then no room.
 *     FAULT_STALL=PATH While that file exists, the writing of large snapshots stands still. */
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/faults/disk.h"

enum { EXIT_POWER_CUT = 77, STALL_US = 10000 };

static char kind[32];
static long nth;

static bool strikes(const char *candidate)
{
    static atomic_long seen;
    if (strcmp(kind, candidate) != 0 || ++seen != nth)
        return false;
    fputs("fault\n", stderr);
    return true;
}

static bool is_full(disk_step step, const char *path)
{
    static long syncs;
    const char *control = getenv("FAULT_FULL");
    FILE *file = control ? fopen(control, "re") : NULL;
    char line[64] = "", *space = NULL;
    if (file) {
        space = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
        fclose(file);
    }
    if (!space) {
        syncs = 0;
        return false;
    }
    *space = '\0';
    if (!strstr(path, line))
        return false;
    syncs += step == DISK_SYNC;
    return step == DISK_WRITE && syncs >= strtol(space + 1, NULL, 10);
}

static disk_verdict judge(disk_step step, const char *path)
{
    if (strikes("power")) {
        disk_thaw(false, (uint64_t)nth, (unsigned)nth % 5);
        _exit(EXIT_POWER_CUT);
    }
    return strikes(step == DISK_WRITE ? "write" : "sync") ? DISK_BROKEN
           : is_full(step, path)                          ? DISK_FULL
                                                          : DISK_FINE;
}

/* NOLINTBEGIN(*reserved-identifier): the linker's --wrap sets these names. */
#define FAILING(name, parameters, ...)                                                             \
    void *__real_##name parameters, *__wrap_##name parameters;                                     \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return strikes("allocation") ? NULL : __real_##name(__VA_ARGS__);                          \
    }
FAILING(malloc, (size_t size), size)
FAILING(calloc, (size_t count, size_t size), count, size)
FAILING(realloc, (void *memory, size_t size), memory, size)
FAILING(aligned_alloc, (size_t alignment, size_t size), alignment, size)

int __wrap_posix_fadvise(int file, off_t offset, off_t size, int advice);
int __wrap_posix_fadvise(int file, off_t offset, off_t size, int advice)
{
    (void)file, (void)offset, (void)size, (void)advice;
    for (const char *control = getenv("FAULT_STALL"); control && access(control, F_OK) == 0;)
        usleep(STALL_US);
    return 0;
}
/* NOLINTEND(*reserved-identifier) */

static sqlite3_mem_methods real_memory;

static void *sqlite_allocate(int size)
{
    return strikes("sqlite-allocation") ? NULL : real_memory.xMalloc(size);
}

__attribute__((constructor)) static void install(void)
{
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real_memory);
    sqlite3_mem_methods memory = real_memory;
    memory.xMalloc = sqlite_allocate;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &memory);
    disk_install(judge);
    const char *fault = getenv("FAULT"), *space = fault ? strchr(fault, ' ') : NULL;
    if (space) {
        snprintf(kind, sizeof kind, "%.*s", (int)(space - fault), fault);
        nth = strtol(space, NULL, 10);
    }
}
