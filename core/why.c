#include "core/why.h"

#include "core/state.h"
#include "proto/wire/words.h"

static char *sentence(const af_world *world, const af_feeling *feeling, const char *opening,
                      af_arena *arena)
{
    af_buffer text = {0};
    af_cause cause = af_feeling_cause(feeling);
    int64_t now_ms = world->header.now_ms;
    af_buffer_printf(&text, "%s%s", opening, AF_WORD(emotion, feeling->emotion));
    if (af_feeling_is_live(feeling, now_ms))
        af_buffer_printf(&text, " %.2f", af_feeling_intensity(feeling, now_ms));
    if (af_feeling_toward(feeling))
        af_buffer_printf(&text, " toward %s", af_text(world, feeling->toward));
    if (cause.name)
        af_buffer_printf(&text, " over %s", af_text(world, cause.name));
    if (cause.by && (cause.is_act || cause.by != feeling->toward))
        af_buffer_printf(&text, " by %s", af_text(world, cause.by));
    af_buffer_printf(&text, ", from %s ago", af_duration_text(now_ms - feeling->onset_ms).text);
    char *result = af_arena_text(arena, (char *)text.bytes);
    af_buffer_free(&text);
    return result;
}

void af_why_feelings(const af_world *world, const af_character *character, AfEmotion emotion,
                     af_name toward, AfTerm *term, af_arena *arena)
{
    af_ranking ranking;
    af_rank_live(&ranking, character, 0, world->header.now_ms);
    for (int others = 0; others < 2 && !term->n_causes; others++) {
        for (size_t i = 0; i < ranking.count; i++) {
            const af_feeling *feeling = ranking.entries[i].feeling;
            if (others || ((!emotion || feeling->emotion == emotion) &&
                           (!toward || af_feeling_toward(feeling) == toward)))
                AF_APPEND(arena, term, causes) =
                    sentence(world, feeling, others ? "instead: " : "", arena);
        }
    }
}

void af_why_mood(const af_world *world, const af_character *character, AfTerm *term,
                 af_arena *arena)
{
    af_ranking ranking = {0};
    double half_life_ms = af_profile_of(world, character)->nature.half_life_ms;
    AF_EACH_FEELING (feeling, character)
        if (!feeling->is_prospect)
            af_rank(&ranking, feeling,
                    af_feeling_sway(feeling, world->header.now_ms, half_life_ms));
    for (size_t i = 0; i < ranking.count; i++)
        AF_APPEND(arena, term, causes) = sentence(world, ranking.entries[i].feeling, "", arena);
}
