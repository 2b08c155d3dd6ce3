/* Tells a deed as a clause, from its act's words: "Sir Kay stole 40 gold from me at the mill four
 * days ago". The clause has no full stop, so that a phrase can hold it. */
#pragma once

#include "core/read/people.h"
#include "core/read/terms.h"

typedef struct {
    af_name act;
    bool of_goal;          /* `act` names a goal. */
    af_name actor;         /* 0 is "someone". */
    const af_name *actors; /* Of a joint deed, in place of `actor`. */
    size_t actor_count;
    af_name target, with, at;
    af_term *targets; /* Of a deed to several, in place of `target`. May be NULL. */
    uint32_t count;   /* Told if it is above 1. */
    bool accident;
    bool is_target_understood; /* It is left out, if the words allow that. */
    const af_term *when;       /* Goes with the details. May be NULL, as may `lead`. */
    const af_term *lead;       /* Goes before the actor: "later". */
} af_deed_told;

/* All that a trace of `holder`'s says, but for the time. `subject` is that of its bond. */
af_deed_told af_deed_in(const af_voice *voice, af_name holder, af_name subject,
                        const af_trace *trace);
af_term *af_clause(const af_voice *voice, const af_deed_told *deed);
/* What its actor is for doing it often: "a regular customer". NULL if the act does not say. */
af_term *af_routine(const af_voice *voice, const af_deed_told *deed);
