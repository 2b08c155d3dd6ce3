#include "core/rules/mind/network.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/anger/temper.h"
#include "core/rules/memory/memory.h"

/* Our own figures. */
#define ANGER_GAIN 10        /* Enough for even a low anger to outweigh a mood. */
#define SHARED_STRENGTH 0.25 /* For each of act, actor and target that two memories share. */
#define NAMED_STRENGTH 0.5   /* Between a memory and a concept that it names. */
#define LEARNING 0.005
#define UNLEARNING 0.00125
#define HABIT_HALF_LIFE_MS (1.0 * AF_HOUR_MS)
/* A learnt link drifts back, so that nothing is locked in for good. */
#define LINK_HALF_LIFE_MS (7.0 * AF_DAY_MS)
enum { LINKS_MAX = 512, USES_MAX = 1024 };

const af_concepts *af_concepts_of(const af_world *world, const af_profile *profile)
{
    return profile->concepts.catalog.entries.count ? &profile->concepts
                                                   : &world->definition->concepts;
}

int64_t af_network_cost(const af_world *world, af_name who)
{
    const af_concepts *concepts =
        af_concepts_of(world, af_profile_of(world, af_character_find(world, who)));
    return (int64_t)(4 + concepts->catalog.entries.count +
                     af_bonds_remembered(af_bonds_of(world, who)) +
                     af_notes_of(world, who)->count) /
           2;
}

size_t af_network_growth(const af_world *world, af_name who, size_t thoughts)
{
    const af_concepts *concepts =
        af_concepts_of(world, af_profile_of(world, af_character_find(world, who)));
    size_t edges_max = 0;
    AF_EACH (entry, &concepts->catalog.entries)
        edges_max = AF_GREATER(edges_max, ((const af_concept *)entry->item)->edges.count);
    size_t all = concepts->catalog.entries.count + af_bonds_remembered(af_bonds_of(world, who));
    thoughts = AF_LESSER(thoughts, all);
    size_t links = AF_LESSER(thoughts * thoughts / 2 + thoughts * edges_max, all * all / 2);
    return AF_LESSER(thoughts, USES_MAX) + AF_LESSER(links, LINKS_MAX);
}

static af_thought of_concept(const af_concept *concept, int64_t now_ms)
{
    return (af_thought){.names = {concept->name},
                        .concept = concept,
                        .valence = concept->valence,
                        .arousal = concept->arousal,
                        .uses = AF_GREATER(concept->uses, 1),
                        .newest_ms = concept->uses ? concept->last_used_ms : (double)now_ms,
                        .first_ms = concept->uses ? concept->first_used_ms : (double)now_ms};
}

/* A deed that bears on no opinion, such as a hidden one, has the valence of how it felt. */
static af_thought of_memory(const af_world *world, af_name subject, const af_trace *trace)
{
    double felt = (double)trace->felt_intensity / AF_FELT_SCALE,
           age_ms = (double)(world->header.now_ms - trace->learnt_ms);
    double tone = world->definition->model.points[trace->felt < AF_EMOTION_END ? trace->felt : 0]
                      .axis[AF_PLEASURE];
    double valence = trace->evidence != 0 ? copysign(af_severity(trace->gravity), trace->evidence)
                     : trace->pardoned    ? 0
                                          : copysign(felt / 2, tone);
    return (af_thought){.names = {trace->act, subject, trace->target, trace->id},
                        .trace = trace,
                        .valence = valence,
                        .arousal = felt,
                        .uses = trace->count,
                        .newest_ms = age_ms,
                        .first_ms = age_ms + trace->span_ms};
}

static void add_use(af_thought *thought, const af_note *note, int64_t now_ms)
{
    double age_ms = (double)(now_ms - note->at_ms);
    double kept = af_exp2(-age_ms / HABIT_HALF_LIFE_MS);
    if (thought->concept) {
        /* Its note has no room for a habit, so its own uses are taken to be evenly spaced. */
        double own_uses = fmax(note->value - thought->uses, 1);
        thought->habit = kept < 1 ? fmin(kept / (1 - kept), own_uses * kept) : own_uses;
        thought->uses = note->value;
        thought->newest_ms = age_ms;
        thought->first_ms = age_ms + note->first_use_ms;
    } else if (age_ms <= thought->first_ms) { /* Else it was of a like memory, since forgotten. */
        thought->uses += thought->recalls = note->value;
        thought->newest_ms = fmin(thought->newest_ms, age_ms);
        thought->habit = note->habit * kept;
    }
}

/* The end of a learnt link is two names: a concept, or an act and its actor. */
static bool is_end(const af_thought *thought, const af_name *end)
{
    return thought->names[0] == end[0] && thought->names[1] == end[1];
}

static af_thought **slot_of(const af_network *network, const af_name *end)
{
    size_t at = ((uint64_t)end[1] << 32 | end[0]) * 0x9e3779b97f4a7c15u >> 40;
    while (network->slots[at &= network->slot_mask] && !is_end(network->slots[at], end))
        at++;
    return &network->slots[at];
}

static void find_kin(af_network *network, af_arena *arena)
{
    while (network->slot_mask < 2 * network->count)
        network->slot_mask = 2 * network->slot_mask + 1;
    AF_NEW_ARRAY(arena, network->slots, network->slot_mask + 1);
    AF_EACH (thought, network) {
        af_thought **first = slot_of(network, thought->names);
        if (*first) {
            thought->next_kin = (*first)->next_kin;
            (*first)->next_kin = thought;
        } else {
            *first = thought;
        }
        thought->first_kin = *first;
    }
}

af_network af_network_of(af_world *world, af_name who, af_arena *arena)
{
    const af_character *character = af_character_find(world, who);
    const af_bond_store *store = af_bonds_of(world, who);
    const af_notes *notes = af_notes_of(world, who);
    int64_t now_ms = world->header.now_ms;
    assert(character);
    af_levels levels;
    /* Anger that stays as a concern is about one wrong, and does not call up all the others. */
    af_passing_levels_at(&levels, character->feelings, character->count, now_ms);
    af_network network = {world, who, af_profile_of(world, character),
                          .pleasure = af_character_mood(world, character).axis[AF_PLEASURE],
                          .anger = af_level(&levels, AF_EMOTION_ANGER)};
    network.concepts = af_concepts_of(world, network.profile);
    AF_NEW_ARRAY(arena, network.items,
                 network.concepts->catalog.entries.count + af_bonds_remembered(store));
    AF_EACH (entry, &network.concepts->catalog.entries)
        network.items[network.count++] = of_concept(entry->item, now_ms);
    AF_EACH_NEAR_BOND (bond, world, who) {
        AF_EACH_TRACE (trace, bond)
            if (trace->state == AF_TRACE_REMEMBERED && !trace->is_own_lie)
                network.items[network.count++] = of_memory(world, bond->subject, trace);
    }
    find_kin(&network, arena);
    AF_EACH (note, notes) {
        af_thought *thought =
            note->kind == AF_NOTE_USE ? af_network_find(&network, note->names) : NULL;
        if (thought)
            add_use(thought, note, now_ms);
    }
    return network;
}

af_thought *af_network_concept(const af_network *network, af_name name)
{
    const af_concept *concept = af_catalog_get(&network->concepts->catalog, name);
    return concept ? &network->items[concept->place] : NULL;
}

af_thought *af_network_find(const af_network *network, const af_name names[AF_NOTE_NAMES])
{
    af_thought *thought = *slot_of(network, names);
    while (thought && memcmp(thought->names, names, sizeof thought->names) != 0)
        thought = thought->next_kin;
    return thought;
}

double af_fit(double pleasure, double valence)
{
    return fabs(valence) - fabs(pleasure - valence);
}

double af_preoccupation(const af_network *network, const af_thought *thought)
{
    const af_trace *trace = thought->trace;
    if (!trace || trace->pardoned)
        return 0;
    double severity = af_severity(trace->gravity);
    bool angers = af_is_wound(trace) || trace->felt == AF_EMOTION_ANGER;
    return af_constants_of(network->world)->grave_recall * severity * severity *
               af_trace_fading(trace, network->world->header.now_ms) +
           (angers ? ANGER_GAIN * network->anger : 0);
}

/* ACT-R's base level with a decay of 0.5, in constant space. */
double af_activation(const af_network *network, const af_thought *thought, double lead_s)
{
    double newest = sqrt(fmax(thought->newest_ms / 1000 + lead_s, 1)),
           first = sqrt(fmax(thought->first_ms / 1000 + lead_s, 1));
    return af_ln(1 / newest + 2 * (thought->uses - 1) / (first + newest)) +
           network->profile->gains.activation * af_fit(network->pleasure, thought->valence) +
           af_preoccupation(network, thought);
}

static bool names_it(const af_thought *memory, af_name name)
{
    return name &&
           (memory->names[0] == name || memory->names[1] == name || memory->names[2] == name);
}

static double in_common(const af_thought *a, const af_thought *b)
{
    if (a->concept || b->concept)
        return (a->concept ? names_it(b, a->names[0]) : names_it(a, b->names[0])) * NAMED_STRENGTH;
    int shared = 0;
    for (size_t i = 0; i < 3; i++)
        shared += a->names[i] && a->names[i] == b->names[i];
    return a == b ? 0 : shared * SHARED_STRENGTH;
}

static void add_learnt(const af_network *network, const af_thought *from, double *strengths,
                       uint32_t *links)
{
    const af_notes *notes = af_notes_of(network->world, network->who);
    AF_EACH (note, notes) {
        const af_name *far_end = is_end(from, note->names)       ? note->names + 2
                                 : is_end(from, note->names + 2) ? note->names
                                                                 : NULL;
        if (!far_end || note->kind != AF_NOTE_LINK)
            continue;
        double kept =
            af_exp2((double)(note->at_ms - network->world->header.now_ms) / LINK_HALF_LIFE_MS);
        for (const af_thought *to = *slot_of(network, far_end); to; to = to->next_kin) {
            size_t at = af_place_of(network, to);
            strengths[at] += (note->value - strengths[at]) * kept;
            if (links)
                links[at] = 1 + (uint32_t)(note - notes->items);
        }
    }
}

void af_associations(const af_network *network, const af_thought *from, double *strengths,
                     uint32_t *links)
{
    size_t concepts = from->concept ? network->concepts->catalog.entries.count : 0;
    for (size_t i = 0; i < network->count; i++)
        strengths[i] = i < concepts ? 0 : in_common(from, &network->items[i]);
    for (size_t i = 0; from->concept && i < from->concept->edges.count; i++) {
        af_edge edge = from->concept->edges.items[i];
        strengths[edge.to] = AF_GREATER(strengths[edge.to], edge.strength);
    }
    if (links)
        memset(links, 0, network->count * sizeof *links);
    add_learnt(network, from, strengths, links);
}

bool af_thought_is_about(const af_thought *thought, af_name about)
{
    if (thought->trace)
        return names_it(thought, about) || thought->names[3] == about;
    AF_EACH (feature, &thought->concept->features)
        if (*feature == about)
            return true;
    return false;
}

af_thought *af_first_about(const af_network *network, af_name about, af_arena *arena)
{
    assert(network->items);
    af_thought *first = NULL, *cue = af_network_concept(network, about);
    double *strengths = af_arena_alloc(arena, network->count * sizeof *strengths), most = -INFINITY;
    if (cue)
        af_associations(network, cue, strengths, NULL);
    AF_EACH (thought, network) {
        double activation = !about || strengths[af_place_of(network, thought)] > 0 ||
                                    af_thought_is_about(thought, about)
                                ? af_activation(network, thought, 0)
                                : -INFINITY;
        if (activation > most) {
            first = thought;
            most = activation;
        }
    }
    return first ? first : cue;
}

void af_network_use(af_network *network, af_thought *thought)
{
    thought->uses++;
    thought->recalls++;
    thought->habit++;
    thought->newest_ms = 0;
    af_note note = {AF_NOTE_USE, .value = thought->concept ? thought->uses : thought->recalls,
                    .extra = (float)(thought->concept ? thought->first_ms : thought->habit)};
    memcpy(note.names, thought->names, sizeof note.names);
    if (af_note_put(network->world, network->who, note))
        af_notes_limit(network->world, network->who, AF_NOTE_USE, USES_MAX);
    if (thought->trace)
        af_rehearse(network->world, network->who, thought->names[1], thought->trace, thought->uses);
}

/* `link` is as af_associations gives it, which spares a search of the notes. True if it is new. */
static bool put_link(const af_network *network, const af_thought *a, const af_thought *b,
                     uint32_t link, double strength)
{
    af_world *world = network->world;
    af_note note = {AF_NOTE_LINK,
                    .link = {.from = a->names[0],
                             .from_actor = a->names[1],
                             .to = b->names[0],
                             .to_actor = b->names[1]},
                    .value = strength, .at_ms = world->header.now_ms};
    if (link) {
        af_notes *notes = af_table_edit(&world->notes, network->who);
        notes->items[link - 1].value = note.value;
        notes->items[link - 1].at_ms = note.at_ms;
    } else {
        af_note_append(world, network->who, &note);
    }
    return !link;
}

/* The place of the first of them that is its kin; else `count`. */
static size_t kin_among(const af_thought *thought, af_thought *const *held, size_t count)
{
    size_t i = 0;
    while (i < count && held[i]->first_kin != thought->first_kin)
        i++;
    return i;
}

static size_t count_links(const af_network *network)
{
    const af_notes *notes = af_notes_of(network->world, network->who);
    size_t count = 0;
    AF_EACH (note, notes)
        count += note->kind == AF_NOTE_LINK;
    return count;
}

void af_network_learn(af_network *network, af_thought *const *held, size_t count, double *strengths,
                      uint32_t *links)
{
    size_t kept = count_links(network);
    for (size_t i = 0; i < count; i++) {
        if (kin_among(held[i], held, count) != i)
            continue;
        af_associations(network, held[i], strengths, links);
        for (size_t later = i + 1; later < count; later++) {
            size_t at = af_place_of(network, held[later]);
            if (kin_among(held[later], held, count) == later)
                kept += put_link(network, held[i], held[later], links[at],
                                 strengths[at] + LEARNING * (1 - strengths[at]));
        }
        /* What memories merely have in common does not wear away. An authored link does, but never
         * pushes a learnt one out. */
        for (size_t at = 0; at < network->count; at++) {
            const af_thought *other = &network->items[at];
            bool is_authored = held[i]->concept && other->concept && strengths[at] > 0;
            if ((links[at] || (is_authored && kept < LINKS_MAX)) && other == other->first_kin &&
                kin_among(other, held, count) == count)
                kept +=
                    put_link(network, held[i], other, links[at], strengths[at] * (1 - UNLEARNING));
        }
    }
    if (kept > LINKS_MAX)
        af_notes_limit(network->world, network->who, AF_NOTE_LINK, LINKS_MAX);
}
