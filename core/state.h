/* A character as clients see it. */
#pragma once

#include "core/world.h"

/* Its names point into the world. With `toward`, only the feelings toward that name count. */
AfCharacterState *af_state_of(const af_world *world, af_name name, af_name toward, AfDetail detail,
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
