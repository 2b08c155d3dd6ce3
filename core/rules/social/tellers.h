/* Who passes a deed on of his own accord, and whose word is believed. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

/* Nobody gossips to the dead, to an animal or to a thing. */
bool af_hears_gossip(const af_world *world, af_name name);
/* How readily it gossips, 0 to 1. Animals and things never do. */
double af_talkativeness(const af_world *world, af_name teller);
/* The share of that which is left for this memory of `subject`. Nobody informs on a loved one. */
double af_willingness(const af_world *world, af_name teller, af_name subject,
                      const af_trace *trace);
/* How far the listener believes what the teller says, 0 to 1. */
double af_credence(const af_world *world, af_name listener, af_name teller);
