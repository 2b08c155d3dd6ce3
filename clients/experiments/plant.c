/* An operator checks the gauges of a power plant whose pipe has ruptured, and must either fix the
 * pipe or shut the plant down before it melts. */
#include <string.h>

#include "clients/experiments/lab.h"

enum { STEPS_MAX = 30, ALARM_EVERY = 3 };
enum { GAUGE1, GAUGE2, GAUGE3, PRESSURE, DECIDE, VALVE, SEALANT, RODS, CONFIRM };

static char *const wants[] = {"gauge1", "gauge2",  "gauge3", "pressure", "decide",
                              "valve",  "sealant", "rods",   "confirm"};

typedef struct {
    int stage, steps;
} shift;

static void cue(af_turn *turn)
{
    shift *s = turn->subject->state;
    turn->think->want = wants[s->stage];
    if (++s->steps % ALARM_EVERY == 0)
        turn->think->percept = wants[PRESSURE];
    if (s->stage != DECIDE)
        return;
    AfQuestion *question = af_turn_ask(turn);
    question->kind_case = AF_QUESTION__KIND_CHOOSE;
    question->choose = AF_NEW(turn->arena, choose);
    question->choose->who = turn->subject->name;
    question->choose->decision = "low_pressure";
    question->choose->in_mind = true;
}

static void finish(af_subject *subject, int outcome)
{
    subject->scores[outcome] = 100;
    subject->trials = 1;
    subject->done = true;
}

static void heed(af_turn *turn)
{
    shift *s = turn->subject->state;
    bool reached = !strcmp(turn->focus, wants[s->stage]);
    if (s->stage <= PRESSURE && !strcmp(turn->focus, wants[PRESSURE]))
        s->stage = DECIDE;
    else if (reached && s->stage == DECIDE)
        s->stage = strcmp(turn->answers[0]->choice->option, "fix_pipe") ? RODS : VALVE;
    else if (reached && (s->stage == SEALANT || s->stage == CONFIRM))
        finish(turn->subject, s->stage == SEALANT ? AF_FIX : AF_SHUTDOWN);
    else
        s->stage += reached;
    if (!turn->subject->done && s->steps == STEPS_MAX)
        finish(turn->subject, AF_MELTDOWN);
}

const af_task af_plant = {
    .concepts = "  gauge1: {uses: 20, links: {gauge2: 0.5}}\n"
                "  gauge2: {uses: 20, links: {gauge3: 0.5}}\n"
                "  gauge3: {uses: 20, links: {pressure: 0.5}}\n"
                "  pressure: {uses: 20, links: {decide: 0.9, valve: 0.9, rods: 0.9}}\n"
                "  rupture: {uses: 10, valence: -0.6, links: {pressure: 0.5, decide: 0.5}}\n"
                "  decide: {uses: 20}\n"
                "  valve: {uses: 20, links: {sealant: 0.9}}\n"
                "  sealant: {uses: 20}\n"
                "  rods: {uses: 20, links: {confirm: 0.9}}\n"
                "  confirm: {uses: 20}\n",
    .decisions = "  low_pressure:\n"
                 "    shut_down: [{value: -10}]\n"
                 "    fix_pipe: [{if: rupture, chance: 0.35, value: -4}, {value: -14}]\n",
    .state_size = sizeof(shift),
    .cue = cue,
    .heed = heed,
};
