#include "core/commands/compile/profile_compiler.h"

#include <string.h>

#include "core/commands/compile/values.h"
#include "core/definition/merge.h"
#include "core/rules/goals/goals.h"
#include "core/world/world.h"
#include "proto/wire/words.h"

enum { DEFAULT_CAPACITY = 256, DEFAULT_PER_SUBJECT = 8 };

static const af_nature default_nature = {
    .lifetime_ms = 2 * AF_MINUTE_MS,
    .step_ms = 3 * AF_SECOND_MS,
    .inertia_ms = 5 * AF_MINUTE_MS,
    .half_life_ms = 10 * AF_MINUTE_MS,
    .influence = 0.2f,
    .decay = AF_DECAY_LINEAR,
    .prospects = AF_PROSPECTS_STAY_OPEN,
    .settles = AF_SETTLES_ALWAYS,
};

static bool read_emotions(af_nature *nature, const AfEmotionSettings *given, af_error *error)
{
    uint64_t lifetime_ms = given->has_lifetime_case ? given->lifetime_ms : nature->lifetime_ms;
    nature->lifetime_ms = lifetime_ms;
    nature->influence = given->has_influence_case ? given->influence : nature->influence;
    nature->baseline = given->has_baseline_case ? given->baseline : nature->baseline;
    nature->decay = given->decay ? given->decay : nature->decay;
    nature->prospects = given->prospects ? given->prospects : nature->prospects;
    return af_check_duration("lifetime", lifetime_ms, 1, 30 * AF_DAY_MS, error) &&
           af_check_range("influence", nature->influence, 0, 1, error) &&
           af_check_range("baseline", nature->baseline, 0, 1, error);
}

static bool read_mood(af_nature *nature, const AfMoodSettings *given, af_error *error)
{
    uint64_t step_ms = given->has_step_case ? given->step_ms : nature->step_ms;
    uint64_t inertia_ms =
        given->has_inertia_case ? given->inertia_ms : (uint64_t)nature->inertia_ms;
    uint64_t half_life_ms =
        given->has_half_life_case ? given->half_life_ms : (uint64_t)nature->half_life_ms;
    nature->step_ms = step_ms;
    nature->inertia_ms = (float)inertia_ms;
    nature->half_life_ms = (float)half_life_ms;
    nature->settles = given->settles ? given->settles : nature->settles;
    return af_check_duration("step", step_ms, 1, AF_DAY_MS, error) &&
           af_check_duration("inertia", inertia_ms, 1, 100 * AF_YEAR_MS, error) &&
           af_check_duration("half_life", half_life_ms, 1, 100 * AF_YEAR_MS, error);
}

static bool read_nature(af_nature *nature, const AfProfile *given, af_error *error)
{
    *nature = default_nature;
    if (given->emotions && !read_emotions(nature, given->emotions, error))
        return af_within(error, "emotions");
    if (given->mood && !read_mood(nature, given->mood, error))
        return af_within(error, "mood");
    if (nature->lifetime_ms / nature->step_ms <= AF_MOOD_STEPS_MAX)
        return true;
    af_error_set(error, AF_CODE_LIMIT,
                 "a lifetime of %s is more than the limit of %u mood steps of %s; shorten "
                 "emotions.lifetime or lengthen mood.step",
                 af_duration_text(nature->lifetime_ms).text, AF_MOOD_STEPS_MAX,
                 af_duration_text(nature->step_ms).text);
    return af_within(error, "%s", given->emotions ? "emotions" : "mood");
}

static bool read_strengths(float *strengths, const AfProfile *given, af_error *error)
{
    for (int tag = 0; tag < AF_TAG_END; tag++)
        strengths[tag] = 1;
    strengths[AF_TAG_GOOD_UNLIKELY_FUTURE_EVENT] = strengths[AF_TAG_BAD_UNLIKELY_FUTURE_EVENT] =
        .5f;
    for (size_t i = 0; i < given->n_tags; i++) {
        const AfProfile__TagsEntry *entry = given->tags[i];
        int tag = af_word_parse(&af_tag__descriptor, entry->key, error);
        if (!tag)
            return af_within(error, "%s", entry->key);
        if (!af_check_range(entry->key, entry->value, 0, 1, error))
            return false;
        strengths[tag] = entry->value;
    }
    return true;
}

static bool read_reaction(af_world *world, af_profile *profile, af_name act,
                          const AfReaction *given, af_error *error)
{
    af_reaction reaction = {.act = act};
    if (!af_roles_read(&reaction.roles, given->actor, given->target, given->witness, error))
        return false;
    AF_PUSH(&profile->reactions) = reaction;
    for (size_t i = 0; i < given->n_by; i++) {
        const char *by = given->by[i]->key;
        const AfRoles *roles = given->by[i]->value;
        if (!af_name_check("by", by, true, error))
            return false;
        if (!roles)
            continue;
        if (!af_roles_read(&reaction.roles, roles->actor, roles->target, roles->witness, error))
            return af_within_key(error, "by", by);
        reaction.by = af_name_keep(&world->names, &profile->held, by);
        AF_PUSH(&profile->reactions) = reaction;
    }
    return true;
}

static bool read_reactions(af_world *world, const af_definition *definition, af_profile *profile,
                           const AfProfile *given, bool strict, af_error *error)
{
    for (size_t i = 0; i < given->n_reactions; i++) {
        const char *name = given->reactions[i]->key;
        const af_act *act = af_act_require(&world->names, definition, name, error);
        if (!act && strict)
            return af_within(error, "%s", name);
        if (act && given->reactions[i]->value &&
            !read_reaction(world, profile, af_name_keep(&world->names, &profile->held, name),
                           given->reactions[i]->value, error))
            return af_within(error, "%s", name);
    }
    af_profile_sort_reactions(profile);
    return true;
}

static bool read_groups(af_world *world, const af_definition *definition, af_profile *profile,
                        const AfProfile *given, bool strict, af_error *error)
{
    for (size_t i = 0; i < given->n_groups; i++) {
        if (af_catalog_require(&world->names, &definition->groups, given->groups[i], error))
            AF_PUSH(&profile->groups) =
                af_name_keep(&world->names, &profile->held, given->groups[i]);
        else if (strict)
            return af_within(error, "%s", given->groups[i]);
    }
    return true;
}

static bool read_ties(af_world *world, const af_definition *definition, af_profile *profile,
                      const AfProfile *given, bool strict, af_error *error)
{
    for (size_t i = 0; i < given->n_ties; i++) {
        const char *other = given->ties[i]->key, *kind = given->ties[i]->value;
        if (strcmp(kind, AF_NO_TIE) == 0)
            continue;
        if (!af_name_check("the name", other, true, error) ||
            (strict && !af_tie_kind_require(&definition->ties, kind, error)))
            return af_within(error, "%s", other);
        af_name name = af_name_keep(&world->names, &profile->held, other);
        if (strict && af_catalog_get(&definition->groups, name))
            return af_fail_at(error, other, AF_CODE_INVALID,
                              "\"%s\" is a group; name one of its members", other);
        af_catalog_put(&profile->ties, name, af_arena_text(&profile->arena, kind));
    }
    return true;
}

static bool read_memory(af_profile *profile, const AfMemorySettings *given, af_error *error)
{
    profile->capacity = given && given->has_capacity_case ? given->capacity : DEFAULT_CAPACITY;
    profile->per_subject =
        given && given->has_per_subject_case ? given->per_subject : DEFAULT_PER_SUBJECT;
    return af_check_range("capacity", profile->capacity, 0, AF_CAPACITY_MAX, error) &&
           af_check_range("per_subject", profile->per_subject, 1, AF_CAPACITY_MAX, error);
}

static bool read_temper(af_profile *profile, const AfTemperSettings *given, af_error *error)
{
    static const AfTemperSettings none = AF_TEMPER_SETTINGS__INIT;
    given = given ? given : &none;
    profile->temper.threshold = given->has_threshold_case ? given->threshold : -1;
    profile->temper.control = given->has_control_case ? given->control : 0;
    profile->temper.expressiveness = given->has_expressiveness_case ? given->expressiveness : 0.9f;
    profile->temper.escalation = given->has_escalation_case ? given->escalation : 0.5f;
    profile->temper.after = given->after == AF_AFTERMATH_JOY        ? AF_EMOTION_JOY
                            : given->after == AF_AFTERMATH_DISTRESS ? AF_EMOTION_DISTRESS
                                                                    : 0;
    return (!given->has_threshold_case ||
            af_check_range("threshold", given->threshold, 0, 1, error)) &&
           af_check_range("control", profile->temper.control, 0, 1, error) &&
           af_check_range("expressiveness", profile->temper.expressiveness, 0, 1, error) &&
           af_check_range("escalation", profile->temper.escalation, 0, 1, error);
}

static bool read_gains(af_profile *profile, const AfMoodGains *given, af_error *error)
{
    profile->gains.activation = given && given->has_activation_case ? given->activation : 0.5f;
    profile->gains.attention = given && given->has_attention_case ? given->attention : 0.2f;
    profile->gains.chances = given && given->has_chances_case ? given->chances : 0.5f;
    return af_check_range("activation", profile->gains.activation, 0, 10, error) &&
           af_check_range("attention", profile->gains.attention, 0, 0.5, error) &&
           af_check_range("chances", profile->gains.chances, 0, 10, error);
}

static bool read_voice(af_profile *profile, const AfProfile *given, af_error *error)
{
    profile->label = *given->label ? af_arena_text(&profile->arena, given->label) : NULL;
    profile->pronouns = given->pronouns;
    profile->talks = given->has_talks_case ? given->talks : 1;
    return af_name_check("label", given->label, false, error) &&
           af_check_range("talks", profile->talks, 0, 1, error);
}

static bool read_profile(af_world *world, const af_definition *definition, af_profile *profile,
                         const AfProfile *given, bool strict, af_error *error)
{
    if (!read_nature(&profile->nature, given, error) || !read_voice(profile, given, error))
        return false;
    if (!read_strengths(profile->tag_strength, given, error))
        return af_within(error, "tags");
    if (!read_reactions(world, definition, profile, given, strict, error))
        return af_within(error, "reactions");
    if (!read_groups(world, definition, profile, given, strict, error))
        return af_within(error, "groups");
    if (!read_ties(world, definition, profile, given, strict, error))
        return af_within(error, "ties");
    if (!read_temper(profile, given->temper, error))
        return af_within(error, "temper");
    if (!read_gains(profile, given->mood_gains, error))
        return af_within(error, "mood_gains");
    if (given->n_concepts &&
        !af_concepts_compile(&world->names, &profile->concepts,
                             af_merge(&profile->arena, definition->common, given), strict, error))
        return af_within(error, "concepts");
    if (!read_memory(profile, given->memory, error))
        return af_within(error, "memory");
    if (!af_values_read(&world->names, definition, profile, given, strict, error))
        return af_within(error, "values");
    if (!af_goals_compile(world, definition, profile, given, strict, error))
        return af_within(error, "goals");
    return af_attitudes_read(&profile->attitudes, &world->names, &profile->held,
                             (void *const *)given->opinions, given->n_opinions, given->remembers,
                             given->n_remembers, error);
}

af_profile *af_profile_compile(af_world *world, const af_definition *definition,
                               const AfProfile *given, bool strict, af_error *error)
{
    af_profile *profile = af_alloc(sizeof *profile);
    profile->holders = 1;
    profile->fingerprint = af_fingerprint(&given->base);
    if (!read_profile(world, definition, profile, given, strict, error)) {
        af_profile_release(&world->names, profile);
        return NULL;
    }
    world->derived.steps_max =
        AF_GREATER(world->derived.steps_max, profile->nature.lifetime_ms / profile->nature.step_ms);
    return profile;
}
