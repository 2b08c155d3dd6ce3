#include "tests/core/laws/plot.h"

#include <math.h>
#include <string.h>

static unsigned ids, hidden[64], hidden_count;

static written_act any_act(double mildest, double strongest, const char *value)
{
    double effect = between(mildest, strongest);
    const char *allowance = ANY("", "", ", counts_as: alike");
    const char *repeats = ANY("", "", "", "", ", repeats: 0.4", ", repeats: 1");
    return (written_act){effect, TEXT("%s%s%s", one_in(2) ? value : "", allowance, repeats)};
}

setting any_setting(void)
{
    setting s = {0};
    for (int i = 0; i < ACTS_OF_A_KIND; i++) {
        s.harms[i] = any_act(-0.05, -1, ", breaks: law");
        s.goods[i] = any_act(0.05, 1, ", upholds: law");
    }
    s.mend = any_act(0, 1, ", upholds: mercy");
    s.sorry = any_act(0, 1, ", appeal: 0.5");
    s.agreeableness = between(-1, 1);
    s.neuroticism = between(-1, 1);
    s.extraversion = between(-1, 1);
    s.law = between(0, 1);
    s.care = between(0, 1);
    s.start = between(0, 1) * one_of(2);
    s.memory = ANY("{}", "{}", "{capacity: 4}", "{per_subject: 1}", "{capacity: 1}");
    return s;
}

static const char *written(const char *name, const written_act *acts)
{
    const char *text = "";
    for (int i = 0; i < ACTS_OF_A_KIND; i++)
        text = TEXT("%s%s%d: {effect: %g%s}, ", text, name, i, acts[i].effect, acts[i].keys);
    return text;
}

void stage_setting(const setting *s)
{
    ids = hidden_count = 0;
    stage(TEXT("{clock: manual, include: standard_acts, acts: {%s%s"
               "mend: {effect: %g%s, undoes: [harm0, harm1, harm2]}, "
               "sorry: {effect: %g%s, apology: true}, riot: {effect: -1, breaks: law}}, "
               "characters: {eve: {memory: {per_subject: 200}}, ann: {memory: %s, values: {law: "
               "%g, mercy: 0.5}, "
               "opinions: {pip: %g, p1: %g}, "
               "personality: {agreeableness: %g, neuroticism: %g, extraversion: %g}}}}",
               written("harm", s->harms), written("good", s->goods), s->mend.effect, s->mend.keys,
               s->sorry.effect, s->sorry.keys, s->memory, s->law, s->care, s->start,
               s->agreeableness, s->neuroticism, s->extraversion));
}

const char *any_harm(void)
{
    return ANY("harm0", "harm0", "harm1", "harm2");
}

const char *any_good(void)
{
    return ANY("good0", "good1", "good2", "praise");
}

const char *any_apology(void)
{
    return ANY("apologise", "sorry");
}

const char *any_target(void)
{
    return ANY("ann", "pip", "tom");
}

deed any_deed(const char *act)
{
    deed d = {act, any_target(), .times = 1};
    d.intensity = between(1, 0.01);
    d.intensity = one_in(2) ? d.intensity : 1;
    d.way = (way[]){SEEN, SEEN, SEEN, HEARD, HIDDEN}[one_of(5)];
    d.accident = one_in(6);
    d.has_id = one_in(3);
    return d;
}

const char *any_interlude(double days_max)
{
    double seconds = pow(days_max * 86400, between(0, 1));
    const char *wait = one_in(2) ? TEXT("{wait: %.0fs}, ", seconds) : "";
    return TEXT("%s%s", wait,
                ANY("", "", "", "", "", "{act: greet, by: \"x{n}\", to: ann, times: 5}",
                    "{act: riot, by: \"x{n}\", to: ann, times: 5}"));
}

static void perform_once(deed d)
{
    bool is_heard = d.way == HEARD && strcmp(d.target, "ann") != 0;
    unsigned id = ++ids;
    act_out(TEXT("{act: %s, by: p1, to: %s, seen_by: %s, intensity: %g%s%s%s}", d.act, d.target,
                 is_heard ? "eve" : "[eve, ann]", d.intensity, d.accident ? ", accident: true" : "",
                 d.way == HIDDEN ? ", hidden: true" : "",
                 d.has_id || d.way != SEEN ? TEXT(", id: deed%u", id) : ""));
    if (is_heard)
        act_out(TEXT("{tell: deed%u, by: eve, to: ann}", id));
    if (d.way == HIDDEN) {
        assert_true(hidden_count < AF_COUNT(hidden));
        hidden[hidden_count++] = id;
    }
}

void perform(deed d)
{
    for (unsigned i = 0; i < d.times; i++)
        perform_once(d);
}

void reveal_all(void)
{
    for (unsigned i = 0; i < hidden_count; i++)
        act_out(TEXT("{reveal: deed%u}", hidden[i]));
    hidden_count = 0;
}

double standing(void)
{
    return number("opinion(ann, p1)");
}
