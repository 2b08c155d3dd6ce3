/* Finds how much memory a container or a systemd unit allows. libuv cannot tell: 1.44 reads only
 * the root of cgroup v1, and later releases miss the limit of an enclosing group. */
#pragma once

#include <stdint.h>

/* The lowest memory limit of this process's control groups and those around them, or UINT64_MAX. */
uint64_t af_cgroup_memory(void);
