#include "core/read/told.h"

#include "core/read/recollection.h"
#include "core/world/labels.h"

enum { TOLD_MAX = 100 }; /* In one answer. */

static char *copy_of(const af_world *world, af_name name, af_arena *arena)
{
    return af_arena_text(arena, af_text(world, name));
}

static char *sentence(const af_world *world, const af_telling *telling, af_arena *arena)
{
    af_buffer text = {0};
    af_buffer_printf(&text, "%s told %s of %s", af_called(world, telling->teller),
                     af_called(world, telling->listener),
                     af_deed_text(world, telling->teller, telling->actor, telling->trace, arena));
    af_say_circumstances(&text, world, telling->trace);
    const char *before = ", done together with ";
    AF_EACH (actor, &telling->actors) {
        if (*actor != telling->actor) {
            af_buffer_printf(&text, "%s%s", before, af_called(world, *actor));
            before = " and ";
        }
    }
    return af_sentence_end(&text, arena);
}

AfTold *af_told_of(const af_world *world, const af_telling *telling, af_arena *arena)
{
    const af_trace *trace = telling->trace;
    AfTold *told = AF_NEW(arena, told);
    told->time_ms = world->header.now_ms;
    told->by = copy_of(world, telling->teller, arena);
    told->to = copy_of(world, telling->listener, arena);
    told->act = copy_of(world, trace->act, arena);
    if (telling->actor)
        AF_APPEND(arena, told, actors) = copy_of(world, telling->actor, arena);
    AF_EACH (actor, &telling->actors)
        if (*actor != telling->actor)
            AF_APPEND(arena, told, actors) = copy_of(world, *actor, arena);
    told->target = copy_of(world, trace->target, arena);
    told->id = copy_of(world, trace->id, arena);
    told->belief = telling->belief;
    told->text = sentence(world, telling, arena);
    return told;
}

void af_told_hand_over(const af_world *world, size_t event, AfPublished *result, af_arena *arena)
{
    size_t listed = AF_LESSER(world->job.tellings.count, TOLD_MAX - result->n_told);
    for (size_t i = 0; i < listed; i++) {
        AfTold *told = af_told_of(world, &world->job.tellings.items[i], arena);
        told->event = event;
        AF_APPEND(arena, result, told) = told;
    }
    result->told_omitted += world->job.tellings.count - listed;
}
