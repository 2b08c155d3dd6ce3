/* The rows of people.sql and readings.sql. They are written with those of a model, a definition or
 * a profile, and core/commands/compile/people_appendix.h tells what `in` holds. */
#pragma once

#include "storage/views/rows.h"

void af_people_model_write(af_row_writer *writer);

void af_people_rows_write(af_row_writer *writer, af_reader *in);
void af_people_rows_erase(af_row_writer *writer);

void af_person_rows_write(af_row_writer *writer, uint64_t overrides, af_reader *in);
void af_person_rows_erase(af_row_writer *writer, uint64_t overrides);
