/* A concern is a feeling that stays for hours or weeks: grief, worry, guilt, or anger at a grave
 * wrong. It lies among the character's feelings and fades by a formula, so it costs nothing while
 * time passes. It does not push the mood step by step as they do, but shifts it for as long as it
 * lasts. A character has at most AF_CONCERNS_MAX, and no two of one emotion, cause and target. */
#pragma once

#include "core/world/world.h"

typedef struct {
    AfEmotion emotion;
    double severity; /* Of its occasion. A mild one leaves no concern. */
    double strength; /* Of the feeling that it began as. */
    double days;     /* That it lasts, at the greatest severity. */
    af_cause cause;
    af_name toward;
} af_concern;

/* How firmly an occasion takes hold: from 0, for one that is soon over, to 1. */
double af_concern_hold(const af_constants *constants, double severity);
/* Keeps the heavier, if the character has the same concern already. */
void af_concern_add(af_self *self, const af_concern *concern);
/* The same for one that has arisen elsewhere. */
void af_concern_keep(af_self *self, const af_feeling *concern);
/* Multiplies its intensity, from now. It may be removed. */
void af_concern_scale(af_self *self, af_feeling *concern, double factor);
/* Ends those of one emotion that arose from that goal or prospect. */
void af_concerns_end(af_self *self, AfEmotion emotion, af_name cause);
/* The share of a sorrow that is left after a kindness from someone who is liked this much, when it
 * last changed so long ago. However many there are, a day's kindnesses help no more than one. */
double af_comfort_leaves(const af_constants *constants, double liking, int64_t age_ms);
/* Eases its distress, except over what the comforter did. */
void af_concerns_comfort(af_self *self, af_name comforter, double liking);
