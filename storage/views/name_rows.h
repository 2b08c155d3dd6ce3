/* Writes a row for each name, and for each membership of a group. Only these rows hold the text
 * of a name, so an erased name vanishes from every view when its row does. */
#pragma once

#include "storage/views/rows.h"

extern const af_row_kind af_name_rows, af_membership_rows;
