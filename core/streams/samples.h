/* Reads the few numbers by which a subscription knows whether it has news. */
#pragma once

#include "core/streams/drift.h"
#include "core/streams/observers.h"

af_sample af_sample_character(af_world *world, af_name name, const af_observer *observer);
/* Only the part that depends on `toward`, which may be 0 or AF_STRANGER. */
af_sample af_sample_toward(af_world *world, af_name name, af_name toward,
                           const af_state_options *options);
/* The most that any number differs. */
double af_sample_distance(const af_sample *a, const af_sample *b);
/* `moved` is their distance. */
bool af_sample_is_news(const af_sample *sent, const af_sample *now, double moved, float threshold);
/* Until the slow things could have made news of it: see drift.h. */
double af_sample_steady_ms(af_world *world, const af_interest *interest, af_name toward,
                           af_pad mood, af_margins margins);
