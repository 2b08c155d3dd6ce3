/* Writes the rows of model.sql, by asking the engine: the curves, words and figures that all the
 * rows of a world have in common. Worlds with the same model share them. */
#pragma once

#include "storage/views/rows.h"

/* True if the writer's world had another model until now. */
bool af_model_rows_write(af_row_writer *writer);
/* Removes those that no world uses. */
void af_model_rows_sweep(af_database *database);
