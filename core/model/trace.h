/* What a character keeps of one deed or of its repeats, and what that weighs as evidence. */
#pragma once

#include "core/model/feeling.h"

enum { AF_HOPS_MAX = 8, AF_AMOUNT_SCALE = 50000, AF_FELT_SCALE = 200 };

/* How a deed was heard of. Stored. */
typedef struct {
    int64_t happened_ms;
    float belief;
    uint32_t hops;
    af_name tellers[AF_HOPS_MAX]; /* From the eyewitness on. */
} af_account;

typedef enum {
    AF_TRACE_REMEMBERED,
    AF_TRACE_FAINT, /* Forgotten, but still apart, so that its id can be retracted. */
    AF_TRACE_OLDER, /* All else that is forgotten of one actor's act. */
} af_trace_state;

/* Stored. The amounts are as of weighed_ms, and halve every lasts_ms. */
typedef struct {
    int64_t weighed_ms, learnt_ms;
    union {
        struct {
            af_name act, target, id, cause; /* No cause: the act and its actor. */
        };
        af_name names[4];
    };
    uint32_t account; /* In the world's accounts; 0 if it was seen. */
    uint32_t count;
    /* Its evidence is top + repeats x rest: the weightiest deed's, then the others', discounted. */
    float top, rest;
    float stake, harm; /* Summed, for usefulness and threat. */
    float heft;        /* The log2 of how firmly it is held. */
    float lasts_ms;
    float wound;                  /* The squared stake of its gravest meant harm. */
    float span_ms;                /* From its first deed to its latest. */
    uint16_t intensity, repeats;  /* Of AF_AMOUNT_SCALE. */
    uint8_t felt, felt_intensity; /* An emotion; of AF_FELT_SCALE. */
    uint8_t weighed;              /* The deeds in top and rest, up to 255. */
    uint8_t state : 2, accident : 1, pardoned : 1;
    uint8_t of_goal : 1, unused : 3; /* `act` names a goal, whatever act has that name too. */
} af_trace;

_Static_assert(sizeof(af_trace) == 80, "stored");

enum { AF_LEAST_SCALE = 25 };

/* What an actor's provocations had built up at at_ms. Stored. */
typedef struct {
    int64_t at_ms;
    float count, sting; /* The provocations, and their squared stakes. */
    float grudge_ms;    /* How much longer the bouts count. */
    uint8_t bouts;
    uint8_t least;       /* A level, of AF_LEAST_SCALE; it drops by one with each half-life. */
    uint8_t look;        /* How angry they looked, of AF_FELT_SCALE. */
    uint8_t trigger : 2; /* The latest; 0 if there has been none. */
    uint8_t in_bout : 1, bout_counted : 1, unused : 4;
} af_temper;

_Static_assert(sizeof(af_temper) == 24, "stored");

/* All that one character keeps of one actor. Hidden actors are subject 0. */
typedef struct {
    af_name subject;
    uint16_t count, remembered;
    af_trace *traces;
    af_temper temper;
} af_bond;

#define AF_EACH_TRACE(trace, bond) /* NOLINTNEXTLINE: declares it */                               \
    for (af_trace *trace = (bond) ? (bond)->traces : NULL;                                         \
         (trace) && (trace) < (bond)->traces + (bond)->count; (trace)++)

/* Deeds of one kind count as repeats of each other. */
static inline uint64_t af_trace_kind(const af_trace *trace)
{
    return (uint64_t)trace->act << 1 | trace->of_goal;
}

static inline double af_trace_halvings(const af_trace *trace, int64_t now_ms)
{
    return (double)(now_ms - trace->weighed_ms) / trace->lasts_ms;
}

/* The lowest is forgotten first. */
static inline double af_trace_heft(const af_trace *trace, int64_t now_ms)
{
    return trace->heft - af_trace_halvings(trace, now_ms);
}

double af_trace_fading(const af_trace *trace, int64_t now_ms);
/* As if it were the actor's only trace of that act. */
double af_trace_evidence(const af_trace *trace, int64_t now_ms);
/* Too little is left of it to move an opinion. */
bool af_trace_has_faded(const af_trace *trace, int64_t now_ms);
/* Brings its amounts up to that time. */
void af_trace_reweigh(af_trace *trace, int64_t now_ms);
/* From now on it fades and repeats at these rates. */
void af_trace_follow(af_trace *trace, float lasts_ms, uint16_t repeats, int64_t now_ms);
/* Adds another's deeds to it. Leaves its names, and what is told of its latest deed, alone. */
void af_trace_absorb(af_trace *trace, af_trace other, int64_t now_ms);

/* The sum of the evidence, with repeats discounted across the traces of each act. If given, `parts`
 * gets each trace's share. The bond may be NULL. */
double af_bond_evidence(const af_bond *bond, int64_t now_ms, double *parts);

/* Opinions add up as evidence: the atanh of a value that is kept within 0.99 either way. */
double af_evidence_of(double opinion);
