/* Finds how much memory and how many cores a container or a systemd unit allows. libuv cannot tell:
 * 1.44 reads only the root of cgroup v1, and later releases miss an enclosing group's limit. */
#pragma once

#include <stdint.h>

/* The lowest memory limit of this process's control groups and those around them, or UINT64_MAX. */
uint64_t af_cgroup_memory(void);
/* The cores that this process may run on or, if that is less, its quota of them, rounded up. */
uint64_t af_cgroup_cores(void);
