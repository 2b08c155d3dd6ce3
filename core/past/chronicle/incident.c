#include "core/past/chronicle/incident.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/moves/copying.h"
#include "core/commands/moves/homes.h"
#include "core/rules/social/joint.h"
#include "core/world/absences.h"
#include "core/world/bonds.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"

enum { NAMES_KEPT = 16 };

typedef struct {
    af_incident *incident;
    const af_world *world;
    af_arena *arena;
} outliner;

#define LIST(o, part, message, field)                                                              \
    ((o)->incident->parts[AF_PART_##part] = (af_texts){(message)->field, (message)->n_##field, 0})
#define ONE(o, part, field)                                                                        \
    ((o)->incident->parts[AF_PART_##part] = (af_texts){&(field), !!*(field), 0})

static void add_text(const outliner *o, af_incident_part part, char *text)
{
    af_texts *texts = &o->incident->parts[part];
    char **items = af_arena_grow(o->arena, (void *)texts->items, texts->count, sizeof *items);
    items[texts->count++] = text;
    texts->items = items;
}

static void add_name(const outliner *o, af_incident_part part, af_name name)
{
    if (name)
        add_text(o, part, af_text(o->world, name));
}

static void add_detail(const outliner *o, af_incident_detail detail)
{
    if (o->incident->detail_count < AF_DETAILS_MAX)
        o->incident->details[o->incident->detail_count++] = detail;
}

static void call(const outliner *o, const char *kind, const char *phrase)
{
    o->incident->kind = kind;
    o->incident->phrase = phrase;
}

/* Unless it names those who learn of it. */
static void reach(const outliner *o, af_reach whom)
{
    const af_texts *parts = o->incident->parts;
    if (!parts[AF_PART_SEEN].count && !(o->incident->is_to_minds && parts[AF_PART_TO].count))
        o->incident->reach = whom;
}

#define TO_MINDS(o, message, field) (LIST(o, TO, message, field), (o)->incident->is_to_minds = true)
/* What most events of feeling have. */
#define STIRS(o, message)                                                                          \
    (TO_MINDS(o, message, to), ONE(o, BY, (message)->by), ONE(o, CAUSE, (message)->cause))

static void outline_deed(const outliner *o, const AfDeed *deed)
{
    if (*deed->on_behalf_of) {
        ONE(o, BY, deed->on_behalf_of);
        ONE(o, OTHER, deed->by);
    } else {
        ONE(o, BY, deed->by);
        LIST(o, ALSO_BY, deed, also_by);
    }
    LIST(o, TO, deed, to);
    LIST(o, SEEN, deed, seen_by);
    ONE(o, ACT, deed->act);
    ONE(o, ID, deed->id);
    ONE(o, WITH, deed->with);
    ONE(o, AT, deed->at);
    o->incident->accident = deed->accident;
    o->incident->hidden = deed->hidden;
    o->incident->phrase = deed->alleged ? "act.alleged" : "act";
}

static void outline_fate(const outliner *o, const AfFate *fate, af_happening alone,
                         af_happening by_another)
{
    bool has_doer = *fate->by && strcmp(fate->by, fate->who) != 0;
    if (has_doer)
        ONE(o, BY, fate->by);
    else
        ONE(o, ABOUT, fate->who);
    ONE(o, TO, fate->who);
    LIST(o, SEEN, fate, seen_by);
    ONE(o, ID, fate->id);
    add_name(o, AF_PART_ACT, o->world->definition->happenings[has_doer ? by_another : alone].name);
    o->incident->phrase = "act";
}

static void outline_actors(const outliner *o, af_name first, const af_ids *all)
{
    add_name(o, AF_PART_BY, first);
    AF_EACH (actor, all)
        add_name(o, AF_PART_ALSO_BY, *actor == first ? 0 : *actor);
}

static void outline_trace(const outliner *o, const af_trace *trace)
{
    add_name(o, AF_PART_TO, trace->target);
    add_name(o, AF_PART_WITH, trace->with);
    add_name(o, AF_PART_AT, trace->at);
    o->incident->accident = trace->accident;
    o->incident->of_goal = trace->of_goal;
}

/* The first by name, since no answer may depend on ids. */
static af_name first_knower(const af_world *world, af_name id)
{
    af_ids knowers = {0};
    af_name first = 0;
    af_map_keys(af_index_get(&world->derived.knowers, id), &knowers);
    AF_EACH (who, &knowers)
        if (!first || strcmp(af_text(world, *who), af_text(world, first)) < 0)
            first = *who;
    free(knowers.items);
    return first;
}

/* An id keeps only the act and the actors, so the rest comes from one who knows of the deed. */
static void outline_earlier_deed(const outliner *o, char *const *text)
{
    const af_world *world = o->world;
    ONE(o, ID, *text);
    reach(o, AF_REACHES_KNOWERS);
    af_name id = af_name_find(&world->names, *text);
    const af_deed_id *deed = id ? af_deed_id_find(world, id) : NULL;
    if (!deed)
        return;
    add_name(o, AF_PART_ACT, deed->act);
    outline_actors(o, deed->actor, af_deed_parties(deed, AF_ACCOMPLICES));
    AF_BOND_SCOPE(world);
    af_name knower = first_knower(world, id);
    for (size_t i = 0; knower && i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, knower, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond) {
            if (trace->id == id) {
                outline_trace(o, trace);
                return;
            }
        }
    }
}

static void outline_tags(const outliner *o, const AfTagged *event)
{
    STIRS(o, event);
    ONE(o, OTHER, event->for_);
    for (size_t i = 0; i < event->n_tags; i++)
        add_detail(o, (af_incident_detail){AF_DETAIL_TAG, event->tags[i], 0});
    for (size_t i = 0; i < event->n_given; i++)
        add_detail(o, (af_incident_detail){AF_DETAIL_TAG, event->given[i]->tag, 0});
}

static void outline_appraisal(const outliner *o, const AfAppraise *event)
{
    STIRS(o, event);
    ONE(o, OTHER, event->for_);
    const float values[] = {event->desirability, event->praiseworthiness, event->appeal,
                            event->has_likelihood_case ? event->likelihood : 0,
                            event->has_liking_case ? event->liking : 0};
    for (int i = 0; i < (int)AF_COUNT(values); i++)
        if (values[i] != 0)
            add_detail(o, (af_incident_detail){AF_DETAIL_APPRAISAL, i, values[i]});
}

static void outline_feelings(const outliner *o, const AfFeel *event)
{
    STIRS(o, event);
    for (size_t i = 0; i < event->n_levels; i++)
        add_detail(o, (af_incident_detail){AF_DETAIL_EMOTION, event->levels[i]->emotion,
                                           event->levels[i]->intensity});
}

static void outline_outcome(const outliner *o, const AfOutcome *event)
{
    TO_MINDS(o, event, to);
    ONE(o, NAME, event->cause);
    reach(o, AF_REACHES_AWAITING);
}

static void outline_fact(const outliner *o, char *name, const AfValue *value)
{
    add_text(o, AF_PART_FACTS, name);
    const char *ending = strrchr(name, '.');
    if (ending)
        add_text(o, AF_PART_OTHER, af_arena_printf(o->arena, "%.*s", (int)(ending - name), name));
    if (value && value->kind_case == AF_VALUE__KIND_TRUTH)
        add_detail(o, (af_incident_detail){AF_DETAIL_TRUTH, 0, value->truth != 0});
    else
        add_detail(o, (af_incident_detail){AF_DETAIL_NUMBER, 0, value ? value->number : 0});
}

#define FACTS(o, event)                                                                            \
    for (size_t i = 0; i < (event)->n_facts; i++)                                                  \
        outline_fact(o, (event)->facts[i]->key, (event)->facts[i]->value);                         \
    LIST(o, SEEN, event, seen_by);                                                                 \
    ONE(o, BY, (event)->by);                                                                       \
    reach(o, AF_REACHES_CARERS)

static void outline_opinion(const outliner *o, const AfSetOpinion *event)
{
    TO_MINDS(o, event, who);
    ONE(o, ABOUT, event->of);
    add_detail(o, (af_incident_detail){AF_DETAIL_OPINION, 0, event->opinion});
    o->incident->span_ms = event->has_for_case ? (int64_t)event->for_ms : 0;
}

static void outline_tie(const outliner *o, const AfTieChange *event)
{
    ONE(o, BY, event->who);
    ONE(o, TO, event->to);
    ONE(o, NAME, event->kind);
}

static void outline_membership(const outliner *o, const AfMembership *event)
{
    ONE(o, ABOUT, event->who);
    ONE(o, OTHER, event->group);
}

/* It matters to those who know that name. */
static void outline_news_of(const outliner *o, char *const *who)
{
    ONE(o, ABOUT, *who);
    reach(o, AF_REACHES_ACQUAINTANCES);
}

static void outline_apply(const outliner *o)
{
    call(o, "apply", o->world->definitions.count ? "apply" : "creation");
    reach(o, AF_REACHES_ALL);
}

/* Kinds that share a case have fields of one type, which lie at one place in the message. */
static bool outline_event(const outliner *o, const AfEvent *event)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(&af_event__descriptor, event->kind_case);
    if (!field)
        return false;
    call(o, field->name, field->name);
    switch (event->kind_case) {
    case AF_EVENT__KIND_ACT:
        outline_deed(o, event->act);
        break;
    case AF_EVENT__KIND_DIE:
        outline_fate(o, event->die, AF_HAPPENING_DEATH, AF_HAPPENING_KILLING);
        break;
    case AF_EVENT__KIND_REVIVE:
        outline_fate(o, event->revive, AF_HAPPENING_RETURN, AF_HAPPENING_REVIVAL);
        break;
    case AF_EVENT__KIND_REVEAL:
    case AF_EVENT__KIND_RETRACT:
        outline_earlier_deed(o, &event->reveal);
        break;
    case AF_EVENT__KIND_REVEAL_TO:
        LIST(o, SEEN, event->reveal_to, to);
        outline_earlier_deed(o, &event->reveal_to->id);
        o->incident->phrase = "reveal";
        break;
    case AF_EVENT__KIND_EXPOSE:
        LIST(o, SEEN, event->expose, to);
        outline_earlier_deed(o, &event->expose->id);
        break;
    case AF_EVENT__KIND_PARDON:
        LIST(o, SEEN, event->pardon, among);
        ONE(o, NAME, event->pardon->for_);
        outline_news_of(o, &event->pardon->who);
        break;
    case AF_EVENT__KIND_UNMASK:
        LIST(o, SEEN, event->unmask, to);
        ONE(o, OTHER, event->unmask->as);
        outline_news_of(o, &event->unmask->who);
        break;
    case AF_EVENT__KIND_RENAME:
        ONE(o, OTHER, event->rename->to);
        outline_news_of(o, &event->rename->who);
        o->incident->takes_names = true;
        break;
    case AF_EVENT__KIND_ERASE:
        outline_news_of(o, &event->erase);
        o->incident->may_be_felt = true; /* A feeling may be all that someone has of the name. */
        break;
    case AF_EVENT__KIND_AWAY:
    case AF_EVENT__KIND_BACK:
        outline_news_of(o, &event->away);
        break;
    case AF_EVENT__KIND_TAG:
        outline_tags(o, event->tag);
        break;
    case AF_EVENT__KIND_APPRAISE:
        outline_appraisal(o, event->appraise);
        break;
    case AF_EVENT__KIND_FEEL:
        outline_feelings(o, event->feel);
        break;
    case AF_EVENT__KIND_CONFIRM:
    case AF_EVENT__KIND_DISCONFIRM:
        outline_outcome(o, event->confirm);
        break;
    case AF_EVENT__KIND_SENSE:
        TO_MINDS(o, event->sense, to);
        ONE(o, CAUSE, event->sense->cause);
        break;
    case AF_EVENT__KIND_MOOD:
        TO_MINDS(o, event->mood, to);
        break;
    case AF_EVENT__KIND_RESET:
        TO_MINDS(o, event->reset, to);
        break;
    case AF_EVENT__KIND_SET:
        FACTS(o, event->set);
        break;
    case AF_EVENT__KIND_MAY_SET:
        FACTS(o, event->may_set);
        break;
    case AF_EVENT__KIND_GOAL:
        TO_MINDS(o, event->goal, to);
        ONE(o, NAME, event->goal->name);
        break;
    case AF_EVENT__KIND_DROP_GOAL:
        TO_MINDS(o, event->drop_goal, to);
        ONE(o, NAME, event->drop_goal->name);
        break;
    case AF_EVENT__KIND_MEET:
        TO_MINDS(o, event->meet, to);
        ONE(o, BY, event->meet->who);
        break;
    case AF_EVENT__KIND_RECALL:
        TO_MINDS(o, event->recall, who);
        ONE(o, OTHER, event->recall->about);
        break;
    case AF_EVENT__KIND_THINK:
        TO_MINDS(o, event->think, who);
        break;
    case AF_EVENT__KIND_OPINION:
        outline_opinion(o, event->opinion);
        break;
    case AF_EVENT__KIND_TIE:
    case AF_EVENT__KIND_UNTIE:
        outline_tie(o, event->tie);
        break;
    case AF_EVENT__KIND_JOIN:
    case AF_EVENT__KIND_LEAVE:
        outline_membership(o, event->join);
        break;
    case AF_EVENT__KIND_LABEL:
        ONE(o, ABOUT, event->label->who);
        ONE(o, NAME, event->label->label);
        break;
    case AF_EVENT__KIND_SPAWN:
        ONE(o, ABOUT, event->spawn->name);
        break;
    case AF_EVENT__KIND_REMOVE:
        ONE(o, ABOUT, event->remove);
        o->incident->takes_names = true;
        break;
    case AF_EVENT__KIND_MOVE:
        ONE(o, ABOUT, event->move->who);
        ONE(o, NAME, event->move->to_world);
        o->incident->phrase = "departure";
        o->incident->takes_names = true;
        break;
    case AF_EVENT__KIND_COPY:
        ONE(o, ABOUT, event->copy->who);
        ONE(o, NAME, event->copy->to_world);
        break;
    case AF_EVENT__KIND_APPLY:
        outline_apply(o);
        break;
    default: /* The clock's befall nobody, and a talk is an entry for each thing that is told. */
        return false;
    }
    return true;
}

static void outline_visitors(const outliner *o)
{
    af_ids visitors = {0};
    af_visitors_gather(o->world, &visitors);
    af_sort_by_text(o->world, &visitors);
    AF_EACH (who, &visitors)
        add_name(o, AF_PART_ABOUT, af_character_find(o->world, *who) ? *who : 0);
    free(visitors.items);
}

static bool outline_report(const outliner *o, const AfTransfer *request)
{
    call(o, "report", "report");
    add_name(o, AF_PART_ABOUT, af_report_recipient(o->world, request));
    ONE(o, NAME, request->from_world);
    return o->incident->parts[AF_PART_ABOUT].count;
}

static bool outline_transfer(const outliner *o, const AfTransfer *request)
{
    if (request->copy && request->homeward)
        return outline_report(o, request);
    bool arrives = request->stage_case == AF_TRANSFER__STAGE_ARRIVE ||
                   request->stage_case == AF_TRANSFER__STAGE_RESTORE;
    call(o, arrives ? "arrival" : "departure",
         request->copy ? "copied"
         : arrives     ? "arrival"
                       : "departure");
    o->incident->is_if_moved = !request->copy; /* That may take another's place. */
    o->incident->takes_names = !arrives;
    if (request->stage_case == AF_TRANSFER__STAGE_ARRIVE) {
        char *who =
            af_parcel_name((af_reader){request->arrive.data, request->arrive.len}, o->arena);
        if (who)
            add_text(o, AF_PART_ABOUT, who);
        ONE(o, NAME, request->from_world);
    } else if (request->stage_case == AF_TRANSFER__STAGE_RESTORE) {
        add_name(o, AF_PART_ABOUT,
                 af_map_get(&o->world->derived.absences_by_number, (uint32_t)request->restore));
    } else if (request->stage_case == AF_TRANSFER__STAGE_RECALL) {
        ONE(o, ABOUT, request->recall);
    } else if (request->stage_case == AF_TRANSFER__STAGE_EVACUATE) {
        outline_visitors(o);
    }
    return o->incident->parts[AF_PART_ABOUT].count;
}

static bool outline_timer(const outliner *o, const af_timer *timer)
{
    static const char *const kinds[AF_TIMER_KINDS] = {[AF_TIMER_EXPIRY] = "expiry",
                                                      [AF_TIMER_SORROW] = "sorrow",
                                                      [AF_TIMER_AFTERMATH] = "aftermath"};
    call(o, kinds[timer->kind], kinds[timer->kind]);
    add_name(o, AF_PART_ABOUT, timer->subject);
    o->incident->takes_names = timer->kind == AF_TIMER_EXPIRY;
    o->incident->is_if_felt = timer->kind != AF_TIMER_EXPIRY;
    return kinds[timer->kind];
}

static void outline_telling(const outliner *o, const af_telling *telling)
{
    call(o, "gossip", "gossip");
    add_name(o, AF_PART_TELLER, telling->teller);
    add_name(o, AF_PART_SEEN, telling->listener);
    add_name(o, AF_PART_ACT, telling->trace->act);
    add_name(o, AF_PART_ID, telling->trace->id);
    outline_actors(o, telling->actor, &telling->actors);
    outline_trace(o, telling->trace);
}

bool af_incident_of(af_incident *incident, const af_world *world, const af_occasion *occasion,
                    af_arena *arena)
{
    const outliner o = {incident, world, arena};
    memset(incident, 0, offsetof(af_incident, details));
    incident->is_remote = occasion->remote;
    if (occasion->event || occasion->remote)
        return outline_event(&o, occasion->event ? occasion->event : occasion->remote);
    if (occasion->transfer)
        return outline_transfer(&o, occasion->transfer);
    if (occasion->timer)
        return outline_timer(&o, occasion->timer);
    if (occasion->telling)
        outline_telling(&o, occasion->telling);
    else
        outline_apply(&o);
    return true;
}

static bool can_learn(const af_world *world, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    return af_character_find(world, name) ? !af_is_dead(world, name) : af_is_group(world, name);
}

void af_incident_keep(af_incident *incident, const af_world *world, af_buffer *texts)
{
    char *kept[AF_INCIDENT_PARTS * NAMES_KEPT + AF_ACTORS_MAX];
    size_t sizes[AF_COUNT(kept)], count = 0, size = 0;
    for (af_incident_part part = 0; part < AF_INCIDENT_PARTS; part++) {
        af_texts given = incident->parts[part], *left = &incident->parts[part];
        /* The dead are pardoned and reset too, and one name alone would have been refused. */
        bool sifts = af_part_is_of_minds(incident, part) &&
                     (given.count > 1 || incident->parts[AF_PART_ACT].count);
        left->count = 0;
        for (size_t i = 0; i < given.count; i++) {
            if (sifts && !can_learn(world, given.items[i]))
                continue;
            if (left->count == (part == AF_PART_ALSO_BY ? AF_ACTORS_MAX : NAMES_KEPT)) {
                left->omitted++;
                continue;
            }
            size += sizes[count] = strlen(given.items[i]) + 1;
            kept[count++] = given.items[i];
            left->count++;
        }
    }
    char **items = (char **)af_buffer_reserve(texts, count * sizeof *items + size + 1),
         *at = (char *)(items + count);
    for (size_t i = 0; i < count; at += sizes[i++])
        items[i] = memcpy(at, kept[i], sizes[i]);
    for (af_texts *part = incident->parts; part < incident->parts + AF_INCIDENT_PARTS; part++) {
        part->items = items;
        items += part->count;
    }
}
