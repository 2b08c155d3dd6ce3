#include "core/world/validation.h"

#include <math.h>

bool af_is_within(double value, double low, double high)
{
    return value >= low && value <= high;
}

bool af_are_amounts(const float *values, size_t count)
{
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= fabsf(values[i]) <= (float)AF_VALID_MAX;
    return ok;
}

bool af_time_is_valid(int64_t ms)
{
    return ms >= -AF_VALID_MAX && ms <= AF_VALID_MAX;
}

/* What came from another world may be older than this one. */
bool af_is_past(const af_world *world, int64_t ms)
{
    return ms >= -AF_VALID_MAX && ms <= world->header.now_ms;
}

bool af_temper_is_valid(const af_world *world, const af_temper *temper)
{
    return (temper->trigger ? af_is_past(world, temper->at_ms) : af_time_is_valid(temper->at_ms)) &&
           af_are_amounts((float[]){temper->count, temper->sting, temper->grudge_ms}, 3);
}

bool af_trace_is_valid(const af_world *world, const af_trace *trace, const af_account *account)
{
    float amounts[] = {trace->evidence, trace->stake,   trace->threat,   trace->habit,
                       trace->strife,   trace->span_ms, trace->lasts_ms, account->belief};
    return af_is_past(world, trace->weighed_ms) && af_is_past(world, trace->learnt_ms) &&
           af_is_past(world, account->happened_ms) && af_are_amounts(amounts, AF_COUNT(amounts)) &&
           af_is_within(trace->gravity, 0, 1) && trace->lasts_ms >= 1 && trace->heft < INFINITY &&
           trace->felt < AF_EMOTION_END && trace->state <= AF_TRACE_OLDER;
}
