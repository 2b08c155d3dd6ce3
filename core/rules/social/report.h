/* A deed as it reaches one character, by sight or by word. */
#pragma once

#include <math.h>

#include "core/definition/acts.h"
#include "core/model/trace.h"

/* It has at most one target. Its names are held. */
typedef struct {
    const af_act *act;
    af_name actor, target, id;
    af_name cause; /* 0: the act and its actor. */
    af_name with, at;
    const af_ids *actors;  /* All of them, if several did it together; else NULL. */
    bool is_further_actor; /* The perceiver has just taken in another's part in it. */
    double intensity;
    int64_t ago_ms; /* Since a deed that was seen and is judged only now. */
    bool accident, hidden, overpowering, alleged;
    bool is_own_lie;           /* The perceiver has made it up. */
    bool of_goal;              /* The act stands for what became of the goal of its name. */
    bool is_threat;            /* Its prospect has raised the feelings already. */
    bool is_further_target;    /* The perceiver has just taken in this deed for another target. */
    const af_account *account; /* NULL if it is seen. */
} af_report;

/* Whether it bears on that character's opinion of the actor, and on its temper. */
static inline bool af_report_counts(const af_report *report, af_name who)
{
    return !report->hidden && report->actor != who && report->actor != report->target;
}

/* How far it is taken to heart. Doubt weakens that less than it does a judgement. */
static inline double af_report_conviction(const af_report *report)
{
    return report->account ? sqrtf(report->account->belief) : 1;
}

/* What af_trace_is_alike compares. */
static inline af_trace af_report_outline(const af_report *report)
{
    return (af_trace){.names = {report->act->name, report->target, report->id, report->cause,
                                report->with, report->at},
                      .of_goal = report->of_goal};
}

static inline af_cause af_report_cause(const af_report *report)
{
    return (af_cause){report->cause ? report->cause : report->act->name,
                      report->hidden || report->act->has_no_doer ? 0 : report->actor,
                      !report->cause};
}
