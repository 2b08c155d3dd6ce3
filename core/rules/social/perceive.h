/* One character takes in one deed, seen or heard of. It judges the deed (judgement.h), sets it
 * against the doer's earlier ones (repeats.h, repair.h), feels accordingly (reaction.h) and
 * remembers it. Only its bonds with the actor, the target and itself are read. */
#pragma once

#include "core/rules/memory/memory.h"
#include "core/rules/social/report.h"

/* Whether it would be news to that character, or at least a better account. */
bool af_is_news(const af_world *world, af_name who, const af_report *report);
/* Changes nothing if it is no news. `who` must be a character. */
void af_perceive(af_world *world, af_name who, const af_report *report);
/* The character learns who did the deed of this hidden memory. */
void af_perceive_actors(af_world *world, af_name who, const af_trace *hidden, const af_ids *actors);

/* Raises a remembered deed's feelings again, at that share of their strength; or in full, if it now
 * feels otherwise about the deed than it did. */
void af_dwell_on(af_self *self, af_name subject, const af_trace *trace, double share);

/* The deed that a memory tells of; false if it has no act here. */
bool af_report_of(const af_world *world, af_name subject, const af_trace *trace, af_report *report);
