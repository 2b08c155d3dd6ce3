/* AffectDefinition to the world's characters and groups. */
#include <math.h>

#include "clients/cli/alma/alma.h"
#include "proto/wire/limits.h"
#include "proto/wire/words.h"

enum {
    INERTIA_STEPS = 100,
    RETURN_MS = 4500, /* Over decaytime: the share of its way back that a mood goes in a step. */
    USUAL_STEP_MS = 500,
    USUAL_MOOD_DECAY_MS = 600000,
    USUAL_LIFETIME_MS = 20000,
};

/* The longest that a world takes. */
#define LIFETIME_MS_MAX (30 * AF_DAY_MS)
#define STEP_MS_MAX AF_DAY_MS
#define HALF_LIFE_MS_MAX (100 * AF_YEAR_MS)

static uint64_t ms_or(af_xml *element, const char *attribute, uint64_t low, uint64_t high,
                      uint64_t usual)
{
    if (element && !af_alma_ms(element, attribute, low, high, &usual))
        af_xml_warn(element, "%s has no %s, so it is %s", element->name, attribute,
                    af_duration_text(usual).text);
    return usual;
}

static af_xml *expect_child(af_xml *character, const char *name)
{
    af_xml *child = af_xml_child(character, name);
    if (!child)
        af_xml_warn(character, "there is no %s, so defaults are used", name);
    return child;
}

static void read_personality(AfProfile *profile, af_xml *element)
{
    if (!element)
        return;
    profile->personality = af_alma_traits(element);
    if (af_alma_amount(element, "emotioninfluence", 0, &profile->emotions->influence))
        profile->emotions->has_influence_case = AF_EMOTION_SETTINGS__HAS_INFLUENCE_INFLUENCE;
    af_xml_drop_attribute(element, "derived", "the traits are taken as given");
}

static void read_emotions(AfEmotionSettings *emotions, af_xml *element)
{
    emotions->prospects = AF_PROSPECTS_CLOSE;
    emotions->has_lifetime_case = AF_EMOTION_SETTINGS__HAS_LIFETIME_LIFETIME_MS;
    emotions->lifetime_ms = ms_or(element, "decaytime", 1, LIFETIME_MS_MAX, USUAL_LIFETIME_MS);
    if (!element)
        return;
    if (af_xml_value(element, "decayfunction"))
        emotions->decay = af_alma_word(element, "decayfunction", &af_decay__descriptor);
    if (af_alma_amount(element, "baseline", 0, &emotions->baseline))
        emotions->has_baseline_case = AF_EMOTION_SETTINGS__HAS_BASELINE_BASELINE;
    af_xml_drop_attribute(element, "decayperiod", "emotions fade smoothly, not in steps");
}

static uint64_t half_life_ms(uint64_t step_ms, uint64_t decay_ms)
{
    if (decay_ms <= RETURN_MS) /* All the way in one step. */
        return 1;
    double steps = log(0.5) / log1p(-(double)RETURN_MS / (double)decay_ms);
    return (uint64_t)fmin(fmax(round(steps * (double)step_ms), 1), HALF_LIFE_MS_MAX);
}

static void read_mood(AfMoodSettings *mood, af_xml *element)
{
    mood->settles = AF_SETTLES_WHEN_CALM;
    mood->has_step_case = AF_MOOD_SETTINGS__HAS_STEP_STEP_MS;
    mood->step_ms = ms_or(element, "decayperiod", 1, STEP_MS_MAX, USUAL_STEP_MS);
    mood->has_inertia_case = AF_MOOD_SETTINGS__HAS_INERTIA_INERTIA_MS;
    mood->inertia_ms = INERTIA_STEPS * mood->step_ms;
    mood->has_half_life_case = AF_MOOD_SETTINGS__HAS_HALF_LIFE_HALF_LIFE_MS;
    mood->half_life_ms =
        half_life_ms(mood->step_ms, ms_or(element, "decaytime", 0, INT64_MAX, USUAL_MOOD_DECAY_MS));
    if (element)
        af_xml_drop_attribute(element, "neurotismstability", "moods do not wander at random");
}

/* Inertia and half-life are durations, so a longer step leaves the mood's pace as it is. */
static void limit_steps(AfProfile *profile, const af_xml *element)
{
    uint64_t shortest = (profile->emotions->lifetime_ms - 1) / AF_MOOD_STEPS_MAX + 1;
    if (profile->mood->step_ms >= shortest)
        return;
    profile->mood->step_ms = shortest;
    af_xml_warn(element, "the mood's step becomes %s, since an emotion may last at most %u steps",
                af_duration_text(shortest).text, AF_MOOD_STEPS_MAX);
}

static void read_character(af_alma *alma, af_xml *element, AfProfile *profile)
{
    profile->emotions = AF_NEW(alma->arena, emotion_settings);
    profile->mood = AF_NEW(alma->arena, mood_settings);
    profile->temper = AF_NEW(alma->arena, temper_settings); /* ALMA's anger never feeds itself. */
    profile->temper->has_escalation_case = AF_TEMPER_SETTINGS__HAS_ESCALATION_ESCALATION;
    read_personality(profile, expect_child(element, "PersonalitySpecification"));
    read_emotions(profile->emotions, expect_child(element, "EmotionSpecification"));
    read_mood(profile->mood, expect_child(element, "MoodSpecification"));
    limit_steps(profile, element);
    af_alma_read_rules(alma, expect_child(element, "Appraisal"), profile);
    af_xml_drop_attribute(element, "monitored", AF_ALMA_WINDOWS);
}

static void read_group(af_alma *alma, af_xml *element)
{
    const char *name = af_alma_name(element, "name");
    if (!name)
        return;
    if (af_alma_character(alma, name)) {
        af_xml_warn(element, "dropped the group \"%s\": a character has that name", name);
        af_xml_skip(element);
        return;
    }
    AfGroup **group = af_alma_entry(alma, &alma->world->base, "groups", name);
    if (*group)
        af_xml_warn(element, "dropped an earlier group \"%s\"", name);
    af_alma_names members = af_alma_read_characters(alma, element, "characters");
    *group = AF_NEW(alma->arena, group);
    (*group)->n_members = members.n_names;
    (*group)->members = members.names;
    static const char *const own[] = {"MoodSpecification", "EmotionSpecification", "Appraisal"};
    for (size_t i = 0; i < AF_COUNT(own); i++)
        af_xml_drop_child(element, own[i], "a group has no affect of its own");
    af_xml_drop_attribute(element, "monitored", AF_ALMA_WINDOWS);
}

/* Rules may name characters that come later, so all are declared first. The last of a name wins. */
static void declare_characters(af_alma *alma, af_xml *root)
{
    AF_XML_EACH (element, root, "CharacterAffect") {
        const char *name = af_alma_name(element, "name");
        if (!name)
            continue;
        af_xml **source = (af_xml **)af_alma_slot(alma, root, name);
        if (*source)
            af_xml_warn(*source, "dropped \"%s\" for a later character of that name", name);
        *source = element;
        *(AfProfile **)af_alma_entry(alma, &alma->world->base, "characters", name) =
            AF_NEW(alma->arena, profile);
    }
}

void af_alma_read_definition(af_alma *alma, af_xml *root)
{
    declare_characters(alma, root);
    AF_XML_EACH (element, root, "CharacterAffect") {
        const char *name = af_xml_value(element, "name");
        if (name && *af_alma_slot(alma, root, name) == element)
            read_character(alma, element, af_alma_character(alma, name));
        else
            af_xml_skip(element);
    }
    AF_XML_EACH (element, root, "GroupAffect")
        read_group(alma, element);
}
