/* Steps to events, with `times`, `every`, `steps` and `{n}` unrolled one step at a time. */
#pragma once

#include "affect/v1/event.pb-c.h"
#include "proto/forms/tree.h"

#define AF_REPEATS_MAX 10000000u /* Of one step, counting the blocks around it. */

/* A step that the caller carries out itself, such as a story's `expect`. */
typedef struct {
    const char *keyword;
    const char *option; /* The one other key that it takes, if any. */
    bool bare;          /* Written as the word alone, such as `crash`. */
} af_own_step;

typedef struct {
    const af_node *node;    /* With `{n}` filled in. */
    AfEvent *event;         /* NULL for one of the caller's own steps, */
    const af_own_step *own; /* which is this one. */
} af_step;

typedef struct {
    /* Holds each step's node and event. `visit` may reset it, so keep the tree in another. */
    af_arena *arena;
    /* Returns false to stop the walk. May be NULL, to check the form alone. */
    bool (*visit)(void *context, const af_step *step, af_mistake *mistake);
    void *context;
    const af_own_step *own; /* Ended by a NULL keyword; may be NULL. */
    uint64_t *turns_left;   /* If given, bounds the work: of steps, notes and blocks alike. */
    bool once;              /* Visits each step once, whatever its `times`: for checking. */
} af_walk;

/* Visits one step or a list of them, in order. A `note` is passed over, and `every` comes as a
 * `wait`. False at the first mistake, or when `visit` stops it. */
bool af_walk_steps(const af_walk *walk, const af_node *steps, af_mistake *mistake);

/* Whether it holds other steps; a `think` has a key `steps` too. */
bool af_step_is_block(const af_node *step);

/* As af_blame_message, for the refusal of the event that came with this af_step.node. */
void af_blame_step(const af_node *step, const af_error *error, af_mistake *mistake);
