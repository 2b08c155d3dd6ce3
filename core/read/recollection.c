#include "core/read/recollection.h"

#include <math.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/read/explanation.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"

/* A smaller excuse or discount is not worth a mention. */
#define SHARE_TOLD 0.045

/* ", who had it from" each teller before the last. */
static const af_term *chain_of(const af_voice *v, const af_account *account)
{
    const af_term *chain = NULL;
    for (size_t i = account->hops - 1; i-- > 0;)
        chain = AF_TERM(v, "recall.chain", {"chain", chain},
                        {"teller", af_person(v, account->tellers[i])});
    return chain;
}

static void say_how(af_explanation *e, const af_trace *trace, const af_deed_told *told)
{
    const af_voice *v = &e->voice;
    const af_account *account = af_account_of(v->world, trace);
    const af_act *act = af_act_of(v->world->definition, trace);
    af_blank deed = {"deed", af_clause(v, told)};
    if (trace->is_own_lie)
        AF_EXPLAIN(e, "recall.made_up", deed);
    else if (trace->state != AF_TRACE_REMEMBERED)
        AF_EXPLAIN(e, "recall.older", deed);
    else if (account && account->hops)
        AF_EXPLAIN(e, "recall.heard", deed, {"chain", chain_of(v, account)},
                   {"teller", af_person(v, account->tellers[account->hops - 1])});
    else if (v->who == e->of || v->who == trace->target)
        AF_EXPLAIN(e, "recall.own", deed);
    else /* A death, or a goal's turn, may have come to light later. */
        AF_EXPLAIN(e, !act || act->has_no_doer ? "recall.known" : "recall.seen", deed);
}

/* Why it counts for less than such a deed usually does. */
static void say_allowances(af_explanation *e, const af_trace *trace, const AfMemory *memory)
{
    const af_voice *v = &e->voice;
    const af_act *act = af_act_of(v->world->definition, trace);
    if (memory->excused >= SHARE_TOLD)
        AF_EXPLAIN(e, trace->strife < 0 ? "recall.provoked" : "recall.deserved",
                   {"share", memory->excused < 1 ? af_percent(v, memory->excused) : NULL},
                   {"target", af_person(v, trace->target)});
    bool may_mend = trace->of_goal ? !trace->is_wrong : af_act_makes_amends(act);
    if (may_mend && trace->evidence == 0)
        AF_EXPLAIN(e, "recall.amends");
    else if (memory->discount >= SHARE_TOLD)
        AF_EXPLAIN(e, trace->count > 1 ? "recall.repeats" : "recall.repeat",
                   {"share", af_percent(v, memory->discount)});
    if (memory->mended)
        AF_EXPLAIN(e, af_unforgivable(af_constants_of(v->world), trace->gravity) > 0.5
                          ? "recall.beyond_mending"
                          : "recall.mended");
}

static void put_in_words(AfMemory *memory, af_explanation *e, const af_trace *trace)
{
    const af_voice *v = &e->voice;
    if (trace->is_ruling) {
        memory->text =
            AF_EXPLAIN(e, "recall.ruling", {"opinion", af_signed_figure(v, af_trace_ruled(trace))},
                       {"when", af_when(v, trace->learnt_ms)});
        return;
    }
    af_deed_told deed = af_deed_in(v, v->who, e->of, trace), alone = deed;
    af_voice nobody = {v->world, .arena = v->arena, .labels_of = v->who};
    alone.count = 1;
    memory->deed = af_sentence(&nobody, af_clause(&nobody, &alone));
    deed.when = af_when(v, memory->happened_ms);
    say_how(e, trace, &deed);
    if (memory->felt && memory->felt_intensity >= AF_NOTICEABLE)
        AF_EXPLAIN(e, "recall.felt", {"emotion", af_emotion_word(v, memory->felt)});
    if (trace->pardoned)
        AF_EXPLAIN(e, "recall.pardoned");
    else if (e->of && e->of != v->who && !trace->is_own_lie)
        say_allowances(e, trace, memory);
    memory->text = e->text;
}

AfMemory *af_memory_of_trace(const af_world *world, af_name who, af_name subject,
                             const af_trace *trace, af_arena *arena)
{
    const af_account *account = af_account_of(world, trace);
    int64_t now_ms = world->header.now_ms;
    AfMemory *memory = AF_NEW(arena, memory);
    memory->kind = trace->state != AF_TRACE_REMEMBERED ? AF_MEMORY_KIND_OLDER
                   : account                           ? AF_MEMORY_KIND_HEARD
                                                       : AF_MEMORY_KIND_SEEN;
    memory->id = af_text(world, trace->id);
    memory->act = af_text(world, trace->act);
    memory->actor = af_text(world, subject);
    memory->target = af_text(world, trace->target);
    memory->with = af_text(world, trace->with);
    memory->at = af_text(world, trace->at);
    memory->alleged = trace->alleged;
    memory->count = trace->count;
    memory->happened_ms = af_happened_ms(world, trace);
    memory->learnt_ms = trace->learnt_ms;
    for (size_t i = 0; account && i < account->hops; i++)
        AF_APPEND(arena, memory, tellers) = af_text(world, account->tellers[i]);
    memory->belief = account ? account->belief : 1;
    if (trace->state == AF_TRACE_REMEMBERED) {
        memory->felt = trace->felt;
        memory->felt_intensity = (float)trace->felt_intensity / AF_FELT_SCALE;
    }
    memory->weight =
        (float)(trace->state == AF_TRACE_OLDER ? fabs(af_trace_evidence(trace, now_ms))
                                               : af_exp2(af_trace_heft(trace, now_ms)));
    memory->worth = (float)af_tanh(af_trace_evidence(trace, now_ms));
    memory->accident = trace->accident;
    memory->pardoned = trace->pardoned;
    memory->gravity = trace->gravity;
    memory->excused = (float)trace->excused / AF_FELT_SCALE;
    memory->discount = (float)trace->discount / AF_FELT_SCALE;
    memory->mended = trace->is_mended;
    memory->half_life_ms = (uint64_t)trace->lasts_ms;
    af_arena scratch = {0}; /* The terms are far larger than the text. */
    af_explanation e = af_explanation_of(world, who, subject, &scratch);
    put_in_words(memory, &e, trace);
    memory->text = af_arena_text(arena, memory->text);
    memory->deed = af_arena_text(arena, memory->deed);
    af_arena_free(&scratch);
    return memory;
}

AfMemory *af_memory_of_backstory(const af_world *world, af_name who, const af_backstory *story,
                                 af_arena *arena)
{
    AfMemory *memory = AF_NEW(arena, memory);
    memory->kind = AF_MEMORY_KIND_BACKSTORY;
    memory->id = af_text(world, story->id);
    memory->actor = af_text(world, story->about);
    memory->count = 1;
    memory->belief = memory->weight = 1;
    memory->worth = story->opinion;
    af_explanation e = af_explanation_of(world, who, story->about, arena);
    memory->text = *story->text ? story->text
                                : AF_EXPLAIN(&e, "recall.backstory",
                                             {"name", af_name_term(&e.voice, story->id)});
    return memory;
}

typedef struct {
    const af_world *world;
    af_name who;
    const af_memory_filter *filter;
    AfMemories *found;
    af_arena *arena;
} search;

static void add_backstory(const af_backstory *story, void *context)
{
    search *s = context;
    if (!s->filter->about || story->about == s->filter->about)
        AF_APPEND(s->arena, s->found, memories) =
            af_memory_of_backstory(s->world, s->who, story, s->arena);
}

typedef struct {
    AfMemory *memory;
    size_t place;
} finding;

/* Among memories of one instant, the one that was made later comes first. */
static int newest_first(const void *left, const void *right)
{
    const finding *a = left, *b = right;
    return a->memory->happened_ms != b->memory->happened_ms
               ? AF_ORDER(b->memory->happened_ms, a->memory->happened_ms)
               : AF_ORDER(b->place, a->place);
}

AfMemories *af_recollect(const af_world *world, af_name who, const af_memory_filter *filter,
                         af_arena *arena)
{
    search s = {world, who, filter, AF_NEW(arena, memories), arena};
    AF_ARRAY(finding) lived = {0};
    AF_EACH_NEAR_BOND (bond, world, who) {
        AF_EACH_TRACE (trace, bond) {
            int64_t happened_ms = af_happened_ms(world, trace);
            if (trace->state == AF_TRACE_REMEMBERED &&
                (!filter->act || trace->act == filter->act) &&
                (!filter->about || bond->subject == filter->about ||
                 trace->target == filter->about) &&
                happened_ms >= filter->since_ms && happened_ms <= filter->until_ms) {
                finding next = {af_memory_of_trace(world, who, bond->subject, trace, arena),
                                lived.count};
                AF_PUSH(&lived) = next;
            }
        }
    }
    AF_SORT(&lived, newest_first);
    AF_EACH (next, &lived)
        AF_APPEND(arena, s.found, memories) = next->memory;
    free(lived.items);
    if (!filter->act && filter->since_ms == INT64_MIN && filter->until_ms == INT64_MAX)
        af_backstory_visit(world, who, add_backstory, &s);
    return s.found;
}
