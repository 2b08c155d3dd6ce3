#include "core/model/model.h"

#include <math.h>

#include "proto/wire/reflect.h"
#include "proto/wire/words.h"

/* After Gebhard's ALMA (2005): the signs of O, C, E, A and N, and the point in mood space. */
static const struct {
    af_traits signs;
    af_pad point;
} emotions[AF_EMOTION_END] = {
    [AF_EMOTION_JOY] = {{{1, 0, 1, 0, 0}}, {{.4f, .2f, .1f}}},
    [AF_EMOTION_DISTRESS] = {{{1, 0, 0, 0, 1}}, {{-.4f, -.2f, -.5f}}},
    [AF_EMOTION_HAPPY_FOR] = {{{1, 0, 1, 1, 0}}, {{.4f, .2f, .2f}}},
    [AF_EMOTION_GLOATING] = {{{1, 1, 0, -1, 1}}, {{.3f, -.3f, -.1f}}},
    [AF_EMOTION_RESENTMENT] = {{{1, 1, 0, -1, 1}}, {{-.2f, -.3f, -.2f}}},
    [AF_EMOTION_PITY] = {{{1, 0, 0, 1, 1}}, {{-.4f, -.2f, -.5f}}},
    [AF_EMOTION_HOPE] = {{{0, 0, 1, 0, 0}}, {{.2f, .2f, -.1f}}},
    [AF_EMOTION_FEAR] = {{{-1, 0, 0, 0, 1}}, {{-.64f, .6f, -.43f}}},
    [AF_EMOTION_SATISFACTION] = {{{1, 0, 1, 0, 0}}, {{.3f, -.2f, .4f}}},
    [AF_EMOTION_RELIEF] = {{{0, 0, 1, 0, 0}}, {{.2f, -.3f, .4f}}},
    [AF_EMOTION_FEARS_CONFIRMED] = {{{-1, 0, 0, 0, 1}}, {{-.5f, -.3f, -.7f}}},
    [AF_EMOTION_DISAPPOINTMENT] = {{{-1, 0, 0, 0, 1}}, {{-.3f, .1f, -.4f}}},
    [AF_EMOTION_PRIDE] = {{{1, 0, 1, 0, 0}}, {{.4f, .3f, .3f}}},
    [AF_EMOTION_ADMIRATION] = {{{1, 0, 1, 1, 0}}, {{.5f, .3f, -.2f}}},
    [AF_EMOTION_SHAME] = {{{-1, 0, 0, 0, 1}}, {{-.3f, .1f, -.6f}}},
    [AF_EMOTION_REPROACH] = {{{0, 0, 0, -1, 1}}, {{-.3f, -.1f, .4f}}},
    [AF_EMOTION_LIKING] = {{{1, 0, 1, 1, 0}}, {{.4f, .16f, -.24f}}},
    [AF_EMOTION_DISLIKING] = {{{0, 0, 0, -1, 1}}, {{-.4f, .2f, .1f}}},
    [AF_EMOTION_GRATITUDE] = {{{1, 0, 1, 0, 0}}, {{.4f, .2f, -.3f}}},
    [AF_EMOTION_ANGER] = {{{0, 0, 0, -1, 1}}, {{-.51f, .59f, .25f}}},
    [AF_EMOTION_GRATIFICATION] = {{{1, 0, 1, 0, 0}}, {{.6f, .5f, .4f}}},
    [AF_EMOTION_REMORSE] = {{{1, 0, 0, 0, 1}}, {{-.3f, .1f, -.6f}}},
    [AF_EMOTION_LOVE] = {{{1, 0, 1, 1, 0}}, {{.3f, .1f, .2f}}},
    [AF_EMOTION_HATE] = {{{1, 0, 0, -1, 1}}, {{-.6f, .6f, .3f}}},
    /* Ours. Surprise is neither good nor bad, and regret lies near remorse. */
    [AF_EMOTION_SURPRISE] = {{{0, 0, 0, 0, 0}}, {{0, .6f, -.1f}}},
    [AF_EMOTION_REGRET] = {{{1, 0, 0, 0, 1}}, {{-.4f, -.1f, -.5f}}},
    /* Ours too: between anger and fear. */
    [AF_EMOTION_JEALOUSY] = {{{0, 0, 0, -1, 1}}, {{-.5f, .45f, -.15f}}},
};

/* After Mehrabian, as ALMA has them, except that neuroticism lowers pleasure and raises arousal. */
static const af_model built_in = {
    .mood_traits = {{{.16f, .24f, .46f}},
                    {{.25f, 0, .19f}},
                    {{.29f, 0, .59f}},
                    {{.74f, .13f, -.18f}},
                    {{-.43f, .49f, 0}}},
    .default_mood = {{{0, 0, .21f, .59f, -.19f}},
                     {{.15f, 0, 0, .30f, .57f}},
                     {{.25f, .17f, .60f, -.32f, 0}}},
};

/* The schema lists axes and traits in our order, so field i is element i. */
static bool read_units(float *values, const ProtobufCMessage *given, af_error *error)
{
    for (unsigned i = 0; i < given->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &given->descriptor->fields[i];
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && !af_field_count(given, field))
            continue;
        values[i] = *(float *)af_field_at(given, field, 0);
        if (!af_check_range(field->name, values[i], -1, 1, error))
            return false;
    }
    return true;
}

static void *units_message(const ProtobufCMessageDescriptor *type, const float *values,
                           af_arena *arena)
{
    ProtobufCMessage *message = af_arena_message(arena, type);
    for (unsigned i = 0; i < type->n_fields; i++)
        *(float *)af_field_add(arena, message, &type->fields[i]) = values[i];
    return message;
}

bool af_pad_read(af_pad *pad, const AfPad *given, af_error *error)
{
    return !given || read_units(pad->axis, &given->base, error);
}

bool af_traits_read(af_traits *traits, const AfPersonality *given, af_error *error)
{
    return !given || read_units(traits->trait, &given->base, error);
}

AfPad *af_pad_message(af_pad pad, af_arena *arena)
{
    return units_message(&af_pad__descriptor, pad.axis, arena);
}

AfPersonality *af_traits_message(const af_traits *traits, af_arena *arena)
{
    return units_message(&af_personality__descriptor, traits->trait, arena);
}

void af_traits_pin(AfProfile *profile, const af_traits *traits, af_arena *arena)
{
    profile->personality = af_traits_message(traits, arena);
    profile->has_vary_case = AF_PROFILE__HAS_VARY_VARY;
    profile->vary = 0;
}

static bool read_rows(float *rows, size_t row_length, const ProtobufCMessage *given,
                      af_error *error)
{
    for (unsigned i = 0; given && i < given->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &given->descriptor->fields[i];
        const ProtobufCMessage *row = *(ProtobufCMessage **)af_field_at(given, field, 0);
        if (row && !read_units(rows + i * row_length, row, error))
            return af_within(error, "%s", field->name);
    }
    return true;
}

static bool read_points(af_model *model, const AfModel *given, af_error *error)
{
    for (size_t i = 0; i < given->n_pad; i++) {
        int emotion = af_word_parse(&af_emotion__descriptor, given->pad[i]->key, error);
        if (!emotion || !af_pad_read(&model->points[emotion], given->pad[i]->value, error))
            return af_within(error, "%s", given->pad[i]->key);
    }
    return true;
}

bool af_model_compile(af_model *model, const AfModel *given, af_error *error)
{
    *model = built_in;
    for (int emotion = 0; emotion < AF_EMOTION_END; emotion++)
        model->points[emotion] = emotions[emotion].point;
    if (!af_constants_compile(&model->constants, given, error))
        return af_within(error, "constants");
    if (!given)
        return true;
    for (size_t i = 0; i < given->n_disabled; i++)
        model->disabled |= AF_BIT(given->disabled[i]);
    if (!read_points(model, given, error))
        return af_within(error, "pad");
    if (!read_rows((float *)model->mood_traits, AF_AXES, (void *)given->mood_traits, error))
        return af_within(error, "mood_traits");
    if (!read_rows((float *)model->default_mood, AF_TRAITS, (void *)given->default_mood, error))
        return af_within(error, "default_mood");
    return true;
}

static float dot(const float *a, const float *b, int length)
{
    float sum = 0;
#pragma GCC unroll 5
    for (int i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

af_pad af_default_mood(const af_model *model, const af_traits *traits)
{
    af_pad mood;
    for (int i = 0; i < AF_AXES; i++)
        mood.axis[i] = af_clamp(dot(model->default_mood[i].trait, traits->trait, AF_TRAITS), -1, 1);
    return mood;
}

/* AF_AXES if no axis is strictly the largest. */
static inline int leading_axis(const af_pad *pad)
{
    float p = fabsf(pad->axis[0]), a = fabsf(pad->axis[1]), d = fabsf(pad->axis[2]);
    return AF_AXES - 3 * ((p > a) & (p > d)) - 2 * ((a > p) & (a > d)) - ((d > p) & (d > a));
}

void af_mood_tables_fill(af_mood_tables *tables, const af_model *model)
{
    *tables = (af_mood_tables){0};
    for (int trait = 0; trait < AF_TRAITS; trait++) {
        const af_pad *row = &model->mood_traits[trait];
        int leading = leading_axis(row);
        for (int axis = 0; axis < AF_AXES && leading != AF_AXES; axis++)
            tables->adds[leading][axis][trait / 4][trait % 4] = row->axis[axis];
    }
}

af_traits af_mood_as_traits(const af_mood_tables *tables, af_pad mood)
{
    const af_floats(*adds)[2] = tables->adds[leading_axis(&mood)];
    af_floats sums[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        sums[i] = af_floats_within(adds[AF_PLEASURE][i] * mood.axis[AF_PLEASURE] +
                                       adds[AF_AROUSAL][i] * mood.axis[AF_AROUSAL] +
                                       adds[AF_DOMINANCE][i] * mood.axis[AF_DOMINANCE],
                                   1);
    af_traits traits;
    memcpy(&traits, sums, sizeof traits);
    return traits;
}

float af_trait_sum(AfEmotion emotion, const af_traits *traits)
{
    return dot(emotions[emotion].signs.trait, traits->trait, AF_TRAITS);
}

bool af_traits_equal(const af_traits *a, const af_traits *b)
{
    bool equal = true;
    for (int i = 0; i < AF_TRAITS; i++)
        equal &= a->trait[i] == b->trait[i];
    return equal;
}
