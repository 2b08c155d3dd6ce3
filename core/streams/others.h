/* For a stream whose `other` is anyone: which names a look at one character has to try. */
#pragma once

#include "core/streams/observers.h"

/* Appends them. Some may repeat, be 0, or be the character itself. */
void af_others_list(const af_world *world, const af_observer *observer, af_name who,
                    const af_others *others, af_ids *names);
/* Whether every look tries all the names that it holds. */
bool af_others_retry_held(const af_observer *observer, const af_others *others);
/* Whether this look is to try every name. `others` may be NULL. */
bool af_others_are_due(const af_world *world, const af_others *others);
/* The next character may know more names than the rest of the budget covers. May pause. */
bool af_afford_others(af_world *world, const af_observer *observer);
