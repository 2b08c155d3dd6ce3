/* The one table of event kinds, and the applying of an event. A new kind is a field in
 * event.proto, a handler in its layer of core/rules, and a row in events.c; a test fails for a
 * kind that has no row.
 *
 * A handler checks everything before it changes anything, so a refused or paused event leaves
 * the world as it was. */
#pragma once

#include "core/commands/events/event_kind.h"
#include "core/world/prefetch.h"

/* How an event that changes the past also reaches those who have moved to other worlds. */
typedef struct {
    void (*apply_among)(af_world *world, const af_ids *characters, const void *event);
    const char *(*name)(const AfEvent *event); /* One who never held this name is unaffected. */
} af_amendment;

/* NULL for an event that stays within its world. */
const af_amendment *af_event_amendment(const AfEvent *event);

/* If it returns false with `world->job.paused` set, that is no refusal: see af_afford. */
bool af_event_apply(af_world *world, const AfEvent *event, af_error *error);

/* Of an AfEvent, for af_look_ahead. */
af_subjects af_event_subjects(const void *event);
