#include "core/read/describe/stance.h"

#include <math.h>

#include "core/model/gravity.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/rules/social/bereavement.h"
#include "core/world/cast.h"
#include "core/world/groups.h"

/* The sizes of an opinion are those of the built-in stages. The rest are our own. */
#define SLIGHT 0.15
#define CLEAR 0.4
#define STRONG 0.65
#define ATTACHED 0.4
#define DEAR 0.65
#define DEAREST 0.85
#define LINGERING 0.08 /* Of the attachment that an ended tie has left. */
#define FELT 0.25
#define FRIGHTENING 0.35 /* Of a threat. */
#define EARNED 0.08      /* Of all the evidence of deeds. */
#define NOTABLE 0.25     /* Of the evidence on one side. */
#define WOUNDING 0.35    /* The same, of wrongs that it has suffered. */
#define SHOCKING 0.6     /* The same, and the size of an act. */

#define AS_ROW(id, word, sign) {word, sign},
static const struct {
    const char *word;
    int sign;
} stances[] = {AF_STANCES(AS_ROW)};

const char *af_stance_word(af_stance stance)
{
    return stances[stance].word;
}

int af_stance_sign(af_stance stance)
{
    return stances[stance].sign;
}

bool af_is_unforgiven(const af_world *world, af_name who, af_name of)
{
    af_evidence all = af_opinion_evidence(world, who, of);
    return af_ceiling(af_constants_of(world), all.hold, all.against) <= 0;
}

bool af_is_heartbreak(const af_world *world, const af_feeling *feeling)
{
    return feeling->emotion == AF_EMOTION_DISTRESS &&
           feeling->cause == world->definition->happenings[AF_HAPPENING_PARTING].name;
}

/* What a stance is chosen by. */
typedef struct {
    const af_world *world;
    af_name who, of;
    af_regard regard;
    af_levels felt;
    af_anger anger;
    af_evidence deeds;
    double suffered; /* The evidence of the wrongs that hurt it, or someone close to it. */
    bool has_met, has_heard, has_shocked, is_missed;
} facts;

static void read_memories(facts *f)
{
    const af_bond *own = af_bond_find(f->world, f->who, f->of);
    af_evidence_add_bond(&f->deeds, own, af_constants_of(f->world), f->world->header.now_ms);
    AF_EACH_TRACE (trace, own) {
        if (trace->is_own_lie)
            continue;
        const af_act *act = af_act_of(f->world->definition, trace);
        /* What is forgotten keeps no account, so only what was done to it shows a meeting. */
        bool is_seen = trace->state == AF_TRACE_REMEMBERED && !trace->account;
        f->has_met |= is_seen || af_was_done_to(trace, f->who);
        if (trace->is_wrong && trace->stake < 0)
            f->suffered -= af_trace_evidence(trace, f->world->header.now_ms);
        f->has_shocked |= trace->state == AF_TRACE_REMEMBERED && trace->is_wrong &&
                          !trace->pardoned && !trace->accident && act && act->effect <= -SHOCKING;
    }
    AF_EACH_NEAR_BOND (bond, f->world, f->who) {
        AF_EACH_TRACE (trace, bond)
            if (trace->state == AF_TRACE_REMEMBERED && !trace->is_own_lie &&
                (bond == own || trace->target == f->of))
                *(trace->account ? &f->has_heard : &f->has_met) = true;
    }
}

static void read_feelings(facts *f)
{
    const af_character *character = af_character_find(f->world, f->who);
    int64_t now_ms = f->world->header.now_ms;
    af_levels_at(&f->felt, character->feelings, character->count, f->of, now_ms);
    f->anger = af_anger_toward(f->world, f->who, f->of);
    f->is_missed =
        !af_tie(f->world, f->who, f->of) && af_tie_attachment(f->world, f->who, f->of) >= LINGERING;
    AF_EACH_FEELING (feeling, character)
        f->is_missed |= af_feeling_is_live(feeling, now_ms) &&
                        af_is_heartbreak(f->world, feeling) && feeling->toward == f->of &&
                        !af_tie(f->world, f->who, f->of);
}

static void note_backstory(const af_backstory *story, void *context)
{
    facts *f = context;
    f->has_met |= story->about == f->of;
}

/* By a tie, by its profile, or as one of its own people. */
static bool was_written_to_know(facts *f)
{
    const af_profile *profile = af_profile_of(f->world, af_character_find(f->world, f->who));
    af_backstory_visit(f->world, f->who, note_backstory, f);
    return f->has_met || af_tie(f->world, f->who, f->of) ||
           af_ratings_find(&profile->attitudes.opinions, f->of);
}

static bool are_neighbours(const af_world *world, af_name who, af_name of)
{
    if (af_character_find(world, of))
        AF_EACH_MEMBERSHIP (membership, world, of)
            if (af_is_member(world, membership->group, who))
                return true;
    return false;
}

static bool is_known(const facts *f)
{
    af_start start = af_opinion_start(f->world, f->who, f->of);
    return f->has_met || f->has_heard || f->felt.live || start.own_group || start.their_group ||
           af_bond_find(f->world, f->who, f->of) || af_memory_count(f->world, f->who, f->of) ||
           f->regard.opinion != 0 || f->anger.grudge || f->is_missed;
}

static af_stance toward_the_dead(const af_regard *r)
{
    if (r->opinion <= -SLIGHT && r->attachment < ATTACHED)
        return AF_STANCE_UNMOURNING;
    return r->attachment >= ATTACHED || r->opinion >= STRONG ? AF_STANCE_MOURNING : AF_STANCE_SORRY;
}

static af_stance toward_the_liked(const facts *f)
{
    const af_regard *r = &f->regard;
    if (f->anger.temper >= AF_TEMPER_IRRITATED || af_level(&f->felt, AF_EMOTION_ANGER) >= FELT)
        return AF_STANCE_VEXED;
    /* One stands by someone against others, and not against oneself. */
    if (r->attachment >= ATTACHED && f->suffered >= WOUNDING && r->opinion < STRONG)
        return AF_STANCE_TORN;
    if (r->attachment >= ATTACHED && (f->has_shocked || f->deeds.against <= -SHOCKING))
        return AF_STANCE_LOYAL;
    if (f->has_shocked && r->opinion < CLEAR)
        return AF_STANCE_MIXED;
    if (r->opinion < CLEAR)
        return AF_STANCE_WARM;
    if (r->attachment >= DEAR)
        return r->attachment >= DEAREST && r->opinion >= STRONG ? AF_STANCE_DEVOTED
                                                                : AF_STANCE_LOVING;
    return r->opinion >= STRONG ? AF_STANCE_ADMIRING : AF_STANCE_FOND;
}

/* As in the standard output `afraid`, so that its words and its choices agree. */
static bool is_frightening(const facts *f)
{
    const af_traits *traits = &af_character_find(f->world, f->who)->traits;
    return af_threat(f->world, f->who, f->of) * af_timidity(af_constants_of(f->world), traits) >=
           FRIGHTENING;
}

/* It owes them much, and their wrongs were done to others. */
static bool is_indebted(const facts *f)
{
    return f->deeds.in_favour >= SHOCKING && f->suffered < WOUNDING && f->regard.opinion > -CLEAR;
}

static af_stance toward_the_living(const facts *f)
{
    const af_regard *r = &f->regard;
    const af_tie_kind *tie = af_tie(f->world, f->who, f->of);
    if (af_is_unforgiven(f->world, f->who, f->of) && !(r->is_hearsay && r->opinion > -STRONG))
        return is_indebted(f) ? AF_STANCE_MIXED : AF_STANCE_UNFORGIVING;
    if (f->is_missed && !f->has_shocked)
        return AF_STANCE_PINING;
    double earned = f->deeds.in_favour + f->deeds.against;
    if (r->is_hearsay && fabs(r->opinion) < STRONG) {
        return earned <= -SLIGHT / 3 && r->opinion < SLIGHT   ? AF_STANCE_HEARD_ILL
               : earned >= SLIGHT / 3 && r->opinion > -SLIGHT ? AF_STANCE_HEARD_GOOD
                                                              : AF_STANCE_HEARD_OF;
    }
    /* Near 0, what they have done says more than where the opinion started. */
    if (r->opinion >= (earned >= EARNED ? SLIGHT / 3 : SLIGHT))
        return toward_the_liked(f);
    if (tie && tie->attachment >= ATTACHED)
        return r->opinion < 0 || earned <= -EARNED ? AF_STANCE_TORN : toward_the_liked(f);
    if (af_level(&f->felt, AF_EMOTION_FEAR) >= fmax(FELT, af_level(&f->felt, AF_EMOTION_ANGER)) ||
        (r->opinion > -STRONG && is_frightening(f)))
        return AF_STANCE_AFRAID;
    if (r->opinion <= -STRONG || f->anger.grudge == AF_GRUDGE_HATE)
        return AF_STANCE_LOATHING;
    if (r->opinion <= -SLIGHT)
        return r->opinion <= -CLEAR ? AF_STANCE_HOSTILE : AF_STANCE_COOL;
    return f->deeds.in_favour >= NOTABLE && f->deeds.against <= -NOTABLE ? AF_STANCE_MIXED
           : earned <= -EARNED && r->opinion < SLIGHT / 3                ? AF_STANCE_COOL
                                                                         : AF_STANCE_INDIFFERENT;
}

af_regard af_regard_of(const af_world *world, af_name who, af_name of)
{
    if (of == AF_STRANGER)
        return (af_regard){.stance = AF_STANCE_STRANGER};
    facts f = {world, who, of,
               .regard = {.opinion = af_opinion(world, who, of),
                          .attachment = af_attachment(world, who, of),
                          .is_dead = af_believes_dead(world, who, of)}};
    read_memories(&f);
    read_feelings(&f);
    f.has_met = was_written_to_know(&f) || f.is_missed;
    /* A fellow member, or someone who is liked from the start, is known by more than hearsay. */
    af_start start = af_opinion_start(world, who, of);
    bool is_neighbour = are_neighbours(world, who, of);
    f.regard.is_hearsay = f.has_heard && !f.has_met && !af_is_group(world, of) && !is_neighbour &&
                          start.opinion < CLEAR;
    f.regard.stance = !is_known(&f)      ? AF_STANCE_STRANGER
                      : f.regard.is_dead ? toward_the_dead(&f.regard)
                                         : toward_the_living(&f);
    return f.regard;
}
