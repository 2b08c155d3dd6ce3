/* An act is a kind of deed, such as a theft or a gift. This reads one from a definition and
 * lists the built-in ones. An act that has been read has every field in range. */
#pragma once

#include "core/definition/profile.h"

typedef struct {
    af_name name;
    af_name value;     /* By which it is judged. */
    af_name counts_as; /* Acts with the same word share an allowance of repeats. */
    float effect, appeal, news;
    float danger;   /* The share of its harm that frightens; below 0 if that goes by the size of the
                       harm. */
    float lasts_ms; /* 0: by its gravity. */
    float repeats;  /* Below 0: as usual for a kindness, or for a wrong. */
    float trust, respect; /* NAN: they follow from the rest. */
    uint8_t provokes, least_level;
    bool breaks, apology, is_pleasantry, kills, intimate;
    bool revives, has_no_doer; /* See happenings.h. */
    struct {
        af_name *items;
        size_t count;
    } undoes;
    af_roles roles;
    const char *words, *routine; /* As in Act; NULL if it has none. */
} af_act;

#define AF_PLEASANTRY "pleasantry"

static inline bool af_act_undoes(const af_act *act, af_name other)
{
    AF_EACH (undone, &act->undoes)
        if (*undone == other)
            return true;
    return false;
}

extern const af_act af_plain_act;

/* How much of that harm frightens. A great one does even if its act does not say so. */
double af_danger(const af_act *act, const af_constants *constants, double harm);
/* Fills all but its names. Its words point into `given`. */
bool af_act_read(af_act *act, const AfAct *given, af_error *error);

/* The built-in dialog acts, one by one; NULL past the last. Fills all of `act` but its names. */
const char *af_standard_act(size_t index, af_act *act);
