/* Decides whether an incident concerns the name that a history is about. It is asked of every
 * event of a replay, so for one name it compares texts and looks up nothing. */
#pragma once

#include "core/past/chronicle/incident.h"

typedef struct {
    const char *text; /* Empty for everyone. */
    af_name name;     /* 0 while the world does not know it. */
    bool is_character, is_group;
} af_focus;

/* Follows the name into the world as it is now. It holds no name, since that would keep one alive.
 */
void af_focus_update(af_focus *focus, const af_world *world);

/* Itself or by one of its groups; and a group, by any of its members. */
bool af_focus_has_part(const af_focus *focus, const af_world *world, const af_incident *incident,
                       af_incident_part part);
/* It remembers that name or has a tie to it; of a group, any member does. */
bool af_focus_knows(const af_focus *focus, const af_world *world, const char *text);
/* It has any part, or is reached. */
bool af_focus_is_concerned(const af_focus *focus, const af_world *world,
                           const af_incident *incident);
