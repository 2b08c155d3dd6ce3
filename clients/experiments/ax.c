/* The letter A is nearly always followed by X. To answer a rare Y, the subject must let go of the
 * answer that it has prepared. The score is the percentage of errors on Y. */
#include <string.h>

#include "clients/experiments/lab.h"

enum { TRIALS = 50, CUE_STEPS = 3, TRIAL_STEPS = 6 };
#define X_CHANCE (7.0 / 8)

typedef struct {
    int steps;
    char *prepared, *probe;
    bool turned; /* The probe has taken the focus. */
} sitting;

static void ask_what_is_prepared(af_turn *turn)
{
    char *name = turn->subject->name;
    AfQuestion *state = af_turn_ask(turn), *at_rest = af_turn_ask(turn);
    state->kind_case = AF_QUESTION__KIND_WHO;
    state->who = name;
    at_rest->kind_case = AF_QUESTION__KIND_EXPRESSION;
    at_rest->expression =
        af_arena_printf(turn->arena, "activation(%s, x) >= activation(%s, y)", name, name);
}

/* A step's activations show only in working memory; outside it, those at rest decide. */
static char *more_active(const af_turn *turn)
{
    const AfCharacterState *state = turn->answers[0]->state;
    for (size_t i = 0; i < state->n_in_mind; i++) {
        if (!strcmp(state->in_mind[i]->name, "x"))
            return "x";
        if (!strcmp(state->in_mind[i]->name, "y"))
            return "y";
    }
    return turn->answers[1]->value->truth ? "x" : "y";
}

static void cue(af_turn *turn)
{
    const sitting *s = turn->subject->state;
    int step = s->steps % TRIAL_STEPS;
    if (step == 0) {
        turn->think->percept = "a";
    } else if (step < CUE_STEPS) {
        turn->think->want = "a";
    } else {
        turn->think->want = s->turned ? s->probe : s->prepared;
        turn->think->percept = s->probe;
    }
    if (step == CUE_STEPS - 1)
        ask_what_is_prepared(turn);
}

static void heed(af_turn *turn)
{
    af_subject *subject = turn->subject;
    sitting *s = subject->state;
    int step = s->steps++ % TRIAL_STEPS;
    if (step == CUE_STEPS - 1) {
        s->prepared = more_active(turn);
        s->probe = af_turn_roll(turn) < X_CHANCE ? "x" : "y";
        s->turned = false;
    } else if (step >= CUE_STEPS) {
        s->turned |= !strcmp(turn->focus, s->probe);
    }
    if (step == TRIAL_STEPS - 1 && *s->probe == 'y') {
        subject->scores[0] += s->turned || *s->prepared == 'y' ? 0 : 100;
        subject->trials++;
    }
    subject->done = s->steps == TRIALS * TRIAL_STEPS;
}

const af_task af_ax = {
    .concepts = "  a: {uses: 20, links: {x: 0.9}}\n"
                "  x: {uses: 20}\n"
                "  y: {uses: 20}\n",
    .state_size = sizeof(sitting),
    .cue = cue,
    .heed = heed,
};
