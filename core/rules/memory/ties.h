/* What one name is to another, such as a child or a spouse. A pair has one tie, which reads the
 * same from both sides, and neither need be a character.
 *
 * A TIE note, on either side, is what play has made of it, and goes first. Then come the two
 * profiles, and last a FORMER_TIE note, which stands in for a profile that is not in this world. A
 * tie of a kind that this world lacks is kept, and counts as none here. */
#pragma once

#include "core/world/notes.h"

/* How many ties that were made in play one name may have. */
enum { AF_TIES_MAX = 256 };

static inline bool af_has_ties(const af_world *world)
{
    return world->derived.tied.places.count;
}

/* Those of its profile; none if it is no character. */
const af_catalog *af_written_ties(const af_world *world, af_name who);

/* What `of` is to `who`, or NULL. `of` may be 0 or AF_STRANGER. */
const af_tie_kind *af_tie(const af_world *world, af_name who, af_name of);
/* When play last changed it; INT64_MIN if it never has. */
int64_t af_tie_since_ms(const af_world *world, af_name who, af_name of);
/* That of their tie or, if it is more, what is left of an earlier one's. */
double af_tie_attachment(const af_world *world, af_name who, af_name of);

typedef struct {
    af_name other;
    const af_tie_kind *kind;
    const char *text; /* The other's name. */
} af_tied;

typedef AF_ARRAY(af_tied) af_ties;

/* All of them, the closest first and then by name. The caller frees the items. */
af_ties af_ties_of(const af_world *world, af_name who);
/* About how many that has to look at. */
size_t af_ties_cost(const af_world *world, af_name who);

/* Whether `who` may have a tie made in play with `of`, within AF_TIES_MAX. */
bool af_ties_have_room(const af_world *world, af_name who, af_name of);
/* Makes `of` that to `who`; with no kind, ends their tie. */
void af_tie_set(af_world *world, af_name who, af_name of, const af_tie_kind *kind);
/* The kind that a TIE or FORMER_TIE note has under that definition, or NULL. */
const af_tie_kind *af_tie_noted(const af_world *world, const af_definition *definition,
                                const af_note *note);

/* Puts the ties in a new character's profile before any that its name had. */
void af_ties_spawn(af_world *world, af_name who);
/* Before it is removed: leaves with the others what only it has kept. */
void af_ties_leave_behind(af_world *world, af_name who);
/* Before it travels: gives it notes of what only the others, or this world's definition, keep. */
void af_ties_take_along(af_world *world, af_name who);
/* After it has arrived: where the two sides differ, keeps the later. */
void af_ties_arrive(af_world *world, af_name who);
