#include "core/read/narration.h"

#include <string.h>

#include "core/definition/parts.h"
#include "core/definition/template.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/joint.h"

af_deed_told af_deed_in(const af_voice *voice, af_name holder, af_name subject,
                        const af_trace *trace)
{
    af_deed_told deed = {trace->act,
                         trace->of_goal,
                         subject,
                         .target = trace->target,
                         .with = trace->with,
                         .at = trace->at,
                         .count = trace->count,
                         .accident = trace->accident};
    af_ids all = {0};
    /* The others may have had no part in its earlier deeds. */
    if (trace->is_joint && trace->count == 1 && subject)
        af_joint_actors(voice->world, holder, trace, &all);
    if (all.count > 1) {
        deed.actors = af_arena_copy(voice->arena, all.items, all.count * sizeof *all.items);
        deed.actor_count = all.count;
    }
    free(all.items);
    return deed;
}

static const af_act *act_of(const af_voice *voice, const af_deed_told *deed)
{
    return af_act_of(voice->world->definition,
                     &(af_trace){.act = deed->act, .of_goal = deed->of_goal});
}

typedef enum { DEED, ROUTINE } wording;

static const char *key_of(const af_voice *voice, wording kind, const char *name)
{
    return AF_KEY(voice, "%s.%s", kind == DEED ? "deed" : "routine", name);
}

static const char *text_in(const af_act *act, wording kind)
{
    return kind == DEED ? act->words : act->routine;
}

static bool is_worded(const af_act *act, wording kind, const char *text)
{
    const char *own = text_in(act, kind);
    return own && text ? strcmp(own, text) == 0 : own == text;
}

/* One without words takes those of the standard act of its name, unless that has the other sign. */
static const char *untranslated(const af_act *act, wording kind, const char *name)
{
    const af_standard_act *standard =
        act->words || text_in(act, kind) ? NULL : af_standard_act_named(AF_ALL_PARTS, name);
    return text_in(standard && standard->act.effect * act->effect >= 0 ? &standard->act : act,
                   kind);
}

/* A phrase serves the acts that took their words from its act too. A language's translates only
 * the standard words, so a world's own act of the same name keeps its meaning. May be NULL. */
static const char *translated(const af_voice *voice, const af_act *act, wording kind,
                              const char *name)
{
    const af_phrases *phrases = &voice->world->definition->phrases;
    const char *own = act ? untranslated(act, kind, name) : NULL;
    for (;;) {
        const af_standard_act *standard =
            phrases->language ? af_standard_act_named(AF_ALL_PARTS, name) : NULL;
        const char *key = key_of(voice, kind, name),
                   *text = standard && (!act || is_worded(&standard->act, kind, own))
                               ? af_phrase_text(phrases, key)
                               : af_phrase_given(phrases, key);
        act = act && act->like ? af_catalog_get(act->fellows, act->like) : NULL;
        if (text || !act || !is_worded(act, kind, own))
            return text ? text : own;
        name = af_text(voice->world, act->name);
    }
}

static const char *words_of(const af_voice *voice, const af_deed_told *deed, const af_act *act)
{
    static const char *const happenings[AF_HAPPENINGS] = {
        [AF_HAPPENING_DEATH] = "happening.death",
        [AF_HAPPENING_RETURN] = "happening.return",
        [AF_HAPPENING_KILLING] = "happening.killing",
        [AF_HAPPENING_REVIVAL] = "happening.revival",
        [AF_HAPPENING_DECEPTION] = "happening.deception",
        [AF_HAPPENING_FALSE_TALE] = "happening.false_tale",
        [AF_HAPPENING_PARTING] = "happening.parting"};
    const af_definition *definition = voice->world->definition;
    const af_phrases *phrases = &definition->phrases;
    if (deed->of_goal || (!act && af_catalog_get(&definition->goals, deed->act)))
        return af_phrase_text(phrases, "unworded.goal");
    for (size_t i = 0; act && definition->happenings && i < AF_HAPPENINGS; i++)
        if (act == &definition->happenings[i])
            return af_phrase_text(phrases, happenings[i]);
    const char *name = af_text(voice->world, deed->act),
               *words = af_phrase_given(phrases, AF_KEY(voice, "act.%s", name))
                            ? af_phrase_given(phrases, key_of(voice, DEED, name))
                            : translated(voice, act, DEED, name);
    return words ? words
                 : af_phrase_text(phrases, !act || act->effect == 0 ? "unworded.other"
                                           : act->effect < 0        ? "unworded.harm"
                                                                    : "unworded.help");
}

static af_term *actor_of(const af_voice *voice, const af_deed_told *deed, af_naming naming)
{
    naming.name = deed->actor;
    return deed->actor_count ? af_people(voice, deed->actors, deed->actor_count, naming.is_pronoun)
                             : af_person_as(voice, naming);
}

af_term *af_clause(const af_voice *voice, const af_deed_told *deed)
{
    const af_act *act = act_of(voice, deed);
    const char *words = words_of(voice, deed, act);
    bool is_fate = act && (act->kills || act->revives);
    af_term *target =
                deed->targets
                    ? deed->targets
                    : af_person_as(voice,
                                   (af_naming){deed->target, deed->actor_count ? 0 : deed->actor,
                                               .is_not_late = is_fate,
                                               .joint = {deed->actors, deed->actor_count}}),
            *with = af_thing(voice, deed->with), *at = af_place(voice, deed->at),
            *name = af_word_for(voice, af_text(voice->world, deed->act));
    target->is_missing |= deed->is_target_understood;
    af_term *details = AF_TERM(
        voice, "details", {"with", af_template_uses(words, "with") ? NULL : with},
        {"at", af_template_uses(words, "at") ? NULL : at},
        {"accident", af_flag(voice, deed->accident)},
        {"times", deed->count > 1 ? af_times(voice, deed->count) : NULL}, {"when", deed->when});
    const af_blank *parts = AF_BLANKS(
        {"actor", actor_of(voice, deed, (af_naming){.is_pronoun = true})}, {"target", target},
        {"with", with}, {"at", at}, {"details", details}, {"act", name}, {"goal", name});
    af_naming actor = {.is_not_late = act && act->has_no_doer};
    return AF_TERM(voice, "clause", {"lead", deed->lead}, {"actor", actor_of(voice, deed, actor)},
                   {"words", af_template_term(voice, words, parts)},
                   {"details", af_template_uses(words, "details") ? NULL : details});
}

af_term *af_routine(const af_voice *voice, const af_deed_told *deed)
{
    const af_act *act = act_of(voice, deed);
    if (!act)
        return NULL;
    const char *words = translated(voice, act, ROUTINE, af_text(voice->world, deed->act));
    return words ? af_template_term(voice, words,
                                    AF_BLANKS({"actor", af_pronoun(voice, deed->actor)},
                                              {"target", af_person(voice, deed->target)}))
                 : NULL;
}
