/* What one character makes of one deed: what it did to whom, how good or bad it was of its doer,
 * and how far that is excused. Acts with tags and acts with an effect both come this way. Judging
 * changes nothing, and reads only the character's bonds with the actor and with the target. */
#pragma once

#include "core/rules/social/report.h"
#include "core/world/world.h"

typedef struct {
    const af_tags *tags[AF_ROLES]; /* Of its own roles, where it has any. They say what it feels. */
    bool has_tags;

    double intensity; /* As far as it is believed. */
    /* These are for one deed at full intensity. */
    double effect;  /* On the target, -1 to 1. */
    double stake;   /* On itself, or through someone close to it. */
    double loss;    /* The stake before any excuse, which lessens blame and not grief. */
    double praise;  /* Below 0, blame. */
    double appeal;  /* The act's, as far as it reaches this character. */
    double weight;  /* As evidence in its opinion of the actor. */
    double gravity; /* 0 to 1. */
    double danger;  /* How violent it is, whoever suffers it. */

    double care;      /* As af_care, of the target; 1 if it is the target. */
    double closeness; /* How far the target's fortune is its own, 0 to 1. */
    double exposure;  /* The share of the danger that comes home to it, at this intensity. */
    double meant;     /* 1, or the share of it that is held against the doer of an accident. */
    double excused;   /* 0 to 1. */
    double strife;    /* As in af_trace. */

    bool is_jealous;
    af_name rival; /* Of whom; 0 if that is not known. */
} af_judgement;

/* Fills every field. */
void af_judge(af_judgement *judgement, const af_self *self, const af_report *report);
