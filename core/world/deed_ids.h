/* The deeds that the game has given an id, so that it can refer to them later. An id is kept
 * for as long as anyone has a trace of the deed, and for an hour more. */
#pragma once

#include "core/world/types/state.h"

/* Who else may have to do with a deed. Stored. */
typedef enum {
    AF_ACCOMPLICES, /* They did it too. */
    AF_ALIASES,     /* Someone knows one of its actors by this name. */
    AF_LIARS,       /* They made it up. */
    AF_PARTS
} af_part;

/* What few deeds have. */
typedef struct {
    uint32_t alleged;
    af_ids names[AF_PARTS];
} af_parties;

/* Under the id of its name. Stored, with any parties after the rest. */
typedef struct {
    af_name act;
    af_name actor;       /* The real one, even if the actor was hidden. */
    af_parties *parties; /* May be NULL. */
} af_deed_id;

extern const af_table_type af_deed_ids_type;

const af_deed_id *af_deed_id_find(const af_world *world, af_name id);
/* The id; else 0, and an error with the nearest spelling. */
af_name af_deed_id_require(af_world *world, const char *text, af_error *error);
/* Whether the id is free for that deed, or is its own already. */
bool af_deed_id_fits(const af_world *world, af_name id, af_deed_id deed);
/* Sets its act and actor. Call af_deed_id_review once it has been perceived. */
void af_deed_id_set(af_world *world, af_name id, af_deed_id deed);
void af_deed_id_set_alleged(af_world *world, af_name id, bool alleged);
/* Holds the name, unless it has that part already or is an actor's. */
void af_deed_id_add(af_world *world, af_name id, af_part part, af_name name);
/* Follows a person's new name or, with none, takes the old one out. */
void af_deed_id_substitute(af_world *world, af_name id, af_name old, af_name new);

static inline bool af_deed_is_alleged(const af_deed_id *deed)
{
    return deed->parties && deed->parties->alleged;
}

/* Never NULL. */
const af_ids *af_deed_parties(const af_deed_id *deed, af_part part);
bool af_deed_has(const af_deed_id *deed, af_part part, af_name name);
/* As its actor, or in any other part. */
bool af_deed_involves(const af_deed_id *deed, af_name name);
/* Appends its actor and accomplices. */
void af_deed_actors(const af_deed_id *deed, af_ids *actors);
/* The subjects of the bonds in which a trace of it may lie: those, its aliases and, last, 0. */
size_t af_deed_subject_count(const af_deed_id *deed);
af_name af_deed_subject(const af_deed_id *deed, size_t index);

/* Starts its last hour, if nobody knows of it. */
void af_deed_id_review(af_world *world, af_name id);
/* Frees it, if nobody knows of it. */
void af_deed_id_expire(af_world *world, af_name id);
