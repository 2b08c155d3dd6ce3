/* Looks for a breach of a property, as a player looks for an exploit. A trial makes all of its
 * choices with the functions below. The search tries random choices, and then changes a few at a
 * time of those that came closest to a breach.
 *
 * AFFECT_SEEDS=200 searches for longer, and AFFECT_FIRST_SEED=17 starts at that seed. */
#pragma once

#include "tests/core/fixture.h"

/* Returns how far the property is breached: 0 or less if it holds. */
typedef double trial(void);

/* Fails the test at the first breach, and prints the worlds and steps that led to it. */
void search(trial *attempt);
/* A test that searches with the trial in its state. */
void holds(void **state);

#define LAW(sentence, attempt)                                                                     \
    {                                                                                              \
        sentence, holds, set_up, tear_down, &(trial *)                                             \
        {                                                                                          \
            attempt                                                                                \
        }                                                                                          \
    }

/* The two ends come up often, since that is where rules break. */
double between(double low, double high);
/* From 0 up to, not including, `count`. */
unsigned one_of(unsigned count);
bool one_in(unsigned count);
#define ANY(...)                                                                                   \
    ((const char *[]){__VA_ARGS__})[one_of(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

/* As `apply` in a fresh world, and as `play`. Both are kept for the report of a breach. */
void stage(const char *definition);
void act_out(const char *steps);
