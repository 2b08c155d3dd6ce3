/* An act is a kind of deed, such as a theft or a gift. This reads one from a definition. An act
 * that has been read has every field in range. */
#pragma once

#include "core/base/catalog.h"
#include "core/definition/profile.h"

typedef struct {
    af_name name;
    af_name value;     /* By which it is judged. */
    af_name counts_as; /* Acts with the same word share an allowance of repeats. */
    af_name like;      /* The other act that a world's own was made from, if any. */
    float effect, appeal, news;
    float danger;   /* The share of its harm that frightens; below 0 if that goes by the size of the
                       harm. */
    float lasts_ms; /* 0: by its gravity. */
    float repeats;  /* Below 0: as usual for a kindness, or for a wrong. */
    float trust, respect; /* NAN: they follow from the rest. */
    uint8_t provokes, least_level;
    bool breaks, apology, is_pleasantry, kills, intimate;
    bool revives, has_no_doer; /* See happenings.h. */
    bool is_standard;
    struct {
        af_name *items;
        size_t count;
    } undoes;
    const af_roles *roles;       /* NULL if it gives no tags, as most do not. */
    const char *words, *routine; /* As in Act; NULL if it has none. */
    const AfAct *given;          /* With all that it takes from another. NULL for a happening. */
    const af_catalog *fellows;   /* The acts of its definition. */
} af_act;

#define AF_PLEASANTRY "pleasantry"

/* Those that it lists, and all that are like them. */
bool af_act_undoes(const af_act *act, af_name other);

static inline const char *af_act_value(const AfAct *given)
{
    return *given->breaks ? given->breaks : given->upholds;
}

/* An apology, or an act that undoes another. Accepts NULL. */
static inline bool af_act_makes_amends(const af_act *act)
{
    return act && (act->apology || act->undoes.count);
}

/* Accepts NULL. */
static inline bool af_act_is_spoken(const af_act *act)
{
    return act && act->given && act->given->has_spoken_case && act->given->spoken;
}

/* 0 if the word is none of its keywords. Of acts that share one, the highest is the likeliest
 * meant: the one that lists it first, and then the broadest, which has the most keywords. */
unsigned af_keyword_fit(const AfAct *act, const char *word);

extern const af_act af_plain_act;

/* How much of that harm frightens. A great one does even if its act does not say so. */
double af_danger(const af_act *act, const af_constants *constants, double harm);
/* Fills all but its names. It points into `given` and `arena`. */
bool af_act_read(af_act *act, const AfAct *given, af_arena *arena, af_error *error);
