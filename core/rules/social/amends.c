#include "core/rules/social/amends.h"

#include <string.h>

#include "core/rules/anger/provocation.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/bereavement.h"
#include "core/rules/social/repair.h"
#include "core/world/absences.h"
#include "core/world/cast.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"

#define PARDONED_HEFT 2 /* It is held a quarter as firmly. */

bool af_gather_knowers(af_world *world, af_name id)
{
    const af_map *characters = af_index_get(&world->derived.knowers, id);
    world->job.targets.count = 0;
    if (!af_afford_characters(world, 4 * (size_t)characters->count))
        return false;
    af_map_keys(characters, &world->job.targets);
    return true;
}

bool af_gather_acquaintances(af_world *world, af_name name)
{
    world->job.targets.count = 0;
    if (!af_afford_characters(world, 4 * af_acquaintance_count(world, name)))
        return false;
    free(world->job.targets.items);
    world->job.targets = af_acquaintances_of(world, name);
    return true;
}

bool af_gather_told(af_world *world, char *const *to, size_t count,
                    bool (*by_default)(af_world *world, af_name name), af_name name,
                    af_error *error)
{
    if (count)
        return af_cast_gather(world, "to", to, count, AF_MEMBER, &world->job.targets, error);
    if (!by_default(world, name))
        return false;
    af_sort_by_text(world, &world->job.targets);
    return true;
}

bool af_feeling_arose_from(const af_feeling *feeling, af_name actor, const af_trace *trace)
{
    af_cause cause = af_feeling_cause(feeling);
    return (cause.by == actor || !cause.by) &&
           (cause.is_act ? cause.name == trace->act && !trace->id
                         : cause.name && cause.name == trace->cause);
}

void af_deed_concerns_end(af_world *world, af_name who, af_name actor, const af_trace *trace)
{
    if (!af_character_find(world, who)->concerns)
        return;
    af_self self = af_self_open(world, who);
    for (size_t i = self.character->count; i-- > 0;) {
        af_feeling *feeling = &self.character->feelings[i];
        if (feeling->is_concern && af_feeling_arose_from(feeling, actor, trace))
            af_self_remove(&self, feeling);
    }
}

/* Ends the feelings in `emotions` that this memory's deed raised. */
static void end_feelings(af_world *world, af_name who, af_name actor, const af_trace *trace,
                         uint32_t emotions)
{
    af_self self = af_self_open(world, who);
    for (size_t i = self.character->count; i-- > 0;) {
        af_feeling *feeling = &self.character->feelings[i];
        if (af_feeling_arose_from(feeling, actor, trace) && emotions & AF_BIT(feeling->emotion))
            af_self_remove(&self, feeling);
    }
}

static bool is_pardonable(const af_world *world, const af_trace *trace, const void *context)
{
    (void)world;
    af_name act = *(const af_name *)context;
    return !trace->pardoned && (act ? trace->act == act : trace->is_wrong || trace->threat > 0);
}

static void pardon_trace(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                         const void *context)
{
    (void)context;
    end_feelings(world, who, bond->subject, trace,
                 AF_BIT(AF_EMOTION_ANGER) | AF_BIT(AF_EMOTION_REPROACH) | AF_BIT(AF_EMOTION_HATE) |
                     AF_BIT(AF_EMOTION_JEALOUSY));
    af_temper_lift(world, bond, trace);
    trace->evidence = trace->stake = trace->threat = trace->strife = trace->gravity = 0;
    trace->habit = 0;
    trace->heft -= PARDONED_HEFT;
    trace->unanswered = trace->unrepaired = 0;
    trace->pardoned = true;
    world->job.found.amended++;
    if (trace->state == AF_TRACE_OLDER)
        af_bond_remove(world, who, bond, trace);
}

static bool has_open_wrong(const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond)
        if (trace->is_wrong && !trace->pardoned)
            return true;
    return false;
}

/* A concern may outlast the memory's note of its cause, so the last pardon ends all such anger. */
static void pardon(af_world *world, af_name who, af_name actor, af_name act)
{
    AF_BOND_SCOPE(world);
    af_revise_bond(world, who, actor, &(af_revision){is_pardonable, pardon_trace, &act});
    if (!af_character_find(world, who)->concerns || has_open_wrong(af_bond_find(world, who, actor)))
        return;
    af_self self = af_self_open(world, who);
    for (size_t i = self.character->count; i-- > 0;) {
        af_feeling *feeling = &self.character->feelings[i];
        if (feeling->is_concern && feeling->emotion == AF_EMOTION_ANGER && feeling->toward == actor)
            af_self_remove(&self, feeling);
    }
}

/* A goal that was added in play is in no definition, and may have been dropped since. */
static bool is_blamed_for_goal(const af_world *world, af_name actor, af_name goal)
{
    bool found = false;
    AF_EACH (who, &world->job.targets) {
        AF_BOND_SCOPE(world);
        const af_bond *bond = goal ? af_bond_find(world, *who, actor) : NULL;
        AF_EACH_TRACE (trace, bond)
            found |= trace->act == goal;
    }
    return found;
}

/* Those who are in another world are pardoned there. */
static bool gather_among(af_world *world, const AfPardon *event, af_error *error)
{
    AF_ARRAY(char *) here = {0};
    for (size_t i = 0; i < event->n_among; i++) {
        af_name name = af_name_find(&world->names, event->among[i]);
        if (af_character_find(world, name) ||
            !(af_is_away(world, name) || af_book_find(world, name, AF_NOTE_GONE)))
            AF_PUSH(&here) = event->among[i];
    }
    bool ok = af_cast_gather(world, "among", here.items, here.count, AF_MEMBER | AF_DEAD_TOO,
                             &world->job.targets, error);
    free(here.items);
    return ok;
}

bool af_pardon(af_world *world, const AfPardon *event, af_error *error)
{
    if (!af_name_check("who", event->who, true, error))
        return false;
    af_name actor = af_name_or_stranger(world, event->who);
    if (!(event->n_among ? gather_among(world, event, error)
                         : af_gather_acquaintances(world, actor)))
        return false;
    af_name pardoned = af_name_or_stranger(world, event->for_);
    if (*event->for_ && !is_blamed_for_goal(world, actor, pardoned) &&
        !af_definition_act(&world->names, world->definition, event->for_, error))
        return af_within(error, "for");
    AF_EACH (who, &world->job.targets)
        pardon(world, *who, actor, pardoned);
    return true;
}

static bool is_named(const af_world *world, af_name who, char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        af_name name = af_name_find(&world->names, texts[i]);
        if (name == who || (af_is_group(world, name) && af_is_member(world, name, who)))
            return true;
    }
    return false;
}

void af_pardon_among(af_world *world, const af_ids *characters, const AfPardon *event)
{
    af_name actor = af_name_find(&world->names, event->who);
    af_name pardoned = af_name_find(&world->names, event->for_);
    if (!actor || (*event->for_ && !pardoned))
        return;
    AF_EACH (who, characters)
        if (!event->n_among || is_named(world, *who, event->among, event->n_among))
            pardon(world, *who, actor, pardoned);
}

static bool has_id(const af_world *world, const af_trace *trace, const void *id)
{
    (void)world;
    return trace->id == *(const af_name *)id;
}

static void retract_trace(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                          const void *id)
{
    end_feelings(world, who,
                 bond->subject ? bond->subject
                               : af_deed_id_find(world, *(const af_name *)id)->actor,
                 trace, ~0u);
    af_temper_lift(world, bond, trace);
    af_repair_reverse(world, who, bond, trace);
    af_grief_retract(world, who, trace);
    af_bond_remove(world, who, bond, trace);
    world->job.found.amended++;
}

void af_retract_from(af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    for (size_t i = 0; deed && i < af_deed_subject_count(deed); i++)
        af_revise_bond(world, who, af_deed_subject(deed, i),
                       &(af_revision){has_id, retract_trace, &id});
}

void af_retract_among(af_world *world, const af_ids *characters, const char *text)
{
    af_name id = af_name_find(&world->names, text);
    AF_EACH (who, characters)
        af_retract_from(world, *who, id);
}

/* A parcel holds each name as a piece, which starts with its length. */
static bool parcel_mentions(const af_buffer *parcel, const char *text)
{
    af_buffer piece = {0};
    af_piece_append(&piece, text, strlen(text));
    bool found = memmem(parcel->bytes, parcel->size, piece.bytes, piece.size);
    af_buffer_free(&piece);
    return found;
}

/* An id is forgotten here once all who know it have left. Only a frozen copy shows whether one of
 * them does, so in other cases the reply says that the id may be a slip. False if nobody has left.
 */
static bool leave_to_travellers(af_world *world, const char *text)
{
    AF_EACH_ID (who, &world->absences) {
        const af_buffer *parcel = &af_absence_at(world, who)->parcel;
        if (*text && parcel_mentions(parcel, text))
            return true;
    }
    if (!*text || !(world->derived.note_counts[AF_NOTE_GONE] || af_has_copies_out(world)))
        return false;
    af_notice_add(world, NULL,
                  "nobody in this world knows the deed id \"%.255s\"; it is retracted for any who "
                  "know it and have moved to other worlds",
                  text);
    return true;
}

bool af_retract(af_world *world, const char *text, af_error *error)
{
    af_name id = af_deed_id_require(world, text, error);
    if (!id)
        return !world->job.paused && leave_to_travellers(world, text);
    if (!af_gather_knowers(world, id))
        return false;
    af_retract_among(world, &world->job.targets, text);
    return true;
}
