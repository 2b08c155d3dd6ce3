#include "core/world/job/touched.h"

#include <assert.h>

enum { KEPT_CAPACITY_MAX = 4096 };

/* The names are held so that their ids cannot pass to other names before the list is read. */
void af_touched_add(af_world *world, af_touch touch)
{
    assert(world->touched.watched);
    af_name_hold(&world->names, touch.name);
    af_name_hold(&world->names, touch.subject);
    AF_PUSH(&world->touched.list) = touch;
}

uint32_t af_touched_holding(const af_world *world, af_name name)
{
    uint32_t holders = 0;
    AF_EACH (touch, &world->touched.list)
        holders += (touch->name == name) + (touch->subject == name);
    return holders;
}

void af_touched_clear(af_world *world)
{
    af_touched *touched = &world->touched;
    AF_EACH (touch, &touched->list) {
        af_name_release(&world->names, touch->name);
        af_name_release(&world->names, touch->subject);
    }
    touched->list.count = 0;
    if (touched->list.capacity > KEPT_CAPACITY_MAX) {
        free(touched->list.items);
        *touched = (af_touched){.watched = touched->watched};
    }
}
