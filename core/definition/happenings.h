/* The built-in acts by which characters remember, judge and tell of what is no deed of the game's.
 * Every definition has them. They cannot be sent, and a world's own act of the same name goes
 * first. */
#pragma once

#include "core/base/catalog.h"
#include "core/definition/acts.h"

typedef enum {
    AF_HAPPENING_DEATH,  /* By nobody: the one who died stands as its actor. */
    AF_HAPPENING_RETURN, /* The same for a revival. */
    AF_HAPPENING_KILLING,
    AF_HAPPENING_REVIVAL,
    AF_HAPPENING_FALSE_TALE,
    AF_HAPPENING_DECEPTION, /* The same lie, as a wrong to one who believed it. */
    AF_HAPPENING_PARTING,   /* The end of a tie, by the one who leaves. */
    AF_HAPPENINGS
} af_happening;

/* Each kind's act, in order. `acts` are the definition's, and the names are kept in `held`. The
 * caller frees the array, which would add a mostly empty block to a small definition's arena. */
af_act *af_happenings_make(af_names *names, af_ids *held, const af_catalog *acts);
/* NULL if none has that name. `happenings` may be NULL. */
const af_act *af_happening_named(const af_act *happenings, af_name name);
