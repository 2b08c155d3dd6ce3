/* Windows has no <endian.h>, and is little-endian. */
#pragma once

#include <stdint.h>

#define htole32(x) ((uint32_t)(x))
#define le32toh(x) ((uint32_t)(x))
#define htole64(x) ((uint64_t)(x))
#define le64toh(x) ((uint64_t)(x))
#define htobe64(x) __builtin_bswap64(x)
