#include "tests/core/generator.h"

#include <string.h>

#include "tests/core/fixture.h"

/* A name's patterns are split by "|", and may take several rows. Repeat one to make it likelier. */
static const struct {
    const char *name, *patterns;
} grammar[] = {
    {"step", "{tag: $tags, to: $to, intensity: $amount, cause: $cause, by: $anyone}"},
    {"step", "{tag: $tags, to: $to}|{tag: $tags, to: $to, cause: $cause, for: $anyone}"},
    {"step", "{act: $act, by: $anyone, to: $anyone, seen_by: $to}"},
    {"step", "{act: $act, by: $anyone, to: $to, id: $cause, intensity: $amount}"},
    {"step", "{appraise: $variables, to: $to, by: $anyone, cause: $cause}"},
    {"step", "{confirm: $cause}|{disconfirm: $cause}|{confirm: $cause, to: $to}"},
    {"step", "{feel: {$emotion: $amount}, to: $to, cause: $cause, by: $anyone}"},
    {"step", "{mood: $point, to: $to}|{sense: $point, to: $to, cause: $cause}|{reset: $character}"},
    {"step", "{wait: $duration}|{wait: $duration}|{clock: $clock}"},
    {"step", "{spawn: $spawned, $keys}|{spawn: $spawned, $keys, expires: $duration}"},
    {"step", "{remove: $character}|{join: $group, who: $anyone}|{leave: $group, who: $anyone}"},
    {"step", "{apply: $patch}|{apply: $retune}"},
    {"step", "{$deed}|{$deed, $manner}|{$deed, id: $id}|{$deed, id: $id, $manner}"},
    {"step", "{$known}|{$known, hidden: true}|{$known, $manner}|{wait: $age}"},
    {"step", "{act: $act, by: \"p{n}\", to: $character, times: 1$digit}|{act: gift, by: \"p{n}\", "
             "to: ann, times: 150}"},
    {"step", "{tell: $id, by: $character, to: $to}|{tell: $id, by: ann, to: $to}"},
    {"step", "{talk: $character, to: $to}|{reveal: $id}|{retract: $id}"},
    {"step", "{pardon: $anyone}|{pardon: $anyone, for: $act, among: $to}|{erase: $erased}"},
    {"step", "{rename: $anyone, to: $alias}|{move: $character, to_world: crypt}|"
             "{copy: $character, to_world: crypt}"},
    {"step",
     "{set: {$change}}|{set: {$change}, $tidings}|{set: {grain: $digit0, $fate}, $tidings}"},
    {"step", "{may_set: {$change}}|{may_set: {$change}, likelihood: $amount, cause: $cause}"},
    {"step", "{may_set: {grain: 1$digit}, likelihood: 0.3, cause: blight}, "
             "{may_set: {grain: 9$digit}, likelihood: 0.7, cause: $cause}$outcome"},
    {"step", "{$grave}|{$grave, $manner}|{$grave}, {wait: $age}, {$mending}|{$mending}"},
    {"step",
     "{goal: $goal, to: $to, want: $want, importance: $amount}|{drop_goal: $goal, to: $to}"},
    {"step", "{meet: $anyone, to: $to}|{meet: p1, to: $to, looks_angry: $amount, surprise: true}"},
    {"step", "{recall: $to}|{recall: $character, about: $anyone}"},
    {"step", "{think: $to, steps: $digit}|"
             "{think: $character, want: $thought, percept: $thought, primes: [$concept]}"},
    {"step", "{$bond}|{tie: $kin, who: $anyone, to: $anyone}|{untie: $kin, who: ann, to: $anyone}|"
             "{$bond}, $step, {untie: spouse, who: $spouses}"},
    {"step", "{die: $mortal}|{die: $mortal, $tolling}|{revive: ann}, {revive: bob, $tolling}|"
             "{die: bob, $tolling}, $step, {revive: bob, $tolling}|{revive: $mortal, $tolling}"},
    {"step", "{$plot}|{$plot, id: $id}|{$plot, id: $id, $manner}|{$known, $props}|"
             "{$plot, id: plot$digit, hidden: true}, {reveal: plot$digit, to: $to}"},
    {"step", "{$slander}|{$slander}, {talk: ann, to: $to}, $exposure|$exposure|"
             "{$known, hidden: true}, {reveal: $id, to: $to}|{reveal: theft, to: $to}"},
    {"step", "{unmask: $anyone, as: $anyone}|{unmask: zorblax, as: $anyone, to: $to}|"
             "{unmask: p$digit, as: zorblax}|{label: Sir $digit, who: $anyone, pronouns: he}|"
             "{label: The Few, who: $group}"},
    {"step", "{opinion: $signed, who: $to, of: $anyone}|{away: $anyone}|{back: $anyone}|"
             "{opinion: $signed, who: $to, of: $anyone, for: $duration}|{away: p1}|{back: p1}|"
             "{opinion: $signed, who: ann, of: $group}"},

    {"bond", "tie: spouse, who: $spouses"},
    {"spouses", "ann, to: bob|bob, to: ann|ann, to: p1|zorblax, to: ann"},
    {"kin", "spouse|spouse|lover|child|friend|rival|master|mentor"},
    {"mortal", "bob|zorblax|$anyone|$anyone"},
    {"tolling", "seen_by: $to|seen_by: ann, by: $anyone|seen_by: $to, id: $id|"
                "seen_by: ann, by: $anyone, id: fate$digit"},
    {"plot", "act: $act, by: [$anyone, zorblax], to: $victims, seen_by: $to|"
             "act: $act, by: [bob, p1, $anyone], to: ann, $props"},
    {"props", "with: $thing|at: $thing|with: $thing, at: mill"},
    {"thing", "rose|rose|mill|zorblax|wolf1|$group"},
    {"slander", "act: $act, by: $anyone, to: bob, id: tale, alleged: true, seen_by: [ann, $anyone]|"
                "act: kill, by: zorblax, to: $anyone, id: yarn, alleged: true, seen_by: $to"},
    {"exposure", "{expose: tale}|{expose: yarn}|{expose: tale, to: $to}|{expose: $id}"},

    {"change", "grain: $digit0|$owner.health: $digit0|$owner.health: $digit0|$fate"},
    {"outcome", "|, {set: {grain: $digit0}}|, {wait: $duration}, {set: {grain: 90}, $tidings}"},
    {"fate", "$owner.alive: false|gate.shut: false|gate.shut: true"},
    {"owner", "ann|bob|p1|p1|zorblax|$anyone"},
    {"tidings", "seen_by: $to|hearsay: true|by: $anyone|by: $anyone, seen_by: $to"},
    {"goal", "thrive|thrive|protect|feast"},
    {"want", "grain >= 50|self.health >= 60 and self.alive|$owner.alive|"
             "$owner.health > 40 or gate.shut|grain > 20 and $owner.health >= 70"},
    {"concept", "storm|harvest|home"},
    {"thought", "$concept|$concept|p1"},

    {"deed", "act: $act, by: $anyone, to: $victims, seen_by: $to|act: $act, by: $anyone, to: ann"},
    {"known", "act: steal, by: p1, id: theft, to: $victims, seen_by: ann|"
              "act: gift, by: zorblax, id: alms, to: $victims, seen_by: $to|"
              "act: kill, by: bob, id: murder, to: $anyone, seen_by: [ann, $group]"},
    {"grave", "act: maim, by: p1, to: ann|act: maim, by: $anyone, to: bob, seen_by: $to|"
              "act: maim, by: zorblax, id: maiming, to: $character, seen_by: ann"},
    {"mending", "act: heal, by: p1, to: ann|act: apologise, by: $anyone, to: $character|"
                "act: heal, by: zorblax, id: cure, to: $character, seen_by: ann|"
                "act: apologise, by: zorblax, id: apology, to: ann|act: gift, by: bob, to: ann"},
    {"manner", "hidden: true|accident: true|overpowering: true|intensity: $amount|cause: $cause|"
               "on_behalf_of: $group|on_behalf_of: $anyone|alleged: true"},
    {"victims", "$anyone|$anyone|$group|[$anyone, $anyone, $anyone]"},
    {"id", "theft|alms|murder|maiming|cure|apology|$cause|tale|yarn"},
    {"erased", "$anyone|$anyone|$id|$alias"},
    {"alias", "alias$digit|alias$digit|$anyone"},
    {"age", "1$digitm|2h|2d|9$digitd"},

    {"world", "{seed: $digit, clock: $pace, include: standard_acts, gossip: $gossip,"
              " acts: {jeer: {target: $tags}, steal: {$terms}, gift: {effect: 0.2$grace}$kill,"
              "  maim: {effect: -0.9$digit$span}, heal: {effect: 0.6, undoes: $undone},"
              "  kiss: {effect: 0.3, intimate: true, trust: $signed, respect: $signed}},"
              " model: {constants: {$constants}$tables},"
              " facts: {grain: {value: 60, range: [0, 100]}, gate.shut: {value: true},"
              "  '*.health': {value: 80, range: [0, 100]},"
              "  '*.alive': {value: true, irreversible: true}},"
              " concepts: {storm: {valence: -$amount, links: {harvest: $amount}},"
              "  harvest: {valence: $signed, links: {home: 0.5}}, home: {uses: 1$digit}},"
              " groups: {watch: {members: [p1, bob]}, guild: {$outlook$nesting}$club},"
              " archetypes: {folk: {$tuning}, guard: {extends: folk, groups: [watch], $aims}$wolf},"
              " characters: {ann: {$tuning, goals: {thrive: {want: $want}}$family},"
              "  bob: {archetype: guard, vary: 0.$digit}, $crowd},"
              " outputs: {price: \"1 - 0.3 * opinion(self, other)\"}}"},
    {"gossip", "{}|{every: 2h}|{every: 5h, hops: 1}|{hops: 8}"},
    {"terms", "effect: -$amount, breaks: property, news: 0.9|"
              "effect: $signed, lasts: $age, repeats: $amount|"
              "effect: -$amount, appeal: -$amount, provokes: danger, least_level: 4"},
    {"grace", "|, appeal: $signed|, apology: true|, counts_as: pleasantry|, undoes: [steal]"},
    {"span", "||, lasts: $age|, provokes: danger|, counts_as: violence"},
    {"undone", "[maim]|[maim, steal]"},
    {"constants", "|grief_days: $digit, anger_days: 0.$digit|memory_days: 0.0$digit1|"
                  "concern_from: 0.1, concern_at: 0.3, concern_mood: $digit|"
                  "ceiling_from: 0.1, ceiling_half_lives: $digit, sorrow_days: 0.$digit1"},
    {"kill", "|, kill: {effect: -1, news: 1, lasts: 1y}|, kill: {effect: -0.9, lasts: 1h}|"
             ", kill: {effect: -1, kills: true}|, kill: {effect: -1, kills: true, news: 1}"},
    {"tables", "|, ties: {mentor: {other: pupil, attachment: $amount, opinion: $signed}}|"
               ", stages: [{enemy: 'trust(self, other) < 0'}, {stranger: 'true'}]"},
    {"nesting", "|, within: [watch]|, shared_blame: $amount, label: The Guild"},
    {"family", "|, ties: {bob: spouse}|, ties: {bob: child, zorblax: lover, wolf1: rival}"},
    {"outlook", "opinions: {$anyone: $signed, $group: $signed}|"
                "remembers: [{id: siege$digit, about: $anyone, opinion: $signed}]"},
    {"memory", "{capacity: $digit}|{capacity: 3, per_subject: 1}|{per_subject: 2}"},
    {"retune", "{acts: {steal: {$terms}}}|{gossip: $gossip}|{groups: {$group: {$outlook}}}|"
               "{archetypes: {folk: {memory: $memory}}}|{archetypes: {folk: {$aims}}}"},
    {"retune", "{model: {constants: {$constants}}}|{acts: {maim: {effect: -$amount$span}}}"},
    {"retune", "{groups: {guild: {shared_blame: 0}}}|{groups: {watch: {within: [$group]}}}|"
               "{model: {ties: {spouse: {attachment: $amount}}}}"},
    {"pace", "manual|realtime"},
    {"club", "|, club: {members: [ann, p2]}|, club: {members: [p2, zorblax], within: [guild]}"},
    {"wolf", "|, wolf: {$tuning}|, wolf: {vary: 0.5}"},
    {"crowd", "extra: {count: 4$digit, archetype: folk, vary: 0.3, groups: [guild]}|"
              "extra: {count: 70, archetype: guard}, wolf1: {}"},
    {"patch", "{archetypes: {folk: {$tuning}}}|{characters: {$character: {$tuning}}}|"
              "{groups: {$group: {members: [$anyone]}}}|{model: {pad: {$emotion: $point}}}|"
              "{clock: $pace}|{acts: {jeer: {witness: $tags}}}"},
    {"keys", "archetype: wolf|archetype: guard, vary: 0.2|$tuning|groups: [$group]|$aims"},
    {"tuning", "personality: {neuroticism: $signed, extraversion: $signed}|"
               "emotions: {lifetime: 5m, decay: exponential, baseline: 0.2}|"
               "emotions: {decay: hyperbolic, prospects: close}, mood: {step: 1s}|"
               "mood: {half_life: 1m, settles: when_calm}|tags: {$tag: $amount}|"
               "reactions: {$jibe: {target: $tags, by: {$anyone: {witness: $tags}}}}"},
    {"tuning", "memory: $memory|memory: $memory, $outlook|values: {property: $amount}, $outlook"},
    {"tuning", "temper: {threshold: $amount, after: joy}|"
               "temper: {control: $amount, expressiveness: $amount, escalation: $amount}|"
               "concepts: {home: {valence: $signed}}, mood_gains: {attention: 0.2$digit}"},
    {"tuning", "talks: $amount|label: Greta, pronouns: she"},
    {"keys", "ties: {$anyone: $kin}"},
    {"aims", "goals: {$goal: {want: $want, importance: $amount}}"},
    {"clock", "{scale: 60}|{scale: 0.37}|{paused: true}|{paused: false}"},

    {"expression", "$emotion($character) > 0.2|pleasure($group) < 0|mood($character) is hostile|"
                   "$emotion($character, $anyone) > arousal($character)"},
    {"expression", "price($character, $anyone) > 1|knows($character, $id)|"
                   "because($character, $anyone, $act) < threat($character, $anyone)"},
    {"expression", "$owner.health > grain|temper($character, $anyone) is angry"},
    {"expression", "$reading($character, $anyone) > 0.1|tie($character, $anyone) is spouse|"
                   "if(alive($anyone), demeanour($character) is calm, member($anyone, $group))"},
    {"reading", "trust|respect|attraction|attachment|familiarity"},
    {"watched", "stage(self, other)|demeanour(self)|$reading(self, other) > 0.1"},
    {"watched", "$expression|price(self, other) > 1.02|memories(self) > 1|"
                "opinion(self, other) < -0.1 and pleasure($group) < 0"},

    {"to", "$character|$character|$group|[$character, $group]"},
    {"character", "ann|ann|ann|bob|bob|extra1$digit|extra4$digit|$spawned|alias$digit"},
    {"spawned", "wolf$digit|a_name_too_long_to_lie_inline$digit"},
    {"anyone", "$character|$character|p$digit|p1|zorblax"},
    {"group", "watch|guild|club"},
    {"cause", "raid|feast|zorblax|rumour$digit|a_cause_too_long_to_lie_inline$digit"},
    {"jibe", "jeer|insult|steal"},
    {"act", "jeer|insult|praise|threaten|reassure|steal|steal|steal|gift|gift|kill|maim|heal|kiss"},
    {"tags", "[$tag]|[$tag, $tag]|[$tag, {$tag: $amount}, $tag]"},
    {"tag", "GoodEvent|BadEvent|BadEventForGoodOther|GoodEventForBadOther|GoodLikelyFutureEvent|"
            "BadLikelyFutureEvent|BadUnlikelyFutureEvent|GoodActSelf|BadActSelf|GoodActOther|"
            "BadActOther|NiceThing|NastyThing|EventConfirmed|EventDisconfirmed"},
    {"variables", "{desirability: $signed, praiseworthiness: $signed, appeal: $signed}|"
                  "{desirability: $signed, likelihood: $amount}|"
                  "{desirability: $signed, liking: $signed}"},
    {"emotion", "joy|fear|hope|anger|distress|surprise|regret|jealousy"},
    {"duration", "1$digit$digitms|1$digits|1$digits|4$digits|2m|1$digitm|3h"},
    {"point", "[$signed, $signed, $signed]"},
    {"signed", "$amount|-$amount"},
    {"amount", "0.$digit$digit"},
    {"digit", "0|1|2|3|4|5|6|7|8|9"},
};

/* The longest of the names that the text starts with. */
static const char *name_at(const char *text)
{
    const char *name = "";
    for (size_t i = 0; i < AF_COUNT(grammar); i++)
        if (strncmp(text, grammar[i].name, strlen(grammar[i].name)) == 0 &&
            strlen(grammar[i].name) > strlen(name))
            name = grammar[i].name;
    if (!*name)
        fail_msg("the grammar lacks $%s", text);
    return name;
}

static const char *next_pattern(const char *pattern)
{
    const char *bar = strchr(pattern, '|');
    return bar ? bar + 1 : NULL;
}

static const char *pick(const char *name)
{
    const char *picked = "";
    uint32_t seen = 0;
    for (size_t i = 0; i < AF_COUNT(grammar); i++)
        for (const char *at = grammar[i].patterns; at && strcmp(grammar[i].name, name) == 0;
             at = next_pattern(at))
            picked = roll(++seen) ? picked : at;
    return picked;
}

static void expand(af_buffer *text, const char *pattern)
{
    for (; *pattern && *pattern != '|'; pattern++) {
        if (*pattern != '$') {
            af_buffer_append(text, pattern, 1);
            continue;
        }
        const char *name = name_at(pattern + 1);
        expand(text, pick(name));
        pattern += strlen(name);
    }
}

const char *generate(const char *pattern)
{
    af_buffer text = {0};
    expand(&text, pattern);
    af_buffer_append(&text, "", 1);
    const char *kept = af_arena_copy(&arena, text.bytes, text.size);
    af_buffer_free(&text);
    return kept;
}
