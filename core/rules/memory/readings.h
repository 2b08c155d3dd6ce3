/* Trust, respect, attraction and familiarity. Like an opinion, each is summed at every read from
 * where it started and from the character's memories, and nothing is stored for it. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

typedef enum { AF_TRUST, AF_RESPECT, AF_ATTRACTION, AF_FAMILIARITY } af_reading_kind;

/* -1 to 1, and familiarity 0 to 1. `of` may be AF_STRANGER or 0. */
double af_reading(const af_world *world, af_name who, af_name of, af_reading_kind kind);

/* With no trace, the part is where it started. `actor` is the subject of the trace's bond. */
typedef void af_reading_visitor(af_name actor, const af_trace *trace, double weight, void *context);
/* Visits the parts that are not 0. Their weights sum to the reading. */
void af_reading_visit(const af_world *world, af_name who, af_name of, af_reading_kind kind,
                      af_reading_visitor *visit, void *context);
