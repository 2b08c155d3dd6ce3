#include "server/os/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "proto/wire/buffer.h"

/* A line of /proc/self/cgroup is "NUMBER:CONTROLLERS:GROUP", with no controllers in v2. A quota is
 * divided by its period, which follows it in its file or has a file of its own. */
typedef struct {
    const char *controllers, *mount, *file, *period_file;
} limit;

static const limit memory_limits[] = {
    {"::", "/sys/fs/cgroup", "memory.max", NULL},
    {"::", "/sys/fs/cgroup", "memory.high", NULL}, /* Past it, the process all but stops. */
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", NULL},
    {0},
};

static const limit core_limits[] = {
    {"::", "/sys/fs/cgroup", "cpu.max", NULL},
    {":cpu:", "/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"},
    {":cpu,cpuacct:", "/sys/fs/cgroup/cpu,cpuacct", "cpu.cfs_quota_us", "cpu.cfs_period_us"},
    {0},
};

static uint64_t divide_up(uint64_t amount, uint64_t period)
{
    return amount / period + (amount % period > 0);
}

/* A missing file, "max" and -1 all mean none. */
static uint64_t read_limit(const char *folder, const char *name)
{
    char path[PATH_MAX + NAME_MAX], text[64] = "", *rest = text;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t amount = fgets(text, sizeof text, file) ? strtoull(text, &rest, 10) : 0;
    uint64_t period = strtoull(rest, NULL, 10);
    fclose(file);
    return amount ? divide_up(amount, period ? period : 1) : UINT64_MAX;
}

/* Up to the mount's root, which in a container is the container's own group. */
static uint64_t lowest_around(const limit *kind, const char *group)
{
    uint64_t lowest = UINT64_MAX;
    for (const char *end = strchrnul(group, '\n'); end; end = memrchr(group, '/', end - group)) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s%.*s", kind->mount, (int)(end - group), group);
        uint64_t amount = read_limit(folder, kind->file);
        if (amount != UINT64_MAX && kind->period_file)
            amount = divide_up(amount, read_limit(folder, kind->period_file));
        lowest = AF_LESSER(lowest, amount);
    }
    return lowest;
}

static uint64_t lowest_of(const limit *kinds)
{
    uint64_t lowest = UINT64_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return lowest;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        const char *rest = strchrnul(line, ':');
        for (const limit *kind = kinds; kind->file; kind++) {
            size_t length = strlen(kind->controllers);
            if (strncmp(rest, kind->controllers, length) != 0)
                continue;
            uint64_t amount = lowest_around(kind, rest + length);
            lowest = AF_LESSER(lowest, amount);
        }
    }
    fclose(groups);
    return lowest;
}

uint64_t af_cgroup_memory(void)
{
    return lowest_of(memory_limits);
}

uint64_t af_cgroup_cores(void)
{
    uint64_t quota = lowest_of(core_limits), allowed = uv_available_parallelism();
    return AF_LESSER(quota, allowed);
}
