/* An act is a kind of deed, such as a theft or a gift. This reads one from a definition and
 * lists the built-in ones. An act that has been read has every field in range. */
#pragma once

#include "core/definition/profile.h"

typedef struct {
    af_name name;
    af_name value; /* By which it is judged. */
    float effect, appeal, news, lasts_ms;
    uint16_t repeats; /* Of AF_AMOUNT_SCALE. */
    uint8_t provokes, least_level;
    bool apology;
    af_roles roles;
} af_act;

extern const af_act af_plain_act;

/* Fills all but its name and its value. */
bool af_act_read(af_act *act, const AfAct *given, af_error *error);

/* The built-in dialog acts, one by one; NULL past the last. Fills all of `act` but its name. */
const char *af_standard_act(size_t index, af_act *act);
