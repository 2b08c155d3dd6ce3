#include "core/read/describe/episodes.h"
#include "core/rules/memory/ties.h"

#include <math.h>
#include <string.h>

#include "core/read/recollection.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/social/bereavement.h"
#include "core/world/bonds.h"

/* These figures, and each importance below, are our own. */
#define WORTH_TELLING 0.12       /* Of a deed that concerns nobody who is asked about. */
#define BACKSTORY_WEIGHT_MIN 0.3 /* It was worth writing, whatever it does to an opinion. */
#define GRAVE 0.35
#define FOLLOWS_WITHIN_MS (7 * AF_DAY_MS)
enum { ROUTINES_TOLD = 2, OTHERS_TOLD = 4, BACKSTORIES_TOLD = 4, CHOSEN_MAX = 8 };
enum { PASSAGE_BYTES_MIN = 250 };

AfMemory *af_recalled_message(const af_speech *s, const af_recalled *deed)
{
    return af_memory_of_trace(s->world, s->who, deed->actor, deed->trace, s->arena);
}

static af_deed_told deed_of(const af_speech *s, const af_recalled *deed)
{
    af_deed_told told = af_deed_in(s->voice, s->who, deed->actor, deed->trace);
    told.when = af_when(s->voice, deed->happened_ms);
    return told;
}

static af_term *sentence_of(const af_speech *s, const af_recalled *deed, const af_deed_told *told)
{
    const af_account *account = af_account_of(s->world, deed->trace);
    af_term *clause = af_clause(s->voice, told);
    return account ? AF_TERM(s->voice, "told.heard", {"deed", clause},
                             {"teller", af_person(s->voice, account->tellers[account->hops - 1])})
                   : AF_TERM(s->voice, "told.seen", {"deed", clause});
}

af_term *af_episode_term(const af_speech *s, const af_episode *episode)
{
    const af_recalled *deed = &episode->deed;
    af_deed_told told = deed_of(s, deed);
    if (!episode->is_routine)
        return sentence_of(s, deed, &told);
    /* "A regular customer" is so to the speaker. A tie says better what they are. */
    bool is_to_me = deed->actor && deed->actor != s->who && told.target == s->who;
    af_term *routine =
        is_to_me && !af_tie(s->world, s->who, deed->actor) ? af_routine(s->voice, &told) : NULL;
    if (routine)
        return AF_TERM(
            s->voice, "told.routine", {"actor", af_person(s->voice, deed->actor)},
            {"routine", routine},
            {"late", af_flag(s->voice, af_believes_dead(s->world, s->who, deed->actor))});
    told.with = told.at = 0;
    told.count = episode->count;
    return sentence_of(s, deed, &told);
}

static af_term *bare_clause(const af_speech *s, const af_recalled *deed)
{
    af_deed_told told = deed_of(s, deed);
    told.when = NULL;
    told.at = 0;
    return af_clause(s->voice, &told);
}

af_term *af_contrast_term(const af_speech *s, const af_episode *good, const af_episode *bad)
{
    if (!good || good->deed.trace->account || bad->deed.trace->account)
        return af_episode_term(s, bad);
    return AF_TERM(s->voice, "told.both", {"good", bare_clause(s, &good->deed)},
                   {"bad", bare_clause(s, &bad->deed)});
}

/* Where a story has got to. */
typedef struct {
    int64_t last_ms;
    bool may_go_on; /* With "later", which is not said twice running. */
} thread;

static void say_deed(af_speech *s, const af_episode *episode, double importance, thread *story)
{
    const af_recalled *deed = &episode->deed;
    af_remark *remark = af_say(s, importance, af_episode_term(s, episode));
    int64_t gap_ms = deed->happened_ms - story->last_ms;
    bool goes_on = story->may_go_on && gap_ms >= 0 && gap_ms < FOLLOWS_WITHIN_MS &&
                   episode->count == 1 && !deed->trace->account;
    if (goes_on) {
        af_deed_told told = deed_of(s, deed);
        told.when = NULL;
        told.lead = AF_TERM(s->voice, gap_ms < AF_HOUR_MS ? "told.then" : "told.later");
        remark->alone = remark->term;
        remark->term = sentence_of(s, deed, &told);
    }
    *story = (thread){deed->happened_ms, !goes_on};
}

static AfEpisode *say_episode(af_speech *s, af_episode *episode, double importance, thread *story)
{
    const af_trace *trace = episode->deed.trace;
    size_t first = s->remarks.count;
    AfEpisode *data = AF_NEW(s->arena, episode);
    data->memory = af_recalled_message(s, &episode->deed);
    data->memory->count = episode->count;
    AF_EACH (other, &s->history)
        other->is_told |= af_episodes_are_one(episode, other);
    say_deed(s, episode, importance, story);
    if (!trace->pardoned && data->memory->excused >= 0.5f && episode->deed.actor != s->who)
        AF_SAY_ASIDE(s, 1, "memory.excused");
    for (size_t i = 0; i < episode->amends_count; i++) {
        const af_recalled *amends = &episode->amends[i];
        af_deed_told told = deed_of(s, amends);
        if (told.count == 1)
            told.when = af_after(s->voice, story->last_ms, amends->happened_ms);
        /* It goes without saying that an apology is to the one who was wronged. */
        if (amends->is_apology && told.target == trace->target)
            told.is_target_understood = true;
        af_say_aside(s, 1, sentence_of(s, amends, &told));
        story->last_ms = amends->happened_ms;
        AF_APPEND(s->arena, data, amends) = af_recalled_message(s, amends);
    }
    if (trace->pardoned)
        AF_SAY_ASIDE(s, 1, "memory.pardoned");
    data->text = af_speech_since(s, first);
    return data;
}

typedef struct {
    af_name of; /* 0 for anyone. */
    bool is_routine;
    size_t most;
} wanted;

static bool is_wanted(const af_speech *s, wanted want, const af_episode *episode)
{
    const af_recalled *deed = &episode->deed;
    if (episode->is_told || episode->is_routine != want.is_routine)
        return false;
    if (!want.of)
        return deed->weight >= WORTH_TELLING;
    bool is_between =
        deed->actor == s->who ? deed->trace->target == want.of : deed->actor == want.of;
    if (is_between && !deed->trace->account)
        return want.of == s->of || want.is_routine || deed->weight >= WORTH_TELLING;
    if (is_between)
        return want.of == s->of || deed->weight >= WORTH_TELLING;
    /* What others did to them is part of their story only if it was grave. */
    return want.of == s->of && deed->trace->target == want.of &&
           (deed->weight >= GRAVE || episode == af_history_death(&s->history, s->world, want.of));
}

/* Puts the weightiest that are wanted in `chosen`, oldest first, and returns how many. */
static size_t choose(const af_speech *s, wanted want, af_episode **chosen)
{
    size_t count = 0;
    AF_EACH (episode, &s->history) {
        if (!is_wanted(s, want, episode) ||
            (count && af_episodes_are_one(chosen[count - 1], episode)))
            continue;
        chosen[count++] = episode;
        if (count <= AF_LESSER(want.most, (size_t)CHOSEN_MAX))
            continue;
        size_t least = 0;
        for (size_t i = 1; i < count; i++)
            least = chosen[i]->deed.weight < chosen[least]->deed.weight ? i : least;
        memmove(chosen + least, chosen + least + 1, (--count - least) * sizeof(af_episode *));
    }
    return count;
}

void af_say_history(af_speech *s, af_name of, size_t most, double importance, AfAcquaintance *data)
{
    af_episode *chosen[CHOSEN_MAX + 1];
    size_t count = choose(s, (wanted){of, true, ROUTINES_TOLD}, chosen);
    for (size_t i = 0; i < count; i++)
        AF_APPEND(s->arena, data, routine) =
            say_episode(s, chosen[i], 0.6 * importance, &(thread){0});
    thread story = {0};
    count = choose(s, (wanted){of, false, most}, chosen);
    for (size_t i = 0; i < count; i++)
        AF_APPEND(s->arena, data, history) =
            say_episode(s, chosen[i], importance * (0.65 + 0.3 * chosen[i]->deed.weight), &story);
}

typedef struct {
    const af_speech *speech;
    struct {
        af_backstory story;
        double importance;
    } best[BACKSTORIES_TOLD + 1]; /* The last is where the one that loses its place goes. */
    size_t count;
} shortlist;

/* Whatever concerns the one who is asked about comes before all else. */
static void offer_backstory(const af_backstory *story, void *context)
{
    shortlist *list = context;
    const af_speech *s = list->speech;
    double importance = (af_backstory_is_about(s->world, story, s->of) ? 0.5 : 0.15) +
                        0.3 * fmax(fabsf(story->opinion), BACKSTORY_WEIGHT_MIN);
    size_t at = list->count;
    for (; at && list->best[at - 1].importance < importance; at--)
        list->best[at] = list->best[at - 1];
    list->best[at].story = *story;
    list->best[at].importance = importance;
    list->count += list->count < BACKSTORIES_TOLD;
}

/* Where to cut a text after `least` bytes: at the end of a sentence or a line, or between words if
 * none comes soon. */
static size_t passage_length(const char *text, size_t least)
{
    static const char *const ends[] = {". ", "! ", "? ", ".\" ", "\n", "\u3002"};
    size_t length = strnlen(text, least);
    for (; text[length] && (length < 2 * least || text[length] != ' '); length++)
        for (size_t i = 0; i < AF_COUNT(ends); i++)
            if (strncmp(text + length, ends[i], strlen(ends[i])) == 0)
                return length + strcspn(ends[i], " \n");
    return length;
}

/* A long text is said in passages, so that `max_bytes` keeps its beginning. They grow, because the
 * work of fitting goes with the square of their number. */
static void say_story(af_speech *s, double importance, const char *text)
{
    for (const char *rest = text; *rest; rest += strspn(rest, " \r\n")) {
        size_t length =
            passage_length(rest, AF_GREATER(PASSAGE_BYTES_MIN, (size_t)(rest - text) / 2));
        af_term *passage = af_players_text(s->voice, AF_KEY(s, "%.*s", (int)length, rest));
        if (rest == text)
            AF_SAY(s, importance, "memory.backstory", {"text", passage});
        else
            af_say_aside(s, 1, passage);
        rest += length;
    }
}

void af_say_backstory(af_speech *s, AfDescription *data)
{
    shortlist list = {.speech = s};
    af_backstory_visit(s->world, s->who, offer_backstory, &list);
    for (size_t i = 0; i < list.count; i++) {
        const af_backstory *story = &list.best[i].story;
        const char *text = *story->text ? story->text : af_text(s->world, story->id);
        size_t first = s->remarks.count;
        say_story(s, list.best[i].importance, text);
        AfEpisode *told = AF_APPEND(s->arena, data, memories) = AF_NEW(s->arena, episode);
        told->memory = af_memory_of_backstory(s->world, s->who, story, s->arena);
        told->text = af_speech_since(s, first);
    }
}

void af_say_other_memories(af_speech *s, AfDescription *data)
{
    af_say_backstory(s, data);
    af_episode *chosen[CHOSEN_MAX + 1];
    size_t count = choose(s, (wanted){.most = OTHERS_TOLD}, chosen);
    for (size_t i = 0; i < count; i++)
        AF_APPEND(s->arena, data, memories) =
            say_episode(s, chosen[i], 0.15 + 0.3 * chosen[i]->deed.weight, &(thread){0});
}
