/* Makes a realm's worlds from saves and from each other, and saves them. */
#pragma once

#include "core/local/realm.h"

/* Appends its save. */
void af_resident_save(af_realm *realm, af_resident *resident, af_buffer *save);
/* The world of a save under that name, as it was. NULL on failure. */
af_world *af_realm_read_save(const af_realm *realm, af_reader save, const char *name,
                             af_error *error);
/* Readies such a world to take the place of `present`, or if that is NULL to be added. Its
 * travellers follow the other worlds, as in a daemon. */
AfRestored *af_realm_succeed(af_realm *realm, af_world *next, af_resident *present, bool had_name,
                             af_arena *arena);
/* NULL on failure. */
af_world *af_realm_copy_world(const af_realm *realm, af_world *source, const char *name,
                              af_error *error);

/* Fills an empty realm from the saves of worlds that were saved together, one after another. They
 * agree on where each traveller is, so none is sought. A failure may leave some of them in it. */
bool af_realm_load(af_realm *realm, af_reader saves, af_error *error);
