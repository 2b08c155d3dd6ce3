#include "core/rules/social/tie_events.h"

#include <math.h>
#include <string.h>

#include "core/rules/emotion/appraisal.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/ties.h"
#include "core/rules/social/perceive.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/misspelling.h"

enum { CHARACTERS_PER_CHANGE = 4 };

/* The share of a lesser tie that makes up for the one that it replaces. */
#define CONSOLATION 0.5

static const af_act *parting_act(const af_world *world)
{
    return &world->definition->happenings[AF_HAPPENING_PARTING];
}

static bool can_feel(const af_world *world, af_name name)
{
    return af_character_find(world, name) && !af_is_dead(world, name);
}

/* The kind that it names, or NULL. */
static const af_tie_kind *check_change(af_world *world, const AfTieChange *change, af_error *error)
{
    const af_tie_kind *kind = af_tie_kind_require(&world->definition->ties, change->kind, error);
    if (!kind)
        af_error_prepend(error, "kind");
    bool ok = kind && af_check_member(world, world->definition, "who", change->who, error) &&
              af_check_member(world, world->definition, "to", change->to, error) &&
              (strcmp(change->who, change->to) != 0 ||
               af_fail_at(error, "to", AF_CODE_INVALID,
                          "\"%s\" cannot have a tie to itself; name someone else", change->to)) &&
              af_afford_characters(world, CHARACTERS_PER_CHANGE);
    return ok ? kind : NULL;
}

static bool check_room(af_world *world, const char *field, const char *text, const char *other,
                       af_error *error)
{
    af_name name = af_name_find(&world->names, text), meant = 0;
    if (!af_ties_have_room(world, name, af_name_find(&world->names, other)))
        return af_fail_at(error, field, AF_CODE_LIMIT,
                          "\"%s\" is at the limit of %u ties made in play; untie one, or write "
                          "this one in a profile",
                          text, AF_TIES_MAX);
    /* A player can be tied, so a misspelt name gets only a notice. */
    if (!name && !af_find_meant(world, text, &meant))
        return false;
    if (meant && strcmp(af_text(world, meant), other) != 0)
        af_notice_add(world, field,
                      "\"%s\" is no character, and was taken for a stranger; did you mean \"%s\"?",
                      text, af_text(world, meant));
    return true;
}

static void end_heartbreak(af_world *world, af_name who, af_name over)
{
    if (!can_feel(world, who))
        return;
    af_self self = af_self_open(world, who);
    for (size_t i = self.character->count; i-- > 0;) {
        af_feeling *feeling = &self.character->feelings[i];
        if (feeling->emotion == AF_EMOTION_DISTRESS && feeling->cause == parting_act(world)->name &&
            feeling->toward == over)
            af_self_remove(&self, feeling);
    }
}

/* How much it loses with the tie. One who has been gravely wronged has less to lose. */
static double loss_of(const af_world *world, af_name who, af_name of, const af_tie_kind *next)
{
    if (!can_feel(world, who) || af_is_dead(world, of))
        return 0;
    double lost = af_tie(world, who, of)->attachment - (next ? CONSOLATION * next->attachment : 0);
    return lost * af_attachment_parts(world, who, of).kept;
}

static void break_heart(af_world *world, af_name who, af_name over, af_name leaver, double loss)
{
    if (loss <= 0)
        return;
    const af_constants *k = af_constants_of(world);
    af_self self = af_self_open(world, who);
    af_cause cause = {parting_act(world)->name, leaver, true};
    af_raise(&self, AF_EMOTION_DISTRESS, loss, 0, cause, over);
    af_concern_add(&self, &(af_concern){AF_EMOTION_DISTRESS, INFINITY, loss,
                                        k->heartbreak_days * loss * loss, cause, over});
}

/* The one who is left holds it against the other, so to marry and part ends below never having. */
static void part(af_world *world, af_name leaver, af_name left, const af_tie_kind *next)
{
    double own_loss = loss_of(world, leaver, left, next),
           loss = loss_of(world, left, leaver, next ? next->inverse : NULL);
    af_tie_set(world, leaver, left, next);
    if (loss > 0)
        af_perceive(
            world, left,
            &(af_report){
                .act = parting_act(world), .actor = leaver, .target = left, .intensity = loss});
    break_heart(world, left, leaver, leaver, loss);
    break_heart(world, leaver, left, leaver, own_loss * af_constants_of(world)->leaver_share);
}

/* To be "just friends" with a partner, or a friend's rival, is to leave him. */
static bool is_parting(const af_tie_kind *was, const af_tie_kind *next)
{
    return was && !next->is_partner &&
           (was->is_partner || (next->attachment == 0 && next->inverse->attachment == 0));
}

static bool consoles(const af_world *world, af_name who, af_name of, const af_tie_kind *kind)
{
    return kind->is_partner ||
           (kind->attachment > 0 && kind->attachment >= af_tie_attachment(world, who, of));
}

static void unite(af_world *world, af_name who, af_name to, const af_tie_kind *kind)
{
    af_tie_set(world, who, to, kind);
    if (consoles(world, who, to, kind))
        end_heartbreak(world, who, to);
    if (consoles(world, to, who, kind->inverse))
        end_heartbreak(world, to, who);
}

bool af_tie_event(af_world *world, const AfTieChange *change, af_error *error)
{
    const af_tie_kind *kind = check_change(world, change, error);
    if (!kind)
        return false;
    if (af_tie(world, af_name_find(&world->names, change->who),
               af_name_find(&world->names, change->to)) == kind)
        return true;
    if (!check_room(world, "who", change->who, change->to, error) ||
        !check_room(world, "to", change->to, change->who, error))
        return false;
    af_name who = af_name_intern(&world->names, change->who),
            to = af_name_intern(&world->names, change->to);
    if (is_parting(af_tie(world, who, to), kind))
        part(world, who, to, kind);
    else
        unite(world, who, to, kind);
    af_names_drop(&world->names, (af_name[]){who, to}, 2);
    return true;
}

bool af_untie_event(af_world *world, const AfTieChange *change, af_error *error)
{
    const af_tie_kind *kind = check_change(world, change, error);
    if (!kind)
        return false;
    af_name pair[] = {af_name_find(&world->names, change->who),
                      af_name_find(&world->names, change->to)};
    const af_tie_kind *present = af_tie(world, pair[0], pair[1]);
    if (!present)
        return af_fail(error, AF_CODE_NOT_FOUND, "\"%s\" and \"%s\" have no tie to end",
                       change->who, change->to);
    if (present != kind)
        return af_fail_at(error, "kind", AF_CODE_CONFLICT,
                          "\"%s\" is the %s of \"%s\", and not the %s", change->to, present->name,
                          change->who, kind->name);
    af_names_hold(&world->names, pair, 2);
    part(world, pair[0], pair[1], NULL);
    af_names_drop(&world->names, pair, 2);
    return true;
}
