/* Every figure of the rules for deeds, concerns and expectations, in one table. A world overrides
 * any of them under `model.constants`; docs/reference/characters/constants.md says what each does.
 * They are our own, set against stories and fitted to no data, except where a row names its source.
 */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "proto/wire/error.h"

/* Name, default, lowest, highest. */
#define AF_CONSTANTS(X)                                                                            \
    /* What a deed weighs in an opinion. */                                                        \
    X(light_weight, 0.35, 0, 10)                                                                   \
    X(grave_weight, 1.5, 0, 10)                                                                    \
    X(stake_weight, 0.7, 0, 10)                                                                    \
    X(judgement_weight, 0.6, 0, 10)                                                                \
    X(kindness_weight, 0.7, 0, 1)                                                                  \
    X(accident_weight, 0.2, 0, 1)                                                                  \
    X(grave_accident_weight, 0.5, 0, 1)                                                            \
    X(appeal_weight, 0.25, 0, 10)                                                                  \
    X(temperament_weight, 0.2, 0, 0.45)                                                            \
    X(prospect_weight, 0.5, 0, 1)                                                                  \
    /* Values and closeness. */                                                                    \
    X(default_value, 0.5, 0, 1)                                                                    \
    X(least_principle, 0.2, 0, 1)                                                                  \
    X(duty_size, 0.3, 0, 1)                                                                        \
    X(duty_held_at, 0.75, 0.01, 1)                                                                 \
    X(close_from, 0.25, 0, 1)                                                                      \
    X(close_at, 0.7, 0, 1)                                                                         \
    X(shared_fate, 1, 0, 1)                                                                        \
    X(empathy, 0.3, 0, 0.5)                                                                        \
    X(empathy_ends_at, 0.333, 0.01, 1)                                                             \
    X(stranger_gravity, 0.8, 0, 1)                                                                 \
    X(animal_share, 0.6, 0, 1)                                                                     \
    X(thing_share, 0.5, 0, 1)                                                                      \
    X(full_blame, 0.15, 0.01, 1)                                                                   \
    /* The ceiling that a grave wrong sets. */                                                     \
    X(ceiling_from, 0.55, 0, 2)                                                                    \
    X(ceiling_at, 0.8, 0, 2)                                                                       \
    X(ceiling_depth, 0.4, 0.01, 1)                                                                 \
    X(ceiling_half_lives, 64, 0, 1000)                                                             \
    /* How long a memory lasts. */                                                                 \
    X(memory_days, 3, 0.001, 36500)                                                                \
    X(memory_doublings, 12, 0, 20)                                                                 \
    X(kindness_memory, 0.6, 0.01, 10)                                                              \
    X(temperament_memory, 0.6, 0, 4)                                                               \
    X(heaped_effect, 0.6, 0, 1)                                                                    \
    X(grave_recall, 9, 0, 100)                                                                     \
    /* Repeats and amends. */                                                                      \
    X(kindness_repeats, 0.7, 0, 1)                                                                 \
    X(haste, 1, 0, 1)                                                                              \
    X(wrongs_in_full, 3, 0.1, 1000)                                                                \
    X(pleasantry_limit, 0.35, 0.001, 10)                                                           \
    X(dulling, 0.6, 0, 1)                                                                          \
    X(sharpening, 0.3, 0, 1)                                                                       \
    X(apology_mends, 0.5, 0, 0.95)                                                                 \
    X(overheard_apology, 0.5, 0, 1)                                                                \
    X(undoing_mends, 0.6, 0, 0.95)                                                                 \
    X(undoing_lifts, 0.8, 0, 1)                                                                    \
    X(amends_repeats, 0.5, 0.01, 1)                                                                \
    /* Excuses. */                                                                                 \
    X(dislike_excuses, 2, 0, 10)                                                                   \
    X(dislike_excuses_breach, 1.12, 0, 10)                                                         \
    X(attack_excuses, 1.25, 0, 10)                                                                 \
    X(attack_minutes, 60, 0.01, 1e6)                                                               \
    X(attacks_in_full, 2, 1, 1000)                                                                 \
    X(dear_excused, 0.5, 0, 1)                                                                     \
    X(spite, 0.7, 0, 10)                                                                           \
    /* Fear. */                                                                                    \
    X(threat_weight, 0.7, 0, 10)                                                                   \
    X(implied_danger, 0.6, 0, 1)                                                                   \
    X(implied_danger_from, 0.8, 0, 0.99)                                                           \
    X(bystander_exposure, 0.5, 0, 1)                                                               \
    X(fright, 0.5, 0, 1)                                                                           \
    X(dread, 0.6, 0, 1)                                                                            \
    X(timidity, 0.5, 0, 1)                                                                         \
    /* Concerns. */                                                                                \
    X(concern_from, 0.6, 0, 2)                                                                     \
    X(concern_at, 0.9, 0, 2)                                                                       \
    X(concern_level, 0.75, 0, 1)                                                                   \
    X(concern_steepness, 4, 0, 10)                                                                 \
    X(concern_mood, 2.4, 0, 10)                                                                    \
    X(concern_mood_limit, 0.8, 0.01, 2)                                                            \
    X(grief_days, 56, 0, 3650)                                                                     \
    X(anger_days, 7, 0, 3650)                                                                      \
    X(guilt_days, 14, 0, 3650)                                                                     \
    X(worry_days, 2, 0, 3650)                                                                      \
    X(shock_days, 0.5, 0, 3650)                                                                    \
    X(comfort, 0.08, 0, 1)                                                                         \
    /* Grudges, grief and depression. */                                                           \
    X(grave_bouts, 4, 0, 100)                                                                      \
    X(bereavement, 0.9, 0, 0.99)                                                                   \
    X(mourning_days, 21, 0.001, 3650)                                                              \
    X(sorrow_days, 7, 0.001, 3650)                                                                 \
    X(depression_days, 3, 0.001, 3650)                                                             \
    X(depression_from, 0.3, 0.01, 2)                                                               \
    X(sorrow_lifts_at, 0.15, 0.01, 1)                                                              \
    /* Goals; both are fitted to the cases of Smith and Carette. */                                \
    X(reversible_loss, 0.65, 0.01, 0.99)                                                           \
    X(fear_exponent, 1.5, 0, 10)                                                                   \
    /* Expectation, sensation and hearsay. */                                                      \
    X(surprise, 0.8, 0, 1)                                                                         \
    X(surprise_life, 0.25, 0.01, 1)                                                                \
    X(disappointment, 2, 0, 10)                                                                    \
    X(regret, 1, 0, 1)                                                                             \
    X(mood_reach, 1.25, 0, 100)                                                                    \
    X(sensation_pull, 1, 0, 10)                                                                    \
    X(hearsay_belief, 0.65, 0, 1)                                                                  \
    X(hearsay_liking, 0.3, 0, 1)                                                                   \
    X(loyal_from, 0.4, 0, 1)                                                                       \
    X(loyal_at, 0.8, 0, 1)                                                                         \
    /* Ties and attachment. */                                                                     \
    X(attached_from, 0.3, 0, 0.99)                                                                 \
    X(company_attachment, 0.7, 0, 1)                                                               \
    X(company_days, 20, 0.001, 36500)                                                              \
    X(attachment_days, 180, 0.001, 36500)                                                          \
    X(estrangement, 0.7, 0, 1)                                                                     \
    X(parting_days, 30, 0.001, 36500)                                                              \
    X(heartbreak_days, 21, 0, 3650)                                                                \
    X(leaver_share, 0.4, 0, 1)                                                                     \
    X(betrayal_hurt, 1, 0, 10)                                                                     \
    X(advance_offends_from, 0.25, 0.01, 1)                                                         \
    X(jealousy, 3.5, 0, 10)                                                                        \
    /* Trust, respect and attraction. */                                                           \
    X(trust_gain, 0.25, 0, 10)                                                                     \
    X(trust_loss, 0.6, 0, 10)                                                                      \
    X(onlooker_share, 0.5, 0, 1)                                                                   \
    /* Groups and things. */                                                                       \
    X(member_share, 0.5, 0, 1)                                                                     \
    X(colour_limit, 1, 0.001, 10)                                                                  \
    X(taste_weight, 2, 0, 10)

#define AF_CONSTANT_FIELD(name, usual, low, high) float name;
typedef struct {
    AF_CONSTANTS(AF_CONSTANT_FIELD)
} af_constants;
#undef AF_CONSTANT_FIELD

/* The defaults, with those of `given` (which may be NULL) in their place. */
bool af_constants_compile(af_constants *constants, const AfModel *given, af_error *error);
void af_constants_show_built_in(AfModel *shown, af_arena *arena);
void af_constants_list(AfTunables *tunables, af_arena *arena);

static inline double af_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* 0 up to `from`, then rising evenly to 1 at `at`. The rules use it in place of any threshold, so
 * that a small change of cause makes a small change of result. */
static inline double af_ramp(double value, double from, double at)
{
    return af_clamp((value - from) / (at - from), 0, 1);
}
