#include "storage/base/format.h"

#include <xxhash.h>

int64_t af_checksum(int64_t key, af_reader bytes)
{
    return (int64_t)XXH3_64bits_withSeed(bytes.bytes, bytes.size, (uint64_t)key);
}
