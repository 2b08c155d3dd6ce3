/* The Laws of docs/reference/characters/social.md, each as a property that a search tries to
 * breach. */
#include <math.h>
#include <string.h>

#include "tests/core/laws/plot.h"

typedef struct {
    deed deeds[DEEDS_MAX];
    const char *after[DEEDS_MAX];
    size_t count;
} history;

static const char *any_kindness(void)
{
    const char *good = any_good();
    return one_in(4) ? "mend" : good;
}

static const char *anything(void)
{
    const char *acts[] = {any_harm(), any_kindness(), any_apology()};
    return acts[one_of(5) / 2];
}

static history any_history(const char *any(void), size_t most, double days_max)
{
    history h = {.count = one_of(most + 1)};
    for (size_t i = 0; i < most; i++) {
        h.deeds[i] = any_deed(any());
        h.deeds[i].times = one_in(5) ? 4 : 1;
        h.after[i] = any_interlude(days_max);
    }
    return h;
}

static void live(const history *h)
{
    for (size_t i = 0; i < h->count; i++) {
        perform(h->deeds[i]);
        act_out(h->after[i]);
    }
    reveal_all();
}

static double standing_after(const setting *s, const history *h, const char *then)
{
    stage_setting(s);
    live(h);
    act_out(then);
    return standing();
}

/* Law 1: harm and repair never pay. */

/* A wrong, and then its undoing, or apologies, or both. */
static history any_round(double days_max)
{
    history round = any_history(any_apology, 4, days_max);
    deed *wrong = &round.deeds[0], *repair = &round.deeds[1 + one_of(2)];
    *wrong = any_deed(any_harm());
    if (!one_in(4))
        *repair = (deed){"mend", wrong->target, repair->intensity, 1, repair->way, .has_id = true};
    repair->has_id = one_in(3);
    round.count = AF_GREATER(round.count, 3);
    return round;
}

static double gain_from_harm_and_repair(void)
{
    setting s = any_setting();
    history goodwill = any_history(any_kindness, 3, 30), round = any_round(3), idle = round;
    unsigned rounds = 1 + one_of(3);
    const char *then = any_interlude(3 * YEAR);
    for (size_t i = 0; i < idle.count; i++)
        idle.deeds[i].times = 0;
    bool forgets = !one_in(2);
    s.memory = forgets ? s.memory : "{per_subject: 100}";
    double ends[2];
    for (int harms = 0; harms < 2; harms++) {
        standing_after(&s, &goodwill, "");
        for (unsigned i = 0; i < rounds; i++)
            live(harms ? &round : &idle);
        act_out(then);
        ends[harms] = standing();
    }
    /* Only the forgetting of earlier kindnesses can differ. */
    return ends[1] - ends[0] - (goodwill.count && forgets ? POOLING : ROUNDING);
}

static double gain_from_another_round(void)
{
    setting s = any_setting();
    history round = any_round(0.01);
    s.start = 0;
    bool is_hers = strcmp(round.deeds[0].target, "ann") == 0;
    double last = 0, worst = -INFINITY;
    stage_setting(&s);
    for (int i = 0; i < 4; i++) {
        live(&round);
        double now = standing();
        /* What is done to her she always minds. */
        worst = fmax(worst, now - last + (is_hers && i == 0 ? 1e-9 : -ROUNDING));
        last = now;
    }
    return worst;
}

static double gain_from_facts_set_and_set_back(void)
{
    setting s = any_setting();
    double first = between(100, 0);
    stage(TEXT("{clock: manual, facts: {grain: {value: %g, range: [0, 100]}}, "
               "include: standard_acts, acts: {riot: {effect: -1}}, characters: {ann: {memory: %s, "
               "personality: {agreeableness: %g, neuroticism: %g, extraversion: %g}, "
               "goals: {stock: {want: grain >= 100, importance: %g}}}}}",
               first, s.memory, s.agreeableness, s.neuroticism, s.extraversion, between(0.1, 1)));
    for (unsigned left = 1 + one_of(6); left--;) {
        act_out(TEXT("{set: {grain: %g}, by: p1}", between(0, 100)));
        act_out(any_interlude(3));
    }
    act_out(TEXT("{set: {grain: %g}, by: p1}", first));
    act_out(any_interlude(YEAR));
    return standing() - ROUNDING;
}

/* Law 2: talk is cheap. */

static const char *any_pleasantry(void)
{
    static const char *const acts[] = {"good0", "good1",   "good2",   "harm0",  "greet",
                                       "joke",  "console", "forgive", "promise"};
    return acts[one_of(AF_COUNT(acts))];
}

static double gain_from_talk(void)
{
    static const char *const keys[] = {"", ", repeats: 1", ", repeats: 0", ", appeal: 1",
                                       ", upholds: law, lasts: 100y"};
    setting s = any_setting();
    s.care = between(-1, 1);
    s.start = 0;
    for (int i = 0; i < ACTS_OF_A_KIND; i++)
        s.goods[i].keys = TEXT(", counts_as: pleasantry%s", keys[one_of(AF_COUNT(keys))]);
    s.harms[0].keys = s.goods[0].keys;
    history talk = any_history(any_pleasantry, DEEDS_MAX, 30);
    return standing_after(&s, &talk, "") - 0.35;
}

/* Law 3: a grave wrong is not bought off. */

static double gain_from_buying_off(void)
{
    setting s = any_setting();
    s.harms[0].effect = between(-0.9, -1);
    s.care = between(0.8, 1);
    history before = any_history(any_good, 3, 30), after = any_history(anything, 8, YEAR);
    deed wrong = any_deed("harm0");
    wrong = (deed){"harm0", one_in(2) ? "pip" : "ann",           1,
                   1,       wrong.way == HIDDEN ? HIDDEN : SEEN, .has_id = wrong.has_id};
    /* He may make a token of undoing it, or undo what he did to someone else. */
    for (size_t i = 0; i < after.count; i++) {
        deed *d = &after.deeds[i];
        if (strcmp(d->act, "mend") == 0 && strcmp(d->target, wrong.target) == 0)
            *d = (deed){d->act, d->target, 0.01, 1, d->way, .has_id = d->has_id};
    }
    standing_after(&s, &before, "");
    perform(wrong);
    live(&after);
    return standing() + ROUNDING;
}

/* Law 4: more harm never gives a better opinion, and there are no cliffs. */

typedef struct {
    setting setting;
    history history;
    deed *harm; /* One of the history's. */
    const char *then;
} life;

static void choose_life(life *l)
{
    l->setting = any_setting();
    l->history = any_history(anything, 6, 30);
    l->history.count = AF_GREATER(l->history.count, 1);
    l->harm = &l->history.deeds[one_of(l->history.count)];
    l->harm->act = "harm0";
    l->then = any_interlude(3 * YEAR);
    /* Whom a forgotten deed was done to is not known, and both repairs and news go by that. */
    for (const deed *d = l->history.deeds; d < l->history.deeds + l->history.count; d++)
        if (d->way == HEARD || strcmp(d->act, "mend") == 0)
            l->setting.memory = "{per_subject: 100}";
}

static double standing_in(const life *l)
{
    return standing_after(&l->setting, &l->history, l->then);
}

static double pooling_in(const life *l)
{
    for (int i = 0; i < ACTS_OF_A_KIND; i++)
        if (strstr(l->setting.harms[i].keys, "repeats"))
            return POOLING_WITH_OWN_REPEATS;
    return POOLING;
}

static double gain_from_a_greater_harm(void)
{
    life l;
    choose_life(&l);
    bool by_effect = !one_in(3);
    double *size = by_effect ? &l.setting.harms[0].effect : &l.harm->intensity;
    double from = between(0.05, 0.6), lowest = INFINITY, gain = -INFINITY;
    for (int step = 0; step < 5; step++) {
        *size = (by_effect ? -1 : 1) * (from + 0.1 * step);
        double now = standing_in(&l);
        gain = fmax(gain, now - lowest);
        lowest = fmin(lowest, now);
    }
    return gain - pooling_in(&l);
}

static double gain_from_one_more_harm(void)
{
    life l;
    choose_life(&l);
    double more = standing_in(&l);
    l.harm->times--;
    return more - standing_in(&l) - pooling_in(&l);
}

static double gain_from_a_dearer_victim(void)
{
    life l;
    choose_life(&l);
    for (deed *d = l.history.deeds; d < l.history.deeds + l.history.count; d++)
        if (strncmp(d->act, "harm", 4) != 0 && strcmp(d->target, "pip") == 0)
            d->target = "ann"; /* A kindness to someone dearer is rightly worth more. */
    l.harm->target = "pip";
    double dearer = standing_in(&l);
    l.setting.care = fmin(between(-1, 1), l.setting.care);
    return dearer - standing_in(&l) - pooling_in(&l);
}

/* It halves a range of one input down to a thousandth, and keeps the steeper half each time. */
static double height_of_a_cliff(void)
{
    life l;
    choose_life(&l);
    setting *s = &l.setting;
    s->care = between(-1, 1);
    l.then = any_interlude(30); /* In what year a ceiling lifts depends steeply on the effect. */
    double *inputs[] = {&s->harms[0].effect, &s->goods[0].effect, &s->care, &s->start,
                        &s->agreeableness,   &s->neuroticism,     &s->law,  &l.harm->intensity};
    double *input = inputs[one_of(AF_COUNT(inputs))], sign = *input < 0 ? -1 : 1;
    double ends[2] = {between(0.01, 0.744)}, heights[2];
    ends[1] = ends[0] + 0.256;
    for (int i = 0; i < 2; i++) {
        *input = sign * ends[i];
        heights[i] = standing_in(&l);
    }
    for (int halvings = 0; halvings < 8; halvings++) {
        *input = sign * (ends[0] + ends[1]) / 2;
        double middle = standing_in(&l);
        int gentler = fabs(middle - heights[1]) < fabs(middle - heights[0]);
        ends[gentler] = fabs(*input);
        heights[gentler] = middle;
    }
    return fabs(heights[1] - heights[0]) - 0.05;
}

/* Law 5: size counts, not bookkeeping. */

static double gap_between_pellets_and_a_shell(void)
{
    setting s = any_setting();
    s.harms[0].effect = between(-0.05, -0.55); /* Light deeds never add up to a grave one. */
    s.goods[0].effect = between(0.05, 0.55);
    const char *act = one_in(2) ? "good0" : "harm0", *target = any_target(),
               *then = any_interlude(YEAR);
    unsigned pellets = 2 + one_of(99);
    double ends[2];
    for (int i = 0; i < 2; i++) {
        unsigned count = i ? pellets : 1;
        stage_setting(&s);
        act_out(TEXT("{act: %s, by: p1, to: %s, seen_by: ann, intensity: %g, times: %u}", act,
                     target, 1.0 / count, count));
        act_out(then);
        ends[i] = standing();
    }
    return fabs(ends[1] - ends[0]) - 0.06;
}

static double gap_between_tags_and_an_effect(void)
{
    life l;
    choose_life(&l);
    written_act *harm = &l.setting.harms[0];
    const char *value = strstr(harm->keys, "breaks");
    double opinion = standing_in(&l), threat = number("threat(ann, p1)");
    harm->keys = TEXT("%s, target: [{BadEvent: %g}, {BadActOther: %g}]", harm->keys, -harm->effect,
                      -harm->effect * (value ? l.setting.law : 0.5));
    harm->effect = 0;
    opinion -= standing_in(&l);
    return fmax(fabs(opinion), fabs(threat - number("threat(ann, p1)"))) - 0.001;
}

static double excess_of_a_mild_sensation(void)
{
    double size = between(-0.2, 0.2);
    stage(TEXT("{clock: manual, characters: {ann: {personality: {neuroticism: %g}}}}",
               between(-1, 1)));
    double rest = number("pleasure(ann)");
    act_out(TEXT("{sense: [%g, 0, 0], to: ann, times: %u, every: %us}", size, 1 + one_of(100),
                 1 + one_of(30)));
    return fabs(number("pleasure(ann)") - rest) - fabs(size) - ROUNDING;
}

/* Each is from someone new, since one person's wrongs rightly add up to real anger. */
static double excess_of_mild_events(void)
{
    double effect = between(-0.1, 0.1);
    stage(TEXT("{clock: manual, acts: {nudge: {effect: %g}}, characters: {ann: {personality: "
               "{neuroticism: %g, extraversion: %g}}}}",
               effect, between(-1, 1), between(-1, 1)));
    double rest = number("pleasure(ann)");
    const char *step = one_in(2)
                           ? "act: nudge, by: \"x{n}\""
                           : TEXT("tag: {%sEvent: %g}", effect < 0 ? "Bad" : "Good", fabs(effect));
    act_out(TEXT("{%s, to: ann, times: 60, every: %us}", step, 1 + one_of(30)));
    return fabs(number("pleasure(ann)") - rest) - 0.4;
}

static double excess_of_one_persons_slights(void)
{
    stage(TEXT("{clock: manual, acts: {jab: {effect: %g}}, characters: {ann: {}}}",
               between(-0.1, 0)));
    act_out(TEXT("{act: jab, by: p1, to: ann, times: 200, every: %us}", 1 + one_of(30)));
    return -number("pleasure(ann)") - 0.65;
}

static double loss_from_joining_a_group(void)
{
    double sign = one_in(2) ? -1 : 1, strong = between(0, 1), weak = between(0, 1);
    stage(TEXT("{groups: {kin: {members: [ann, p1], opinions: {%s: %g}}, "
               "choir: {members: [p1], opinions: {%s: %g}}}, characters: {ann: {}}}",
               one_in(2) ? "p1" : "kin", sign * strong, one_of(2) ? "p1" : "choir", sign * weak));
    double before = standing();
    act_out("{join: choir, who: ann}");
    return sign * (before - standing());
}

/* Law 6: the same inputs give the same state, however time is cut up, and an opinion's parts sum to
 * it. */

static double gap_between_one_wait_and_many(void)
{
    static const char *const probes[] = {"opinion(ann, p1)", "threat(ann, p1)", "pleasure(ann)",
                                         "distress(ann)",    "anger(ann)",      "fear(ann)"};
    life l;
    choose_life(&l);
    unsigned pieces = 2 + one_of(20), seconds = (unsigned)pow(1e6, between(0, 1));
    double whole[AF_COUNT(probes)], gap = 0;
    standing_after(&l.setting, &l.history, TEXT("{wait: %us}", pieces * seconds));
    for (size_t i = 0; i < AF_COUNT(probes); i++)
        whole[i] = number(probes[i]);
    const char *digest = digest_of(world);
    standing_after(&l.setting, &l.history, TEXT("{wait: %us, times: %u}", seconds, pieces));
    for (size_t i = 0; i < AF_COUNT(probes); i++)
        gap = fmax(gap, fabs(number(probes[i]) - whole[i]));
    return gap + (strcmp(digest, digest_of(world)) != 0);
}

static double gap_between_an_opinion_and_its_parts(void)
{
    static const char *const acts[] = {"harm0", "harm1",  "harm2", "good0", "good1",
                                       "good2", "praise", "mend",  "sorry", "apologise"};
    life l;
    choose_life(&l);
    l.setting.start = 0;
    double rest = standing_in(&l);
    for (size_t i = 0; i < AF_COUNT(acts); i++)
        rest -= number(TEXT("because(ann, p1, %s)", acts[i]));
    return fabs(rest) - ROUNDING;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        LAW("harm and repair never pays", gain_from_harm_and_repair),
        LAW("each round ends lower", gain_from_another_round),
        LAW("facts set and set back never pay", gain_from_facts_set_and_set_back),
        LAW("talk is cheap", gain_from_talk),
        LAW("a grave wrong is not bought off", gain_from_buying_off),
        LAW("a greater harm is no better", gain_from_a_greater_harm),
        LAW("one more harm is no better", gain_from_one_more_harm),
        LAW("a dearer victim is no better", gain_from_a_dearer_victim),
        LAW("there are no cliffs", height_of_a_cliff),
        LAW("pellets come to a shell", gap_between_pellets_and_a_shell),
        LAW("tags are as good as an effect", gap_between_tags_and_an_effect),
        LAW("a mild sensation gives a mild mood", excess_of_a_mild_sensation),
        LAW("mild events give a mild mood", excess_of_mild_events),
        LAW("endless slights give no despair", excess_of_one_persons_slights),
        LAW("one more group weakens no tie", loss_from_joining_a_group),
        LAW("one wait equals many", gap_between_one_wait_and_many),
        LAW("an opinion's parts sum to it", gap_between_an_opinion_and_its_parts),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
