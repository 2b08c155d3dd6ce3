#include "core/network.h"

#include <math.h>
#include <string.h>

#include "core/memory.h"

/* Our own figures. */
#define ANGER_GAIN 10        /* Enough for even a low anger to outweigh a mood. */
#define SHARED_STRENGTH 0.25 /* For each of act, actor and target that two memories share. */
#define NAMED_STRENGTH 0.5   /* Between a memory and a concept that it names. */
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
                     af_mind_remembered(af_mind_find(world, who)) +
                     af_notes_of(world, who)->count) /
           2;
}

static af_thought of_concept(const af_concept *concept, int64_t now_ms)
{
    return (af_thought){{concept->name},
                        concept,
                        NULL,
                        concept->valence,
                        concept->arousal,
                        AF_GREATER(concept->uses, 1),
                        concept->uses ? concept->last_used_ms : (double)now_ms,
                        concept->uses ? concept->first_used_ms : (double)now_ms,
                        0,
                        0};
}

/* A deed that bears on no opinion, such as a hidden one, has the valence of how it felt. */
static af_thought of_memory(const af_world *world, af_name subject, const af_trace *trace)
{
    double felt = (double)trace->felt_intensity / AF_FELT_SCALE,
           age_ms = (double)(world->header.now_ms - trace->learnt_ms);
    double tone = world->definition->model.points[trace->felt < AF_EMOTION_END ? trace->felt : 0]
                      .axis[AF_PLEASURE];
    double valence = trace->weighed    ? tanh(trace->top)
                     : trace->pardoned ? 0
                                       : copysign(felt / 2, tone);
    return (af_thought){{trace->act, subject, trace->target, trace->id},
                        NULL,
                        trace,
                        valence,
                        felt,
                        trace->count,
                        age_ms,
                        age_ms + trace->span_ms,
                        0,
                        0};
}

static void add_use(af_thought *thought, const af_note *note, int64_t now_ms)
{
    double age_ms = (double)(now_ms - note->at_ms);
    if (thought->concept) {
        thought->uses = note->value;
        thought->newest_ms = age_ms;
        thought->first_ms = age_ms + note->extra;
    } else if (age_ms <= thought->first_ms) { /* Else it was of a like memory, since forgotten. */
        thought->uses += thought->recalls = note->value;
        thought->newest_ms = fmin(thought->newest_ms, age_ms);
        thought->habit = note->extra * exp2(-age_ms / HABIT_HALF_LIFE_MS);
    }
}

af_network af_network_of(af_world *world, af_name who, af_arena *arena)
{
    const af_character *character = af_character_find(world, who);
    const af_mind *mind = af_mind_find(world, who);
    const af_notes *notes = af_notes_of(world, who);
    int64_t now_ms = world->header.now_ms;
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, 0, now_ms);
    af_network network = {world, who, af_profile_of(world, character),
                          .pleasure = af_character_mood(world, character).axis[AF_PLEASURE],
                          .anger = af_level(&levels, AF_EMOTION_ANGER)};
    network.concepts = af_concepts_of(world, network.profile);
    AF_NEW_ARRAY(arena, network.items,
                 network.concepts->catalog.entries.count + af_mind_remembered(mind));
    AF_EACH (entry, &network.concepts->catalog.entries)
        network.items[network.count++] = of_concept(entry->item, now_ms);
    for (size_t i = 0; mind && i < mind->near.count; i++) {
        const af_bond *bond = &mind->near.items[i];
        AF_EACH_TRACE (trace, bond)
            if (trace->state == AF_TRACE_REMEMBERED)
                network.items[network.count++] = of_memory(world, bond->subject, trace);
    }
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
    af_thought *concept =
        names[1] | names[2] | names[3] ? NULL : af_network_concept(network, names[0]);
    for (size_t i = network->concepts->catalog.entries.count; !concept && i < network->count; i++)
        if (memcmp(network->items[i].names, names, sizeof network->items[i].names) == 0)
            return &network->items[i];
    return concept;
}

double af_fit(double pleasure, double valence)
{
    return fabs(valence) - fabs(pleasure - valence);
}

/* ACT-R's base level with a decay of 0.5, in constant space. */
double af_activation(const af_network *network, const af_thought *thought, double lead_s)
{
    double newest = sqrt(fmax(thought->newest_ms / 1000 + lead_s, 1)),
           first = sqrt(fmax(thought->first_ms / 1000 + lead_s, 1));
    bool angers = thought->trace && !thought->trace->pardoned &&
                  (thought->trace->wound > 0 || thought->trace->felt == AF_EMOTION_ANGER);
    return log(1 / newest + 2 * (thought->uses - 1) / (first + newest)) +
           network->profile->gains.activation * af_fit(network->pleasure, thought->valence) +
           (angers ? ANGER_GAIN * network->anger : 0);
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

/* A link's end is a concept, or all the memories of one actor's act. */
static bool is_end(const af_thought *thought, const af_name *end)
{
    return thought->names[0] == end[0] && thought->names[1] == end[1];
}

static void add_learnt(const af_network *network, const af_note *link, const af_name *end,
                       double *strengths)
{
    double kept = exp2((double)(link->at_ms - network->world->header.now_ms) / LINK_HALF_LIFE_MS);
    const af_thought *concept = end[1] ? NULL : af_network_concept(network, end[0]);
    size_t first = concept ? concept->concept->place : network->concepts->catalog.entries.count;
    for (size_t i = first; i < (concept ? first + 1 : network->count); i++)
        if (is_end(&network->items[i], end))
            strengths[i] += (link->value - strengths[i]) * kept;
}

void af_associations(const af_network *network, const af_thought *from, double *strengths)
{
    size_t concepts = from->concept ? network->concepts->catalog.entries.count : 0;
    for (size_t i = 0; i < network->count; i++)
        strengths[i] = i < concepts ? 0 : in_common(from, &network->items[i]);
    for (size_t i = 0; from->concept && i < from->concept->edges.count; i++) {
        af_edge edge = from->concept->edges.items[i];
        strengths[edge.to] = fmax(strengths[edge.to], edge.strength);
    }
    const af_notes *notes = af_notes_of(network->world, network->who);
    AF_EACH (note, notes)
        for (int end = 0; end < 4 && note->kind == AF_NOTE_LINK; end += 2)
            if (is_end(from, note->names + end))
                add_learnt(network, note, note->names + (2 - end), strengths);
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
    af_thought *first = NULL, *cue = af_network_concept(network, about);
    double *strengths = af_arena_alloc(arena, network->count * sizeof *strengths), most = -INFINITY;
    if (cue)
        af_associations(network, cue, strengths);
    for (size_t i = 0; i < network->count; i++) {
        af_thought *thought = &network->items[i];
        double activation = !about || strengths[i] > 0 || af_thought_is_about(thought, about)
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

static af_note link_between(const af_thought *a, const af_thought *b)
{
    return (af_note){AF_NOTE_LINK, .names = {a->names[0], a->names[1], b->names[0], b->names[1]}};
}

bool af_network_is_linked(const af_network *network, const af_thought *a, const af_thought *b)
{
    return (a->concept && b->concept) ||
           af_note_find(network->world, network->who, link_between(a, b)) ||
           af_note_find(network->world, network->who, link_between(b, a));
}

void af_network_link(af_network *network, const af_thought *a, const af_thought *b, double strength)
{
    if (is_end(a, b->names))
        return;
    af_note note = af_note_find(network->world, network->who, link_between(b, a))
                       ? link_between(b, a)
                       : link_between(a, b);
    note.value = strength;
    if (af_note_put(network->world, network->who, note))
        af_notes_limit(network->world, network->who, AF_NOTE_LINK, LINKS_MAX);
}
