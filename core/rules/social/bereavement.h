/* Grief for the dead. A character mourns each death once, however often it hears of it, and as far
 * as it was attached. That is a concern and a share of its sorrow, both of which end when it finds
 * that the other is alive. */
#pragma once

#include "core/rules/social/judgement.h"

/* For a deed that kills. */
void af_bereave(af_self *self, const af_report *report, const af_judgement *judgement);
/* Ends its grief, with relief, if it mourns that name and he is alive. */
void af_find_alive(af_self *self, af_name other);
/* The same for whoever a deed shows to be alive. */
void af_see_signs_of_life(af_self *self, const af_report *report);
/* Before a memory is taken back: ends the grief that rests on that deed alone. */
void af_grief_retract(af_world *world, af_name who, const af_trace *trace);

/* Whether it remembers how one who is dead came to die; with `by`, that this was his doing. */
bool af_knows_of_death(const af_world *world, af_name who, af_name dead, af_name by);
/* Whether it mourns that name, rightly or not, or knows of his death. */
bool af_believes_dead(const af_world *world, af_name who, af_name of);
