#include "core/probes/probes.h"

#include "core/read/recollection.h"
#include "core/read/why.h"
#include "core/read/why_anger.h"
#include "core/read/why_readings.h"
#include "core/rules/anger/temper.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/readings.h"
#include "core/rules/memory/ties.h"
#include "core/rules/mind/attention.h"
#include "core/rules/mind/choice.h"
#include "core/rules/mind/network.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/mood.h"

#define WHO (call->arguments[0])
#define OF (call->arguments[1])

static af_levels levels_of(const af_world *world, const af_probe_call *call)
{
    const af_character *character = af_character_find(world, WHO);
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, OF, world->header.now_ms);
    return levels;
}

static double read_emotion(const af_world *world, const af_probe_call *call)
{
    af_levels levels = levels_of(world, call);
    return af_level(&levels, call->variant);
}

static double read_dominant(const af_world *world, const af_probe_call *call)
{
    af_levels levels = levels_of(world, call);
    return af_dominant(&levels);
}

static double read_mood(const af_world *world, const af_probe_call *call)
{
    return af_mood_word(af_character_mood(world, af_character_find(world, WHO)));
}

static double read_demeanour(const af_world *world, const af_probe_call *call)
{
    const af_character *character = af_character_find(world, WHO);
    return af_demeanour(world, character, af_character_mood(world, character));
}

static double read_trait(const af_world *world, const af_probe_call *call)
{
    return af_character_find(world, WHO)->traits.trait[call->variant];
}

static double read_value(const af_world *world, const af_probe_call *call)
{
    const af_profile *profile = af_profile_of(world, af_character_find(world, WHO));
    const float *weight = af_ratings_find(&profile->values, OF);
    return weight ? *weight : af_constants_of(world)->default_value;
}

static double read_axis(const af_world *world, const af_probe_call *call)
{
    return af_character_mood(world, af_character_find(world, WHO)).axis[call->variant];
}

static double read_opinion(const af_world *world, const af_probe_call *call)
{
    return af_opinion(world, WHO, OF);
}

static double read_because(const af_world *world, const af_probe_call *call)
{
    return af_opinion_because(world, WHO, OF, call->arguments[2]);
}

static double read_blame(const af_world *world, const af_probe_call *call)
{
    return af_blame(world, WHO, OF, call->arguments[2]);
}

static double read_member(const af_world *world, const af_probe_call *call)
{
    return WHO && WHO != AF_STRANGER && af_is_member(world, OF, WHO);
}

static double read_knows(const af_world *world, const af_probe_call *call)
{
    return af_knows(world, WHO, OF);
}

static double read_memories(const af_world *world, const af_probe_call *call)
{
    return (double)af_memory_count(world, WHO, OF);
}

static double read_usefulness(const af_world *world, const af_probe_call *call)
{
    return af_usefulness(world, WHO, OF);
}

static double read_threat(const af_world *world, const af_probe_call *call)
{
    return af_threat(world, WHO, OF);
}

static double read_reading(const af_world *world, const af_probe_call *call)
{
    return af_reading(world, WHO, OF, call->variant);
}

static double read_attachment(const af_world *world, const af_probe_call *call)
{
    return af_attachment(world, WHO, OF);
}

enum { LEVEL, SHOWN, HELD, TEMPER, GRUDGE, FOCUS, AGGRESSION };

static double read_anger(const af_world *world, const af_probe_call *call)
{
    af_anger a = af_anger_toward(world, WHO, OF);
    return (double[]){[LEVEL] = a.level,          [SHOWN] = a.shown,   [HELD] = a.held,
                      [TEMPER] = a.temper,        [GRUDGE] = a.grudge, [FOCUS] = a.focus,
                      [AGGRESSION] = a.aggression}[call->variant];
}

static double read_condition(const af_world *world, const af_probe_call *call)
{
    return af_condition(af_character_find(world, WHO));
}

static double read_alive(const af_world *world, const af_probe_call *call)
{
    return !af_is_dead(world, WHO);
}

static double read_in_mind(const af_world *world, const af_probe_call *call)
{
    return af_is_in_mind(world, WHO, OF);
}

static const char *name_or_none(const af_world *world, af_name name)
{
    return name ? af_text(world, name) : "none";
}

static bool compute_attention(af_world *world, const af_probe_call *call, af_arena *arena,
                              af_value *value, af_error *error)
{
    (void)arena, (void)error;
    value->word = name_or_none(world, af_attention(world, WHO));
    return true;
}

static bool compute_tie(af_world *world, const af_probe_call *call, af_arena *arena,
                        af_value *value, af_error *error)
{
    (void)error;
    const af_tie_kind *tie = af_tie(world, WHO, OF);
    value->word = af_arena_text(arena, tie ? tie->name : AF_NO_TIE);
    return true;
}

static bool compute_network(af_world *world, const af_probe_call *call, af_arena *arena,
                            af_value *value, af_error *error)
{
    if (!af_afford(world, af_network_cost(world, WHO)))
        return false;
    af_arena scratch = {0};
    af_network network = af_network_of(world, WHO, &scratch);
    bool recalls = call->probe->type == AF_TYPE_WORD;
    const af_thought *thought =
        recalls ? af_first_about(&network, OF, &scratch) : af_network_concept(&network, OF);
    bool ok = recalls || thought ||
              af_fail(error, AF_CODE_NOT_FOUND, "%s has no concept \"%s\"", af_text(world, WHO),
                      af_text(world, OF));
    if (recalls)
        value->word = af_arena_text(arena, name_or_none(world, thought ? thought->names[0] : 0));
    else if (ok)
        value->number = af_activation(&network, thought, 0);
    af_arena_free(&scratch);
    return ok;
}

static bool compute_choice(af_world *world, const af_probe_call *call, af_arena *arena,
                           af_value *value, af_error *error)
{
    const AfChoice *choice =
        af_choose(world, WHO, call->arguments[2], OF, call->variant, arena, error);
    value->word = choice ? choice->option : NULL;
    return choice;
}

static void add_causes(AfTerm *term, const char *opening, AfReason *const *reasons, size_t count,
                       af_arena *arena)
{
    for (size_t i = 0; i < count; i++)
        AF_APPEND(arena, term, causes) = af_arena_printf(arena, "%s%s", opening, reasons[i]->text);
}

/* Where there is no such feeling, tells what is felt in its place. */
static void explain_feelings(const af_world *world, const af_probe_call *call, AfTerm *term,
                             af_arena *arena)
{
    AfWhy why = AF_WHY__INIT;
    af_why_feelings(world, WHO, call->variant, OF, &why, arena);
    bool instead = !why.n_feelings;
    if (instead)
        af_why_feelings(world, WHO, 0, 0, &why, arena);
    add_causes(term, instead ? "instead: " : "", why.feelings, why.n_feelings, arena);
}

static void explain_mood(const af_world *world, const af_probe_call *call, AfTerm *term,
                         af_arena *arena)
{
    AfWhy why = AF_WHY__INIT;
    af_why_mood(world, WHO, &why, arena);
    add_causes(term, "", why.mood, why.n_mood, arena);
}

static void explain_demeanour(const af_world *world, const af_probe_call *call, AfTerm *term,
                              af_arena *arena)
{
    explain_feelings(world, call, term, arena);
    explain_mood(world, call, term, arena);
}

static void add_parts(AfTerm *term, AfReason *const *parts, size_t count, af_arena *arena)
{
    for (size_t i = 0; i < count; i++)
        AF_APPEND(arena, term, causes) =
            af_arena_printf(arena, "%+.2f: %s", parts[i]->weight, parts[i]->text);
}

static void explain_opinion(const af_world *world, const af_probe_call *call, AfTerm *term,
                            af_arena *arena)
{
    AfWhy why = AF_WHY__INIT;
    af_why_opinion(world, WHO, OF, &why, arena);
    add_parts(term, why.opinion, why.n_opinion, arena);
}

static void explain_anger(const af_world *world, const af_probe_call *call, AfTerm *term,
                          af_arena *arena)
{
    AfWhy why = AF_WHY__INIT;
    af_why_anger(world, WHO, OF, &why, arena);
    add_causes(term, "", why.anger, why.n_anger, arena);
}

static void explain_memories(const af_world *world, const af_probe_call *call, AfTerm *term,
                             af_arena *arena)
{
    enum { LISTED_MAX = 8 };
    const AfMemories *found =
        af_recollect(world, WHO, &(af_memory_filter){OF, 0, INT64_MIN, INT64_MAX}, arena);
    for (size_t i = 0; i < found->n_memories && i < LISTED_MAX; i++)
        AF_APPEND(arena, term, causes) = found->memories[i]->text;
}

/* Where no memory counts, tells what is remembered in its place. */
static void explain_rating(const af_world *world, const af_probe_call *call, AfTerm *term,
                           af_arena *arena)
{
    AfWhy why = AF_WHY__INIT;
    (call->probe->read == read_threat ? af_why_threat : af_why_usefulness)(world, WHO, OF, &why,
                                                                           arena);
    add_parts(term, why.threat, why.n_threat, arena);
    if (!why.n_threat)
        explain_memories(world, call, term, arena);
}

static void explain_reading(const af_world *world, const af_probe_call *call, AfTerm *term,
                            af_arena *arena)
{
    af_reasons why = call->probe->read == read_attachment
                         ? af_why_attachment(world, WHO, OF, arena)
                         : af_why_reading(world, WHO, OF, call->variant, arena);
    add_parts(term, why.parts, why.n_parts, arena);
}

#define ONE                                                                                        \
    {                                                                                              \
        AF_TAKES_CHARACTER                                                                         \
    }
#define ONE_OR_MANY                                                                                \
    {                                                                                              \
        AF_TAKES_CHARACTER_OR_GROUP                                                                \
    }
#define PAIR                                                                                       \
    {                                                                                              \
        AF_TAKES_CHARACTER, AF_TAKES_ANYONE                                                        \
    }
#define VIEW                                                                                       \
    {                                                                                              \
        AF_TAKES_CHARACTER_OR_GROUP, AF_TAKES_ANYONE                                               \
    }
#define OF_CONCEPT                                                                                 \
    {                                                                                              \
        AF_TAKES_CHARACTER, AF_TAKES_CONCEPT                                                       \
    }
#define DECIDING                                                                                   \
    {                                                                                              \
        AF_TAKES_CHARACTER, AF_TAKES_DECISION, AF_TAKES_ANYONE                                     \
    }
#define NUMBER AF_TYPE_NUMBER
#define WORD AF_TYPE_WORD

static const af_probe emotion_probe = {
    NULL, "who[, toward]", NUMBER, 1, PAIR, read_emotion, .explain = explain_feelings};

static const af_probe probes[] = {
    {"dominant", "who[, toward]", AF_TYPE_WORD, 1, PAIR, read_dominant, explain_feelings,
     .words = &af_emotion__descriptor},
    {"mood", "who", AF_TYPE_WORD, 1, ONE, read_mood, explain_mood, .words = &af_mood__descriptor},
    {"demeanour", "who", WORD, 1, ONE, read_demeanour, explain_demeanour,
     .words = &af_demeanour__descriptor},
    {"openness", "who", NUMBER, 1, ONE_OR_MANY, read_trait, .variant = AF_OPENNESS},
    {"conscientiousness", "who", NUMBER, 1, ONE_OR_MANY, read_trait,
     .variant = AF_CONSCIENTIOUSNESS},
    {"extraversion", "who", NUMBER, 1, ONE_OR_MANY, read_trait, .variant = AF_EXTRAVERSION},
    {"agreeableness", "who", NUMBER, 1, ONE_OR_MANY, read_trait, .variant = AF_AGREEABLENESS},
    {"neuroticism", "who", NUMBER, 1, ONE_OR_MANY, read_trait, .variant = AF_NEUROTICISM},
    {"cares_for",
     "who, value",
     NUMBER,
     2,
     {AF_TAKES_CHARACTER_OR_GROUP, AF_TAKES_VALUE},
     .read = read_value},
    {"pleasure", "who", NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, .variant = AF_PLEASURE},
    {"arousal", "who", NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, .variant = AF_AROUSAL},
    {"dominance", "who", NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, .variant = AF_DOMINANCE},
    {"opinion",
     "who, of",
     NUMBER,
     2,
     {AF_TAKES_CHARACTER_OR_GROUP, AF_TAKES_ANYONE},
     read_opinion,
     .explain = explain_opinion},
    {"because",
     "who, of, act",
     NUMBER,
     3,
     {AF_TAKES_CHARACTER, AF_TAKES_ANYONE, AF_TAKES_ACT},
     read_because,
     .explain = explain_opinion},
    {"blame",
     "who, of, value",
     NUMBER,
     3,
     {AF_TAKES_CHARACTER, AF_TAKES_ANYONE, AF_TAKES_VALUE},
     read_blame,
     .explain = explain_opinion},
    {"alive", "name", AF_TYPE_TRUTH, 1, {AF_TAKES_ANYONE}, read_alive, .explain = NULL},
    {"member",
     "name, group",
     AF_TYPE_TRUTH,
     2,
     {AF_TAKES_ANYONE, AF_TAKES_GROUP},
     .read = read_member},
    {"knows", "who, id", AF_TYPE_TRUTH, 2, PAIR, read_knows, .explain = NULL},
    {"memories", "who[, about]", NUMBER, 1, PAIR, read_memories, .explain = explain_memories},
    {"usefulness", "who, of", NUMBER, 2, PAIR, read_usefulness, .explain = explain_rating},
    {"threat", "who, of", NUMBER, 2, PAIR, read_threat, .explain = explain_rating},
    {"trust", "who, of", NUMBER, 2, VIEW, read_reading, explain_reading, .variant = AF_TRUST},
    {"respect", "who, of", NUMBER, 2, VIEW, read_reading, explain_reading, .variant = AF_RESPECT},
    {"attraction", "who, of", NUMBER, 2, VIEW, read_reading, explain_reading,
     .variant = AF_ATTRACTION},
    {"familiarity", "who, of", NUMBER, 2, VIEW, read_reading, explain_reading,
     .variant = AF_FAMILIARITY},
    {"attachment", "who, of", NUMBER, 2, VIEW, read_attachment, .explain = explain_reading},
    {"tie", "who, of", WORD, 2, PAIR, .compute = compute_tie, .gives_tie = true},
    {"anger_level", "who, toward", NUMBER, 2, PAIR, read_anger, explain_anger, .variant = LEVEL},
    {"anger_shown", "who, toward", NUMBER, 2, PAIR, read_anger, explain_anger, .variant = SHOWN},
    {"anger_held", "who, toward", NUMBER, 2, PAIR, read_anger, explain_anger, .variant = HELD},
    {"temper", "who, toward", WORD, 2, PAIR, read_anger, explain_anger,
     .words = &af_temper__descriptor, .variant = TEMPER},
    {"grudge", "who, toward", WORD, 2, PAIR, read_anger, explain_anger,
     .words = &af_grudge__descriptor, .variant = GRUDGE},
    {"anger_focus", "who, toward", WORD, 2, PAIR, read_anger, explain_anger,
     .words = &af_focus__descriptor, .variant = FOCUS},
    {"aggression", "who, toward", WORD, 2, PAIR, read_anger, explain_anger,
     .words = &af_aggression__descriptor, .variant = AGGRESSION},
    {"condition", "who", WORD, 1, ONE, read_condition, explain_anger,
     .words = &af_condition__descriptor},
    {"recalls", "who[, about]", WORD, 1, PAIR, .explain = explain_memories,
     .compute = compute_network},
    {"activation", "who, concept", NUMBER, 2, OF_CONCEPT, .compute = compute_network},
    {"attention", "who", WORD, 1, ONE, .compute = compute_attention},
    {"in_mind", "who, concept", AF_TYPE_TRUTH, 2, OF_CONCEPT, .read = read_in_mind},
    {"choice", "who, decision[, other]", WORD, 2, DECIDING, .explain = explain_mood,
     .compute = compute_choice},
    {"intent", "who, decision[, other]", WORD, 2, DECIDING, .explain = explain_mood,
     .variant = true, .compute = compute_choice},
};

const af_vocabulary af_probes = {probes, AF_COUNT(probes), &emotion_probe};
