#include "core/rules/mind/attention.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/base/noise.h"
#include "core/base/powers.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/mind/network.h"
#include "core/rules/social/perceive.h"
#include "core/world/cast.h"
#include "core/world/secrets.h"
#include "core/world/store/acquaintances.h"

/* Our own figures, tuned toward the patterns in the paper; docs/reference/characters/mind.md has
 * the equations. */
#define WANTED_BOOST 0.5
#define NOISE 0.4
#define THRESHOLD (-2)
#define FRESH_RECALLS 3 /* Within an hour or so; more than that stir less each. */
enum { WORKING_MEMORY = 5, STEPS_MAX = 1000, DRAWS_PER_STEP = 1 << 16 };

typedef struct {
    af_network network;
    af_thought *focus, *held[WORKING_MEMORY];
    size_t held_count;
    uint64_t steps; /* In all its life: the counter of its noise. */
    double *activation, *strengths;
    uint32_t *links;
} thinker;

af_name af_attention(const af_world *world, af_name who)
{
    const af_note *focus = af_note_find(world, who, (af_note){.kind = AF_NOTE_FOCUS});
    return focus ? focus->thought.name : 0;
}

bool af_is_in_mind(const af_world *world, af_name who, af_name name)
{
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_HELD && note->thought.name == name)
            return true;
    return false;
}

static thinker load_thinker(af_world *world, af_name who, af_arena *arena)
{
    thinker t = {.network = af_network_of(world, who, arena)};
    AF_NEW_ARRAY(arena, t.activation, t.network.count);
    AF_NEW_ARRAY(arena, t.strengths, t.network.count);
    AF_NEW_ARRAY(arena, t.links, t.network.count);
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes) {
        if (note->kind == AF_NOTE_FOCUS) {
            t.focus = af_network_find(&t.network, note->names);
            t.steps = (uint64_t)note->value;
        } else if (note->kind == AF_NOTE_HELD && t.held_count < WORKING_MEMORY) {
            t.held_count +=
                (t.held[t.held_count] = af_network_find(&t.network, note->names)) != NULL;
        }
    }
    return t;
}

static bool is_held_note(const af_world *world, af_name who, const af_note *note,
                         const void *context)
{
    (void)world, (void)who, (void)context;
    return note->kind == AF_NOTE_HELD;
}

static void note_thought(const thinker *t, af_note_kind kind, const af_thought *thought,
                         double value)
{
    af_note note = {kind, .value = value};
    if (thought)
        memcpy(note.names, thought->names, sizeof note.names);
    assert(kind == AF_NOTE_FOCUS || thought);
    af_note_put(t->network.world, t->network.who, note);
}

static double activation_of(const thinker *t, const af_thought *thought)
{
    return t->activation[af_place_of(&t->network, thought)];
}

static void store_thinker(const thinker *t)
{
    note_thought(t, AF_NOTE_FOCUS, t->focus, (double)t->steps);
    af_notes_remove(t->network.world, t->network.who, is_held_note, NULL);
    for (size_t i = 0; i < t->held_count; i++)
        note_thought(t, AF_NOTE_HELD, t->held[i], activation_of(t, t->held[i]));
}

/* Above 0 and below 1. */
static double draw(const thinker *t, size_t number)
{
    const af_world *world = t->network.world;
    return fmax(af_noise(world->definition->seed, af_text(world, t->network.who), AF_NOISE_THOUGHT,
                         t->steps * DRAWS_PER_STEP + number),
                0x1p-53);
}

static void spread(thinker *t, const af_thought *from, double weight)
{
    af_associations(&t->network, from, t->strengths, NULL);
    for (size_t i = 0; i < t->network.count; i++)
        t->activation[i] += AF_SPREAD_GAIN * weight * t->strengths[i];
}

/* Only the most active memory preoccupies, so that many wrongs still leave room for a task. */
static void limit_preoccupation(thinker *t)
{
    size_t foremost = 0;
    double most = -INFINITY;
    for (size_t i = 0; i < t->network.count; i++) {
        double gain = af_preoccupation(&t->network, &t->network.items[i]);
        if (gain > 0 && t->activation[i] > most) {
            foremost = i;
            most = t->activation[i];
        }
        t->activation[i] -= gain;
    }
    if (most > -INFINITY)
        t->activation[foremost] = most;
}

static void activate(thinker *t, const af_thought *wanted)
{
    for (size_t i = 0; i < t->network.count; i++) {
        const af_thought *thought = &t->network.items[i];
        double u = draw(t, 1 + i);
        /* A use in this step has an age of 1. */
        t->activation[i] = af_activation(&t->network, thought, 1) +
                           WANTED_BOOST * (thought == wanted) + NOISE * af_ln(u / (1 - u));
    }
    limit_preoccupation(t);
    if (t->focus)
        spread(t, t->focus, 1);
    for (size_t i = 0; i < t->held_count; i++)
        if (t->held[i] != t->focus)
            spread(t, t->held[i], 1.0 / WORKING_MEMORY);
}

/* Returns the most active thought, however faint; NULL if there is none at all. */
static af_thought *fill_working_memory(thinker *t)
{
    t->held_count = 0;
    AF_EACH (thought, &t->network) {
        size_t at = t->held_count;
        for (; at && activation_of(t, t->held[at - 1]) < activation_of(t, thought); at--)
            if (at < WORKING_MEMORY)
                t->held[at] = t->held[at - 1];
        if (at < WORKING_MEMORY) {
            t->held[at] = thought;
            t->held_count += t->held_count < WORKING_MEMORY;
        }
    }
    af_thought *most_active = t->held_count ? t->held[0] : NULL;
    while (t->held_count && activation_of(t, t->held[t->held_count - 1]) < THRESHOLD)
        t->held_count--;
    return most_active;
}

static bool is_held(const thinker *t, const af_thought *thought)
{
    for (size_t i = 0; i < t->held_count; i++)
        if (t->held[i] == thought)
            return true;
    return false;
}

static void step(thinker *t, af_thought *wanted, af_thought *percept)
{
    if (percept)
        af_network_use(&t->network, percept);
    activate(t, wanted);
    af_thought *focus = fill_working_memory(t);
    if (percept && draw(t, 0) < 0.5 + t->network.profile->gains.attention * t->network.pleasure)
        focus = percept;
    else if (is_held(t, wanted))
        focus = wanted;
    if (focus && focus != t->focus)
        af_network_use(&t->network, focus);
    t->focus = focus;
    af_network_learn(&t->network, t->held, t->held_count, t->strengths, t->links);
    t->steps++;
}

static af_thought *thought_named(const thinker *t, const char *text, af_arena *arena)
{
    af_name name = af_name_find(&t->network.world->names, text);
    af_thought *concept = af_network_concept(&t->network, name);
    return concept || !name ? concept : af_first_about(&t->network, name, arena);
}

static bool check_cue(af_world *world, const char *field, const char *text, af_error *error)
{
    const af_definition *definition = world->definition;
    af_name name = af_name_find(&world->names, text);
    return !*text || af_catalog_get(&definition->own_concepts, name) ||
           af_act_find(&world->names, definition, text) || af_character_find(world, name) ||
           (name && af_acquaintance_count(world, name)) ||
           af_catalog_require(&world->names, &definition->concepts.catalog, text, error) ||
           af_within(error, "%s", field);
}

static bool gather(af_world *world, char *const *who, size_t count, size_t rounds, af_error *error)
{
    if (!count)
        return af_fail_at(error, "who", AF_CODE_INVALID,
                          "who is missing; name a character or a group");
    if (!af_cast_gather(world, "who", who, count, AF_CHARACTER, &world->job.targets, error))
        return false;
    int64_t units = 0;
    AF_EACH (name, &world->job.targets)
        units += af_network_cost(world, *name) * (int64_t)rounds;
    return af_afford(world, units);
}

static bool check_memory(af_world *world, size_t thoughts, af_error *error)
{
    size_t notes = 0;
    AF_EACH (who, &world->job.targets)
        notes += af_network_growth(world, *who, thoughts);
    return af_memory_cap_check(
        world, world->job.targets.count * AF_BYTES_PER_TOUCH + notes * AF_BYTES_PER_NOTE, error);
}

bool af_think(af_world *world, const AfThink *event, af_error *error)
{
    uint32_t steps = event->has_steps_case ? event->steps : 1;
    bool ok = af_check_range("steps", steps, 0, STEPS_MAX, error) &&
              af_check_range("primes", (double)event->n_primes, 0, STEPS_MAX, error) &&
              check_cue(world, "want", event->want, error) &&
              check_cue(world, "percept", event->percept, error);
    for (size_t i = 0; ok && i < event->n_primes; i++)
        ok = check_cue(world, "primes", event->primes[i], error);
    if (!ok || !gather(world, event->who, event->n_who, 1 + steps + event->n_primes / 4, error) ||
        !check_memory(world, (size_t)WORKING_MEMORY * steps + event->n_primes + 1, error))
        return false;
    af_arena arena = {0};
    AF_EACH (who, &world->job.targets) {
        AF_BOND_SCOPE(world);
        af_self_open(world, *who);
        thinker t = load_thinker(world, *who, &arena);
        af_thought *wanted = thought_named(&t, event->want, &arena),
                   *percept = thought_named(&t, event->percept, &arena), *primed;
        for (size_t i = 0; i < event->n_primes; i++)
            if ((primed = thought_named(&t, event->primes[i], &arena)))
                af_network_use(&t.network, primed);
        for (uint32_t i = 0; i < steps; i++)
            step(&t, wanted, percept);
        if (steps)
            store_thinker(&t);
        af_arena_reset(&arena);
    }
    af_arena_free(&arena);
    return true;
}

/* Dwelling on a loss that is still grieved for turns to anger, or to remorse if it was one's own
 * doing: anger at oneself would renew the sorrow that it came from, without end. */
static void brood(af_self *self, af_name about, const af_thought *thought)
{
    double weight;
    const af_note *sorrow = af_sorrow(self->world, self->name, &weight);
    if (!sorrow || !sorrow->origin)
        return;
    af_cause loss = {sorrow->sorrow.cause, sorrow->sorrow.blamed, false};
    const af_note *moved =
        af_note_find(self->world, self->name, (af_note){AF_NOTE_MOVED, .moved.goal = loss.name});
    const char *fact = moved ? af_text(self->world, moved->moved.owner) : "";
    const char *cue = af_text(self->world, about);
    bool is_of_loss =
        about == loss.name || (about && about == loss.by) ||
        (!about && (!thought || thought->names[0] == loss.name)) ||
        (about && strncmp(fact, cue, strlen(cue)) == 0 && strchr(".", fact[strlen(cue)]));
    if (is_of_loss)
        af_raise(self, loss.by == self->name ? AF_EMOTION_REMORSE : AF_EMOTION_ANGER, weight / 2, 0,
                 loss, loss.by);
}

static void dwell(af_self *self, af_network *network, af_thought *thought)
{
    af_network_use(network, thought);
    double share = fmin(FRESH_RECALLS / thought->habit, 1) / 2;
    if (thought->concept) {
        af_appraisal appraisal = {.cause = {.name = thought->names[0]}};
        af_appraisal_add_event(&appraisal, thought->valence * share);
        af_appraise(self, &appraisal);
        return;
    }
    af_dwell_on(self, thought->names[1], thought->trace,
                af_trace_fading(thought->trace, self->now_ms) * share);
}

bool af_recall(af_world *world, const AfRecall *event, af_error *error)
{
    if (!af_name_check("about", event->about, false, error) ||
        !gather(world, event->who, event->n_who, 2, error))
        return false;
    af_arena arena = {0};
    af_name about = af_name_intern(&world->names, event->about);
    AF_EACH (who, &world->job.targets) {
        AF_BOND_SCOPE(world);
        af_self self = af_self_open(world, *who);
        /* A memory is no new provocation. If it escalated, brooding could never wear off. */
        af_profile unprovoked = *self.profile;
        unprovoked.temper.escalation = 0;
        self.profile = &unprovoked;
        af_network network = af_network_of(world, *who, &arena);
        af_name known = af_known_as(world, *who, about);
        af_thought *thought = af_first_about(&network, known, &arena);
        if (thought)
            dwell(&self, &network, thought);
        brood(&self, known, thought);
        af_arena_reset(&arena);
    }
    af_name_release(&world->names, about);
    af_arena_free(&arena);
    return true;
}
