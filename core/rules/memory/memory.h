/* Remembering and forgetting. What is forgotten stays in the opinion, as older things. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/world.h"

/* A trace that is in no bond. Its names are held. */
typedef struct {
    af_trace trace;
    af_account account; /* With no hops if it was seen. */
} af_loose_trace;

typedef AF_ARRAY(af_loose_trace) af_loose_traces;

/* NULL for what became of a goal, and for an act of another world. */
const af_act *af_act_of(const af_definition *definition, const af_trace *trace);
/* A deed that shows what its doer is made of lasts as one of this gravity would, however little
 * came of it. */
double af_lesson_gravity(const af_act *act);
/* From now on it fades as that act says: after a retune, or in another world. */
void af_trace_follow_act(af_trace *trace, const af_act *act, const af_constants *constants,
                         const af_traits *traits, int64_t now_ms);
/* When its latest deed happened. */
int64_t af_happened_ms(const af_world *world, const af_trace *trace);

void af_remember(const af_self *self, af_name subject, const af_trace *trace,
                 const af_account *account);
/* Adds one that is forgotten already. */
void af_remember_faintly(const af_self *self, af_name subject, const af_trace *trace);
/* Takes one out altogether, to make way for a better account. */
void af_memory_discard(af_world *world, af_name who, af_name subject, const af_trace *trace);

/* A memory that is used is held as firmly as a new one, and more so for its uses. Its weight in an
 * opinion does not change. */
void af_rehearse(af_world *world, af_name who, af_name subject, const af_trace *trace, double uses);

/* How many memories are past a profile's limits; and forgets them. */
size_t af_memory_excess(const af_world *world, af_name who, const af_profile *profile);
void af_memory_trim(af_world *world, af_name who);

bool af_knows(const af_world *world, af_name who, af_name id);
/* With `about`, those that have it as their actor or target. Backstory counts. */
size_t af_memory_count(const af_world *world, af_name who, af_name about);

/* Opens each of a character's bonds that has a trace which `selects`, and lets `revise` change or
 * remove those traces, from the last. */
typedef struct {
    bool (*selects)(const af_world *world, const af_trace *trace, const void *context);
    void (*revise)(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                   const void *context);
    const void *context;
} af_revision;

void af_revise_bond(af_world *world, af_name who, af_name subject, const af_revision *revision);
void af_revise_bonds(af_world *world, af_name who, const af_revision *revision);
/* How many traces it would revise. */
size_t af_revision_size(const af_world *world, af_name who, const af_revision *revision);
