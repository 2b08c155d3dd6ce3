/* Writes a row for each character, with its live feelings. The views can work out a later mood
 * only once no feeling but a concern is live, so until then the row marks its page as inexact. */
#pragma once

#include "storage/views/rows.h"

extern const af_row_kind af_character_rows;
