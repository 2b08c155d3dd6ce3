#include "core/read/recollection.h"

#include <math.h>
#include <stdio.h>

#include "core/model/gravity.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/world/labels.h"

/* A smaller excuse or discount is not worth a mention. */
#define SHARE_TOLD 0.045

/* The largest that it holds, or a second. */
static int64_t unit_of(int64_t span_ms)
{
    static const int64_t units[] = {AF_YEAR_MS, AF_DAY_MS, AF_HOUR_MS, AF_MINUTE_MS};
    for (size_t i = 0; i < AF_COUNT(units); i++)
        if (span_ms >= units[i])
            return units[i];
    return AF_SECOND_MS;
}

af_word af_roughly(int64_t span_ms)
{
    int64_t unit = unit_of(span_ms);
    return af_duration_text(AF_GREATER((span_ms + unit / 2) / unit, 1) * unit);
}

af_word af_ago(const af_world *world, int64_t then_ms)
{
    int64_t age_ms = world->header.now_ms - then_ms;
    af_word ago = {"just now"};
    if (age_ms >= AF_SECOND_MS)
        snprintf(ago.text, sizeof ago.text, "%.32s ago",
                 af_duration_text(age_ms - age_ms % unit_of(age_ms)).text);
    return ago;
}

char *af_sentence_end(af_buffer *text, af_arena *arena)
{
    char *sentence = af_arena_printf(arena, "%s.", (char *)text->bytes);
    af_buffer_free(text);
    return sentence;
}

static const char *or_someone(const af_world *world, const char *name)
{
    return *name ? af_called_by_text(world, name) : "someone";
}

static void say_how(af_buffer *text, const af_world *world, const AfMemory *memory, const char *who,
                    bool is_own)
{
    if (memory->kind == AF_MEMORY_KIND_OLDER) {
        af_buffer_printf(text, "Among older things, %s has forgotten the details of ", who);
    } else if (memory->kind == AF_MEMORY_KIND_SEEN) {
        af_buffer_printf(text, "%s %s ", who, is_own ? "remembers" : "saw");
    } else {
        af_buffer_printf(text, "%s heard from %s", who,
                         or_someone(world, memory->tellers[memory->n_tellers - 1]));
        for (size_t i = memory->n_tellers - 1; i-- > 0;)
            af_buffer_printf(text, ", who had it from %s%s", or_someone(world, memory->tellers[i]),
                             i ? "" : ",");
        af_buffer_printf(text, " of ");
    }
}

char *af_deed_text(const af_world *world, af_name who, af_name subject, const af_trace *trace,
                   af_arena *arena)
{
    const af_act *act = af_act_of(world->definition, trace);
    bool is_goal =
        trace->of_goal || (!act && af_catalog_get(&world->definition->goals, trace->act));
    bool is_plain = !trace->target || (act ? act->has_no_doer : trace->target == who);
    const char *to = is_plain ? "" : act && act->effect < 0 ? " against " : " toward ";
    return af_arena_printf(
        arena, "%s's %s%s%s%s%s", or_someone(world, af_text(world, subject)),
        trace->accident ? "accidental " : "", is_goal ? "part in what became of the goal " : "",
        af_text(world, trace->act), to, *to ? af_called(world, trace->target) : "");
}

static void say_excuse(af_buffer *text, const af_world *world, const char *who,
                       const af_trace *trace, const AfMemory *memory)
{
    af_buffer_printf(text, "; %s excuses ", who);
    if (memory->excused < 1)
        af_buffer_printf(text, "%.0f%% of ", 100 * memory->excused);
    af_buffer_printf(text, "it, since %s %s",
                     *memory->target ? af_called(world, trace->target) : "its target",
                     trace->strife < 0 ? "started it" : "had it coming");
}

/* Why it counts for less than such a deed usually does. */
static void say_allowances(af_buffer *text, const af_world *world, const char *who,
                           const af_trace *trace, const AfMemory *memory)
{
    const af_act *act = af_act_of(world->definition, trace);
    if (memory->excused >= SHARE_TOLD)
        say_excuse(text, world, who, trace, memory);
    bool may_mend = trace->of_goal ? !trace->is_wrong : act && (act->apology || act->undoes.count);
    if (may_mend && trace->evidence == 0)
        af_buffer_printf(text, "; amends only lessen a wrong, and earn nothing of their own");
    else if (memory->discount >= SHARE_TOLD)
        af_buffer_printf(text, "; as a repeat, %s counted for %.0f%% less",
                         trace->count > 1 ? "the last" : "it", 100 * memory->discount);
    if (memory->mended && af_unforgivable(af_constants_of(world), trace->gravity) > 0.5)
        af_buffer_printf(text, "; amends do little for so grave a wrong");
    else if (memory->mended)
        af_buffer_printf(text, "; %s has made up for part of it", or_someone(world, memory->actor));
}

void af_say_circumstances(af_buffer *text, const af_world *world, const af_trace *trace)
{
    if (trace->with)
        af_buffer_printf(text, ", with %s", af_called(world, trace->with));
    if (trace->at)
        af_buffer_printf(text, ", at %s", af_called(world, trace->at));
}

static char *sentence(const af_world *world, af_name who, af_name subject, const af_trace *trace,
                      const AfMemory *memory, af_arena *arena)
{
    if (trace->is_ruling)
        return af_arena_printf(arena, "The game set %s's opinion of %s to %+.2f %s.",
                               af_called(world, who), af_called(world, subject),
                               af_trace_ruled(trace), af_ago(world, trace->learnt_ms).text);
    af_buffer text = {0};
    say_how(&text, world, memory, af_called(world, who), who == subject || who == trace->target);
    af_buffer_printf(&text, "%s", af_deed_text(world, who, subject, trace, arena));
    af_say_circumstances(&text, world, trace);
    if ((trace->with || trace->at) && trace->count == 1)
        af_buffer_printf(&text, ",");
    if (trace->count > 1)
        af_buffer_printf(&text, ", %u times, the last", trace->count);
    af_buffer_printf(&text, " %s", af_ago(world, memory->happened_ms).text);
    if (memory->felt && memory->felt_intensity >= AF_NOTICEABLE)
        af_buffer_printf(&text, ", and felt %s", AF_WORD(emotion, memory->felt));
    if (trace->pardoned)
        af_buffer_printf(&text, "; it is pardoned");
    else if (subject && subject != who)
        say_allowances(&text, world, af_called(world, who), trace, memory);
    return af_sentence_end(&text, arena);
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
    memory->weight = (float)exp2(af_trace_heft(trace, now_ms));
    memory->worth = (float)tanh(af_trace_evidence(trace, now_ms));
    memory->accident = trace->accident;
    memory->pardoned = trace->pardoned;
    memory->gravity = trace->gravity;
    memory->excused = (float)trace->excused / AF_FELT_SCALE;
    memory->discount = (float)trace->discount / AF_FELT_SCALE;
    memory->mended = trace->is_mended;
    memory->half_life_ms = (uint64_t)trace->lasts_ms;
    memory->text = sentence(world, who, subject, trace, memory, arena);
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
    memory->text = *story->text ? story->text
                                : af_arena_printf(arena, "%s remembers %s.", af_called(world, who),
                                                  memory->id);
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
