#include "core/read/told.h"

#include "core/read/narration.h"

enum { TOLD_MAX = 100 }; /* In one answer. */

static char *copy_of(const af_world *world, af_name name, af_arena *arena)
{
    return af_arena_text(arena, af_text(world, name));
}

static char *sentence(const af_world *world, const af_telling *telling, af_arena *arena)
{
    af_arena scratch = {0};
    af_voice voice = {world, telling->teller, .arena = &scratch};
    af_deed_told deed = af_deed_in(&voice, telling->teller, telling->actor, telling->trace);
    deed.count = 1;
    deed.actors = telling->actors.items;
    deed.actor_count = telling->actors.count > 1 ? telling->actors.count : 0;
    char *text = af_arena_text(
        arena, AF_SENTENCE(&voice, "told", {"teller", af_person(&voice, telling->teller)},
                           {"listener", af_person(&voice, telling->listener)},
                           {"deed", af_clause(&voice, &deed)}));
    af_arena_free(&scratch);
    return text;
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
