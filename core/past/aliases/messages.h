/* Puts aliases into events, definitions and profiles, and takes out the labels of those who have
 * one. A text that is not listed here is taken for a name, so a new field needs nothing unless it
 * is free text or an expression. */
#pragma once

#include "core/past/aliases/aliaser.h"

/* In place, at any depth. A Definition must be a whole one. True if it has changed any. */
bool af_alias_message(const af_aliaser *aliaser, ProtobufCMessage *message, af_arena *arena);
/* Appends an encoded Definition or Profile in its new form. `is_theirs` says that it is the profile
 * of one who has an alias. */
void af_alias_encoded(const af_aliaser *aliaser, const ProtobufCMessageDescriptor *type,
                      af_reader bytes, bool is_theirs, af_buffer *out);
