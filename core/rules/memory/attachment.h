/* How much another's fate is a character's own, 0 to 1. It is read from ties, written opinions and
 * memories, and nothing is stored for it. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

typedef enum { AF_BY_TIE, AF_BY_OPINION, AF_BY_COMPANY } af_attachment_source;

typedef struct {
    af_attachment_source source; /* The one that gives the most. */
    double given;
    const af_trace *wrong; /* The grave wrong that has lessened it, or NULL. */
    double kept;           /* The share that this has left. */
} af_attached;

/* `of` may be AF_STRANGER or 0. */
af_attached af_attachment_parts(const af_world *world, af_name who, af_name of);
double af_attachment(const af_world *world, af_name who, af_name of);

/* How good a day's company a deed is to `who`, 0 to 1; and the share of that which its act, or
 * NULL, lets count. */
double af_company_size(const af_trace *trace, af_name who);
double af_company_share(const af_act *act);

/* How much it minds what is done to `of`: its opinion, raised toward a strong attachment. */
double af_care(const af_world *world, af_name who, af_name of);
/* How unwilling it is to inform on `of`, 0 to 1. */
double af_loyalty(const af_world *world, af_name who, af_name of);

/* Whether it was the target. Older things have lost their target, and go by their stake. */
static inline bool af_was_done_to(const af_trace *trace, af_name who)
{
    return trace->state == AF_TRACE_OLDER && !trace->target ? trace->stake != 0
                                                            : trace->target == who;
}
