/* Writes the rows of authored opinions and backstory, from a character's overrides or from the
 * groups in a definition. It reads the encoding of af_attitudes_encode, and must change with it. */
#pragma once

#include "storage/views/rows.h"

extern const af_row_kind af_overrides_rows, af_definition_rows;
