/* Sums up in one word how a character stands toward a name, so that a description can open with the
 * one thing that matters most. It goes by what the character knows, and changes nothing. */
#pragma once

#include "core/world/world.h"

/* Each with the sign of the deed that best explains it, or 0 if no deed of theirs does. */
#define AF_STANCES(X)                                                                              \
    X(STRANGER, "stranger", 0)                                                                     \
    X(INDIFFERENT, "indifferent", 0)                                                               \
    X(MIXED, "mixed", -1)                                                                          \
    X(WARM, "warm", 1)                                                                             \
    X(FOND, "fond", 1)                                                                             \
    X(ADMIRING, "admiring", 1)                                                                     \
    X(LOVING, "loving", 1)                                                                         \
    X(DEVOTED, "devoted", 1)                                                                       \
    X(COOL, "cool", -1)                                                                            \
    X(HOSTILE, "hostile", -1)                                                                      \
    X(LOATHING, "loathing", -1)                                                                    \
    X(UNFORGIVING, "unforgiving", -1)                                                              \
    X(AFRAID, "afraid", -1)                                                                        \
    X(VEXED, "vexed", -1)                                                                          \
    X(LOYAL, "loyal", -1)                                                                          \
    X(TORN, "torn", -1)                                                                            \
    X(PINING, "pining", -1)                                                                        \
    X(HEARD_OF, "heard_of", 0)                                                                     \
    X(HEARD_GOOD, "heard_good", 1)                                                                 \
    X(HEARD_ILL, "heard_ill", -1)                                                                  \
    X(MOURNING, "mourning", 0)                                                                     \
    X(SORRY, "sorry", 0)                                                                           \
    X(UNMOURNING, "unmourning", -1)

#define AF_AS_STANCE(id, word, sign) AF_STANCE_##id,
typedef enum { AF_STANCES(AF_AS_STANCE) } af_stance;
#undef AF_AS_STANCE

typedef struct {
    af_stance stance;
    double opinion, attachment;
    bool is_dead;    /* As far as it knows. */
    bool is_hearsay; /* It has only heard of them. */
} af_regard;

/* `of` may be AF_STRANGER. */
af_regard af_regard_of(const af_world *world, af_name who, af_name of);
const char *af_stance_word(af_stance stance);
int af_stance_sign(af_stance stance);

/* Whether a grave wrong of theirs rules out any liking. */
bool af_is_unforgiven(const af_world *world, af_name who, af_name of);
/* Whether it is the distress that a parting left. */
bool af_is_heartbreak(const af_world *world, const af_feeling *feeling);
