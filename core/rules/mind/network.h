/* A character's concepts and memories as one network, after Spraragen and Madni. The network is
 * built in an arena whenever it is needed, and is valid until the character's memories change.
 * Only what the character's own use has changed is stored, as notes. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/notes.h"
#include "core/world/world.h"

typedef struct af_thought {
    /* As in notes: the concept, or the memory's act, actor, target and id. */
    af_name names[AF_NOTE_NAMES];
    const af_concept *concept;
    const af_trace *trace; /* If it is no concept. */
    double valence, arousal;
    double uses, newest_ms, first_ms; /* The times are ages. */
    double recalls, habit;            /* A memory's uses since it was made; recent uses. */
    /* The memories of one actor's act are kin, and share their learnt links. */
    struct af_thought *first_kin, *next_kin;
} af_thought;

typedef struct {
    af_world *world;
    af_name who;
    const af_profile *profile;
    const af_concepts *concepts;
    double pleasure, anger;
    af_thought *items; /* The concepts in their order, then the memories. */
    size_t count;
    af_thought **slots; /* A hash table of the first of each kin. */
    size_t slot_mask;
} af_network;

#define AF_SPREAD_GAIN 2 /* From the focus, or from a cue; our own figure. */

const af_concepts *af_concepts_of(const af_world *world, const af_profile *profile);
/* The units of work in building it. */
int64_t af_network_cost(const af_world *world, af_name who);
/* The most notes of uses and links that it can gain, if that many thoughts are used or held. */
size_t af_network_growth(const af_world *world, af_name who, size_t thoughts);
af_network af_network_of(af_world *world, af_name who, af_arena *arena);
af_thought *af_network_find(const af_network *network, const af_name names[AF_NOTE_NAMES]);
af_thought *af_network_concept(const af_network *network, af_name name);

static inline size_t af_place_of(const af_network *network, const af_thought *thought)
{
    return (size_t)(thought - network->items);
}

/* How close a valence is to the mood, centred so that a mood of 0 changes nothing. */
double af_fit(double pleasure, double valence);
/* What a memory's gravity and a present anger add to its activation. */
double af_preoccupation(const af_network *network, const af_thought *thought);
/* The base level, with what mood and preoccupation add. `lead_s` is added to each age. */
double af_activation(const af_network *network, const af_thought *thought, double lead_s);
/* Fills `strengths`, one for each thought, with its association with that one. `links`, which may
 * be NULL, gets the place among the notes, from 1, of each one's learnt link with it; else 0. */
void af_associations(const af_network *network, const af_thought *from, double *strengths,
                     uint32_t *links);
/* A memory is about its act, actor, target and id; a concept, about its features. */
bool af_thought_is_about(const af_thought *thought, af_name about);
/* What comes to mind first about a name, or about anything; NULL if nothing does. */
af_thought *af_first_about(const af_network *network, af_name about, af_arena *arena);

/* These write notes. */
void af_network_use(af_network *network, af_thought *thought);
/* Strengthens the links among these thoughts, and weakens their links with all others. The two
 * arrays are scratch space, as for af_associations. */
void af_network_learn(af_network *network, af_thought *const *held, size_t count, double *strengths,
                      uint32_t *links);
