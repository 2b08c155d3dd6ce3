/* A world in a private engine, in which refused events are noted and passed over.
 * Whatever fails here is reported on stderr. */
#pragma once

#include "clients/cli/files/venue.h"

typedef struct {
    af_client *client;
    char *world;
} af_rehearsal;

/* Takes out how a world runs and ends, which is not for a story to repeat. */
void af_definition_unclock(AfDefinition *definition);
/* Changes it so that one world on a manual clock can play it. NULL for one that it has no need of.
 */
AfEvent *af_event_for_rehearsal(AfEvent *event);

/* Creates or redefines the world, unsaved and on a manual clock. Its caller reports a failure. */
bool af_rehearsal_open(const af_rehearsal *rehearsal, AfDefinition definition, af_arena *arena,
                       af_error *error);
AfReply *af_rehearsal_call(const af_rehearsal *rehearsal, AfRequest request, af_arena *arena);
/* For each of any number of events, why it was refused, or NULL. If given, `noticed` gets whether
 * each had a notice. */
const char **af_rehearsal_play(const af_rehearsal *rehearsal, AfEvent **events, size_t count,
                               bool *noticed, af_arena *arena);
