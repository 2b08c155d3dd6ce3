#include "storage/views/goal_and_anger_rows.h"

#include "core/rules/anger/temper.h"
#include "core/world/appendix.h"

void af_profile_rows_write(af_row_writer *writer, uint64_t overrides, af_reader appendix)
{
    af_shown_temper temper;
    if (!af_read(&appendix, &temper, sizeof temper))
        return;
    bool is_passive = temper.expressiveness < AF_PASSIVE_BELOW;
    if (temper.threshold >= 0 || is_passive)
        AF_ROWS(writer, "INSERT INTO shown_thresholds VALUES (?, ?, ?, ?)", AF_INT(overrides),
                temper.threshold >= 0 ? AF_REAL(temper.threshold) : AF_NULL, AF_INT(is_passive));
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
        AF_ROWS(writer, "INSERT INTO shown_tempers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", AF_INT(who),
                AF_INT(bond->subject), AF_INT(temper->at_ms), AF_REAL(temper->count),
                AF_INT(temper->trigger), AF_INT(temper->bouts), AF_REAL(temper->grudge_ms));
}

void af_temper_row_erase(af_row_writer *writer, af_name who, af_name subject)
{
    AF_ROWS(writer, "DELETE FROM shown_tempers WHERE world = ? AND who = ? AND subject = ?",
            AF_INT(who), AF_INT(subject));
}
