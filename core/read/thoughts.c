#include "core/read/thoughts.h"

#include "core/read/recollection.h"
#include "core/rules/mind/network.h"
#include "core/world/cast.h"

enum { LISTED_BY_DEFAULT = 10, FEATURES_MAX = 64, SENTENCE_UNITS = 8 };

static AfThought *shown(const af_network *network, const af_thought *thought, double activation,
                        af_arena *arena)
{
    AfThought *message = AF_NEW(arena, thought);
    message->name = af_text(network->world, thought->names[0]);
    if (thought->trace)
        message->memory = af_memory_of_trace(network->world, network->who, thought->names[1],
                                             thought->trace, arena);
    message->activation = (float)activation;
    message->valence = (float)thought->valence;
    message->arousal = (float)thought->arousal;
    message->uses = (uint32_t)AF_LESSER(thought->uses, UINT32_MAX);
    return message;
}

typedef struct {
    const af_thought *thought;
    uint32_t features;
    double activation, strength;
} candidate;

static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->features != b->features)
        return AF_ORDER(b->features, a->features);
    return a->activation != b->activation ? AF_ORDER(b->activation, a->activation)
                                          : AF_ORDER(a->thought, b->thought);
}

/* 1 for what is linked to the cue in the way that is asked for, or how strongly it is associated.
 */
static void follow(const af_network *network, af_name cue, AfLink link, double *strengths)
{
    const af_thought *from = af_network_concept(network, cue);
    if (from && !link)
        af_associations(network, from, strengths, NULL);
    for (size_t i = 0; from && link && i < from->concept->edges.count; i++)
        if (from->concept->edges.items[i].tag == link)
            strengths[from->concept->edges.items[i].to] = 1;
    for (size_t i = 0; !from && i < network->count; i++)
        strengths[i] = !cue || af_thought_is_about(&network->items[i], cue);
}

AfThoughts *af_associate(af_world *world, af_name who, const AfAssociate *request, af_arena *arena,
                         af_error *error)
{
    size_t limit = request->limit ? request->limit : LISTED_BY_DEFAULT;
    int64_t cost = af_network_cost(world, who);
    if (!af_check_range("features", (double)request->n_features, 0, FEATURES_MAX, error) ||
        !af_afford(world, cost * (2 + (int64_t)request->n_features) +
                              SENTENCE_UNITS * AF_LESSER((int64_t)limit, 2 * cost)))
        return NULL;
    af_network network = af_network_of(world, who, arena);
    if (request->link &&
        !af_catalog_require(&world->names, &network.concepts->catalog, request->cue, error)) {
        af_error_prepend(error, "cue");
        return NULL;
    }
    af_name cue = af_name_or_stranger(world, request->cue), features[FEATURES_MAX];
    for (size_t i = 0; i < request->n_features; i++)
        features[i] =
            *request->features[i] ? af_name_or_stranger(world, request->features[i]) : AF_STRANGER;
    double *strengths = af_arena_alloc(arena, network.count * sizeof *strengths);
    follow(&network, cue, request->link, strengths);
    AF_ARRAY(candidate) found = {0};
    for (size_t i = 0; i < network.count; i++) {
        candidate c = {&network.items[i], 0, af_activation(&network, &network.items[i], 0),
                       cue && !request->link ? strengths[i] : 0};
        c.activation += af_network_concept(&network, cue) ? AF_SPREAD_GAIN * c.strength : 0;
        for (size_t at = 0; at < request->n_features; at++)
            c.features += af_thought_is_about(c.thought, features[at]);
        if (strengths[i] > 0 && (c.features || !request->n_features))
            AF_PUSH(&found) = c;
    }
    AF_SORT(&found, compare_candidates);
    AfThoughts *thoughts = AF_NEW(arena, thoughts);
    for (size_t i = 0; i < found.count && i < limit; i++) {
        AfThought *thought =
            shown(&network, found.items[i].thought, found.items[i].activation, arena);
        thought->strength = (float)found.items[i].strength;
        thought->features = found.items[i].features;
        AF_APPEND(arena, thoughts, thoughts) = thought;
    }
    free(found.items);
    return thoughts;
}

void af_thoughts_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena)
{
    if (!af_note_find(world, who, (af_note){.kind = AF_NOTE_FOCUS}))
        return;
    world->job.budget -= af_network_cost(world, who);
    af_network network = af_network_of(world, who, arena);
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes) {
        const af_thought *thought = note->kind == AF_NOTE_HELD || note->kind == AF_NOTE_FOCUS
                                        ? af_network_find(&network, note->names)
                                        : NULL;
        if (thought && note->kind == AF_NOTE_HELD)
            AF_APPEND(arena, state, in_mind) = shown(&network, thought, note->value, arena);
        else if (thought)
            state->attention = shown(&network, thought, af_activation(&network, thought, 0), arena);
    }
}
