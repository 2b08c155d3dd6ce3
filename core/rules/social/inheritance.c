#include "core/rules/social/inheritance.h"

#include "core/rules/anger/temper.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/knowledge.h"
#include "core/rules/social/repair.h"
#include "core/rules/social/repeats.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/secrets.h"

enum { AMENDS_MAX = 16 }; /* Of one memory's repeats. Later ones are worth next to nothing. */

void af_inheritance_mark(af_world *world, af_name who)
{
    af_ids subjects = {0};
    af_bonds_list_subjects(world, who, &subjects);
    AF_EACH (subject, &subjects) {
        AF_BOND_SCOPE(world);
        af_bond *bond = af_bond_open(world, who, *subject);
        AF_EACH_TRACE (trace, bond)
            trace->is_inherited = true;
        bond->temper.inherited_bouts = AF_LESSER(bond->temper.bouts, AF_INHERITED_BOUTS_MAX);
        af_bond_close(world, who, bond);
    }
    free(subjects.items);
}

/* An opinion that the game has set makes up a difference, which holds only in the copy's world. */
static bool is_own(const af_trace *trace)
{
    return !trace->is_inherited && !trace->is_ruling;
}

/* `stand_in` is for what became of a goal, and for an act that this world lacks. */
static af_report report_of(const af_world *world, af_name actor, const af_loose_trace *loose,
                           af_act *stand_in)
{
    const af_trace *trace = &loose->trace;
    const af_act *act = af_act_of(world->definition, trace);
    *stand_in = af_plain_act;
    stand_in->name = trace->act;
    return (af_report){.act = act ? act : stand_in,
                       .actor = actor,
                       .target = trace->target,
                       .id = trace->id,
                       .with = trace->with,
                       .at = trace->at,
                       .hidden = !actor,
                       .of_goal = trace->of_goal,
                       .account = loose->account.hops ? &loose->account : NULL};
}

/* A deed with an id, or one that was told, may have reached the original as well. */
static af_knowledge knowledge_of(const af_self *self, const af_report *report,
                                 const af_trace *trace)
{
    af_report deed = *report;
    if (deed.id && deed.hidden)
        deed.actor = af_deed_id_find(self->world, deed.id)->actor;
    return deed.id || trace->count == 1 ? af_knowledge_of(self->world, self->name, &deed)
                                        : (af_knowledge){.is_news = true};
}

static bool undoes_own_harm(const af_legacy *legacy, const af_report *report)
{
    AF_EACH (loose, &legacy->traces)
        if (is_own(&loose->trace) && loose->trace.target == report->target &&
            af_act_undoes(report->act, loose->trace.act))
            return true;
    return false;
}

/* The copy's own wrongs come as it left them, so only those that the original has are mended. */
static void make_amends(const af_self *self, const af_legacy *legacy, const af_report *report,
                        af_trace *trace)
{
    if (trace->pardoned || trace->of_goal || undoes_own_harm(legacy, report))
        return;
    int64_t happened_ms = report->account ? report->account->happened_ms : trace->learnt_ms;
    double belief = report->account ? report->account->belief : 1, credit = 1;
    const af_bond *bond = af_bond_find(self->world, self->name, report->actor);
    double habit = af_repeat_of(self, bond, report, &(af_judgement){0}, trace->lasts_ms).habit;
    af_amends amends = {report, af_clamp(af_share(trace->intensity) * belief, 0, 1), habit,
                        AF_GREATER(happened_ms, legacy->copied_ms)};
    for (uint32_t i = 0; i < AF_LESSER(trace->count, (uint32_t)AMENDS_MAX); i++) {
        credit = fmin(credit, af_repair_wrongs(self, &amends).credit);
        amends.habit += amends.intensity;
    }
    if (trace->evidence > 0) {
        trace->evidence *= (float)credit;
        trace->stake *= (float)credit;
    }
}

static void take_concerns(af_self *self, const af_legacy *legacy, const af_report *report,
                          const af_trace *trace)
{
    if (trace->of_goal || af_is_dead(self->world, self->name))
        return;
    bool lives_here = report->act->kills && af_character_find(self->world, trace->target) &&
                      !af_is_dead(self->world, trace->target);
    for (size_t i = 0; i < legacy->feeling_count; i++) {
        const af_feeling *feeling = &legacy->feelings[i];
        if (feeling->is_concern && af_feeling_is_live(feeling, self->now_ms) &&
            af_feeling_arose_from(feeling, legacy->subject, trace) &&
            !(lives_here && af_is_mourning(feeling)))
            af_concern_keep(self, feeling);
    }
}

/* `before` has what the copy had when this came. False if it is no news. */
static bool take_trace(af_self *self, const af_report *report, af_trace trace,
                       const af_bond *before)
{
    af_world *world = self->world;
    af_knowledge known = knowledge_of(self, report, &trace);
    if (!known.is_news)
        return false;
    if (known.outdated)
        af_memory_discard(world, self->name, known.subject, known.outdated);
    trace.evidence *= (float)af_repeat_share_kept(self, report, &trace, before,
                                                  af_bond_find(world, self->name, report->actor));
    if (trace.state == AF_TRACE_REMEMBERED)
        af_remember(self, report->actor, &trace, report->account);
    else
        af_remember_faintly(self, report->actor, &trace);
    return true;
}

static void take_grudge(af_world *world, af_name who, af_name actor, af_temper theirs)
{
    const af_bond *bond = af_bond_find(world, who, actor);
    theirs = af_temper_now(world, &(af_bond){.subject = actor, .temper = theirs});
    if (!bond || theirs.bouts <= theirs.inherited_bouts)
        return;
    af_temper temper = af_temper_now(world, bond);
    temper.bouts = AF_LESSER(temper.bouts + theirs.bouts - theirs.inherited_bouts, UINT8_MAX);
    temper.grudge_ms = AF_GREATER(temper.grudge_ms, theirs.grudge_ms);
    temper.trigger = temper.trigger ? temper.trigger : theirs.trigger;
    af_bond_set_temper(world, who, bond, temper);
}

void af_legacy_take(af_world *world, af_name who, af_legacy *legacy)
{
    AF_BOND_SCOPE(world);
    af_self self = af_self_open(world, who);
    af_name actor = af_known_as(world, who, legacy->subject);
    af_bond before = {.traces = af_alloc((legacy->traces.count + 1) * sizeof(af_trace))};
    af_act stand_in;
    AF_EACH (loose, &legacy->traces) {
        af_report report = report_of(world, actor, loose, &stand_in);
        if (!is_own(&loose->trace))
            before.traces[before.count++] = loose->trace;
        else if (knowledge_of(&self, &report, &loose->trace).is_news)
            make_amends(&self, legacy, &report, &loose->trace);
    }
    bool is_wounded = false;
    AF_EACH (loose, &legacy->traces) {
        if (!is_own(&loose->trace))
            continue;
        af_report report = report_of(world, actor, loose, &stand_in);
        if (take_trace(&self, &report, loose->trace, &before)) {
            take_concerns(&self, legacy, &report, &loose->trace);
            is_wounded |= af_is_wound(&loose->trace);
        }
        before.traces[before.count++] = loose->trace;
    }
    if (is_wounded)
        take_grudge(world, who, actor, legacy->temper);
    free(before.traces);
}
