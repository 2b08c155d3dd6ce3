#include "core/read/describe/description.h"

#include "core/read/describe/episodes.h"
#include "core/read/describe/others.h"
#include "core/read/describe/ratings.h"
#include "core/read/describe/self.h"
#include "core/world/cast.h"
#include "core/world/secrets.h"

static void say_in_short(af_speech *s, const char *of)
{
    if (af_say_for_the_mute(s, of))
        return;
    if (s->of && s->of != s->who)
        af_say_in_a_line(s, of);
    else
        af_say_how_it_is(s);
}

static AfPortrait *portrait_of(const AfCharacterState *state, af_arena *arena)
{
    AfPortrait *portrait = AF_NEW(arena, portrait);
    portrait->name = state->name;
    portrait->label = state->label;
    portrait->pronouns = state->pronouns;
    portrait->dead = state->dead;
    portrait->demeanour = state->demeanour;
    portrait->condition = state->condition;
    portrait->goals = state->goals;
    portrait->n_goals = state->n_goals;
    return portrait;
}

static void say_at_length(af_speech *s, const char *of, bool in_ratings, AfDescription *data)
{
    AfCharacterState *state =
        af_state_of(s->world, s->who, &(af_state_options){.detail = AF_DETAIL_FULL}, s->arena);
    af_say_identity(s, in_ratings, data->speaker = portrait_of(state, s->arena));
    size_t identity = s->remarks.count;
    if (!state->dead) {
        af_speech_new_line(s);
        af_say_state(s, state, data->speaker);
        af_speech_new_line(s);
        af_say_goals(s, state);
    }
    af_say_people(s, of, state, data);
    af_speech_new_line(s);
    af_say_other_memories(s, data);
    if (in_ratings) { /* The data is the same for both. */
        s->remarks.count = identity;
        af_rate_at_length(s, of, state);
    }
}

AfDescription *af_describe(af_world *world, af_name who, const char *of, const AfDescribe *asked,
                           af_arena *arena)
{
    af_arena scratch = {0}; /* A batch would otherwise keep every memory of every character. */
    af_voice voice = {world, who, &scratch, .is_first_person = true,
                      .quotes_all = asked->long_form};
    af_speech speech = {world,
                        who,
                        af_known_as(world, who, af_name_or_stranger(world, of)),
                        asked->long_form,
                        &scratch,
                        &voice,
                        .history = af_history_of(world, who)};
    bool in_ratings = asked->ratings || af_prefers_ratings(&world->definition->phrases);
    AfDescription *description = AF_NEW(&scratch, description);
    if (asked->long_form)
        say_at_length(&speech, of, in_ratings, description);
    else
        (in_ratings ? af_rate_in_short : say_in_short)(&speech, of);
    af_speech_end(&speech, asked->max_bytes, description);
    description = af_arena_clone(arena, &description->base);
    free(speech.history.items);
    free(speech.remarks.items);
    af_arena_free(&scratch);
    return description;
}
