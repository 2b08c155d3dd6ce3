#include "core/commands/act_trials.h"

#include "core/commands/compile/definition_compiler.h"
#include "core/commands/compile/lifecycle.h"
#include "core/commands/compile/stored_definition.h"
#include "core/commands/events/events.h"
#include "core/read/state.h"
#include "core/world/cast.h"

typedef struct {
    af_world *world;
    af_arena scratch;
    af_arena *arena; /* For the answer. */
    af_error error;
} trial;

/* Its characters are not made, but they declare goals and concepts that the rest may name. */
static bool open_world(trial *t, const af_world *original)
{
    t->world = af_world_create(original->name, original->names.key);
    t->world->job.budget = AF_UNLIMITED;
    AfDefinition *given = af_definition_authored(original->definition, &t->scratch);
    given->gossip = NULL;
    af_definition *definition = af_definition_compile(t->world, given, false, &t->error);
    if (definition)
        af_definition_free(&t->world->names, af_definition_install(t->world, definition));
    return definition;
}

/* Events are taken as they come off the wire. */
static bool play(trial *t, AfEvent event)
{
    return af_event_apply(t->world, af_arena_clone(&t->scratch, &event.base), &t->error);
}

/* `friend` may be NULL. */
static bool spawn(trial *t, char *name, char *friend)
{
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_SPAWN;
    event.spawn = AF_NEW(&t->scratch, spawn);
    event.spawn->name = name;
    event.spawn->profile = AF_NEW(&t->scratch, profile);
    if (friend) {
        AfProfile__TiesEntry *tie = AF_NEW(&t->scratch, profile__ties_entry);
        tie->key = friend;
        tie->value = "friend";
        AF_APPEND(&t->scratch, event.spawn->profile, ties) = tie;
    }
    return play(t, event);
}

static AfActOutcome *outcome_for(trial *t, const char *who, const char *actor)
{
    af_name name = af_name_find(&t->world->names, who);
    af_state_options options = {.detail = AF_DETAIL_LEVELS};
    const AfCharacterState *whole = af_state_of(t->world, name, &options, &t->scratch);
    options.toward = af_name_or_stranger(t->world, actor);
    const AfCharacterState *toward = af_state_of(t->world, name, &options, &t->scratch);
    AfActOutcome outcome = AF_ACT_OUTCOME__INIT;
    outcome.opinion = toward->opinion;
    outcome.trust = toward->relationship ? toward->relationship->trust : 0;
    outcome.respect = toward->relationship ? toward->relationship->respect : 0;
    outcome.n_levels = whole->n_levels;
    outcome.levels = whole->levels;
    outcome.dead = whole->dead;
    return af_arena_clone(t->arena, &outcome.base);
}

/* Each act has a cast of its own, since a death or a grudge would carry over to the next. */
static bool try_act(trial *t, AfFoundAct *found, size_t number)
{
    enum { ACTOR, TARGET, FRIEND, STRANGER, ROLES };
    char *cast[ROLES];
    for (int role = 0; role < ROLES; role++)
        cast[role] = af_arena_printf(&t->scratch, "<%zu.%d>", number, role);
    AfDeed deed = AF_DEED__INIT;
    deed.act = found->name;
    deed.by = cast[ACTOR];
    deed.to = &cast[TARGET];
    deed.n_to = 1;
    deed.seen_by = &cast[FRIEND];
    deed.n_seen_by = 2;
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_ACT;
    event.act = &deed;
    if (!spawn(t, cast[TARGET], NULL) || !spawn(t, cast[FRIEND], cast[TARGET]) ||
        !spawn(t, cast[STRANGER], NULL) || !play(t, event))
        return false;
    found->on_target = outcome_for(t, cast[TARGET], cast[ACTOR]);
    found->on_friend = outcome_for(t, cast[FRIEND], cast[ACTOR]);
    found->on_stranger = outcome_for(t, cast[STRANGER], cast[ACTOR]);
    return true;
}

static void try_all(const af_world *world, AfAnswer *answer, af_arena *arena)
{
    trial t = {.arena = arena};
    bool ok = open_world(&t, world);
    for (size_t i = 0; ok && i < answer->acts->n_acts; i++) {
        af_arena_reset(&t.scratch);
        ok = try_act(&t, answer->acts->acts[i], i);
    }
    if (!ok) {
        answer->kind_case = AF_ANSWER__KIND_ERROR;
        answer->error = af_error_to_message(&t.error, arena);
    }
    af_world_destroy(t.world);
    af_arena_free(&t.scratch);
}

void af_try_acts(const af_world *world, const AfQuery *query, AfAnswers *answers, af_arena *arena)
{
    for (size_t i = 0; i < answers->n_answers; i++)
        if (answers->answers[i]->kind_case == AF_ANSWER__KIND_ACTS &&
            query->questions[i]->acts->play)
            try_all(world, answers->answers[i], arena);
}
