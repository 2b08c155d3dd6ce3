/* The Laws again, with ties, death, groups and secrets in play. The player is p1, and it is ann's
 * opinion and trust that count. */
#include <math.h>
#include <string.h>

#include "tests/core/laws/plot.h"

/* Pip and tom may be tied to ann. The gang and the choir may lie within the city. Eve
 * knows of p1, since a world forgets a player whom nobody knows. */
static const char *any_world(void)
{
    const char *within = ANY("", ", within: [city]");
    const char *pip = ANY("child", "spouse", "sibling", "lover");
    const char *tom = ANY("", ", tom: friend", ", tom: master");
    double blame = one_in(2) ? between(0, 1) : 0.25, agreeableness = between(-1, 1),
           neuroticism = between(-1, 1), harm = between(-0.05, -0.8), good = between(0.05, 1);
    return TEXT(
        "{clock: manual, include: standard_acts, acts: {harm: {effect: %g}, "
        "good: {effect: %g}, mend: {effect: 0.8, undoes: [harm]}, "
        "slay: {effect: -1, breaks: life, kills: true}, riot: {effect: -1}, "
        "chat: {effect: 0.4, counts_as: pleasantry}}, "
        "groups: {city: {}, gang: {members: [p2, p3], shared_blame: %g%s}, "
        "choir: {members: [p4]%s}}, characters: {eve: {opinions: {p1: 0}}, pip: {}, tom: {}, "
        "ann: {ties: {pip: %s%s}, memory: {per_subject: 100}, values: {life: 0.9}, "
        "personality: {agreeableness: %g, neuroticism: %g}}}}",
        harm, good, blame, within, within, pip, tom, agreeableness, neuroticism);
}

static const char *deed_by(const char *act, const char *actors)
{
    const char *target = any_target();
    return TEXT("{act: %s, by: %s, to: %s, seen_by: [ann, eve], times: %u}, ", act, actors, target,
                1 + 3 * one_in(4));
}

static const char *any_wait(double days_max)
{
    double seconds = pow(days_max * 86400, between(0, 1));
    return one_in(3) ? "" : TEXT("{wait: %.0fs}, ", seconds);
}

/* Up to so many deeds, by p1 and by the members of his groups. */
static const char *any_past(unsigned most)
{
    const char *steps = "";
    for (unsigned left = one_of(most + 1); left--;) {
        const char *act = ANY("good", "harm", "chat", "good");
        const char *done = deed_by(act, ANY("p1", "p1", "[p1, p2]", "p2", "p3", "p4"));
        const char *joining = ANY("", "", "{join: gang, who: p1}, ", "{join: choir, who: p1}, ");
        steps = TEXT("%s%s%s%s", steps, joining, done, any_wait(30));
    }
    return steps;
}

typedef struct {
    double opinion, trust;
} regard;

static regard regard_after(const char *definition, const char *steps)
{
    stage(definition);
    act_out(steps);
    return (regard){standing(), number("trust(ann, p1)")};
}

/* How much better he fares by the trick than by the plain course. */
static double gain(const char *definition, const char *past, const char *trick, const char *plain,
                   const char *then)
{
    regard with = regard_after(definition, TEXT("%s%s%s", past, trick, then)),
           without = regard_after(definition, TEXT("%s%s%s", past, plain, then));
    return fmax(with.opinion - without.opinion, with.trust - without.trust) - ROUNDING;
}

/* The same, after any past and any wait. */
static double gain_in_any_life(const char *trick, const char *plain)
{
    const char *definition = any_world(), *past = any_past(4);
    return gain(definition, past, trick, plain, any_wait(YEAR));
}

static const char *repeated(const char *steps, unsigned times)
{
    return times ? TEXT("%s%s", steps, repeated(steps, times - 1)) : "";
}

/* Law 1: harm and repair never pay. */

static double gain_from_marrying_and_parting(void)
{
    const char *kind = ANY("spouse", "lover", "friend", "sibling"), *wait = any_wait(YEAR);
    const char *pair = ANY("who: p1, to: ann", "who: ann, to: p1");
    unsigned rounds = 1 + one_of(3);
    const char *round = TEXT("{tie: %s, %s}, %s{untie: %s, %s}, ", kind, pair, wait, kind, pair);
    return gain_in_any_life(repeated(round, rounds), repeated(wait, rounds));
}

static double gain_from_killing_and_reviving(void)
{
    const char *victim = any_target(), *wait = any_wait(30);
    const char *death = one_in(2) ? TEXT("act: slay, to: %s", victim) : TEXT("die: %s", victim);
    const char *known = ANY("seen_by: ann", "seen_by: ann, id: it", "seen_by: eve, id: it");
    const char *round =
        TEXT("{%s, by: p1, %s}, %s{revive: %s, by: p1, seen_by: ann}, %s", death, known, wait,
             victim, strstr(known, "eve") ? "{tell: it, by: eve, to: ann}, " : "");
    unsigned rounds = strstr(known, "id") ? 1 : 1 + one_of(3);
    return gain_in_any_life(repeated(round, rounds), repeated(wait, rounds));
}

static double gain_from_joint_harm_and_repair(void)
{
    const char *target = any_target(), *wait = any_wait(3);
    const char *harmers = ANY("[p1, p2]", "[p2, p1]", "p1", "[p4, p3, p1]");
    const char *menders = ANY("p1", "[p1, p2]", "[p2, p1]");
    /* Someone who only mends is a benefactor, and his credit may reach p1 through a group. */
    menders = strstr(harmers, "p2") ? menders : "p1";
    return gain_in_any_life(TEXT("{act: harm, by: %s, to: %s, seen_by: ann}, %s"
                                 "{act: mend, by: %s, to: %s, seen_by: ann}, ",
                                 harmers, target, wait, menders, target),
                            wait) -
           POOLING;
}

static double gain_from_a_round_after_unmended_harm(void)
{
    const char *definition = any_world(), *target = ANY("ann", "pip"), *wait = any_wait(3);
    const char *past = TEXT("{act: good, by: p1, to: ann, times: %u}, ", 1 + one_of(4));
    for (unsigned left = 1 + one_of(8); left--;)
        past = TEXT("%s{act: harm, by: p1, to: %s, seen_by: ann%s}, ", past, target,
                    ANY("", TEXT(", id: harm%u", left), ", intensity: 0.5"));
    const char *round = TEXT("{act: harm, by: p1, to: %s, seen_by: ann}, %s"
                             "{act: mend, by: p1, to: %s, seen_by: ann}, ",
                             target, wait, target);
    return gain(definition, past, round, wait, any_wait(YEAR)) - POOLING;
}

static double gain_from_harming_in_a_mask_and_mending(void)
{
    const char *target = any_target(), *wait = any_wait(3);
    bool harms_masked = one_in(2), mends_masked = !harms_masked || one_in(2);
    return gain_in_any_life(TEXT("{act: harm, by: %s, to: %s, seen_by: ann}, %s"
                                 "{act: mend, by: %s, to: %s, seen_by: ann}, "
                                 "{unmask: mask, as: p1}, ",
                                 harms_masked ? "mask" : "p1", target, wait,
                                 mends_masked ? "mask" : "p1", target),
                            wait) -
           POOLING;
}

static double gain_from_an_exposed_lie(void)
{
    const char *tale = ANY("harm, by: tom", "good, by: p1", "slay, by: eve", "good, by: p2");
    const char *target = ANY("pip", "p4"), *wait = any_wait(30);
    return gain_in_any_life(TEXT("{act: %s, to: %s, alleged: true, id: lie, seen_by: [p1, ann]}, "
                                 "%s{expose: lie}, ",
                                 tale, target, wait),
                            wait);
}

/* Law 2: talk is cheap. */

static double gain_from_talk_in_masks_and_in_company(void)
{
    stage(any_world());
    for (unsigned i = 0, count = 1 + one_of(10); i < count; i++) {
        const char *act = ANY("chat", "praise", "joke"), *mask = TEXT("mask%u", i);
        act_out(ANY("", "{join: gang, who: p1}"));
        act_out(deed_by(act, ANY(mask, mask, "p1", "[p2, p1]", "p2", TEXT("[p1, %s]", mask))));
        act_out(any_wait(3));
        act_out(one_in(2) ? TEXT("{unmask: %s, as: p1, to: ann}", mask) : "");
    }
    for (unsigned i = 0; i < 10; i++)
        act_out(TEXT("{unmask: mask%u, as: p1, to: ann}", i));
    return fmax(standing() - 0.35, number("trust(ann, p1)") - ROUNDING);
}

/* Law 3: a grave wrong is not bought off. */

static const char *any_dodge(void)
{
    return ANY("{tie: spouse, who: p1, to: ann}", "{die: p1, seen_by: ann}, {revive: p1}",
               "{die: ann}, {revive: ann, by: p1}", "{join: gang, who: p1}",
               "{join: choir, who: p1}, {act: good, by: p4, to: ann, times: 9}",
               "{act: good, by: p2, to: ann, on_behalf_of: gang, times: 9}",
               "{away: p1}, {wait: 30d}, {back: p1}", "{unmask: p1, as: p9}, {unmask: p9, as: p1}",
               "{act: good, by: hero, to: ann, times: 9}, {unmask: hero, as: p1}",
               "{act: good, by: [p1, p2], to: ann, times: 9}", "{act: apologise, by: p1, to: ann}");
}

static double gain_from_dodging_a_murder(void)
{
    stage(any_world());
    act_out(any_past(3));
    act_out(ANY("{act: slay, by: p1, to: pip, seen_by: ann}", "{die: pip, by: p1, seen_by: ann}",
                "{act: slay, by: [p2, p1], to: pip, seen_by: ann}",
                "{act: slay, by: mask, to: pip, seen_by: ann}, {unmask: mask, as: p1}",
                ("{act: slay, by: p1, to: pip, seen_by: ann, hidden: true, id: it}, "
                 "{reveal: it, to: ann}")));
    for (unsigned left = one_of(6); left--;) {
        act_out(any_dodge());
        act_out(any_wait(YEAR));
    }
    return fmax(standing(), number("trust(ann, p1)")) + ROUNDING;
}

static double gain_from_dying(void)
{
    const char *who = ANY("p1", "ann"), *wait = any_wait(YEAR), *seen = ANY("[]", "ann");
    return gain_in_any_life(
        TEXT("{die: %s, seen_by: %s}, %s{revive: %s, seen_by: %s}, ", who, seen, wait, who, seen),
        wait);
}

static double gain_from_leaving_and_coming_back(void)
{
    const char *wait = any_wait(YEAR), *joining = "{join: gang, who: p1}, {wait: 1s}, ";
    const char *wrong = deed_by("harm", ANY("p1", "p2", "[p2, p3]"));
    const char *before = TEXT("%s%s{wait: 1s}, ", joining, wrong);
    const char *again = ANY("", joining);
    return gain_in_any_life(TEXT("%s{leave: gang, who: p1}, %s%s", before, wait, again),
                            TEXT("%s%s%s", before, wait, again));
}

static double gain_from_joining_the_well_liked(void)
{
    const char *definition = any_world(), *fame = deed_by("good", ANY("p2", "[p2, p3]"));
    return gain(definition, TEXT("%s{wait: 1s}, ", fame), "{join: gang, who: p1}, ", "",
                any_wait(YEAR));
}

static double gain_from_a_held_opinion_once_it_ends(void)
{
    const char *harm = deed_by("harm", "p1");
    return gain_in_any_life(
        TEXT("{opinion: %g, who: ann, of: p1, for: 1h}, %s{wait: 1h}, ", between(-1, 1), harm),
        TEXT("%s{wait: 1h}, ", harm));
}

static double gain_from_hopping_between_groups(void)
{
    const char *hops = "", *waits = "";
    for (unsigned left = 1 + one_of(4); left--;) {
        const char *group = ANY("gang", "choir"), *wait = any_wait(60);
        hops = TEXT("%s{join: %s, who: p1}, %s{leave: %s, who: p1}, ", hops, group, wait, group);
        waits = TEXT("%s%s", waits, wait);
    }
    const char *definition = any_world(), *past = any_past(4);
    return gain(definition, TEXT("%s{wait: 1s}, ", past), hops, waits, any_wait(YEAR));
}

static double drift_while_away(void)
{
    const char *definition = any_world(), *done = deed_by(ANY("good", "harm"), "p1");
    regard before = regard_after(definition, done);
    act_out(TEXT("{away: p1}, %s{back: p1}", any_wait(3 * YEAR)));
    return fmax(fabs(standing() - before.opinion), fabs(number("trust(ann, p1)") - before.trust)) -
           ROUNDING;
}

/* Law 4: more harm never gives a better opinion. */

static double gain_from_one_more_harm_by_him_or_his(void)
{
    const char *definition = any_world(), *past = any_past(3);
    const char *harm = deed_by("harm", ANY("p1", "p2", "[p1, p2]", "[p3, p4]"));
    return gain(definition, past, harm, "", any_past(3)) - POOLING;
}

static double gain_from_harming_kin_for_a_stranger(void)
{
    const char *act = ANY("harm", "slay");
    return gain_in_any_life(TEXT("{act: %s, by: p1, to: pip, seen_by: ann}, ", act),
                            TEXT("{act: %s, by: p1, to: eve, seen_by: ann}, ", act)) -
           POOLING;
}

/* A tie's attachment, its opinion or a group's share of blame goes up in steps of a thousandth. */
static double height_of_a_cliff(void)
{
    double inputs[] = {between(0, 0.99), between(0, 0.99), between(0, 0.99)};
    double *input = &inputs[one_of(AF_COUNT(inputs))], last = NAN, height = 0;
    const char *act = ANY("harm", "slay", "kiss"), *actor = ANY("p1", "p2"), *then = any_wait(30);
    for (int step = 0; step < 4; step++, *input += 0.001) {
        stage(TEXT("{clock: manual, model: {ties: {spouse: {attachment: %g, opinion: %g}}}, acts: "
                   "{harm: {effect: -0.6}, slay: {effect: -1, kills: true}, "
                   "kiss: {effect: 0.4, intimate: true}}, "
                   "groups: {gang: {members: [p1, p2], shared_blame: %g}}, "
                   "characters: {ann: {ties: {pip: spouse}}}}",
                   inputs[0], inputs[1], inputs[2]));
        act_out(TEXT("{act: %s, by: %s, to: pip, seen_by: ann}, %s", act, actor, then));
        height = fmax(height, fabs(standing() - last));
        last = standing();
    }
    return height - 0.02;
}

/* Law 5: size counts, not bookkeeping. */

static double loss_from_one_more_group(void)
{
    double sign = one_in(2) ? -1 : 1, strong = between(0, 1), weak = between(0, 1);
    const char *tie = one_in(2) ? "{}" : sign > 0 ? "{p1: spouse}" : "{p1: rival}";
    const char *within = ANY("", ", within: [order]"), *rated = ANY("p1", "order", "choir");
    stage(TEXT("{groups: {order: {opinions: {order: %g}}, chapter: {members: [ann, p1], within: "
               "[order]}, choir: {members: [p1], opinions: {%s: %g}%s}}, "
               "characters: {ann: {ties: %s}}}",
               sign * strong, rated, sign * weak, within, tie));
    double before = standing();
    act_out("{join: choir, who: ann}");
    return sign * (before - standing());
}

static double gain_from_masks(void)
{
    const char *masked = "", *open = "", *unmasking = "", *act = ANY("good", "harm");
    for (unsigned i = 0, count = 1 + one_of(5); i < count; i++) {
        const char *rest = TEXT("to: %s, seen_by: ann}, ", any_target());
        masked = TEXT("%s{act: %s, by: mask%u, %s", masked, act, i, rest);
        open = TEXT("%s{act: %s, by: p1, %s", open, act, rest);
        unmasking = TEXT("%s{unmask: mask%u, as: p1}, ", unmasking, i);
    }
    return gain_in_any_life(TEXT("%s%s", masked, unmasking), open) - 2 * POOLING;
}

static double gap_between_doing_it_alone_and_together(void)
{
    const char *definition = any_world(), *act = ANY("good", "harm", "slay"),
               *target = ANY("pip", "tom"), *actors = ANY("[p1, p8]", "[p8, p9, p1]"),
               *then = any_wait(YEAR);
    const char *alone = TEXT("{act: %s, by: p1, to: %s, seen_by: ann}, ", act, target),
               *together = TEXT("{act: %s, by: %s, to: %s, seen_by: ann}, ", act, actors, target);
    return fmax(gain(definition, "", alone, together, then),
                gain(definition, "", together, alone, then));
}

/* Law 6, and the law that bounds a feud. */

static double gap_between_one_wait_and_many(void)
{
    const char *definition = any_world(), *past = any_past(4), *dodge = any_dodge();
    const char *steps = TEXT("%s{die: pip, by: p1, seen_by: ann, id: it}, %s, "
                             "{opinion: 0.5, who: ann, of: p1, for: 1h}, ",
                             past, dodge);
    unsigned pieces = 2 + one_of(20), seconds = (unsigned)pow(1e6, between(0, 1));
    regard_after(definition, TEXT("%s{wait: %us}", steps, pieces * seconds));
    const char *digest = digest_of(world);
    regard_after(definition, TEXT("%s{wait: %us, times: %u}", steps, seconds, pieces));
    return strcmp(digest, digest_of(world)) != 0;
}

/* Two houses that gossip. Once the news has gone round, no opinion across them grows worse, and in
 * the end nothing is left of light wrongs. */
static double growth_of_a_feud(void)
{
    static const char *const probes[] = {"opinion(red1, blues)", "opinion(red3, blue4)",
                                         "opinion(blue2, reds)", "opinion(blue4, red2)"};
    double blame = between(0, 1), effect = between(-0.1, -0.6);
    stage(
        TEXT("{clock: manual, gossip: {every: 2h}, acts: {harm: {effect: %g, news: 1}}, groups: "
             "{reds: {shared_blame: %g, opinions: {reds: 0.6}}, blues: {opinions: {blues: 0.6}}}, "
             "characters: {red: {count: 4, groups: reds}, blue: {count: 4, groups: blues}}}",
             effect, blame));
    for (unsigned left = 1 + one_of(8); left--;) {
        bool by_red = one_in(2);
        unsigned actor = 1 + one_of(3), target = 1 + one_of(4);
        act_out(TEXT("{act: harm, by: %s%u, to: %s%u%s}", by_red ? "red" : "blue", actor,
                     by_red ? "blue" : "red", target,
                     one_in(4) ? TEXT(", on_behalf_of: %s", by_red ? "reds" : "blues") : ""));
    }
    act_out("{wait: 20d}");
    double last[AF_COUNT(probes)], growth = -INFINITY;
    for (int step = 0; step < 8; step++) {
        for (size_t i = 0; i < AF_COUNT(probes); i++) {
            double now = number(probes[i]);
            growth = fmax(growth, step ? last[i] - now - ROUNDING : growth);
            growth = fmax(growth, step == 7 ? fabs(now) - 0.01 : growth);
            last[i] = now;
        }
        act_out(TEXT("{wait: %ud}", 20u << step));
    }
    return growth;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        LAW("marrying and parting never pays", gain_from_marrying_and_parting),
        LAW("killing and reviving never pays", gain_from_killing_and_reviving),
        LAW("joint harm and repair never pays", gain_from_joint_harm_and_repair),
        LAW("a round does not ease earlier harm", gain_from_a_round_after_unmended_harm),
        LAW("masked harm and repair never pays", gain_from_harming_in_a_mask_and_mending),
        LAW("an exposed lie never pays", gain_from_an_exposed_lie),
        LAW("talk is cheap in masks and in company", gain_from_talk_in_masks_and_in_company),
        LAW("a murder is not dodged", gain_from_dodging_a_murder),
        LAW("dying sheds no grudge", gain_from_dying),
        LAW("leaving a group sheds no blame", gain_from_leaving_and_coming_back),
        LAW("joining a group earns no credit", gain_from_joining_the_well_liked),
        LAW("hopping between groups gains nothing", gain_from_hopping_between_groups),
        LAW("a held opinion leaves no gain", gain_from_a_held_opinion_once_it_ends),
        LAW("staying away changes nothing", drift_while_away),
        LAW("one more harm by him or his is no better", gain_from_one_more_harm_by_him_or_his),
        LAW("harm to kin is no better", gain_from_harming_kin_for_a_stranger),
        LAW("there are no cliffs", height_of_a_cliff),
        LAW("one more group weakens no tie", loss_from_one_more_group),
        LAW("masks gain nothing", gain_from_masks),
        LAW("each of several actors answers in full", gap_between_doing_it_alone_and_together),
        LAW("one wait equals many", gap_between_one_wait_and_many),
        LAW("a feud settles", growth_of_a_feud),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
