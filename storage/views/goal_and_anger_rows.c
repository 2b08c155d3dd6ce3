#include "storage/views/goal_and_anger_rows.h"

#include <float.h>
#include <math.h>

#include "core/rules/anger/temper.h"
#include "core/rules/emotion/envy.h"
#include "core/world/saving/appendix.h"
#include "proto/wire/words.h"

#define COUNT_MAX 1e6f /* More provocations than any temper needs. */

static af_anger states_of(af_anger anger)
{
    af_anger_find_states(&anger);
    return anger;
}

static AfTemper temper_at(float count, AfTrigger trigger, double expressiveness)
{
    return states_of((af_anger){.built_up = {.count = count, .trigger = trigger},
                                .patience = 1,
                                .expressiveness = expressiveness})
        .temper;
}

/* The least count above `low` that gives another temper, or COUNT_MAX. */
static float next_step(float low, AfTrigger trigger, double expressiveness)
{
    AfTemper temper = temper_at(low, trigger, expressiveness);
    float high = COUNT_MAX;
    while (nextafterf(low, high) < high) {
        float middle = (low + high) / 2;
        *(temper_at(middle, trigger, expressiveness) == temper ? &low : &high) = middle;
    }
    return high;
}

static void write_steps(af_row_writer *writer, AfTrigger trigger, bool is_passive)
{
    /* The engine compares in single precision, so a count that is a hair short must do. */
    double least = 0, slack = 1 - 2 * (double)FLT_EPSILON;
    for (float count = AF_CALM_BELOW; count < COUNT_MAX;) {
        af_word word = af_word_of(&af_temper__descriptor, temper_at(count, trigger, !is_passive));
        AF_MODEL_ROWS(writer, "INSERT INTO shown_temper_steps VALUES (?, ?, ?, ?, ?)",
                      AF_INT(is_passive), AF_INT(trigger), AF_REAL(least * slack),
                      AF_TEXT(word.text));
        least = count = next_step(count, trigger, !is_passive);
    }
}

void af_temper_steps_write(af_row_writer *writer)
{
    for (unsigned i = 1; i < af_trigger__descriptor.n_values; i++) {
        write_steps(writer, af_trigger__descriptor.values[i].value, false);
        write_steps(writer, af_trigger__descriptor.values[i].value, true);
    }
}

double af_row_patience(float threshold, const af_traits *traits)
{
    return af_patience(&(af_profile){.temper.threshold = threshold}, traits);
}

void af_envy_row_prepare(af_note *note)
{
    note->flag = states_of((af_anger){.envy_bouts = (unsigned)note->bouts}).grudge;
    note->at_ms += AF_ENVY_LASTS_MS;
}

void af_profile_rows_write(af_row_writer *writer, uint64_t overrides, af_reader appendix)
{
    af_shown_temper temper;
    if (!af_read(&appendix, &temper, sizeof temper))
        return;
    bool is_passive =
        temper_at(COUNT_MAX, AF_TRIGGER_EGO, temper.expressiveness) == AF_TEMPER_PASSIVE_AGGRESSIVE;
    if (temper.threshold >= 0 || is_passive)
        AF_ROWS(writer, "INSERT INTO shown_thresholds VALUES (?, ?, ?, ?)", AF_INT(overrides),
                temper.threshold >= 0
                    ? AF_REAL(af_row_patience(temper.threshold, &(af_traits){{0}}))
                    : AF_NULL,
                AF_INT(is_passive));
    af_reader want;
    for (af_shown_goal goal;
         af_read(&appendix, &goal, sizeof goal) && af_read_piece(&appendix, &want);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_goals VALUES (?, ?, ?, ?, ?, ?)",
                AF_INT(overrides), AF_INT(goal.name), AF_INT(writer->page),
                AF_REAL(goal.importance), AF_TEXT_OF(want.bytes, want.size));
}

void af_profile_rows_erase(af_row_writer *writer, uint64_t overrides)
{
    AF_ROWS(writer, "DELETE FROM shown_thresholds WHERE world = ? AND overrides = ?",
            AF_INT(overrides));
    AF_ROWS(writer, "DELETE FROM shown_goals WHERE world = ? AND overrides = ?", AF_INT(overrides));
}

void af_fact_rows_write(af_row_writer *writer, af_reader appendix)
{
    for (af_shown_fact fact; af_read(&appendix, &fact, sizeof fact);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_facts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                AF_INT(fact.name), AF_INT(writer->page), AF_INT(fact.is_truth),
                AF_INT(fact.irreversible), AF_REAL(fact.first), AF_REAL(fact.low),
                AF_REAL(fact.high));
}

void af_fact_rows_erase(af_row_writer *writer)
{
    AF_RUN(writer->database, "DELETE FROM shown_facts WHERE world = ?", AF_INT(writer->world));
}

void af_temper_row_write(af_row_writer *writer, af_name who, const af_bond *bond)
{
    const af_temper *temper = &bond->temper;
    if (temper->trigger && (temper->count >= AF_CALM_BELOW || temper->bouts))
        AF_ROWS(writer, "INSERT INTO shown_tempers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", AF_INT(who),
                AF_INT(bond->subject), AF_INT(temper->at_ms), AF_REAL(temper->count),
                AF_INT(temper->trigger), AF_INT(temper->bouts),
                AF_INT(states_of((af_anger){.built_up = *temper}).grudge),
                AF_REAL(temper->grudge_ms));
}

void af_temper_row_erase(af_row_writer *writer, af_name who, af_name subject)
{
    AF_ROWS(writer, "DELETE FROM shown_tempers WHERE world = ? AND who = ? AND subject = ?",
            AF_INT(who), AF_INT(subject));
}
