/* On how many different days some deeds were done. A trace keeps only a count, a span and its gaps,
 * so this is the most that those allow. */
#pragma once

#include "core/base/powers.h"
#include "core/model/trace.h"
#include "proto/wire/limits.h"

enum { AF_DAYS_MARKED = 512 };

typedef struct {
    double sum; /* Over the traces, less the days that they are known to share. */
    double first_ms, last_ms;
    /* The days on which a trace began, and ended. They wrap, as in storage/views/readings.sql. */
    uint64_t firsts[AF_DAYS_MARKED / 64], lasts[AF_DAYS_MARKED / 64];
} af_days;

/* Returns whether that day was marked already. */
static inline bool af_days_mark(uint64_t *marks, double ms)
{
    uint64_t day = (uint64_t)(AF_GREATER(ms, 0) / AF_DAY_MS) % AF_DAYS_MARKED,
             bit = (uint64_t)1 << day % 64;
    bool was_marked = marks[day / 64] & bit;
    marks[day / 64] |= bit;
    return was_marked;
}

static inline double af_trace_days(const af_trace *trace)
{
    double spanned = trace->span_ms / (double)AF_DAY_MS - af_trace_gap_days(trace);
    return AF_LESSER(trace->count, 1 + AF_GREATER(spanned, 0));
}

/* Returns the trace's own days. */
static inline double af_days_add(af_days *days, const af_trace *trace)
{
    double own = af_trace_days(trace), last_ms = (double)trace->learnt_ms,
           first_ms = last_ms - trace->span_ms;
    days->first_ms = days->sum > 0 ? AF_LESSER(days->first_ms, first_ms) : first_ms;
    days->last_ms = days->sum > 0 ? AF_GREATER(days->last_ms, last_ms) : last_ms;
    days->sum += own - af_days_mark(days->lasts, last_ms);
    if (own >= 2)
        days->sum -= af_days_mark(days->firsts, first_ms);
    return own;
}

static inline double af_days_count(const af_days *days)
{
    return AF_LESSER(days->sum, 1 + (days->last_ms - days->first_ms) / (double)AF_DAY_MS);
}

/* The same, if one more deed were done now. */
static inline double af_days_with(const af_days *days, int64_t now_ms)
{
    double spanned = ((double)now_ms - days->first_ms) / (double)AF_DAY_MS;
    return 1 + AF_LESSER(days->sum, AF_GREATER(spanned, 0));
}

/* What is left of the company that a trace stands for. It outlasts the deeds' weight. */
static inline double af_days_kept(const af_trace *trace, const af_constants *constants,
                                  int64_t now_ms)
{
    double idle_days = (double)af_trace_idle_ms(trace, now_ms) / (double)AF_DAY_MS;
    return af_exp2(-idle_days / constants->attachment_days);
}
