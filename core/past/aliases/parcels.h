/* Puts aliases into a parcel, in the layout of cast/parcel.c. It needs no world to unpack into, and
 * changes nothing else. */
#pragma once

#include "core/past/aliases/aliaser.h"
#include "core/world/notes.h"

/* Appends its new form. */
void af_alias_parcel(const af_aliaser *aliaser, af_reader parcel, af_buffer *out);
/* What the note's name in that place is. */
af_text_kind af_note_text_kind(const af_note *note, size_t place);
