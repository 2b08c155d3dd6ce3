#include "tests/core/laws/search.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHOICES_MAX = 512, SIDES = 1000, SEEDS = 2, RANDOM_TRIALS = 40, MUTATIONS = 60 };

typedef struct {
    uint16_t choices[CHOICES_MAX];
    size_t used;
    double breach;
} candidate;

static candidate current;
static bool is_reporting;

static unsigned next_choice(void)
{
    assert_true(current.used < CHOICES_MAX);
    return current.choices[current.used++];
}

double between(double low, double high)
{
    double share = fmin(fmax(next_choice() * 1.25 / SIDES - 0.125, 0), 1);
    return round((low + (high - low) * share) * 1000) / 1000;
}

unsigned one_of(unsigned count)
{
    return next_choice() * count / SIDES;
}

bool one_in(unsigned count)
{
    return one_of(count) == count - 1;
}

void stage(const char *definition)
{
    if (is_reporting)
        fprintf(stderr, "---\nworld: %s\nsteps:\n", definition);
    af_world_destroy(world);
    world = new_world();
    apply(definition);
}

void act_out(const char *steps)
{
    if (!*steps)
        return;
    if (is_reporting)
        fprintf(stderr, "  - %s\n", steps);
    play(TEXT("[%s]", steps));
}

static candidate tried(trial *attempt, candidate given)
{
    current = given;
    current.used = 0;
    current.breach = attempt();
    assert_false(isnan(current.breach));
    af_arena_reset(&arena);
    return current;
}

static candidate at_random(void)
{
    candidate fresh = {0};
    for (size_t i = 0; i < CHOICES_MAX; i++)
        fresh.choices[i] = roll(SIDES);
    return fresh;
}

static candidate mutated(candidate parent)
{
    for (unsigned changes = 1 + roll(4); changes--;)
        parent.choices[roll(parent.used)] = roll(SIDES);
    return parent;
}

/* A choice of 0 is the plainest, so this leaves little but what the breach needs. */
static candidate simplified(trial *attempt, candidate found)
{
    for (size_t i = 0; i < found.used; i++) {
        candidate plainer = found;
        plainer.choices[i] = 0;
        plainer = tried(attempt, plainer);
        found = plainer.breach >= found.breach / 2 ? plainer : found;
    }
    return found;
}

static candidate closest(trial *attempt)
{
    candidate best = {.breach = -INFINITY};
    for (int i = 0; i < RANDOM_TRIALS + MUTATIONS; i++) {
        candidate next = tried(attempt, i < RANDOM_TRIALS ? at_random() : mutated(best));
        best = next.breach >= best.breach ? next : best;
    }
    return best;
}

static unsigned long from_environment(const char *name, unsigned long usual)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

void search(trial *attempt)
{
    unsigned long first = from_environment("AFFECT_FIRST_SEED", 0);
    for (unsigned long seed = first; seed < first + from_environment("AFFECT_SEEDS", SEEDS);
         seed++) {
        seed_dice(seed);
        candidate best = closest(attempt);
        if (best.breach <= 0)
            continue;
        best = simplified(attempt, best);
        is_reporting = true;
        tried(attempt, best);
        is_reporting = false;
        fail_msg("seed %lu breaches it by %g", seed, best.breach);
    }
}

void holds(void **state)
{
    search(*(trial **)*state);
}
