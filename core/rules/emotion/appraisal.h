/* Every input ends in an appraisal, and this one piece of code turns it into feelings and
 * prospects. Feelings never add up: of two with one emotion, cause and target, the stronger stays.
 * Those made here pass within the character's `lifetime`; concerns.h has those that stay. */
#pragma once

#include "core/world/character.h"

/* What one character makes of one event. Appraisal kinds are named by the tags. */
typedef struct {
    uint32_t kinds;
    float strength[AF_TAG_END]; /* Of those in `kinds`, 0 to 1. */
    /* A prospect's outcome is as strong as the prospect was, whatever the tag's strength. */
    bool outcome_as_awaited;
    AfEmotion only_awaited; /* If hope or fear, the outcome leaves the other open. */
    af_cause cause;
    af_name toward; /* Who is thanked, blamed or feared. */
    af_name other;  /* Whose fortune it is. */
    float odds;     /* Of a prospect; 0 if they are not known. */
    /* The share of an event and of a judgement that does not join in one emotion, such as anger. */
    float apart;
} af_appraisal;

/* With no kinds yet, and toward whoever caused it. */
static inline void af_appraisal_begin(af_appraisal *appraisal, af_cause cause, af_name other)
{
    appraisal->kinds = 0;
    appraisal->outcome_as_awaited = false;
    appraisal->only_awaited = AF_EMOTION_UNSPECIFIED;
    appraisal->cause = cause;
    appraisal->toward = cause.by;
    appraisal->other = other;
    appraisal->odds = appraisal->apart = 0;
}

/* Keeps the stronger if the kind is there already. */
void af_appraisal_add(af_appraisal *appraisal, AfTag kind, double strength);
void af_appraisal_add_tags(af_appraisal *appraisal, const af_tags *tags, const af_profile *profile,
                           double intensity);

/* The raw OCC variables, each -1 to 1. */
void af_appraisal_add_event(af_appraisal *appraisal, double desirability);
void af_appraisal_add_prospect(af_appraisal *appraisal, double desirability);
void af_appraisal_add_fortune(af_appraisal *appraisal, double desirability, double liking);
void af_appraisal_add_action(af_appraisal *appraisal, double praiseworthiness, bool is_own);
void af_appraisal_add_thing(af_appraisal *appraisal, double appeal);

/* The strongest feeling that an appraisal raised. */
typedef struct {
    AfEmotion emotion;
    float peak;
} af_stirred;

af_stirred af_appraise(af_self *self, const af_appraisal *appraisal);

/* Raises one emotion at strength x, adjusted as any other, and joined with an intensity that was
 * `present` as a + b - ab. */
void af_raise(af_self *self, AfEmotion emotion, double x, double present, af_cause cause,
              af_name toward);
/* Multiplies a live feeling's intensity, from now. It may be removed. */
void af_self_scale(af_self *self, af_feeling *feeling, double factor);

/* Sets an emotion exactly, with no adjustment. Without a cause, it replaces all of that emotion's
 * feelings, or those toward `cause.by`. */
void af_feel_exactly(af_self *self, AfEmotion emotion, double intensity, af_cause cause);
void af_sense(af_self *self, af_pad point, double intensity, af_name cause);

/* Ends the prospects of that cause, and their hope and fear, with no feeling about the outcome. */
void af_prospects_drop(af_self *self, af_name cause);
/* False for a prospect that has closed with its feeling. */
bool af_prospect_is_open(const af_character *character, const af_nature *nature,
                         const af_feeling *prospect, int64_t now_ms);

/* Checks an event's optional intensity, which is 1 unless it is given. */
bool af_read_intensity(bool given, float value, double *intensity, af_error *error);
