/* The worlds and deeds that a search chooses among. The player is p1, and it is ann's opinion of
 * him that counts. She may care for pip, and tom is a stranger. Eve sees everything. */
#pragma once

#include "tests/core/laws/search.h"

#define ROUNDING 1e-5
/* Deeds of one kind share an allowance, and fade as one once they are forgotten. So a small part of
 * one's weight can pass to another that fades at a different rate. */
#define POOLING 0.03
#define POOLING_WITH_OWN_REPEATS 0.1
#define YEAR 365.0

enum { ACTS_OF_A_KIND = 3, DEEDS_MAX = 12 };

typedef struct {
    double effect;
    const char *keys; /* Its others, each after a comma. */
} written_act;

/* Its acts are harm0 to harm2, good0 to good2, `mend`, which undoes the harms, `sorry`, and the
 * standard ones. */
typedef struct {
    written_act harms[ACTS_OF_A_KIND], goods[ACTS_OF_A_KIND], mend, sorry;
    double agreeableness, neuroticism, extraversion;
    double law;         /* How much she values it. */
    double care, start; /* Her written opinions of pip and of p1. */
    const char *memory;
} setting;

typedef enum { SEEN, HEARD, HIDDEN } way;

typedef struct {
    const char *act, *target;
    double intensity;
    unsigned times;
    way way;
    bool accident, has_id;
} deed;

setting any_setting(void);
void stage_setting(const setting *s);

const char *any_harm(void);
const char *any_good(void);
const char *any_apology(void);
const char *any_target(void);
deed any_deed(const char *act);
/* A wait of up to so many days, or a flood of other things to remember, or both, or neither. */
const char *any_interlude(double days_max);

void perform(deed d);
/* Ann learns who did all that was hidden. */
void reveal_all(void);
double standing(void);
