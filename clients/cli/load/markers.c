#include "clients/cli/load/markers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "clients/cli/load/workloads.h"

/* Each axis of the mood is a digit. A step of 2/16 is well past a subscription's threshold. */
enum { BASE = 16, SERIALS = BASE * BASE * BASE };

static float axis_of(uint32_t digit)
{
    return (float)(digit % BASE) * 2 / BASE - 1;
}

static uint32_t digit_of(float axis)
{
    return (uint32_t)lroundf((axis + 1) * BASE / 2);
}

static AfEvent *set_serial(const af_marker *marker, af_crowd *crowd, uint32_t serial)
{
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_MOOD);
    event->mood->n_to = 1;
    event->mood->to = af_load_only(crowd, (char *)marker->name);
    AfPad *mood = event->mood->mood = AF_NEW(&crowd->arena, pad);
    mood->pleasure = axis_of(serial);
    mood->arousal = axis_of(serial / BASE);
    mood->dominance = axis_of(serial / BASE / BASE);
    return event;
}

AfRequest af_marker_spawn(af_marker *marker, af_crowd *crowd, uint32_t number)
{
    snprintf(marker->name, sizeof marker->name, "load_marker%u", number);
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_SPAWN);
    event->spawn->name = marker->name;
    event->spawn->profile = AF_NEW(&crowd->arena, profile);
    AfMoodSettings *steady = event->spawn->profile->mood = AF_NEW(&crowd->arena, mood_settings);
    steady->has_half_life_case = AF_MOOD_SETTINGS__HAS_HALF_LIFE_HALF_LIFE_MS;
    steady->half_life_ms = 100 * AF_YEAR_MS;
    AfRequest request = af_load_publish(crowd, 2);
    AfPublish *batch = request.publish;
    batch->events[batch->n_events++] = event;
    batch->events[batch->n_events++] = set_serial(marker, crowd, 0);
    return request;
}

AfEvent *af_marker_event(const af_marker *marker, af_crowd *crowd)
{
    uint32_t ahead = marker->due.count + 1;
    return ahead < SERIALS ? set_serial(marker, crowd, marker->seen + ahead) : NULL;
}

size_t af_marker_shown(const af_marker *marker, const AfCharacterState *state)
{
    uint32_t serial = digit_of(state->pleasure) +
                      BASE * (digit_of(state->arousal) + BASE * digit_of(state->dominance));
    size_t ahead = (serial - marker->seen) % SERIALS;
    return ahead <= marker->due.count ? ahead : 0; /* A daemon that has crashed may be behind. */
}

void af_marker_forget(af_marker *marker, size_t count)
{
    if (!count)
        return;
    marker->seen += count;
    marker->due.count -= count;
    memmove(marker->due.items, marker->due.items + count, marker->due.count * sizeof(double));
}
