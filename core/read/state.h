/* Turns a character into the CharacterState that clients see, as of the world's present time.
 * Queries, listings and subscriptions all use it, so they agree. It changes nothing but the
 * job's budget. */
#pragma once

#include "core/rules/anger/temper.h"
#include "core/world/world.h"

/* What is asked of a character. */
typedef struct {
    af_name toward; /* If given, only the feelings toward it count, and its opinion is told. */
    AfDetail detail;
    char *const *outputs;
    size_t output_count;
    bool cues;
} af_state_options;

bool af_afford_states(af_world *world, size_t count, AfDetail detail);

/* Names in these point into the world. */
AfCharacterState *af_state_of(af_world *world, af_name name, const af_state_options *options,
                              af_arena *arena);
AfFeeling *af_feeling_message(const af_world *world, af_name who, const af_feeling *feeling,
                              af_arena *arena);

/* Feelings in falling order of some weight. */
typedef struct {
    size_t count;
    struct {
        const af_feeling *feeling;
        double weight;
    } entries[AF_ENTRIES_MAX];
} af_ranking;

void af_rank(af_ranking *ranking, const af_feeling *feeling, double weight);
/* The live ones, by intensity. */
void af_rank_live(af_ranking *ranking, const af_character *character, af_name toward,
                  int64_t now_ms);
AfAnger *af_anger_message(const af_anger *anger, af_arena *arena);
