/* OCC variables to tags: their signs choose the tag, and their largest size is its strength. */
#include <math.h>

#include "clients/cli/alma/alma.h"

typedef enum { REALIZATION, DESIRE, LIKELIHOOD, LIKING, PRAISE, APPEAL, VARIABLES } variable;

static const char *const attributes[VARIABLES] = {
    "realization", "desirability", "likelihood", "liking", "praiseworthiness", "appealingness"};

/* By [the first variable is negative][the second is, or the act is another's]. */
typedef AfTag tag_table[2][2];

static const tag_table outcomes = {{AF_TAG_EVENT_CONFIRMED}, {AF_TAG_EVENT_DISCONFIRMED}};
static const tag_table events = {{AF_TAG_GOOD_EVENT}, {AF_TAG_BAD_EVENT}};
static const tag_table things = {{AF_TAG_NICE_THING}, {AF_TAG_NASTY_THING}};
static const tag_table prospects = {
    {AF_TAG_GOOD_LIKELY_FUTURE_EVENT, AF_TAG_GOOD_UNLIKELY_FUTURE_EVENT},
    {AF_TAG_BAD_LIKELY_FUTURE_EVENT, AF_TAG_BAD_UNLIKELY_FUTURE_EVENT}};
static const tag_table fortunes = {
    {AF_TAG_GOOD_EVENT_FOR_GOOD_OTHER, AF_TAG_GOOD_EVENT_FOR_BAD_OTHER},
    {AF_TAG_BAD_EVENT_FOR_GOOD_OTHER, AF_TAG_BAD_EVENT_FOR_BAD_OTHER}};
static const tag_table deeds = {{AF_TAG_GOOD_ACT_SELF, AF_TAG_GOOD_ACT_OTHER},
                                {AF_TAG_BAD_ACT_SELF, AF_TAG_BAD_ACT_OTHER}};

typedef struct {
    af_arena *arena;
    float values[VARIABLES]; /* 0 where absent or used up. */
    AfTags *tags;
} reading;

static float use(reading *r, variable which)
{
    float value = r->values[which];
    r->values[which] = 0;
    return value;
}

/* Adds nothing if the first variable is absent. */
static void add_tag(reading *r, const tag_table table, bool column, float first, float second)
{
    if (first == 0)
        return;
    AfTagStrength *given = AF_APPEND(r->arena, r->tags, given) = AF_NEW(r->arena, tag_strength);
    given->tag = table[first < 0][column];
    given->strength = fmaxf(fabsf(first), fabsf(second));
}

static void add_pair(reading *r, const tag_table table, variable second)
{
    float value = use(r, second);
    add_tag(r, table, value < 0, use(r, DESIRE), value);
}

static void choose_tags(reading *r, bool own_act)
{
    const float *has = r->values;
    if (has[REALIZATION]) {
        add_tag(r, outcomes, 0, use(r, REALIZATION), 0);
    } else if (has[DESIRE] && has[LIKELIHOOD]) {
        add_pair(r, prospects, LIKELIHOOD);
    } else if (has[DESIRE] && has[LIKING]) {
        add_pair(r, fortunes, LIKING);
    } else if (has[DESIRE]) {
        add_tag(r, events, 0, use(r, DESIRE), 0);
        add_tag(r, deeds, !own_act, use(r, PRAISE), 0);
    } else {
        add_tag(r, deeds, !own_act, use(r, PRAISE), 0);
        add_tag(r, things, 0, use(r, APPEAL), 0);
    }
}

AfTags *af_alma_read_variables(af_xml *element, bool own_act)
{
    af_arena *arena = element->file->arena;
    reading r = {.arena = arena, .tags = AF_NEW(arena, tags)};
    for (variable i = 0; i < VARIABLES; i++)
        af_alma_amount(element, attributes[i], -1, &r.values[i]);
    if (af_xml_value(element, "agency") && r.values[PRAISE]) /* It bears on nothing else. */
        af_alma_choice(element, "agency", "self", "other", &own_act);
    choose_tags(&r, own_act);
    for (variable i = 0; i < VARIABLES; i++)
        if (r.values[i])
            af_xml_warn(element, "dropped %s in %s: it does not fit the other variables",
                        attributes[i], element->name);
    return r.tags;
}
