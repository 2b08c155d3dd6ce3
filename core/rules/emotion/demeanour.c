#include "core/rules/emotion/demeanour.h"

#include <math.h>

#include "core/rules/emotion/condition.h"

/* Every figure is our own, chosen by eye. */
#define SHOWS_FROM 0.15
#define MIDDLING_FROM 0.35
#define STRONG_FROM 0.65
#define FURIOUS_FROM 0.8 /* Past what one theft stirs. */
#define STEEPEST 3.5     /* Bounds how fast two leans draw apart, for each unit of change. */

enum { GLAD, SAD, AFRAID, ANGRY, WAYS };

_Static_assert((int)WAYS == (int)AF_BEARINGS, "one for each");

const af_bearing af_bearings[AF_BEARINGS] = {
    [GLAD] = {{{.95f, .15f, .1f}},
              {AF_DEMEANOUR_CONTENT, AF_DEMEANOUR_CHEERFUL, AF_DEMEANOUR_ELATED},
              {SHOWS_FROM, MIDDLING_FROM, STRONG_FROM},
              0},
    [SAD] = {{{-.8f, -.4f, -.4f}},
             {AF_DEMEANOUR_SAD, AF_DEMEANOUR_SAD, AF_DEMEANOUR_MISERABLE},
             {SHOWS_FROM, MIDDLING_FROM, STRONG_FROM},
             MIDDLING_FROM},
    [AFRAID] = {{{-.45f, .5f, -.55f}},
                {AF_DEMEANOUR_UNEASY, AF_DEMEANOUR_UNEASY, AF_DEMEANOUR_FRIGHTENED},
                {SHOWS_FROM, MIDDLING_FROM, STRONG_FROM},
                0},
    [ANGRY] = {{{-.7f, .45f, .4f}},
               {AF_DEMEANOUR_IRRITABLE, AF_DEMEANOUR_IRRITABLE, AF_DEMEANOUR_FURIOUS},
               {SHOWS_FROM, MIDDLING_FROM, FURIOUS_FROM},
               0},
};

const af_showing af_showings[AF_EMOTION_END] = {
    [AF_EMOTION_JOY] = {GLAD, 1},           [AF_EMOTION_GRATIFICATION] = {GLAD, 1},
    [AF_EMOTION_GRATITUDE] = {GLAD, .8f},   [AF_EMOTION_HAPPY_FOR] = {GLAD, .8f},
    [AF_EMOTION_LOVE] = {GLAD, .8f},        [AF_EMOTION_PRIDE] = {GLAD, .7f},
    [AF_EMOTION_RELIEF] = {GLAD, .7f},      [AF_EMOTION_SATISFACTION] = {GLAD, .7f},
    [AF_EMOTION_GLOATING] = {GLAD, .6f},    [AF_EMOTION_HOPE] = {GLAD, .5f},
    [AF_EMOTION_ADMIRATION] = {GLAD, .4f},  [AF_EMOTION_LIKING] = {GLAD, .4f},
    [AF_EMOTION_DISTRESS] = {SAD, 1},       [AF_EMOTION_FEARS_CONFIRMED] = {SAD, 1},
    [AF_EMOTION_REMORSE] = {SAD, .9f},      [AF_EMOTION_DISAPPOINTMENT] = {SAD, .8f},
    [AF_EMOTION_REGRET] = {SAD, .7f},       [AF_EMOTION_PITY] = {SAD, .6f},
    [AF_EMOTION_FEAR] = {AFRAID, 1.2f},     [AF_EMOTION_SHAME] = {AFRAID, .5f},
    [AF_EMOTION_ANGER] = {ANGRY, 1.1f},     [AF_EMOTION_HATE] = {ANGRY, 1},
    [AF_EMOTION_JEALOUSY] = {ANGRY, .8f},   [AF_EMOTION_REPROACH] = {ANGRY, .4f},
    [AF_EMOTION_RESENTMENT] = {ANGRY, .6f}, [AF_EMOTION_DISLIKING] = {ANGRY, .4f},
};

typedef struct {
    double size, lean;
} pull;

static void weigh(const af_world *world, const af_character *character, af_pad mood,
                  pull pulls[WAYS])
{
    double felt[WAYS];
    for (int way = 0; way < WAYS; way++)
        felt[way] = af_condition(character) == AF_CONDITION_WELL ? 0 : af_bearings[way].when_unwell;
    AF_EACH_FEELING (feeling, character) {
        int way = af_showings[feeling->emotion].way;
        felt[way] = fmax(felt[way], af_showings[feeling->emotion].share *
                                        af_feeling_intensity(feeling, world->header.now_ms));
    }
    af_pad rest = af_default_mood(&world->definition->model, &character->traits);
    for (int way = 0; way < WAYS; way++) {
        double moved = 0;
        for (int i = 0; i < AF_AXES; i++)
            moved += af_bearings[way].heading.axis[i] * (mood.axis[i] - rest.axis[i]);
        pulls[way] = (pull){fmax(felt[way], moved), felt[way] + AF_MOOD_SAY * moved};
    }
}

/* The way that shows, or WAYS for none. */
static int strongest(const pull pulls[WAYS])
{
    int best = WAYS;
    for (int way = 0; way < WAYS; way++)
        if (pulls[way].size >= SHOWS_FROM && pulls[way].lean > (best < WAYS ? pulls[best].lean : 0))
            best = way;
    return best;
}

AfDemeanour af_demeanour(const af_world *world, const af_character *character, af_pad mood)
{
    pull pulls[WAYS];
    weigh(world, character, mood, pulls);
    int way = strongest(pulls);
    if (way == WAYS)
        return AF_DEMEANOUR_CALM;
    const double *from = af_bearings[way].from;
    return af_bearings[way].words[(pulls[way].size >= from[1]) + (pulls[way].size >= from[2])];
}

double af_demeanour_margin(const af_world *world, const af_character *character, af_pad mood)
{
    pull pulls[WAYS];
    weigh(world, character, mood, pulls);
    int present = strongest(pulls);
    double margin = INFINITY, lead = 0;
    if (present < WAYS) {
        double size = pulls[present].size;
        lead = pulls[present].lean;
        margin = fmin(fmin(size - SHOWS_FROM, fabs(size - af_bearings[present].from[2])),
                      lead / STEEPEST);
        /* A condition holds it at this line for as long as it lasts. */
        margin = size == MIDDLING_FROM ? margin : fmin(margin, fabs(size - MIDDLING_FROM));
    }
    /* Another way must both come to show and take the lead. */
    for (int way = 0; way < WAYS; way++)
        if (way != present)
            margin = fmin(margin,
                          fmax(SHOWS_FROM - pulls[way].size, (lead - pulls[way].lean) / STEEPEST));
    return margin;
}
