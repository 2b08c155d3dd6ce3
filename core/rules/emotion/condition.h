/* Grief and depression. Both follow from a character's one sorrow, which fades by a formula. Only a
 * character in sorrow has a timer, and it is due when the condition next changes. */
#pragma once

#include "core/world/notes.h"
#include "core/world/world.h"

static inline AfCondition af_condition(const af_character *character)
{
    return AF_CONDITION_WELL + character->condition;
}

/* A sorrow's origin. A loss or a death goes before anger at oneself. */
enum { AF_FROM_ANGER, AF_FROM_LOSS, AF_FROM_DEATH };

/* A goal is lost for good; `by` may be 0. */
void af_grieve(af_self *self, af_name goal, af_name by, double weight);
void af_grieve_death(af_self *self, af_name dead, af_name by, double weight);
/* Takes the share of that death out of its sorrow. The deaths that it still mourns come to
 * `others`, and the worst is that of `heaviest`. */
void af_sorrow_lift(af_self *self, af_name revived, double share, af_name heaviest, double others);
/* Eases a sorrow, unless the comforter is blamed for it. */
void af_condition_comfort(af_self *self, af_name comforter, double liking);
/* Its note, and what is left of its weight; or NULL. */
const af_note *af_sorrow(const af_world *world, af_name who, double *weight);

/* The emotions that this is to be told of, before each is felt. */
#define AF_LASTING_EMOTIONS (AF_BIT(AF_EMOTION_ANGER) | AF_BIT(AF_EMOTION_RESENTMENT))
void af_condition_notice(af_self *self, const af_feeling *feeling);

/* For the timer. */
void af_sorrow_turns(af_world *world, af_name who);
/* Sets its timers again, in a world that it has just come to. */
void af_condition_resume(af_world *world, af_name who);
