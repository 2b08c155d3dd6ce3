#include "core/read/describe/rated_memories.h"

#include <math.h>

#include "core/read/describe/episodes.h"
#include "core/read/recollection.h"
#include "core/rules/memory/memory.h"

enum { MEMORIES_TOLD = 6 };

static const char *key_of(const af_speech *s, const af_recalled *deed)
{
    const af_trace *trace = deed->trace;
    const af_act *act = af_act_of(s->world->definition, trace);
    const char *how = trace->account ? "heard" : "seen";
    bool has_target = trace->target && trace->target != deed->actor;
    if (trace->of_goal || (!act && af_catalog_get(&s->world->definition->goals, trace->act)))
        return "memory.goal";
    if (act && act->has_no_doer)
        return AF_KEY(s, "memory.%s.%s", how, act->kills ? "died" : "returned");
    if (deed->actor == s->who)
        return has_target ? "memory.did.to" : "memory.did";
    return AF_KEY(s, "memory.%s%s", how,
                  !has_target               ? ""
                  : trace->target == s->who ? ".me"
                                            : ".to");
}

static void say_deed(af_speech *s, const af_recalled *deed, double importance)
{
    const af_voice *voice = s->voice;
    const af_trace *trace = deed->trace;
    const af_account *account = af_account_of(s->world, trace);
    const AfMemory *memory = af_recalled_message(s, deed);
    const af_term *act = af_word_for(voice, memory->act);
    af_deed_told told = {trace->act, trace->of_goal, deed->actor, .target = trace->target,
                         .when = af_when(voice, deed->happened_ms)};
    AF_SAY(s, importance, key_of(s, deed), {"deed", af_clause(voice, &told)}, {"act", act},
           {"goal", act}, {"actor", af_person_by_name(voice, deed->actor)},
           {"target", af_person_by_name(voice, trace->target)},
           {"teller", af_person_by_name(voice, account ? account->tellers[account->hops - 1] : 0)},
           {"when", told.when});
    if (trace->with)
        AF_SAY_ASIDE(s, 0.9, "memory.with", {"thing", af_thing(voice, trace->with)});
    if (trace->at)
        AF_SAY_ASIDE(s, 0.7, "memory.at", {"place", af_place(voice, trace->at)});
    if (trace->accident)
        AF_SAY_ASIDE(s, 1, "memory.accident");
    if (trace->pardoned)
        AF_SAY_ASIDE(s, 1, "memory.pardoned");
    else if (memory->excused >= 0.5f && deed->actor != s->who)
        AF_SAY_ASIDE(s, 1, "memory.excused");
    if (trace->count > 1)
        AF_SAY_ASIDE(s, 0.8, "memory.repeated", {"count", af_figure(voice, trace->count, 0)});
    if (memory->felt && memory->felt_intensity >= AF_NOTICEABLE)
        AF_SAY_ASIDE(s, 0.5, "memory.felt", {"emotion", af_emotion_word(voice, memory->felt)});
}

/* Whatever concerns the one who is asked about comes before all else. */
static double importance_of(const af_speech *s, const af_episode *episode)
{
    return (s->of && af_episode_concerns(episode, s->of) ? 0.5 : 0.15) + 0.3 * episode->deed.weight;
}

void af_say_rated_memories(af_speech *s)
{
    AF_EACH (episode, &s->history)
        episode->is_told = false;
    for (int told = 0; told < MEMORIES_TOLD; told++) {
        af_episode *best = NULL;
        AF_EACH (episode, &s->history)
            if (!episode->is_told && (!best || importance_of(s, episode) >= importance_of(s, best)))
                best = episode;
        if (!best)
            break;
        best->is_told = true;
        say_deed(s, &best->deed, importance_of(s, best));
        for (size_t i = 0; i < best->amends_count; i++)
            say_deed(s, &best->amends[i], importance_of(s, best));
    }
    af_say_backstory(s, AF_NEW(s->arena, description));
}
