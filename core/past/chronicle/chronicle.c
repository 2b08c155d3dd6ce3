#include "core/past/chronicle/chronicle.h"

#include <string.h>

#include "core/past/chronicle/entries.h"
#include "core/past/chronicle/focus.h"
#include "core/world/absences.h"
#include "core/world/people/labels.h"

/* Whether an incident becomes an entry. */
typedef enum { NEVER, IF_OPINION_MOVES, IF_FELT, ALWAYS } worth;

typedef struct {
    af_sample sample;
    bool is_of_other;
} chart_point;

struct af_chronicler {
    af_follower follower;
    af_world *world;
    af_arena arena, scratch;
    af_focus who, of;
    int64_t since_ms, next_sample_ms, every_ms;
    bool is_feed, is_known;
    bool was_character; /* So the samples are those of `who`, even while it is gone. */
    af_entries entries;
    AF_ARRAY(chart_point) chart;

    /* Of the incident in hand. */
    worth worth;
    bool was_here;
    bool is_in_event;
};

static void update(af_chronicler *c)
{
    af_focus_update(&c->who, c->world);
    af_focus_update(&c->of, c->world);
    c->is_known |= c->who.name != 0;
    c->was_character |= c->who.is_character || (c->who.name && af_is_away(c->world, c->who.name));
}

/* A name that is no character has no feelings, so its history shows those of `of` toward it. */
static bool samples_other(const af_chronicler *c)
{
    return !c->was_character && c->of.is_character;
}

static const af_focus *sampled(const af_chronicler *c)
{
    return samples_other(c) ? &c->of : &c->who;
}

static const af_focus *regarded(const af_chronicler *c)
{
    return samples_other(c) ? &c->who : &c->of;
}

static bool has_part(const af_chronicler *c, const af_focus *focus, const af_incident *incident,
                     af_incident_part part)
{
    return af_focus_has_part(focus, c->world, incident, part);
}

/* Gossip befalls those who talk, and not those who are talked of. A feed goes by whether the game
 * sent it. */
static bool befalls(const af_chronicler *c, const af_focus *focus, const af_incident *incident)
{
    if (!incident->parts[AF_PART_TELLER].count || (c->is_feed ? c->is_in_event : !*focus->text))
        return af_focus_is_concerned(focus, c->world, incident);
    return has_part(c, focus, incident, AF_PART_TELLER) ||
           has_part(c, focus, incident, AF_PART_SEEN);
}

/* Whoever joins or leaves a group changes what is thought of it, and of its other members. */
static bool may_move_opinion(const af_chronicler *c, const af_incident *incident)
{
    const char *about = af_part_text(incident, AF_PART_ABOUT);
    return *regarded(c)->text && *about &&
           (has_part(c, regarded(c), incident, AF_PART_ABOUT) ||
            has_part(c, regarded(c), incident, AF_PART_OTHER) ||
            af_focus_knows(sampled(c), c->world, about));
}

static worth worth_of(const af_chronicler *c, const af_incident *incident)
{
    const af_focus *mind = sampled(c), *other = regarded(c);
    if (!mind->is_character) {
        bool is_shared =
            af_focus_is_concerned(&c->of, c->world, incident) &&
            (befalls(c, &c->who, incident) || (*c->of.text && befalls(c, &c->of, incident) &&
                                               af_focus_is_concerned(&c->who, c->world, incident)));
        /* An apply may bring it into being. */
        return is_shared && !incident->is_if_felt  ? ALWAYS
               : incident->reach == AF_REACHES_ALL ? IF_FELT
                                                   : NEVER;
    }
    if (!befalls(c, mind, incident)) {
        if (incident->may_be_felt)
            return *other->text ? IF_OPINION_MOVES : IF_FELT;
        return may_move_opinion(c, incident) ? IF_OPINION_MOVES : NEVER;
    }
    if (incident->reach != AF_REACHES_ALL && !af_focus_is_concerned(other, c->world, incident))
        return IF_OPINION_MOVES;
    return incident->is_if_felt || incident->is_remote ? IF_FELT : ALWAYS;
}

static const char *doer_of(const af_chronicler *c, const af_incident *incident)
{
    const char *by = af_part_text(incident, AF_PART_BY),
               *doer = *by ? by : af_part_text(incident, AF_PART_ABOUT);
    return strcmp(doer, c->who.text) == 0 || af_is_unsaid(&c->entries.unsaid, doer) ? "" : doer;
}

static bool only_witnesses(const af_chronicler *c, const af_incident *incident)
{
    const af_focus *mind = sampled(c);
    if (!mind->is_character || strcmp(incident->phrase, "act") != 0)
        return false;
    for (af_incident_part part = 0; part < AF_PEOPLE_PARTS; part++)
        if (has_part(c, mind, incident, part) != (part == AF_PART_SEEN))
            return false;
    return true;
}

static af_name subject_of(const af_chronicler *c, const af_incident *incident)
{
    return af_name_find(&c->world->names, af_part_text(incident, AF_PART_ABOUT));
}

/* An opinion goes with whoever is renamed, so it is sampled under the name of that instant. */
static const char *name_as(const af_chronicler *c, const af_incident *incident, const char *name,
                           af_incident_part from, af_incident_part to)
{
    const char *other = af_part_text(incident, to);
    bool is_renamed =
        strcmp(incident->kind, "rename") == 0 && strcmp(af_part_text(incident, from), name) == 0;
    return is_renamed && !af_is_unsaid(&c->entries.unsaid, other) ? other : name;
}

static void draft(af_chronicler *c, const af_incident *incident, bool has_command)
{
    af_kept_entry *entry = af_entries_draft(&c->entries, incident);
    entry->command = has_command ? c->world->header.position + 1 : 0;
    entry->witness = only_witnesses(c, incident) ? sampled(c)->text : "";
    entry->is_of_other = samples_other(c);
    const char *toward =
        *regarded(c)->text || !*c->who.text ? regarded(c)->text : doer_of(c, &entry->incident);
    entry->toward = name_as(c, &entry->incident, toward, AF_PART_OTHER, AF_PART_ABOUT);
    entry->toward_after = name_as(c, &entry->incident, toward, AF_PART_ABOUT, AF_PART_OTHER);
    entry->before = af_sample_of(c->world, sampled(c)->name, entry->toward, &c->scratch);
    c->was_here = incident->is_if_moved && af_character_find(c->world, subject_of(c, incident));
}

static bool takes_words(const af_chronicler *c, const af_incident *incident)
{
    if (!incident->takes_names)
        return incident->reach == AF_REACHES_ALL && c->world->definitions.count;
    af_name name = subject_of(c, incident);
    return incident->parts[AF_PART_ABOUT].count > 1 ||
           (name && (af_label(c->world, name) || af_pronouns(c->world, name)));
}

static void begin(af_follower *follower, const af_occasion *occasion)
{
    af_chronicler *c = (af_chronicler *)follower;
    af_incident incident;
    c->is_in_event = occasion->telling ? c->is_in_event : !occasion->timer;
    c->worth = NEVER;
    if (c->world->header.now_ms < c->since_ms)
        return;
    update(c);
    if (af_incident_of(&incident, c->world, occasion, &c->scratch)) {
        c->worth = worth_of(c, &incident);
        if (c->worth)
            draft(c, &incident, c->is_in_event);
        if (takes_words(c, &incident))
            af_entries_word(&c->entries, c->worth);
    }
    af_arena_reset(&c->scratch);
}

static bool has_proved_worth(const af_chronicler *c, const af_kept_entry *entry)
{
    if (entry->incident.is_if_moved &&
        c->was_here == (af_character_find(c->world, subject_of(c, &entry->incident)) != NULL))
        return false;
    return c->worth == IF_OPINION_MOVES
               ? entry->before.opinion != entry->after.opinion
               : c->worth == ALWAYS || af_samples_differ(&entry->before, &entry->after);
}

static void end(af_follower *follower, bool happened)
{
    af_chronicler *c = (af_chronicler *)follower;
    if (c->worth && happened) {
        af_kept_entry *entry = c->entries.draft;
        update(c);
        entry->after = af_sample_of(c->world, entry->is_of_other ? c->of.name : c->who.name,
                                    entry->toward_after, &c->scratch);
        af_arena_reset(&c->scratch);
        if (has_proved_worth(c, entry)) {
            c->is_known |= c->worth == ALWAYS;
            af_entries_add(&c->entries);
        }
    }
    c->worth = NEVER;
}

/* Between timers a character changes only by its age, so the clock is set for each sample and then
 * put back. A sample comes after all that happens at its time. */
static void sample_before(af_chronicler *c, int64_t until_ms)
{
    af_header *header = &c->world->header;
    int64_t now_ms = header->now_ms;
    for (; c->next_sample_ms < until_ms; c->next_sample_ms += c->every_ms) {
        update(c);
        header->now_ms = c->next_sample_ms;
        af_sample sample = af_sample_of(c->world, sampled(c)->name, regarded(c)->text, &c->scratch);
        af_arena_reset(&c->scratch);
        if (sample.is_taken)
            AF_PUSH(&c->chart) = (chart_point){sample, samples_other(c)};
    }
    header->now_ms = now_ms;
}

static void pass_time(af_follower *follower, int64_t until_ms)
{
    af_chronicler *c = (af_chronicler *)follower;
    c->is_in_event = false;
    sample_before(c, until_ms);
}

static int64_t first_sample_from(const af_chronicle_plan *plan, int64_t from_ms)
{
    if (plan->every_ms <= 0)
        return AF_NEVER;
    int64_t late_ms = AF_GREATER(from_ms - plan->first_sample_ms, 0);
    return plan->first_sample_ms + (late_ms + plan->every_ms - 1) / plan->every_ms * plan->every_ms;
}

af_chronicler *af_chronicler_open(af_world *world, const af_chronicle_plan *plan)
{
    af_chronicler *c = af_alloc(sizeof *c);
    const char *who = plan->who ? plan->who : "", *of = plan->of ? plan->of : "";
    *c = (af_chronicler){
        {begin, end, pass_time}, world, .every_ms = plan->every_ms, .is_feed = plan->is_feed};
    c->who.text = af_arena_text(&c->arena, *who ? who : of);
    c->of.text = af_arena_text(&c->arena, *who && strcmp(who, of) != 0 ? of : "");
    c->entries = (af_entries){world, af_unsaid_make(plan->erased, plan->n_erased, &c->arena),
                              .limit = plan->limit};
    bool is_unsaid = (*who && af_is_unsaid(&c->entries.unsaid, who)) ||
                     (*of && af_is_unsaid(&c->entries.unsaid, of));
    c->since_ms = is_unsaid ? AF_NEVER : plan->since_ms;
    c->next_sample_ms =
        is_unsaid ? AF_NEVER
                  : first_sample_from(plan, AF_GREATER(plan->since_ms, world->header.now_ms));
    world->follower = &c->follower;
    return c;
}

AfChronicle *af_chronicler_close(af_chronicler *c, bool is_last, af_arena *arena)
{
    c->world->follower = NULL;
    update(c);
    sample_before(c, c->world->header.now_ms + is_last);
    AfChronicle *chronicle = AF_NEW(arena, chronicle);
    chronicle->known =
        !*c->who.text || (c->is_known && !af_is_unsaid(&c->entries.unsaid, c->who.text));
    af_entries_hand_over(&c->entries, !c->was_character, chronicle, arena);
    AF_EACH (point, &c->chart)
        if (!point->is_of_other || !c->was_character)
            AF_APPEND(arena, chronicle, samples) = af_sample_message(
                &point->sample, point->is_of_other ? c->who.text : c->of.text, arena);
    free(c->chart.items);
    af_arena_free(&c->scratch);
    af_arena_free(&c->arena);
    free(c);
    return chronicle;
}
