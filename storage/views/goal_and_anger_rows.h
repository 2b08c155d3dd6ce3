/* Writes the rows of goals_and_anger.sql, which come with a character's overrides, with the
 * definition or with a bond. The caller erases the old rows before it writes new ones. */
#pragma once

#include "core/model/trace.h"
#include "core/world/notes.h"
#include "storage/views/rows.h"

/* For model.sql: the counts at which the engine passes from one temper to the next. */
void af_temper_steps_write(af_row_writer *writer);
/* With a threshold below 0, it follows the traits. */
double af_row_patience(float threshold, const af_traits *traits);
/* Gives a note of envy the flag and the time that its row has. */
void af_envy_row_prepare(af_note *note);

void af_profile_rows_write(af_row_writer *writer, uint64_t overrides, af_reader appendix);
void af_profile_rows_erase(af_row_writer *writer, uint64_t overrides);

void af_fact_rows_write(af_row_writer *writer, af_reader appendix);
void af_fact_rows_erase(af_row_writer *writer);

void af_temper_row_write(af_row_writer *writer, af_name who, const af_bond *bond);
void af_temper_row_erase(af_row_writer *writer, af_name who, af_name subject);
