/* A deed that several did together. Whoever perceives it keeps a trace in the bond with each of
 * them, and feels its loss once. */
#pragma once

#include "core/rules/social/report.h"
#include "core/world/world.h"

enum { AF_ACTORS_MAX = 64 };

bool af_is_actor(const af_report *report, af_name who);
/* Appends all who did the deed of one of that character's traces, as far as it knows. */
void af_joint_actors(const af_world *world, af_name who, const af_trace *trace, af_ids *actors);
/* Whether the character is itself one of those who did a joint deed that it is told of. */
bool af_took_part(const af_world *world, af_name who, const af_report *report);
