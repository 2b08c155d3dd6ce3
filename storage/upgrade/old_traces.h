/* Turns the traces of format 1 into the present ones. Each keeps what it added to an opinion, to
 * usefulness and to threat at the time of the upgrade. Format 1 had no gravity, so that is worked
 * out from what the deed meant to the character when it was done. */
#pragma once

#include "core/model/trace.h"
#include "core/world/types/state.h"

/* As format 1 stored it. The amounts are as of weighed_ms, and halve every lasts_ms. */
typedef struct {
    int64_t weighed_ms, learnt_ms;
    af_name names[4];
    uint32_t account, count;
    float top,
        rest; /* The evidence of its weightiest deed, and the discounted sum of the others'. */
    float stake, harm, heft, lasts_ms;
    float wound; /* The squared stake of its gravest meant harm. */
    float span_ms;
    uint16_t intensity, repeats;
    uint8_t felt, felt_intensity;
    uint8_t weighed; /* How many deeds are in top and rest. */
    uint8_t state : 2, accident : 1, pardoned : 1, unused : 4;
} af_old_trace;

_Static_assert(sizeof(af_old_trace) == 80, "stored");

typedef struct {
    af_old_trace old;
    af_name kind;      /* Equal for the traces of one act. */
    const af_act *act; /* NULL if the world has none of that name. */
    af_trace new;
} af_trace_upgrade;

/* Whose the traces are. */
typedef struct {
    const af_constants *constants;
    const af_traits *traits;
    int64_t now_ms;
} af_rememberer;

/* Fills `new` in all the traces of one bond. False if any is damaged. */
bool af_upgrade_traces(af_trace_upgrade *traces, size_t count, const af_rememberer *who);
/* Whether it is blame or credit for a goal, given that its act has the name of one. */
bool af_may_be_of_goal(const af_trace *trace, const af_act *act);

/* The act of that name, unless it is a standard one that format 1 did not have. */
const af_act *af_old_act(const af_world *world, const char *name);
