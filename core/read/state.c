#include "core/read/state.h"

#include <assert.h>

#include "core/language/outputs.h"
#include "core/read/goal_states.h"
#include "core/read/relations.h"
#include "core/read/relationship.h"
#include "core/read/thoughts.h"
#include "core/rules/cues/cues.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/people/labels.h"
#include "core/world/secrets.h"

enum { FULL_DETAIL_UNITS = 32 };

bool af_afford_states(af_world *world, size_t count, AfDetail detail)
{
    return af_afford_characters(world, count) &&
           af_afford(world, (int64_t)count * (detail == AF_DETAIL_BRIEF  ? 1
                                              : detail == AF_DETAIL_FULL ? FULL_DETAIL_UNITS
                                                                         : FULL_DETAIL_UNITS / 4));
}

void af_rank(af_ranking *ranking, const af_feeling *feeling, double weight)
{
    assert(ranking->count < AF_COUNT(ranking->entries));
    size_t at = ranking->count++;
    for (; at && ranking->entries[at - 1].weight < weight; at--)
        ranking->entries[at] = ranking->entries[at - 1];
    ranking->entries[at].feeling = feeling;
    ranking->entries[at].weight = weight;
}

void af_rank_live(af_ranking *ranking, const af_character *character, af_name toward,
                  int64_t now_ms)
{
    ranking->count = 0;
    AF_EACH_FEELING (feeling, character)
        if (af_feeling_is_live(feeling, now_ms) &&
            (!toward || af_feeling_toward(feeling) == toward))
            af_rank(ranking, feeling, af_feeling_intensity(feeling, now_ms));
}

static void add_levels(AfCharacterState *state, const af_levels *levels, af_arena *arena)
{
    af_ranking ranking;
    ranking.count = 0;
    AF_EACH_BIT (emotion, levels->live)
        af_rank(&ranking, levels->strongest[emotion], levels->intensity[emotion]);
    AF_NEW_ARRAY(arena, state->levels, ranking.count);
    for (; state->n_levels < ranking.count; state->n_levels++) {
        AfLevel *level = state->levels[state->n_levels] = AF_NEW(arena, level);
        level->emotion = ranking.entries[state->n_levels].feeling->emotion;
        level->intensity = (float)ranking.entries[state->n_levels].weight;
    }
}

AfFeeling *af_feeling_message(const af_world *world, af_name who, const af_feeling *feeling,
                              af_arena *arena)
{
    AfFeeling *shown = AF_NEW(arena, feeling);
    shown->emotion = feeling->emotion;
    shown->intensity = (float)af_feeling_intensity(feeling, world->header.now_ms);
    shown->peak = feeling->peak;
    shown->onset_ms = feeling->onset_ms;
    shown->ends_ms = af_feeling_end(feeling);
    shown->cause = af_text(world, feeling->cause);
    shown->by = af_text(world, af_feeling_cause(feeling).by);
    shown->toward = af_text(world, af_feeling_toward(feeling));
    shown->concern = feeling->is_concern;
    af_goals_explain(world, who, feeling, shown, arena);
    return shown;
}

static void add_feelings(AfCharacterState *state, const af_world *world, af_name who,
                         af_name toward, af_arena *arena)
{
    af_ranking ranking;
    af_rank_live(&ranking, af_character_find(world, who), toward, world->header.now_ms);
    for (size_t i = 0; i < ranking.count; i++)
        AF_APPEND(arena, state, feelings) =
            af_feeling_message(world, who, ranking.entries[i].feeling, arena);
}

static void add_prospects(AfCharacterState *state, const af_world *world,
                          const af_character *character, af_name toward, af_arena *arena)
{
    af_ranking ranking;
    ranking.count = 0;
    const af_nature *nature = &af_profile_of(world, character)->nature;
    AF_EACH_FEELING (prospect, character)
        if (prospect->is_prospect && (!toward || prospect->toward == toward) &&
            af_prospect_is_open(character, nature, prospect, world->header.now_ms))
            af_rank(&ranking, prospect, (double)-prospect->onset_ms);
    for (size_t i = 0; i < ranking.count; i++) {
        const af_feeling *prospect = ranking.entries[i].feeling;
        AfProspect *shown = AF_NEW(arena, prospect);
        shown->emotion = prospect->emotion;
        shown->strength = prospect->peak;
        shown->cause = af_text(world, prospect->cause);
        shown->by = af_text(world, prospect->by);
        AF_APPEND(arena, state, prospects) = shown;
    }
}

static void add_profile(AfCharacterState *state, const af_world *world, af_name name,
                        af_arena *arena)
{
    const af_character *character = af_character_find(world, name);
    const af_overrides *overrides = af_overrides_at(world, character->overrides);
    state->personality = af_traits_message(&character->traits, arena);
    state->default_mood =
        af_pad_message(af_default_mood(&world->definition->model, &character->traits), arena);
    state->archetype = af_text(world, overrides->resolved.archetype);
    state->pronouns = af_pronouns(world, name);
    AF_EACH_MEMBERSHIP (membership, world, name)
        AF_APPEND(arena, state, groups) = af_text(world, membership->group);
}

static AfPad *mood_shift_of(const af_world *world, const af_character *character, af_arena *arena)
{
    int64_t now_ms = world->header.now_ms;
    AF_EACH_FEELING (feeling, character)
        if (feeling->is_concern && af_feeling_is_live(feeling, now_ms))
            return af_pad_message(
                af_mood_shifted(&world->definition->model, character, (af_pad){0}, 1, now_ms),
                arena);
    return NULL;
}

AfAnger *af_anger_message(const af_anger *anger, af_arena *arena)
{
    AfAnger *shown = AF_NEW(arena, anger);
    shown->temper = anger->temper;
    shown->grudge = anger->grudge;
    shown->level = anger->level;
    shown->shown = anger->shown;
    shown->held = (float)anger->held;
    shown->focus = anger->focus;
    shown->aggression = anger->aggression;
    return shown;
}

AfCharacterState *af_state_of(af_world *world, af_name name, const af_state_options *options,
                              af_arena *arena)
{
    AF_BOND_SCOPE(world);
    af_name toward = af_known_as(world, name, options->toward);
    const af_character *character = af_character_find(world, name);
    assert(character);
    af_pad mood = af_character_mood(world, character);
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, toward, world->header.now_ms);

    AfCharacterState *state = AF_NEW(arena, character_state);
    state->name = af_text(world, name);
    state->pleasure = mood.axis[AF_PLEASURE];
    state->arousal = mood.axis[AF_AROUSAL];
    state->dominance = mood.axis[AF_DOMINANCE];
    state->mood = af_mood_word(mood);
    state->mood_strength = af_mood_strength(mood);
    state->condition = af_condition(character);
    state->dead = af_is_dead(world, name);
    state->demeanour = af_demeanour(world, character, mood);
    const char *label = af_label(world, name);
    state->label = label ? (char *)label : state->label;
    state->dominant = af_dominant(&levels);
    state->intensity = (float)af_level(&levels, state->dominant);
    if (toward) {
        state->has_opinion_case = AF_CHARACTER_STATE__HAS_OPINION_OPINION;
        state->opinion = (float)af_opinion(world, name, toward);
        af_anger anger = af_anger_toward(world, name, toward);
        state->anger = af_anger_message(&anger, arena);
    }
    for (size_t i = 0; i < options->output_count; i++)
        AF_APPEND(arena, state, outputs) =
            af_output_read(world, options->outputs[i], name, toward, arena);
    if (options->cues)
        state->cues = af_cues_message(af_cues_of(world, name, toward), arena);
    if (options->detail != AF_DETAIL_BRIEF)
        add_levels(state, &levels, arena);
    if (options->detail != AF_DETAIL_BRIEF && toward)
        state->relationship = af_relationship_of(world, name, toward, arena);
    if (options->detail == AF_DETAIL_FULL) {
        add_feelings(state, world, name, toward, arena);
        add_prospects(state, world, character, toward, arena);
        add_profile(state, world, name, arena);
        state->mood_shift = mood_shift_of(world, character, arena);
        state->memories = af_memory_count(world, name, 0);
        af_relations_show(world, name, state, arena);
        af_goals_show(world, name, state, arena);
        af_thoughts_show(world, name, state, arena);
    }
    return state;
}
