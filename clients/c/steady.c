#include "clients/c/steady.h"

#include <time.h>

int64_t af_steady_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t af_steady_ms(void)
{
    return af_steady_us() / 1000;
}
