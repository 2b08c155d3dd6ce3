#include "core/read/description_memories.h"

#include <math.h>
#include <string.h>

#include "core/read/recollection.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"

enum { MEMORIES_TOLD = 6 };
#define BACKSTORY_WEIGHT_MIN 0.3 /* It was worth writing, whatever it does to an opinion. */

static const char *when(const af_speech *s, int64_t then_ms)
{
    af_voice voice = af_speech_voice(s);
    return af_fragment(&voice, af_when(&voice, then_ms));
}

static const char *key_of(const af_speech *s, const AfMemory *memory)
{
    const af_definition *definition = s->world->definition;
    const char *me = af_text(s->world, s->who);
    af_name act = af_name_find(&s->world->names, memory->act);
    bool has_target = *memory->target && strcmp(memory->target, memory->actor) != 0;
    const af_act *known = af_act_of(definition, &(af_trace){.act = act});
    if ((!known || known->is_standard) && af_catalog_get(&definition->goals, act))
        return "memory.goal";
    if (known && known->has_no_doer)
        return AF_KEY(s, "memory.%s.%s", memory->n_tellers ? "heard" : "seen",
                      known->kills ? "died" : "returned");
    if (!strcmp(memory->actor, me))
        return has_target ? "memory.did.to" : "memory.did";
    return AF_KEY(s, "memory.%s%s", memory->n_tellers ? "heard" : "seen",
                  !has_target                   ? ""
                  : !strcmp(memory->target, me) ? ".me"
                                                : ".to");
}

static void say_deed(af_speech *s, const AfMemory *memory, double importance)
{
    const char *act = af_speech_word(s, memory->act),
               *teller = memory->n_tellers ? memory->tellers[memory->n_tellers - 1] : "";
    af_say(s, AF_TOPIC_MEMORIES, importance,
           AF_PHRASE(s, key_of(s, memory), "act", act, "goal", act, "actor",
                     af_speech_name(s, memory->actor), "target", af_speech_name(s, memory->target),
                     "teller", af_speech_name(s, teller), "when", when(s, memory->happened_ms)));
    if (*memory->with)
        af_say_aside(s, 0.9, AF_PHRASE(s, "memory.with", "thing", af_speech_name(s, memory->with)));
    if (*memory->at)
        af_say_aside(s, 0.7, AF_PHRASE(s, "memory.at", "place", af_speech_name(s, memory->at)));
    if (memory->accident)
        af_say_aside(s, 1, AF_PHRASE(s, "memory.accident", NULL));
    if (memory->pardoned)
        af_say_aside(s, 1, AF_PHRASE(s, "memory.pardoned", NULL));
    else if (memory->excused >= 0.5f && strcmp(memory->actor, af_text(s->world, s->who)) != 0)
        af_say_aside(s, 1, AF_PHRASE(s, "memory.excused", NULL));
    if (memory->count > 1)
        af_say_aside(s, 0.8,
                     AF_PHRASE(s, "memory.repeated", "count", AF_KEY(s, "%u", memory->count)));
    if (memory->felt && memory->felt_intensity >= AF_NOTICEABLE)
        af_say_aside(s, 0.5,
                     AF_PHRASE(s, "memory.felt", "emotion", af_speech_emotion(s, memory->felt)));
}

typedef struct {
    const AfMemory *memory;
    double importance;
} candidate;

typedef struct {
    af_speech *speech;
    candidate best[MEMORIES_TOLD + 1]; /* The last is where the one that loses its place goes. */
    size_t count;
} shortlist;

/* Whatever concerns the one who is asked about comes before all else. */
static void offer(shortlist *list, const AfMemory *memory, double weight, bool is_relevant)
{
    candidate new = {memory, (is_relevant ? 0.5 : 0.15) + 0.3 * fmin(weight, 1)};
    size_t at = list->count;
    for (; at && list->best[at - 1].importance < new.importance; at--)
        list->best[at] = list->best[at - 1];
    list->best[at] = new;
    list->count += list->count < MEMORIES_TOLD;
}

static void offer_backstory(const af_backstory *story, void *context)
{
    const af_speech *s = ((shortlist *)context)->speech;
    AfMemory *memory = af_memory_of_backstory(s->world, s->who, story, s->arena);
    memory->text = *story->text ? story->text : memory->id;
    offer(context, memory, fmax(fabsf(story->opinion), BACKSTORY_WEIGHT_MIN),
          af_backstory_is_about(s->world, story, s->of));
}

void af_say_memories(af_speech *s)
{
    shortlist list = {.speech = s};
    af_memory_filter deeds = {.since_ms = INT64_MIN, .until_ms = s->world->header.now_ms};
    const AfMemories *found = af_recollect(s->world, s->who, &deeds, s->arena);
    const char *of = s->of && s->of != AF_STRANGER ? af_text(s->world, s->of) : NULL;
    for (size_t i = 0; i < found->n_memories; i++) {
        const AfMemory *memory = found->memories[i];
        offer(&list, memory, memory->weight,
              of && (!strcmp(memory->actor, of) || !strcmp(memory->target, of)));
    }
    af_backstory_visit(s->world, s->who, offer_backstory, &list);
    for (const candidate *told = list.best; told < list.best + list.count; told++) {
        if (told->memory->kind == AF_MEMORY_KIND_BACKSTORY)
            af_say(s, AF_TOPIC_MEMORIES, told->importance,
                   AF_PHRASE(s, "memory.backstory", "text", af_speech_name(s, told->memory->text)));
        else
            say_deed(s, told->memory, told->importance);
    }
}
