/* Writes a row for each note of a kind that some view shows. A row's key is the note's owner,
 * its kind and its place among those of that kind. */
#pragma once

#include "storage/views/rows.h"

extern const af_row_kind af_note_rows;
