/* On how many different days some deeds were done. A trace keeps only a count and a span, so this
 * is the most that those allow. */
#pragma once

#include <math.h>

#include "core/model/trace.h"
#include "proto/wire/limits.h"

typedef struct {
    double sum; /* Over the traces, which may share days. */
    double first_ms, last_ms;
} af_days;

/* Returns the trace's own days. */
static inline double af_days_add(af_days *days, const af_trace *trace)
{
    double own = AF_LESSER(trace->count, 1 + trace->span_ms / (double)AF_DAY_MS),
           last_ms = (double)trace->learnt_ms, first_ms = last_ms - trace->span_ms;
    days->first_ms = days->sum > 0 ? AF_LESSER(days->first_ms, first_ms) : first_ms;
    days->last_ms = days->sum > 0 ? AF_GREATER(days->last_ms, last_ms) : last_ms;
    days->sum += own;
    return own;
}

static inline double af_days_count(const af_days *days)
{
    return AF_LESSER(days->sum, 1 + (days->last_ms - days->first_ms) / (double)AF_DAY_MS);
}

/* What is left of the company that a trace stands for. It outlasts the deeds' weight. */
static inline double af_days_kept(const af_trace *trace, const af_constants *constants,
                                  int64_t now_ms)
{
    double idle_days = (double)af_trace_idle_ms(trace, now_ms) / (double)AF_DAY_MS;
    return exp2(-idle_days / constants->attachment_days);
}
