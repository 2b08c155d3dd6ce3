#include "storage/views/model_rows.h"

#include <math.h>

#include "core/model/gravity.h"
#include "core/world/bonds.h"
#include "core/world/mood.h"
#include "proto/wire/words.h"
#include "storage/views/curves.h"
#include "storage/views/goal_and_anger_rows.h"
#include "storage/views/people_rows.h"

/* Past these, a ceiling sinks no further under any constants. */
enum { HOLD_MAX = 1024, AGAINST_MAX = 1024 };

static void write_word(af_row_writer *writer, const char *list, int number, af_word word)
{
    AF_MODEL_ROWS(writer, "INSERT INTO shown_words VALUES (?, ?, ?, ?)", AF_TEXT(list),
                  AF_INT(number), AF_TEXT(word.text));
}

static void write_list(af_row_writer *writer, const char *list, const ProtobufCEnumDescriptor *type)
{
    for (unsigned i = 0; i < type->n_values; i++)
        write_word(writer, list, type->values[i].value, af_word_of(type, type->values[i].value));
}

static void write_words(af_row_writer *writer)
{
    write_list(writer, "emotion", &af_emotion__descriptor);
    write_list(writer, "decay", &af_decay__descriptor);
    write_list(writer, "condition", &af_condition__descriptor);
    write_list(writer, "pronouns", &af_pronouns__descriptor);
    write_list(writer, "grudge", &af_grudge__descriptor);
    for (int below = 0; below < 1 << AF_AXES; below++) {
        af_pad corner;
        for (int axis = 0; axis < AF_AXES; axis++)
            corner.axis[axis] = below >> axis & 1 ? -1 : 1;
        write_word(writer, "corner", below, af_word_of(&af_mood__descriptor, af_mood_word(corner)));
    }
}

static void write_pulls(af_row_writer *writer)
{
    const af_model *model = &writer->stored.model;
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++)
        AF_MODEL_ROWS(writer, "INSERT INTO shown_pulls VALUES (?, ?, ?, ?, ?)", AF_INT(emotion),
                      AF_REAL(af_concern_pull(model, emotion, AF_PLEASURE, 1)),
                      AF_REAL(af_concern_pull(model, emotion, AF_AROUSAL, 1)),
                      AF_REAL(af_concern_pull(model, emotion, AF_DOMINANCE, 1)));
}

/* The last point is taken just before the feeling ends, and drops to nothing. */
static double intensity_by_age(const void *feeling, double age)
{
    int64_t life_ms = af_feeling_life_ms(feeling);
    return af_feeling_intensity(feeling, AF_LESSER(llrint(age * (double)life_ms), life_ms - 1));
}

/* Evidence has no bounds, so a curve holds it between -1 and 1. Far below 0 all evidence gives the
 * same opinion, but a ceiling far above 0 still bends goodwill, so that side is packed less
 * tightly. */
static double packed(double evidence)
{
    return evidence < 0 ? tanh(evidence) : 1 - 1 / (1 + evidence);
}

static double ceiling_by_hold(const void *constants, double hold)
{
    return packed(af_evidence_allowed(constants, hold, -AGAINST_MAX));
}

static double ceiling_by_against(const void *constants, double against)
{
    return packed(af_evidence_allowed(constants, HOLD_MAX, -against));
}

static void write_curves(af_row_writer *writer)
{
    const af_constants *constants = &writer->stored.model.constants;
    for (unsigned i = 0; i < af_decay__descriptor.n_values; i++) {
        af_feeling whole = {
            .life = UINT32_MAX, .peak = 1, .decay = af_decay__descriptor.values[i].value};
        af_curve_write(writer, &(af_curve){AF_INT(whole.decay), intensity_by_age, &whole, 1});
    }
    af_curve_write(writer, &(af_curve){AF_TEXT("hold"), ceiling_by_hold, constants, HOLD_MAX});
    af_curve_write(writer,
                   &(af_curve){AF_TEXT("against"), ceiling_by_against, constants, AGAINST_MAX});
}

bool af_model_rows_write(af_row_writer *writer)
{
    af_database *database = writer->database;
    int64_t old =
        AF_RUN(database, "SELECT model FROM shown_models WHERE world = ?", AF_INT(writer->world));
    if (old == writer->model_hash)
        return false;
    if (!AF_RUN(database, "SELECT 1 FROM shown_words WHERE model = ? LIMIT 1",
                AF_INT(writer->model_hash))) {
        write_words(writer);
        write_pulls(writer);
        write_curves(writer);
        af_temper_steps_write(writer);
        af_people_model_write(writer);
    }
    AF_ROWS(writer, "INSERT OR REPLACE INTO shown_models VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            AF_INT(writer->model_hash), AF_REAL(AF_MOOD_ARRIVED),
            AF_REAL(writer->stored.model.constants.concern_mood_limit),
            AF_REAL(AF_MOOD_NEUTRAL_WITHIN), AF_REAL(tanh(af_evidence_of(1))),
            AF_REAL(AF_COOLING_MS), AF_REAL(AF_CALM_BELOW));
    if (old)
        af_model_rows_sweep(database);
    return old;
}

void af_model_rows_sweep(af_database *database)
{
#define SWEEP(table)                                                                               \
    AF_RUN(database, "DELETE FROM " table " WHERE model NOT IN (SELECT model FROM shown_models)")
    SWEEP("shown_curves");
    SWEEP("shown_words");
    SWEEP("shown_figures");
    SWEEP("shown_reading_kinds");
    SWEEP("shown_bearings");
    SWEEP("shown_bearing_steps");
    SWEEP("shown_showings");
    SWEEP("shown_pulls");
    SWEEP("shown_temper_steps");
}
