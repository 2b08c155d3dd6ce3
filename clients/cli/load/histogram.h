/* Latencies from a microsecond to over an hour, in buckets about 1% wide. */
#pragma once

#include <stdint.h>

enum { AF_BUCKETS_PER_DOUBLING = 64, AF_BUCKETS = 32 * AF_BUCKETS_PER_DOUBLING };

/* All zeroes is an empty one. */
typedef struct {
    uint64_t buckets[AF_BUCKETS];
    uint64_t count;
    double max_ms;
} af_histogram;

void af_histogram_add(af_histogram *histogram, double ms);
void af_histogram_merge(af_histogram *histogram, const af_histogram *more);
/* The latency that this share of the samples, 0 to 1, stayed within. Rounded up. */
double af_histogram_quantile_ms(const af_histogram *histogram, double share);
