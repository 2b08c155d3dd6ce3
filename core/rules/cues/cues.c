#include "core/rules/cues/cues.h"

#include <math.h>

#include "core/rules/anger/temper.h"
#include "core/rules/memory/opinion.h"
#include "proto/wire/reflect.h"

enum { HAPPINESS, SADNESS, ANGER, FEAR, SURPRISE, DISGUST, FLUSH, PALLOR, APPROACH };

/* Every figure is our own, chosen by eye and fitted to no data. */
static const af_cue_tables built_in = {
    .looks =
        {
            [AF_EMOTION_JOY] = {[HAPPINESS] = 1, [APPROACH] = .5f},
            [AF_EMOTION_DISTRESS] = {[SADNESS] = 1, [PALLOR] = .2f, [APPROACH] = -.4f},
            [AF_EMOTION_HAPPY_FOR] = {[HAPPINESS] = .8f, [APPROACH] = .5f},
            [AF_EMOTION_GLOATING] = {[HAPPINESS] = .6f, [DISGUST] = .3f, [APPROACH] = .2f},
            [AF_EMOTION_RESENTMENT] = {[SADNESS] = .3f, [ANGER] = .4f, [APPROACH] = -.3f},
            [AF_EMOTION_PITY] = {[SADNESS] = .7f, [APPROACH] = .4f},
            [AF_EMOTION_HOPE] = {[HAPPINESS] = .4f, [APPROACH] = .4f},
            [AF_EMOTION_FEAR] = {[FEAR] = 1, [PALLOR] = .8f, [APPROACH] = -1},
            [AF_EMOTION_SATISFACTION] = {[HAPPINESS] = .7f, [APPROACH] = .2f},
            [AF_EMOTION_RELIEF] = {[HAPPINESS] = .6f, [SURPRISE] = .4f},
            [AF_EMOTION_FEARS_CONFIRMED] =
                {[SADNESS] = .6f, [FEAR] = .7f, [PALLOR] = 1, [APPROACH] = -.7f},
            [AF_EMOTION_DISAPPOINTMENT] = {[SADNESS] = .7f, [SURPRISE] = .4f, [APPROACH] = -.3f},
            [AF_EMOTION_PRIDE] = {[HAPPINESS] = .6f, [FLUSH] = .2f, [APPROACH] = .3f},
            [AF_EMOTION_ADMIRATION] = {[HAPPINESS] = .5f, [SURPRISE] = .5f, [APPROACH] = .6f},
            [AF_EMOTION_SHAME] = {[SADNESS] = .5f, [FEAR] = .2f, [FLUSH] = 1, [APPROACH] = -.7f},
            [AF_EMOTION_REPROACH] = {[ANGER] = .4f, [DISGUST] = .5f, [APPROACH] = -.2f},
            [AF_EMOTION_LIKING] = {[HAPPINESS] = .5f, [APPROACH] = .7f},
            [AF_EMOTION_DISLIKING] = {[DISGUST] = 1, [APPROACH] = -.7f},
            [AF_EMOTION_GRATITUDE] = {[HAPPINESS] = .8f, [APPROACH] = .7f},
            [AF_EMOTION_ANGER] = {[ANGER] = 1, [FLUSH] = .8f, [APPROACH] = .8f},
            [AF_EMOTION_GRATIFICATION] = {[HAPPINESS] = 1, [FLUSH] = .2f, [APPROACH] = .3f},
            [AF_EMOTION_REMORSE] = {[SADNESS] = .9f, [FLUSH] = .3f, [APPROACH] = -.4f},
            [AF_EMOTION_LOVE] = {[HAPPINESS] = .8f, [FLUSH] = .5f, [APPROACH] = 1},
            [AF_EMOTION_HATE] = {[ANGER] = .7f, [DISGUST] = .8f, [FLUSH] = .3f, [APPROACH] = -.4f},
            [AF_EMOTION_SURPRISE] = {[SURPRISE] = 1},
            [AF_EMOTION_REGRET] = {[SADNESS] = .7f, [APPROACH] = -.3f},
            [AF_EMOTION_JEALOUSY] =
                {[SADNESS] = .3f, [ANGER] = .6f, [FEAR] = .2f, [FLUSH] = .4f, [APPROACH] = .2f},
        },
    /* Approach, posture, speech rate, pitch and volume, by pleasure, arousal and dominance. */
    .bearing = {{{.2f, 0, .2f}},
                {{.2f, .2f, .6f}},
                {{.1f, .8f, .1f}},
                {{.2f, .6f, -.3f}},
                {{0, .6f, .4f}}},
    .opinion_approach = .3f,
};

static bool read_look(float row[AF_LOOK_CUES], const AfLook *given, af_error *error)
{
    for (int i = 0; i < AF_LOOK_CUES; i++) {
        const ProtobufCFieldDescriptor *field = &af_look__descriptor.fields[i];
        row[i] = given && af_field_count(&given->base, field)
                     ? *(float *)af_field_at(&given->base, field, 0)
                     : 0;
        if (!af_check_range(field->name, row[i], i == APPROACH ? -1 : 0, 1, error))
            return false;
    }
    return true;
}

static bool read_tables(af_cue_tables *tables, const AfModel *given, af_error *error)
{
    for (size_t i = 0; i < given->n_looks; i++) {
        int emotion = af_word_parse(&af_emotion__descriptor, given->looks[i]->key, error);
        if (!emotion || !read_look(tables->looks[emotion], given->looks[i]->value, error))
            return af_within_key(error, "looks", given->looks[i]->key);
    }
    for (int i = 0; given->bearing && i < AF_BEARING_CUES; i++) {
        const ProtobufCFieldDescriptor *field = &af_bearing__descriptor.fields[i];
        if (!af_pad_read(&tables->bearing[i],
                         *(AfPad **)af_field_at(&given->bearing->base, field, 0), error))
            return af_within_key(error, "bearing", field->name);
    }
    if (given->has_opinion_approach_case)
        tables->opinion_approach = given->opinion_approach;
    return af_check_range("opinion_approach", tables->opinion_approach, -1, 1, error);
}

const af_cue_tables *af_cue_tables_compile(const AfModel *given, af_arena *arena, af_error *error)
{
    if (!given)
        return &built_in;
    af_cue_tables *tables = af_arena_copy(arena, &built_in, sizeof built_in);
    return read_tables(tables, given, error) ? tables : NULL;
}

/* Field i is amount i; those of 0 are left out. */
static void *amounts_message(const ProtobufCMessageDescriptor *type, const float *amounts,
                             af_arena *arena)
{
    ProtobufCMessage *message = af_arena_message(arena, type);
    for (unsigned i = 0; i < type->n_fields; i++)
        if (amounts[i] != 0)
            *(float *)af_field_add(arena, message, &type->fields[i]) = amounts[i];
    return message;
}

void af_cue_tables_show_built_in(AfModel *shown, af_arena *arena)
{
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++) {
        AfModel__LooksEntry *entry = AF_NEW(arena, model__looks_entry);
        entry->key = af_arena_text(arena, AF_WORD(emotion, emotion));
        entry->value = amounts_message(&af_look__descriptor, built_in.looks[emotion], arena);
        AF_APPEND(arena, shown, looks) = entry;
    }
    shown->bearing = AF_NEW(arena, bearing);
    for (int i = 0; i < AF_BEARING_CUES; i++)
        *(AfPad **)af_field_add(arena, &shown->bearing->base, &af_bearing__descriptor.fields[i]) =
            af_pad_message(built_in.bearing[i], arena);
    shown->has_opinion_approach_case = AF_MODEL__HAS_OPINION_APPROACH_OPINION_APPROACH;
    shown->opinion_approach = built_in.opinion_approach;
}

/* Each emotion's strongest feeling, as far as it is shown: of all, and of those toward the name. */
static void find_shown(const af_world *world, af_name who, af_name toward,
                       double all[AF_EMOTION_END], double aimed[AF_EMOTION_END])
{
    AF_EACH_FEELING (feeling, af_character_find(world, who)) {
        double shown = af_feeling_intensity(feeling, world->header.now_ms);
        if (feeling->emotion == AF_EMOTION_ANGER && shown > 0)
            shown *= af_share_shown(world, who, feeling->toward);
        all[feeling->emotion] = fmax(all[feeling->emotion], shown);
        if (!toward || af_feeling_toward(feeling) == toward)
            aimed[feeling->emotion] = fmax(aimed[feeling->emotion], shown);
    }
}

af_cues af_cues_of(const af_world *world, af_name who, af_name toward)
{
    const af_cue_tables *tables = world->definition->cues;
    double all[AF_EMOTION_END] = {0}, aimed[AF_EMOTION_END] = {0}, cue[AF_CUES] = {0};
    find_shown(world, who, toward, all, aimed);
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++) {
        for (int i = 0; i < APPROACH; i++)
            cue[i] = fmax(cue[i], all[emotion] * tables->looks[emotion][i]);
        cue[APPROACH] += aimed[emotion] * tables->looks[emotion][APPROACH];
    }
    double cancelled = fmin(cue[FLUSH], cue[PALLOR]); /* No face is both. */
    cue[FLUSH] -= cancelled;
    cue[PALLOR] -= cancelled;
    af_pad mood = af_character_mood(world, af_character_find(world, who));
    for (int i = 0; i < AF_BEARING_CUES; i++)
        for (int axis = 0; axis < AF_AXES; axis++)
            cue[APPROACH + i] += tables->bearing[i].axis[axis] * mood.axis[axis];
    cue[APPROACH] += toward ? tables->opinion_approach * af_opinion(world, who, toward) : 0;
    af_cues cues;
    for (int i = 0; i < AF_CUES; i++)
        cues.cue[i] = (float)af_clamp(cue[i], -1, 1);
    return cues;
}

AfCues *af_cues_message(af_cues cues, af_arena *arena)
{
    return amounts_message(&af_cues__descriptor, cues.cue, arena);
}
