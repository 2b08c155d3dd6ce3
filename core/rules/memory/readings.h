/* Trust, respect, attraction and familiarity. Like an opinion, each is summed at every read from
 * where it started and from the character's memories, and nothing is stored for it. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

typedef enum { AF_TRUST, AF_RESPECT, AF_ATTRACTION, AF_FAMILIARITY } af_reading_kind;

/* Our own guesses. */
#define AF_REGARD_WEIGHT 0.5 /* For respect and attraction, what trust_gain and trust_loss are. */
#define AF_RESPECT_LIMIT 1.2
#define AF_DAY_ATTRACTION 0.28
#define AF_COMPANY_TRUST 0.04 /* What a day of good company shows. */
#define AF_MEETING_WEIGHT 0.1
#define AF_HEARSAY_FAMILIARITY 0.25
#define AF_DAY_FAMILIARITY 0.25
#define AF_TIE_FAMILIARITY 0.6
#define AF_RESPECT_OF_OPINION 0.6
#define AF_PARTNER_ATTRACTION 0.7

/* What an act says that it shows, for each unit of habit, or NAN. The act may be NULL. */
double af_reading_stated(af_reading_kind kind, const af_act *act, bool is_wrong);
/* What it shows otherwise, for each unit of evidence. Neither is for familiarity. */
double af_reading_implied(af_reading_kind kind, const af_act *act, bool is_wrong);
/* Whether what it states shows onlookers nothing. */
bool af_reading_is_for_target(af_reading_kind kind, const af_act *act);

/* -1 to 1, and familiarity 0 to 1. `of` may be AF_STRANGER or 0. */
double af_reading(const af_world *world, af_name who, af_name of, af_reading_kind kind);

/* With no trace, the part is where it started. `actor` is the subject of the trace's bond. */
typedef void af_reading_visitor(af_name actor, const af_trace *trace, double weight, void *context);
/* Visits the parts that are not 0. Their weights sum to the reading. */
void af_reading_visit(const af_world *world, af_name who, af_name of, af_reading_kind kind,
                      af_reading_visitor *visit, void *context);

/* How much it holds against `of` for breaking one value, 0 to 1. No goodwill lessens it. */
double af_blame(const af_world *world, af_name who, af_name of, af_name value);
