#include "server/os/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "proto/wire/buffer.h"

/* A line of /proc/self/cgroup is "NUMBER:CONTROLLERS:GROUP", with no controllers in v2. */
static const struct {
    const char *controllers, *mount, *file;
} limits[] = {
    {"::", "/sys/fs/cgroup", "memory.max"},
    {"::", "/sys/fs/cgroup", "memory.high"}, /* Past it, the process all but stops. */
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"},
};

/* A missing file and "max" both mean none. */
static uint64_t read_limit(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t bytes = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return bytes ? bytes : UINT64_MAX;
}

/* Up to the mount's root, which in a container is the container's own group. */
static uint64_t lowest_around(const char *mount, const char *group, const char *file)
{
    uint64_t lowest = UINT64_MAX;
    for (const char *end = strchrnul(group, '\n'); end; end = memrchr(group, '/', end - group)) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%.*s/%s", mount, (int)(end - group), group, file);
        uint64_t bytes = read_limit(path);
        lowest = AF_LESSER(lowest, bytes);
    }
    return lowest;
}

uint64_t af_cgroup_memory(void)
{
    uint64_t lowest = UINT64_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return lowest;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        const char *rest = strchrnul(line, ':');
        for (size_t i = 0; i < AF_COUNT(limits); i++) {
            size_t length = strlen(limits[i].controllers);
            if (strncmp(rest, limits[i].controllers, length) != 0)
                continue;
            uint64_t bytes = lowest_around(limits[i].mount, rest + length, limits[i].file);
            lowest = AF_LESSER(lowest, bytes);
        }
    }
    fclose(groups);
    return lowest;
}
