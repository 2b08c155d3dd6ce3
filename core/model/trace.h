/* What a character keeps of one deed or of its repeats, and what that weighs as evidence. */
#pragma once

#include <math.h>
#include <string.h>

#include "core/model/feeling.h"

enum { AF_TRACE_NAMES = 6, AF_HOPS_MAX = 8, AF_AMOUNT_SCALE = 50000, AF_FELT_SCALE = 200 };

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

/* Stored. The amounts from `evidence` to `habit` are as of weighed_ms, and halve every lasts_ms.
 * Each is settled when the deed is perceived, so reading a trace takes no rule but that fading. */
typedef struct {
    int64_t weighed_ms, learnt_ms;
    union {
        struct {
            af_name act, target, id, cause; /* No cause: the act and its actor. */
            af_name with, at;
        };
        af_name names[AF_TRACE_NAMES];
    };
    uint32_t account; /* In the workspace's accounts; 0 if it was seen. */
    uint32_t count;
    float evidence; /* For the opinion of its actor. */
    float stake;    /* For usefulness. */
    float threat;
    float habit; /* How much of it has been done, in whole deeds. */
    union {
        /* As of learnt_ms, and soon over: the gravity of harm that invites an answer or, below 0,
         * of harm that gave one. */
        float strife;
        float gap_days; /* If has_gaps: the whole days of its span that had none of its deeds. */
    };
    float gravity; /* Of its gravest deed. It does not fade. */
    float heft;    /* The log2 of how firmly it is held. Older things have none. */
    float lasts_ms;
    float span_ms; /* From its first deed to its latest. */
    /* Of AF_AMOUNT_SCALE: its latest deed's intensity, and the shares of a wrong that no apology
     * has answered and that its doer has not undone. Amends have another use for `unanswered`: see
     * core/rules/social/repair.c. */
    uint16_t intensity, unanswered, unrepaired;
    /* Of its latest deed: an emotion; then, of AF_FELT_SCALE, how strong that was, how much the
     * deed lost as a repeat, and how far it was excused. */
    uint8_t felt, felt_intensity, discount, excused;
    uint8_t state : 2, accident : 1, pardoned : 1;
    uint8_t of_goal : 1; /* `act` names a goal, whatever act has that name too. */
    uint8_t is_wrong : 1, is_mended : 1, lasts_by_gravity : 1;
    uint8_t alleged : 1;
    uint8_t as_member : 1; /* Its doer was then in a group that shares blame. */
    uint8_t is_frozen : 1; /* Its doer is away, so it does not fade. */
    /* No deed: its evidence makes the opinion what the game set, which `intensity` keeps. */
    uint8_t is_ruling : 1;
    uint8_t is_joint : 1;     /* Others did its latest deed too. */
    uint8_t has_gaps : 1;     /* Only one with no strife has. */
    uint8_t is_inherited : 1; /* A copy has it from its original. */
    uint8_t is_own_lie : 1;   /* It made the deed up, and keeps it only to tell it. */
} af_trace;

_Static_assert(sizeof(af_trace) == 96, "stored");

static inline double af_share(uint16_t stored)
{
    return stored * (1.0 / AF_AMOUNT_SCALE);
}

static inline uint16_t af_share_stored(double share)
{
    return (uint16_t)(af_clamp(share, 0, 1) * AF_AMOUNT_SCALE + 0.5);
}

/* To the nearest float with that many bits after its first. Never -0. */
static inline float af_rounded(double amount, unsigned bits)
{
    float exact = (float)amount + 0.0f;
    uint32_t word, unit = UINT32_C(1) << (23 - bits);
    memcpy(&word, &exact, sizeof word);
    word = (word + unit / 2) & -unit;
    memcpy(&exact, &word, sizeof exact);
    return exact;
}

/* Within 1 in 4,000. Such an amount is kept in two bytes. */
static inline float af_coarse(double amount)
{
    return af_rounded(amount, 11);
}

/* Within 1 in a million, in three bytes. For what is added up. */
static inline float af_fine(double amount)
{
    return af_rounded(amount, 19);
}

enum { AF_LEAST_SCALE = 25, AF_INHERITED_BOUTS_MAX = 15 };

/* What an actor's provocations had built up at at_ms. Stored. */
typedef struct {
    int64_t at_ms;
    float count, sting; /* The provocations, and their squared stakes. */
    float grudge_ms;    /* How much longer the bouts count. */
    uint8_t bouts;
    uint8_t least;       /* A level, of AF_LEAST_SCALE; it drops by one with each half-life. */
    uint8_t look;        /* How angry they looked, of AF_FELT_SCALE. */
    uint8_t trigger : 2; /* The latest; 0 if there has been none. */
    uint8_t in_bout : 1, bout_counted : 1;
    uint8_t inherited_bouts : 4; /* Those that a copy has from its original. */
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

/* Traces of one kind may be summed in one. A wrong is never summed with a kindness. */
static inline uint64_t af_trace_kind(const af_trace *trace)
{
    return (uint64_t)trace->act << 2 | trace->of_goal << 1 | trace->is_wrong;
}

/* The clock that weighed_ms is on. That of a frozen trace stands at 0. */
static inline int64_t af_trace_clock(const af_trace *trace, int64_t now_ms)
{
    return trace->is_frozen ? 0 : now_ms;
}

static inline int64_t af_trace_idle_ms(const af_trace *trace, int64_t now_ms)
{
    return af_trace_clock(trace, now_ms) - trace->weighed_ms;
}

static inline void af_trace_freeze(af_trace *trace, bool is_frozen, int64_t now_ms)
{
    int64_t idle_ms = af_trace_idle_ms(trace, now_ms);
    trace->is_frozen = is_frozen;
    trace->weighed_ms = af_trace_clock(trace, now_ms) - idle_ms;
}

static inline bool af_trace_has_deed(const af_trace *trace, af_name act, af_name target)
{
    return memcmp(trace->names, (af_name[]){act, target}, 2 * sizeof act) == 0;
}

/* Whether they may be of one deed or of its repeats, if their actor is the same. */
static inline bool af_trace_is_alike(const af_trace *a, const af_trace *b)
{
    return af_trace_has_deed(a, b->act, b->target) && a->of_goal == b->of_goal && a->id == b->id &&
           a->with == b->with && a->at == b->at;
}

static inline double af_trace_halvings(const af_trace *trace, int64_t now_ms)
{
    return (double)af_trace_idle_ms(trace, now_ms) / trace->lasts_ms;
}

static inline float af_trace_gap_days(const af_trace *trace)
{
    return trace->has_gaps ? trace->gap_days : 0;
}

/* The opinion that a ruling set. */
static inline double af_trace_ruled(const af_trace *ruling)
{
    return 2 * af_share(ruling->intensity) - 1;
}

/* The lowest is forgotten first. */
static inline double af_trace_heft(const af_trace *trace, int64_t now_ms)
{
    return trace->heft - af_trace_halvings(trace, now_ms);
}

/* Infinite if it is in another state. A branch here would often be mispredicted. */
static inline double af_trace_heft_if(const af_trace *trace, af_trace_state state, int64_t now_ms)
{
    static const double added[] = {INFINITY, 0};
    return af_trace_heft(trace, now_ms) + added[trace->state == state];
}

double af_trace_fading(const af_trace *trace, int64_t now_ms);
double af_trace_evidence(const af_trace *trace, int64_t now_ms);
double af_trace_strife(const af_trace *trace, const af_constants *constants, int64_t now_ms);
/* For how many of its half-lives a wrong keeps all of its hold, before that too halves. */
double af_trace_halvings_held(const af_trace *trace, const af_constants *constants);
/* The gravity with which a wrong still holds an opinion down. The graver, the longer it does. */
double af_trace_hold(const af_trace *trace, const af_constants *constants, int64_t now_ms);
/* Too little is left of it to move an opinion. */
bool af_trace_has_faded(const af_trace *trace, int64_t now_ms);
/* Brings its amounts up to that time. */
void af_trace_reweigh(af_trace *trace, int64_t now_ms);
/* From now on it fades at this rate. */
void af_trace_follow(af_trace *trace, float lasts_ms, int64_t now_ms);
/* Adds another's deeds to it. Leaves its names, and what is told of its latest deed, alone. */
void af_trace_absorb(af_trace *trace, af_trace other, const af_constants *constants,
                     int64_t now_ms);
/* For older things: drops what only a memory needs, and rounds the rest. */
void af_trace_blur(af_trace *trace, const af_constants *constants, int64_t now_ms);

/* All the evidence about one name. */
typedef struct {
    double in_favour, against; /* Above and below 0. */
    const af_trace *gravest;   /* The wrong with the greatest hold, or NULL. */
    double hold;
} af_evidence;

static inline void af_evidence_add(af_evidence *sum, double evidence)
{
    *(evidence > 0 ? &sum->in_favour : &sum->against) += evidence;
}

/* The bond may be NULL, here and below. */
void af_evidence_add_bond(af_evidence *sum, const af_bond *bond, const af_constants *constants,
                          int64_t now_ms);
/* The evidence in favour that the ceiling of its gravest wrong keeps from counting. */
double af_evidence_withheld(const af_evidence *sum, const af_constants *constants);
/* Its tanh is the opinion. */
double af_evidence_total(const af_evidence *sum, const af_constants *constants);
/* What the game last set the opinion to, or NULL. */
const af_trace *af_bond_ruling(const af_bond *bond);
/* As af_unforgivable, of the gravest wrong that still holds. */
double af_bond_unforgivable(const af_bond *bond, const af_constants *constants, int64_t now_ms);

/* Opinions add up as evidence: the atanh of a value that is kept within 0.99 either way. */
double af_evidence_of(double opinion);
