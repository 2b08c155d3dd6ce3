/* The world's facts, and what each character believes of them. A character believes what is so
 * unless a note says otherwise, and a fact has its declared value until a note says otherwise,
 * so facts cost nothing until they change. A value that is read is always within its fact's
 * present range. */
#pragma once

#include "core/language/value.h"
#include "core/world/job/losses.h"
#include "core/world/world.h"

typedef struct {
    af_name name;
    bool per_name, irreversible;
    af_type type;
    double first, low, high; /* An open range has infinite ends. */
} af_fact;

bool af_fact_read(af_fact *fact, const char *name, const AfFact *given, af_error *error);

/* Identifies one fact. A per-name fact is kept in its owner's notes, and any other in the notes of
 * its own name. */
typedef struct {
    const af_fact *fact;
    af_name owner; /* AF_STRANGER if the world has never met it. */
    af_name attribute;
} af_fact_key;

/* `fact` is NULL if none is declared. */
af_fact_key af_fact_find(const af_world *world, const af_definition *definition, const char *text);
/* The same for `.health` of that name. */
af_fact_key af_fact_of(const af_world *world, af_name owner, const char *ending);
/* As af_fact_find, but fails with the nearest spelling if there is none. */
bool af_fact_require(af_world *world, const af_definition *definition, const char *text,
                     af_fact_key *key, af_error *error);
char *af_fact_text(const af_world *world, af_name owner, af_name attribute, af_arena *arena);

static inline bool af_fact_same(af_fact_key a, af_fact_key b)
{
    return a.owner == b.owner && a.attribute == b.attribute;
}

typedef struct {
    double value;
    bool final; /* It has changed for good, before witnesses. */
} af_fact_status;

/* What is so or, with a believer, what that character takes to be. */
af_fact_status af_fact_status_of(const af_world *world, af_fact_key key, af_name believer);

/* A character that goes takes its notes along, but leaves the facts that others' goals mention. */
void af_facts_leave_behind(af_world *world, af_name who);
/* Resets the facts that were left behind under that name to their first values. */
void af_facts_reclaim(af_world *world, af_name who);

/* Whether a fact could be gone under that definition, or read otherwise. */
bool af_facts_differ(const af_definition *old, const af_definition *next);
/* Whether that name's share of a fact of every name could read otherwise there, whatever its value.
 * One that is no longer declared does not count, since a traveller keeps those. */
bool af_own_facts_narrow(const af_world *world, af_name who, const af_definition *next,
                         af_arena *arena);
/* Lists the values and beliefs under that name which the definition would lose or alter. */
void af_facts_list_losses(const af_world *world, af_name owner, const af_definition *next,
                          af_losses *losses);
/* Lists those that af_facts_reclaim would reset. */
void af_facts_list_reclaimed(const af_world *world, af_name who, af_losses *losses);
/* Drops the values and beliefs of facts that only `old` declared. A visitor keeps its home's. */
void af_facts_prune(af_world *world, const af_definition *old);
