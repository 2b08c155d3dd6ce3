/* Finds everyone at whom a character is angry, whether by a temper that has built up or by a
 * feeling, and everyone against whom it holds a grudge. The dead have no grievances. */
#pragma once

#include "core/rules/anger/temper.h"

typedef struct {
    const char *toward; /* Empty for a feeling that is toward nobody. */
    double felt;
    af_anger anger; /* Without its `worst`. */
} af_grievance;

typedef AF_ARRAY(af_grievance) af_grievances;

/* False if it is only a grudge. */
static inline bool af_grievance_is_angry(const af_grievance *grievance)
{
    return grievance->anger.temper != AF_TEMPER_CALM || grievance->felt > 0;
}

/* The level, and then the feeling, as one number. */
static inline double af_grievance_heat(const af_grievance *grievance)
{
    return grievance->anger.level + grievance->felt / 2;
}

/* Replaces what `found` holds: the hottest first, and mere grudges last. With `toward`, it looks at
 * that name alone. The work is done on credit. */
void af_grievances_find(af_world *world, af_name who, af_name toward, af_grievances *found);
AfGrievance *af_grievance_message(const af_grievance *grievance, af_arena *arena);

/* Answers the question. May pause: see af_afford. */
AfGrievances *af_grievances_answer(af_world *world, af_name who, af_name toward, uint32_t limit,
                                   af_arena *arena, af_error *error);
