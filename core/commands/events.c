#include "core/commands/events.h"

#include "core/commands/apply.h"
#include "core/commands/identity.h"
#include "core/commands/moves.h"
#include "core/rules/anger/provocation.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/goals/fact_events.h"
#include "core/rules/goals/goals.h"
#include "core/rules/mind/attention.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/deeds.h"
#include "core/rules/social/gossip.h"
#include "core/world/cast.h"
#include "proto/wire/check.h"

/* The names that an event brings with it, held while it is applied. */
typedef struct {
    const char *cause, *by, *other;
} occasion;

bool af_read_intensity(bool given, float value, double *intensity, af_error *error)
{
    *intensity = given ? value : 1;
    return af_check_range("intensity", *intensity, 0, 1, error);
}

/* The last step that may fail. */
static bool begin(af_world *world, af_appraisal *appraisal, occasion names, af_error *error)
{
    if (!af_name_check("cause", names.cause, false, error) ||
        !af_name_check("by", names.by, false, error) ||
        !af_name_check("for", names.other, false, error))
        return false;
    appraisal->outcome_as_awaited = false;
    appraisal->only_awaited = AF_EMOTION_UNSPECIFIED;
    appraisal->cause = (af_cause){af_name_intern(&world->names, names.cause),
                                  af_name_intern(&world->names, names.by), false};
    appraisal->toward = appraisal->cause.by;
    appraisal->other = af_name_intern(&world->names, *names.other ? names.other : names.by);
    return true;
}

static bool end(af_world *world, const af_appraisal *appraisal)
{
    af_name_release(&world->names, appraisal->cause.name);
    af_name_release(&world->names, appraisal->cause.by);
    af_name_release(&world->names, appraisal->other);
    return true;
}

static bool tag(af_world *world, const AfTagged *event, af_error *error)
{
    af_tags tags;
    af_appraisal appraisal;
    double intensity;
    if (!event->n_tags && !event->n_given)
        return af_fail_at(error, "tags", AF_CODE_INVALID,
                          "tags is empty; give one, such as bad_event");
    if (!af_tags_read(&tags, event->tags, event->n_tags, event->given, event->n_given, error) ||
        !af_read_intensity(event->has_intensity_case, event->intensity, &intensity, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error) ||
        !begin(world, &appraisal, (occasion){event->cause, event->by, event->for_}, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        appraisal.kinds = 0;
        af_appraisal_add_tags(&appraisal, &tags, self.profile, intensity);
        af_appraise(&self, &appraisal);
    }
    return end(world, &appraisal);
}

static bool check_variables(const AfAppraise *event, af_error *error)
{
    if (*event->for_ && !event->has_liking_case)
        return af_fail_at(error, "for", AF_CODE_INVALID, "`for` needs a liking, from -1 to 1");
    return af_check_range("desirability", event->desirability, -1, 1, error) &&
           af_check_range("praiseworthiness", event->praiseworthiness, -1, 1, error) &&
           af_check_range("appeal", event->appeal, -1, 1, error) &&
           (!event->has_likelihood_case ||
            af_check_range("likelihood", event->likelihood, 0, 1, error)) &&
           (!event->has_liking_case || af_check_range("liking", event->liking, -1, 1, error));
}

static bool appraise(af_world *world, const AfAppraise *event, af_error *error)
{
    af_appraisal appraisal;
    double intensity;
    if (!check_variables(event, error) ||
        !af_read_intensity(event->has_intensity_case, event->intensity, &intensity, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error) ||
        !begin(world, &appraisal, (occasion){event->cause, event->by, event->for_}, error))
        return false;
    double desirability =
        event->desirability * intensity * (event->has_likelihood_case ? event->likelihood : 1);
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        appraisal.kinds = 0;
        if (event->has_liking_case)
            af_appraisal_add_fortune(&appraisal, desirability, event->liking);
        else if (event->has_likelihood_case)
            af_appraisal_add_prospect(&appraisal, desirability);
        else
            af_appraisal_add_event(&appraisal, desirability);
        af_appraisal_add_action(&appraisal, event->praiseworthiness * intensity,
                                appraisal.cause.by == *name);
        af_appraisal_add_thing(&appraisal, event->appeal * intensity);
        af_appraise(&self, &appraisal);
    }
    return end(world, &appraisal);
}

static bool gather_awaiting(af_world *world, const char *cause, af_error *error)
{
    if (!af_name_check("cause", cause, true, error))
        return false;
    const af_map *awaiting =
        af_index_get(&world->derived.awaiting, af_name_find(&world->names, cause));
    if (!af_afford_characters(world, awaiting->count))
        return false;
    world->job.targets.count = 0;
    af_map_keys(awaiting, &world->job.targets);
    return true;
}

static bool resolve(af_world *world, const AfOutcome *event, AfTag outcome, af_error *error)
{
    af_appraisal appraisal;
    if (!(event->n_to ? af_cast_gather_to(world, event->to, event->n_to, error)
                      : gather_awaiting(world, event->cause, error)) ||
        !begin(world, &appraisal, (occasion){event->cause, "", ""}, error))
        return false;
    appraisal.kinds = AF_BIT(outcome);
    appraisal.outcome_as_awaited = true;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        af_appraise(&self, &appraisal);
    }
    return end(world, &appraisal);
}

static bool check_level(const AfLevel *level, af_error *error)
{
    if (!level->emotion || level->emotion == AF_EMOTION_SENSATION)
        return af_fail_at(error, "emotion", AF_CODE_INVALID,
                          "feel takes one of the 24 emotions; for a sensation use sense");
    return af_check_range("intensity", level->intensity, 0, 1, error);
}

static bool feel(af_world *world, const AfFeel *event, af_error *error)
{
    if (!event->n_levels || event->n_levels >= AF_EMOTION_END)
        return af_fail_at(error, "levels", AF_CODE_INVALID, "feel takes 1 to 24 emotions");
    for (size_t i = 0; i < event->n_levels; i++) {
        if (!check_level(event->levels[i], error)) {
            af_error_prepend(error, "%zu", i);
            return af_within(error, "levels");
        }
    }
    af_appraisal appraisal;
    if (!af_cast_gather_to(world, event->to, event->n_to, error) ||
        !begin(world, &appraisal, (occasion){event->cause, event->by, ""}, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        for (size_t i = 0; i < event->n_levels; i++)
            af_feel_exactly(&self, event->levels[i]->emotion, event->levels[i]->intensity,
                            appraisal.cause);
    }
    return end(world, &appraisal);
}

static bool read_point(const char *field, const AfPad *given, af_pad *point, af_error *error)
{
    if (!given)
        return af_fail_at(error, field, AF_CODE_INVALID,
                          "%s is missing; give [pleasure, arousal, dominance]", field);
    return af_pad_read(point, given, error) || af_within(error, "%s", field);
}

static bool set_mood(af_world *world, const AfSetMood *event, af_error *error)
{
    af_pad mood = {0};
    if (!read_point("mood", event->mood, &mood, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error))
        return false;
    AF_EACH (name, &world->job.targets)
        af_self_open(world, *name).character->mood = mood;
    return true;
}

static bool sense(af_world *world, const AfSense *event, af_error *error)
{
    af_pad point = {0};
    af_appraisal appraisal;
    double intensity;
    if (!read_point("point", event->point, &point, error) ||
        !af_read_intensity(event->has_intensity_case, event->intensity, &intensity, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error) ||
        !begin(world, &appraisal, (occasion){event->cause, "", ""}, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        af_sense(&self, point, intensity, appraisal.cause.name);
    }
    return end(world, &appraisal);
}

static bool reset(af_world *world, const AfReset *event, af_error *error)
{
    if (!af_cast_gather_to(world, event->to, event->n_to, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        af_self_reset(&self);
    }
    return true;
}

static bool merge_definition(af_world *world, AfDefinition *definition, af_error *error)
{
    AfApply request = AF_APPLY__INIT;
    request.definition = definition;
    request.merge = request.allow_other_world = true;
    request.allow_drop = world->job.allow_drop;
    request.allow_expiry = world->job.allow_expiry;
    af_arena arena = {0};
    bool ok = af_apply(world, &request, (af_reader){0}, &arena, error);
    af_arena_free(&arena);
    return ok;
}

static bool dispatch(af_world *world, const AfEvent *event, af_error *error)
{
    switch (event->kind_case) {
    case AF_EVENT__KIND_TAG:
        return tag(world, event->tag, error);
    case AF_EVENT__KIND_ACT:
        return af_deed(world, event->act, error);
    case AF_EVENT__KIND_APPRAISE:
        return appraise(world, event->appraise, error);
    case AF_EVENT__KIND_CONFIRM:
        return resolve(world, event->confirm, AF_TAG_EVENT_CONFIRMED, error);
    case AF_EVENT__KIND_DISCONFIRM:
        return resolve(world, event->disconfirm, AF_TAG_EVENT_DISCONFIRMED, error);
    case AF_EVENT__KIND_FEEL:
        return feel(world, event->feel, error);
    case AF_EVENT__KIND_MOOD:
        return set_mood(world, event->mood, error);
    case AF_EVENT__KIND_SENSE:
        return sense(world, event->sense, error);
    case AF_EVENT__KIND_RESET:
        return reset(world, event->reset, error);
    case AF_EVENT__KIND_WAIT_MS:
        return af_clock_wait(world, event->wait_ms, error);
    case AF_EVENT__KIND_CLOCK:
        return af_clock_set(world, event->clock, error);
    case AF_EVENT__KIND_SPAWN:
        return af_spawn(world, event->spawn, error);
    case AF_EVENT__KIND_REMOVE:
        return af_remove(world, event->remove, error);
    case AF_EVENT__KIND_JOIN:
        return af_change_membership(world, event->join, true, error);
    case AF_EVENT__KIND_LEAVE:
        return af_change_membership(world, event->leave, false, error);
    case AF_EVENT__KIND_APPLY:
        return merge_definition(world, event->apply, error);
    case AF_EVENT__KIND_TELL:
        return af_tell(world, event->tell, error);
    case AF_EVENT__KIND_TALK:
        return af_talk(world, event->talk, error);
    case AF_EVENT__KIND_REVEAL:
        return af_reveal(world, event->reveal, error);
    case AF_EVENT__KIND_RETRACT:
        return af_retract(world, event->retract, error);
    case AF_EVENT__KIND_PARDON:
        return af_pardon(world, event->pardon, error);
    case AF_EVENT__KIND_ERASE:
        return af_erase(world, event->erase, error);
    case AF_EVENT__KIND_RENAME:
        return af_rename(world, event->rename, error);
    case AF_EVENT__KIND_SET:
        return af_set_facts(world, event->set, error);
    case AF_EVENT__KIND_MAY_SET:
        return af_foresee_facts(world, event->may_set, error);
    case AF_EVENT__KIND_GOAL:
        return af_add_goal(world, event->goal, error);
    case AF_EVENT__KIND_DROP_GOAL:
        return af_drop_goal(world, event->drop_goal, error);
    case AF_EVENT__KIND_MEET:
        return af_meet(world, event->meet, error);
    case AF_EVENT__KIND_RECALL:
        return af_recall(world, event->recall, error);
    case AF_EVENT__KIND_THINK:
        return af_think(world, event->think, error);
    case AF_EVENT__KIND_MOVE:
        return af_leave(world, event->move, error);
    default:
        return af_fail(error, AF_CODE_INVALID,
                       "the event is empty; set one of its kinds, such as tag");
    }
}

bool af_event_frees_memory(const AfEvent *event)
{
    switch (event->kind_case) {
    case AF_EVENT__KIND_REMOVE:
    case AF_EVENT__KIND_ERASE:
    case AF_EVENT__KIND_RESET:
    case AF_EVENT__KIND_RETRACT:
    case AF_EVENT__KIND_PARDON:
    case AF_EVENT__KIND_LEAVE:
    case AF_EVENT__KIND_DROP_GOAL:
    case AF_EVENT__KIND_WAIT_MS: /* Spawns and worlds expire by the clock. */
    case AF_EVENT__KIND_CLOCK:
        return true;
    default:
        return false;
    }
}

static bool dispatch_within_room(af_world *world, const AfEvent *event, af_error *error)
{
    if (event->kind_case == AF_EVENT__KIND_APPLY) /* It finds out for itself whether it grows. */
        return dispatch(world, event, error);
    if (!af_event_frees_memory(event))
        return af_memory_cap_check(world, AF_BYTES_PER_TOUCH, error) &&
               dispatch(world, event, error);
    af_memory_cap_waive(world, true);
    bool applied = dispatch(world, event, error);
    af_memory_cap_waive(world, false);
    return applied;
}

bool af_event_apply(af_world *world, const AfEvent *event, af_error *error)
{
    if (!af_afford(world, 1))
        return false;
    if (af_check_message(&event->base, error))
        return dispatch_within_room(world, event, error);
    af_error_descend(error);
    return false;
}

af_subjects af_event_subjects(const void *item)
{
    const AfEvent *event = item;
    switch (event->kind_case) {
    case AF_EVENT__KIND_TAG:
        return (af_subjects){event->tag->n_to ? event->tag->to[0] : NULL, NULL};
    case AF_EVENT__KIND_ACT:
        return (af_subjects){event->act->n_to ? event->act->to[0] : NULL, event->act->by};
    case AF_EVENT__KIND_TALK:
        return (af_subjects){event->talk->n_to ? event->talk->to[0] : NULL, event->talk->by};
    case AF_EVENT__KIND_TELL:
        return (af_subjects){event->tell->n_to ? event->tell->to[0] : NULL, event->tell->by};
    case AF_EVENT__KIND_APPRAISE:
        return (af_subjects){event->appraise->n_to ? event->appraise->to[0] : NULL, NULL};
    default:
        return (af_subjects){0};
    }
}
