/* Deeds pass from one character to another, believed less at each telling. */
#pragma once

#include "core/world/world.h"

bool af_tell(af_world *world, const AfTell *event, af_error *error);
bool af_talk(af_world *world, const AfTalk *event, af_error *error);

/* The character has news, and will have its turn to tell it. */
void af_gossip_schedule(af_world *world, af_name who);
void af_gossip_stop(af_world *world, af_name who);
/* Its turn, after so many idle ones in a row. It has another while its news is fresh. Returns the
 * work that it was, in deeds considered, which follows from the stored state alone. */
int64_t af_gossip(af_world *world, af_name teller, unsigned idle_turns);
/* Leaves out a turn that has come, and all that would follow it up to that time. */
void af_gossip_put_off(af_world *world, const af_timer *due, int64_t past_ms);
/* Forgets what turns have found out about their tellers. Call between turns and any event. */
void af_gossip_rest(af_world *world);
/* For a character whose news came while nobody gossiped. */
void af_gossip_resume(af_world *world, af_name who);
