#include "core/rules/emotion/emotion_events.h"

#include "core/rules/emotion/appraisal.h"
#include "core/world/cast.h"
#include "core/world/mood.h"
#include "core/world/secrets.h"

/* The names that an event brings with it, held while it is applied. */
typedef struct {
    const char *cause, *by, *other;
} occasion;

/* The last step that may fail. */
static bool begin(af_world *world, af_appraisal *appraisal, occasion names, af_error *error)
{
    if (!af_name_check("cause", names.cause, false, error) ||
        !af_name_check("by", names.by, false, error) ||
        !af_name_check("for", names.other, false, error))
        return false;
    af_cause cause = {af_name_intern(&world->names, names.cause),
                      af_name_intern(&world->names, names.by), false};
    af_appraisal_begin(appraisal, cause,
                       af_name_intern(&world->names, *names.other ? names.other : names.by));
    return true;
}

static bool end(af_world *world, const af_appraisal *appraisal)
{
    af_name_release(&world->names, appraisal->cause.name);
    af_name_release(&world->names, appraisal->cause.by);
    af_name_release(&world->names, appraisal->other);
    return true;
}

/* With no kinds yet, and with each mask that the character has seen through as its wearer. */
static void begin_own(af_appraisal *own, const af_self *self, const af_appraisal *event)
{
    af_cause cause = event->cause;
    cause.by = af_known_as(self->world, self->name, cause.by);
    af_appraisal_begin(own, cause, af_known_as(self->world, self->name, event->other));
    own->odds = event->odds;
}

bool af_tag_event(af_world *world, const AfTagged *event, af_error *error)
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
        af_appraisal own;
        begin_own(&own, &self, &appraisal);
        af_appraisal_add_tags(&own, &tags, self.profile, intensity);
        af_appraise(&self, &own);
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

bool af_appraise_event(af_world *world, const AfAppraise *event, af_error *error)
{
    af_appraisal appraisal;
    double intensity;
    if (!check_variables(event, error) ||
        !af_read_intensity(event->has_intensity_case, event->intensity, &intensity, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error) ||
        !begin(world, &appraisal, (occasion){event->cause, event->by, event->for_}, error))
        return false;
    appraisal.odds = event->has_likelihood_case ? event->likelihood : 0;
    double desirability =
        event->desirability * intensity * (event->has_likelihood_case ? event->likelihood : 1);
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        af_appraisal own = {0};
        begin_own(&own, &self, &appraisal);
        if (event->has_liking_case)
            af_appraisal_add_fortune(&own, desirability, event->liking);
        else if (event->has_likelihood_case)
            af_appraisal_add_prospect(&own, desirability);
        else
            af_appraisal_add_event(&own, desirability);
        af_appraisal_add_action(&own, event->praiseworthiness * intensity, own.cause.by == *name);
        af_appraisal_add_thing(&own, event->appeal * intensity);
        af_appraise(&self, &own);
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

bool af_confirm_event(af_world *world, const AfOutcome *event, af_error *error)
{
    return resolve(world, event, AF_TAG_EVENT_CONFIRMED, error);
}

bool af_disconfirm_event(af_world *world, const AfOutcome *event, af_error *error)
{
    return resolve(world, event, AF_TAG_EVENT_DISCONFIRMED, error);
}

static bool check_level(const AfLevel *level, af_error *error)
{
    if (!level->emotion || level->emotion == AF_EMOTION_SENSATION)
        return af_fail_at(error, "emotion", AF_CODE_INVALID,
                          "feel takes an emotion; for a sensation use sense");
    return af_check_range("intensity", level->intensity, 0, 1, error);
}

bool af_feel_event(af_world *world, const AfFeel *event, af_error *error)
{
    if (!event->n_levels || event->n_levels > AF_EMOTION_END - 2)
        return af_fail_at(error, "levels", AF_CODE_INVALID, "feel takes 1 to %d emotions",
                          AF_EMOTION_END - 2);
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
        af_appraisal own;
        begin_own(&own, &self, &appraisal);
        for (size_t i = 0; i < event->n_levels; i++)
            af_feel_exactly(&self, event->levels[i]->emotion, event->levels[i]->intensity,
                            own.cause);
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

bool af_mood_event(af_world *world, const AfSetMood *event, af_error *error)
{
    af_pad mood = {0};
    if (!read_point("mood", event->mood, &mood, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        self.character->mood =
            af_mood_shifted(&world->definition->model, self.character, mood, -1, self.now_ms);
    }
    return true;
}

bool af_sense_event(af_world *world, const AfSense *event, af_error *error)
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

bool af_reset_event(af_world *world, const AfReset *event, af_error *error)
{
    if (!af_cast_gather_to(world, event->to, event->n_to, error))
        return false;
    AF_EACH (name, &world->job.targets) {
        af_self self = af_self_open(world, *name);
        af_self_reset(&self);
    }
    return true;
}
