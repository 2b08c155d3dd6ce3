/* A profile says how a character reacts, remembers and wants. It has been checked and has its
 * defaults filled in. Since many characters share one, it never changes, and it is freed when
 * its last holder releases it. */
#pragma once

#include "core/base/catalog.h"
#include "core/definition/attitudes.h"
#include "core/definition/checks.h"
#include "core/definition/concepts.h"
#include "core/model/model.h"

/* How feelings and mood run their course. Stored. */
typedef struct {
    uint32_t lifetime_ms, step_ms;
    float inertia_ms, half_life_ms;
    float influence, baseline;
    uint8_t decay, prospects, settles, unused;
} af_nature;

_Static_assert(sizeof(af_nature) == 28, "stored");

typedef struct {
    uint32_t own;   /* Tags at the character's own strength. */
    uint32_t given; /* Tags with an entry in `strength`. */
    float strength[AF_TAG_END];
} af_tags;

bool af_tags_read(af_tags *tags, const AfTag *own, size_t own_count, AfTagStrength *const *given,
                  size_t given_count, af_error *error);

typedef enum { AF_ACTOR, AF_TARGET, AF_WITNESS, AF_ROLES } af_role;

typedef struct {
    uint8_t given; /* A bit for each role. */
    af_tags tags[AF_ROLES];
} af_roles;

bool af_roles_read(af_roles *roles, const AfTags *actor, const AfTags *target,
                   const AfTags *witness, af_error *error);

typedef struct {
    af_name act, by; /* By 0: whoever does it. */
    af_roles roles;
} af_reaction;

typedef struct {
    af_name name;
    float importance;
    const struct af_expression *want; /* In the profile's arena. Only the language reads it. */
} af_goal;

typedef struct af_profile {
    uint32_t holders;
    af_nature nature;
    float tag_strength[AF_TAG_END];
    AF_ARRAY(af_reaction) reactions; /* Sorted by act and actor. */
    af_ids groups;
    af_ratings values;
    af_attitudes attitudes;
    af_catalog ties;   /* The text of what each name is to it. */
    const char *label; /* NULL if it has none. */
    AfPronouns pronouns;
    float talks;
    uint32_t capacity, per_subject;
    struct {
        float threshold; /* Below 0: by personality. */
        float control, expressiveness, escalation;
        AfEmotion after;
    } temper;
    struct {
        float activation, attention, chances;
    } gains;              /* How strongly mood bears on thinking. */
    af_concepts concepts; /* None, if it adds nothing to the world's. */
    AF_ARRAY(af_goal) goals;
    af_ids facts; /* The facts that its goals mention, held. */
    af_arena arena;
    uint64_t fingerprint; /* Of the message that it came from. */
    af_ids held;
} af_profile;

/* `names` is NULL if the whole world is being freed, so that no name need be released. */
void af_profile_release(af_names *names, af_profile *profile);

/* Call once all are added, and before any is looked up. */
void af_profile_sort_reactions(af_profile *profile);
/* The character's own tags for that role, or NULL to take the act's. */
const af_tags *af_profile_reaction(const af_profile *profile, af_name act, af_name by,
                                   af_role role);
