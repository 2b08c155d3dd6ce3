/* The deeds that the game has given an id, so that it can refer to them later. An id is kept
 * for as long as anyone has a trace of the deed, and for an hour more. */
#pragma once

#include "core/world/types/state.h"

/* Under the id of its name. Stored. */
typedef struct {
    af_name act;
    af_name actor; /* The real one, even if the actor was hidden. */
} af_deed_id;

extern const af_table_type af_deed_ids_type;

const af_deed_id *af_deed_id_find(const af_world *world, af_name id);
/* The id; else 0, and an error with the nearest spelling. */
af_name af_deed_id_require(af_world *world, const char *text, af_error *error);
/* Whether the id is free for that deed, or is its own already. */
bool af_deed_id_fits(const af_world *world, af_name id, af_deed_id deed);
/* Call af_deed_id_review once it has been perceived. */
void af_deed_id_set(af_world *world, af_name id, af_deed_id deed);
/* Starts its last hour, if nobody knows of it. */
void af_deed_id_review(af_world *world, af_name id);
/* Frees it, if nobody knows of it. */
void af_deed_id_expire(af_world *world, af_name id);
