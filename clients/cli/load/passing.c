#include "clients/cli/load/passing.h"

#include "clients/cli/load/workloads.h"

enum { WITNESSES = 8, ROAMS_ONE_IN = 5 };

/* 36 bytes, as a UUID has. */
static char *player_name(af_crowd *crowd, uint32_t player)
{
    static const char pattern[] = "00000000-5e1f-4a7c-8d32-b96c04e7a1f5";
    char *name = af_arena_copy(&crowd->arena, pattern, sizeof pattern);
    for (int digit = 0; digit < 8; digit++, player >>= 4)
        name[digit] = "0123456789abcdef"[player & 15];
    return name;
}

/* There are as many players as characters, and each haunts the street of the same place. */
static AfEvent *passing_deed(af_crowd *crowd)
{
    uint32_t player = af_crowd_below(crowd, crowd->characters);
    uint32_t near =
        af_crowd_below(crowd, ROAMS_ONE_IN) ? player : af_crowd_below(crowd, crowd->characters);
    uint32_t first = near - near % AF_STREET,
             size = AF_LESSER(crowd->characters - first, (uint32_t)AF_STREET);
    uint32_t present = AF_LESSER(size, WITNESSES + 1u), street[AF_STREET];
    for (uint32_t i = 0; i < size; i++)
        street[i] = first + i;
    char **names;
    AF_NEW_ARRAY(&crowd->arena, names, present);
    for (uint32_t i = 0; i < present; i++) {
        uint32_t *drawn = &street[af_crowd_below(crowd, size - i)];
        names[i] = af_crowd_character(crowd, *drawn);
        *drawn = street[size - i - 1];
    }
    AfEvent *event = af_load_event(crowd, AF_EVENT__KIND_ACT);
    AfDeed *deed = event->act;
    deed->act = crowd->acts.items[af_crowd_below(crowd, crowd->acts.count)];
    deed->by = player_name(crowd, player);
    deed->to = names;
    deed->n_to = 1;
    deed->seen_by = names + 1;
    deed->n_seen_by = present - 1;
    return event;
}

AfRequest af_passing_next(af_crowd *crowd, uint32_t count)
{
    AfRequest request = af_load_publish(crowd, count);
    const ProtobufCMessageDescriptor *type =
        af_load_type_up_to(crowd, &af_deed__descriptor, "seen_by");
    for (AfPublish *batch = request.publish; batch->n_events < count;) {
        AfEvent *event = batch->events[batch->n_events++] = passing_deed(crowd);
        event->act->base.descriptor = type;
    }
    return request;
}
