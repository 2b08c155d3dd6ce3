/* Puts a crowd of characters through a task. They go in lockstep: each step is one Publish, with a
 * Think for every subject, a second's wait, and the questions whose answers the task needs. */
#pragma once

#include "clients/c/affect.h"

enum { AF_MEASURES_MAX = 3, AF_MOODS_MAX = 201 };

typedef struct {
    af_client *client;
    unsigned short dice[3]; /* For erand48: the tasks' own chance. The daemon has its own. */
} af_lab;

typedef struct {
    char *name;
    size_t run;  /* Among those at its mood, from 0. */
    void *state; /* The task's; all zeroes at first. */
    double scores[AF_MEASURES_MAX], trials;
    bool done;
} af_subject;

/* One step of one subject. */
typedef struct {
    af_lab *lab;
    af_subject *subject;
    af_arena *arena;
    AfThink *think;
    AfQuery *query;
    size_t first_question;
    /* Once it has been thought. */
    const char *focus;
    AfAnswer *const *answers; /* To the task's own questions. */
} af_turn;

typedef struct {
    const char *concepts;  /* YAML: the entries of a map, each indented by two. */
    const char *decisions; /* The same; may be NULL. */
    size_t state_size;
    void (*cue)(af_turn *turn);  /* Fills in turn->think, and may ask. */
    void (*heed)(af_turn *turn); /* Moves on, and scores. */
} af_task;

extern const af_task af_plant, af_ax, af_tower;
enum { AF_MELTDOWN, AF_FIX, AF_SHUTDOWN }; /* The plant's measures. The others have one each. */

/* Adds an empty question, to be answered after the step. */
AfQuestion *af_turn_ask(af_turn *turn);
/* From 0 up to, not including, 1. */
double af_turn_roll(af_turn *turn);

typedef struct {
    const af_task *task;
    const char *gains; /* YAML: its mood_gains. */
    size_t moods;      /* Evenly spread from -reach to reach. */
    double reach;
    size_t runs; /* At each mood. */
} af_design;

typedef struct {
    size_t count;
    struct {
        double mood, scores[AF_MEASURES_MAX], trials;
    } items[AF_MOODS_MAX];
} af_curve;

bool af_lab_run(af_lab *lab, const af_design *design, af_curve *curve, af_error *error);
/* The score for each trial, over the moods from `low` to `high`. */
double af_curve_mean(const af_curve *curve, int measure, double low, double high);
