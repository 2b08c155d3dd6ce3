#include "clients/cli/load/histogram.h"

#include <math.h>

void af_histogram_add(af_histogram *histogram, double ms)
{
    double bucket = ceil(log2(fmax(ms * 1000, 1)) * AF_BUCKETS_PER_DOUBLING);
    histogram->buckets[(int)fmin(bucket, AF_BUCKETS - 1)]++;
    histogram->count++;
    histogram->max_ms = fmax(histogram->max_ms, ms);
}

double af_histogram_quantile_ms(const af_histogram *histogram, double share)
{
    int bucket = 0;
    for (double left = share * (double)histogram->count; bucket < AF_BUCKETS - 1; bucket++) {
        left -= (double)histogram->buckets[bucket];
        if (left <= 0)
            break;
    }
    return fmin(exp2((double)bucket / AF_BUCKETS_PER_DOUBLING) / 1000, histogram->max_ms);
}

void af_histogram_merge(af_histogram *histogram, const af_histogram *more)
{
    for (int i = 0; i < AF_BUCKETS; i++)
        histogram->buckets[i] += more->buckets[i];
    histogram->count += more->count;
    histogram->max_ms = fmax(histogram->max_ms, more->max_ms);
}
