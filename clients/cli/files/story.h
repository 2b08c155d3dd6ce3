/* A story, read and checked for form. Nothing here needs a daemon. */
#pragma once

#include "clients/cli/files/ranges.h"
#include "clients/cli/files/source.h"
#include "proto/forms/steps.h"

/* The steps that only a story has, as indexes into af_story_steps. */
typedef enum {
    AF_STEP_LET,
    AF_STEP_EXPECT,
    AF_STEP_REFUSED,
    AF_STEP_NOTICED,
    AF_STEP_IN,
    AF_STEP_CRASH,
    AF_STEP_RESTART,
} af_story_step;

extern const af_own_step af_story_steps[];

#define AF_MAIN_WORLD "main"
#define AF_STORY_WORLDS_MAX 64u

typedef struct {
    char *name;
    af_written_world written;
} af_story_world;

typedef struct {
    const char *path, *name;
    af_place place;
    const af_node *known_miss; /* The reason, if its expectations are known not to hold. */
    /* Its `world`, as AF_MAIN_WORLD, then its `worlds`. Whatever was written, all are on manual
     * clocks, and the first is saved. */
    size_t n_worlds;
    af_story_world *worlds;
    const af_node *steps;
    af_variant variant;
} af_story;

/* Its `story`, else the file's stem. Works on any document. */
const char *af_story_name(af_arena *arena, const char *path, const af_node *document);
/* Reads one variant of a document, and the world file that it names. Fills path, name and place
 * either way. */
bool af_story_read(af_arena *arena, const char *path, const af_node *document, size_t variant,
                   af_story *story, af_fault *fault);

/* The world of that name, or NULL. The first also goes by the name under its own `world`. */
const af_story_world *af_story_find_world(const af_story *story, const char *name);
/* The world that an `in` step names; NULL on a mistake. */
const af_story_world *af_in_read(const af_story *story, const af_step *in, af_mistake *mistake);

/* The value of one of the story's own steps. */
const af_node *af_story_step_value(const af_step *step);

/* One `NAME = EXPRESSION`. */
typedef struct {
    size_t name_length, expression_offset;
} af_binding;

bool af_binding_read(const af_node *node, af_binding *binding, af_mistake *mistake);
/* Whether it is a `refused` or a `noticed` step, which holds an event. */
bool af_step_is_trial(const af_step *step);
/* The event that such a step tries. */
bool af_trial_read(af_arena *arena, const af_step *trial, af_step *tried, af_mistake *mistake);
