/* A wrongdoer's own amends: an apology, or a deed that undoes the wrong. Amends earn nothing by
 * themselves. They only take a part of the wrong away, once for each wrong and less each time, so
 * harm and repair always ends below having done nothing. */
#pragma once

#include "core/rules/social/judgement.h"

typedef struct {
    double credit;   /* The share of its own worth that the deed still earns. */
    double apology;  /* How far it is accepted as one, 0 to 1. */
    uint16_t relief; /* The evidence that it took off wrongs, as its trace keeps that. */
} af_repair;

/* A deed, as it may make amends. */
typedef struct {
    const af_report *report;
    double intensity; /* As far as it is believed. */
    double habit;     /* How often its doer has lately done the like. */
    int64_t happened_ms;
} af_amends;

/* Mends the wrongs that the deed answers. */
af_repair af_repair_wrongs(const af_self *self, const af_amends *amends);
/* For a wrong that is learnt of late, and has just been remembered: what its doer has since done to
 * undo it turns out to have been no kindness. */
void af_repair_in_hindsight(const af_self *self, const af_report *wrong, int64_t happened_ms);
/* For amends that are being retracted from an open bond: the wrongs get back what they lost. */
void af_repair_reverse(const af_world *world, af_name who, af_bond *bond, const af_trace *amends);
/* For a setback to a goal: its doer loses the credit for as much as he had advanced that goal. */
void af_take_back_credit(const af_self *self, const af_report *setback, double intensity);
