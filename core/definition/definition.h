/* A world's definition as the engine uses it. It has been checked, and it holds every name in it.
 * It never changes, except to take up standard acts (see repertoire.h). commands/compile makes one;
 * commands/redefine makes the characters that it lists. */
#pragma once

#include "core/base/catalog.h"
#include "core/definition/group.h"
#include "core/definition/happenings.h"
#include "core/definition/parts.h"
#include "core/definition/phrases.h"
#include "core/definition/tie_kinds.h"
#include "core/model/cue_tables.h"
#include "core/model/fuzzy.h"

typedef struct {
    af_name name;
    const AfProfile *given;
    const AfProfile *merged; /* With its ancestors. */
    af_profile *profile;
    unsigned depth;
} af_archetype;

typedef struct af_definition {
    af_buffer authored; /* The encoded Definition. */
    af_includes includes;
    uint64_t seed;
    bool saved, manual;
    af_model model;
    af_mood_tables mood_tables;
    af_rules rules;
    const af_cue_tables *cues;
    af_phrases phrases;
    af_tie_kinds ties;
    uint64_t model_fingerprint;
    size_t cast_size;
    int64_t expires_ms, gossip_ms; /* 0 for never. */
    uint32_t hops;
    float lasts_ms_min; /* The shortest half-life among its acts. */
    af_catalog acts, groups, archetypes, outputs, facts, decisions;
    af_act *happenings; /* By af_happening. */
    af_concepts concepts;
    const AfProfile *common; /* The same as authored, for a profile to add its own to. */
    af_catalog own_concepts; /* The names that its profiles add. */
    af_catalog goals;        /* The names that its profiles give them. */
    af_catalog values;       /* Those that its own acts are judged by. */
    af_catalog weighed;      /* The values that some profile gives a weight. */
    struct af_output *stage; /* See language/stages.h. */
    af_archetype plain;      /* For characters without one. */
    af_group_tree group_tree;
    af_index listed; /* By group: its `members`. */

    af_catalog first_names; /* Texts: what a renamed name was at first. */
    af_map needed;          /* The characters and groups whose state its expressions read. */

    af_arena arena;
    af_ids held;
} af_definition;

/* For a world that has none yet. */
af_definition *af_definition_empty(void);
AfDefinition *af_definition_authored(const af_definition *definition, af_arena *arena);
/* `names` is NULL if the whole world is being freed, so that no name need be released. */
void af_definition_free(af_names *names, af_definition *definition);

/* The keys of the entry that makes a character of that name, or NULL. */
const AfProfile *af_authored_profile(const AfDefinition *given, const char *name, af_arena *arena);
/* How many characters its entries stand for. */
size_t af_cast_size(const AfDefinition *given);
/* `own` on top of an archetype, without `extends`, `archetype` and `count`. */
AfProfile *af_inherit(af_arena *arena, const af_archetype *parent, const AfProfile *own);
