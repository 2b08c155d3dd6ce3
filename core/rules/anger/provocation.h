/* What builds a temper up, and what brings it down: deeds, amends and meetings. A temper lies in
 * the bond with its target and cools by a formula, so it needs no timer. Only a meant harm counts
 * toward a grudge, and no apology or good turn takes one back. */
#pragma once

#include "core/rules/anger/temper.h"

/* A deed of someone else's, as one who perceives it has it. */
typedef struct {
    const af_act *act;
    af_cause cause; /* With the actor. */
    double stake;
    double apology; /* How far it is one, to this character: 0 to 1. */
    float lasts_ms; /* Of its memory. */
    bool accident;
} af_offence;

/* Whether the actor of this harm is too strong to face. */
bool af_is_overpowering(const af_self *self, const af_act *act, af_name actor);
/* Keeps an anger that cannot be shown, for the next easier target. */
void af_displace(af_self *self, af_name from, double x);

/* Provokes, or makes amends. Call once the deed has been appraised and remembered. */
void af_temper_react(af_self *self, const af_offence *deed);
/* The harm that this trace is of no longer counts: it is pardoned, or never happened. */
void af_temper_lift(const af_world *world, af_bond *bond, const af_trace *trace);

/* Brings back the fear and the anger that it holds of whom it meets. */
void af_face(af_self *self, af_name other, const AfMeet *event);
