/* Times streamed updates. An update does not say which events caused it, and many events cause
 * none, so each subscription also follows a marker: a character that nothing else touches. Its mood
 * is set to a serial number, which its update then shows. */
#pragma once

#include "clients/cli/load/crowd.h"

/* All zeroes is a new one. Its events must all go through one connection, to keep their order. */
typedef struct {
    char name[32];
    uint32_t seen;        /* The serial number of the last update. */
    AF_ARRAY(double) due; /* Of each event since that one. */
} af_marker;

/* Names it, and makes the Publish that creates it. */
AfRequest af_marker_spawn(af_marker *marker, af_crowd *crowd, uint32_t number);

/* Its next event, or NULL while its serial numbers are all in use. Once that is on its way, push
 * the time when it was due. */
AfEvent *af_marker_event(const af_marker *marker, af_crowd *crowd);
/* How many of the oldest events this state of it shows: an update may stand for several. */
size_t af_marker_shown(const af_marker *marker, const AfCharacterState *state);
void af_marker_forget(af_marker *marker, size_t count);
