/* Takes an erased name out of a world's history, and leaves an alias in its place. A replay then
 * does all that it did before, and whoever looks back erases the aliases at the end.
 *
 * An alias owes nothing to its name, not even a hash. So an erased character's gossip, its
 * wandering thoughts and, unless traits.h keeps them, its varied traits are drawn anew, and what
 * others have of it may differ until the next base. A player draws nothing. This is part of
 * engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "core/world/types/handle.h"

typedef struct {
    const char *name, *alias;
} af_alias;

/* One world's history goes through it, oldest first. It may pass over any base or command. */
typedef struct af_aliaser af_aliaser;

/* `number` is random, and differs for each erasure. */
char *af_alias_make(uint64_t number, af_arena *arena);
/* Whether records of that kind have to go through af_alias_records. No others say anything of a
 * name. */
bool af_alias_reads(uint32_t kind);

/* Copies the aliases. */
af_aliaser *af_aliaser_open(const af_alias *aliases, size_t count);
void af_aliaser_close(af_aliaser *aliaser);
/* Takes all of a base's records of those kinds, without its tickets. True if it has changed any,
 * and has appended the new form of them all. */
bool af_alias_records(af_aliaser *aliaser, af_reader records, af_buffer *changed);
/* A quick search of encoded requests. If it is false, they need not go through the aliaser. */
bool af_aliaser_may_change(const af_aliaser *aliaser, af_reader bytes);
/* Changes a command in place, and says whether it has. `answer` has its refusals, without their
 * texts. Only its first `events` events are changed, as those after an erase mean someone new. */
bool af_alias_command(af_aliaser *aliaser, AfRequest *request, const AfReply *answer, size_t events,
                      af_arena *arena);
/* After a world has been loaded from records that may have been changed. */
void af_world_follow_aliases(af_world *world);
/* Erases those aliases or names that it has, even where an `erase` event would be refused. */
void af_world_erase_all(af_world *world, char *const *names, size_t count);
