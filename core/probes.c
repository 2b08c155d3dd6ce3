#include "core/probes.h"

#include <math.h>
#include <stdio.h>

#include "core/cast.h"
#include "core/groups.h"
#include "core/mood.h"
#include "core/why.h"

/* State is kept in floats. Rounding off their noise lets an amount set to 0.6 equal 0.6. */
#define RESOLUTION 1e7

static af_levels levels_of(const af_world *world, const af_character *character, af_name toward)
{
    af_levels levels;
    af_levels_at(&levels, character->feelings, character->count, toward, world->header.now_ms);
    return levels;
}

static double read_emotion(const af_world *world, const af_character *character,
                           const af_call *call)
{
    af_levels levels = levels_of(world, character, call->arguments[1]);
    return af_level(&levels, call->variant);
}

static double read_dominant(const af_world *world, const af_character *character,
                            const af_call *call)
{
    af_levels levels = levels_of(world, character, call->arguments[1]);
    return af_dominant(&levels);
}

static double read_mood(const af_world *world, const af_character *character, const af_call *call)
{
    (void)call;
    return af_mood_word(af_character_mood(world, character));
}

static double read_axis(const af_world *world, const af_character *character, const af_call *call)
{
    return af_character_mood(world, character).axis[call->variant];
}

static void explain_feelings(const af_world *world, const af_character *character,
                             const af_call *call, AfTerm *term, af_arena *arena)
{
    af_why_feelings(world, character, call->variant, call->arguments[1], term, arena);
}

static void explain_mood(const af_world *world, const af_character *character, const af_call *call,
                         AfTerm *term, af_arena *arena)
{
    (void)call;
    af_why_mood(world, character, term, arena);
}

#define ONE                                                                                        \
    {                                                                                              \
        AF_TAKES_CHARACTER                                                                         \
    }
#define ONE_OR_MANY                                                                                \
    {                                                                                              \
        AF_TAKES_CHARACTER_OR_GROUP                                                                \
    }
#define ONE_TOWARD                                                                                 \
    {                                                                                              \
        AF_TAKES_CHARACTER, AF_TAKES_ANYONE                                                        \
    }

static const af_probe emotion_probe = {
    NULL, "who[, toward]", AF_TYPE_NUMBER, 1, ONE_TOWARD, read_emotion, explain_feelings, NULL, 0};

static const af_probe probes[] = {
    {"dominant", "who[, toward]", AF_TYPE_WORD, 1, ONE_TOWARD, read_dominant, explain_feelings,
     &af_emotion__descriptor, 0},
    {"mood", "who", AF_TYPE_WORD, 1, ONE, read_mood, explain_mood, &af_mood__descriptor, 0},
    {"pleasure", "who", AF_TYPE_NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, NULL, AF_PLEASURE},
    {"arousal", "who", AF_TYPE_NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, NULL, AF_AROUSAL},
    {"dominance", "who", AF_TYPE_NUMBER, 1, ONE_OR_MANY, read_axis, explain_mood, NULL,
     AF_DOMINANCE},
};

bool af_probe_find(const char *name, af_call *call)
{
    for (const af_probe *probe = probes; probe < probes + AF_COUNT(probes); probe++) {
        if (af_same_keyword(name, probe->name)) {
            *call = (af_call){.probe = probe, .variant = probe->variant};
            return true;
        }
    }
    *call = (af_call){.probe = &emotion_probe,
                      .variant = af_word_number(&af_emotion__descriptor, name)};
    return call->variant;
}

void af_probes_offer(af_speller *speller)
{
    for (size_t i = 0; i < AF_COUNT(probes); i++)
        af_speller_offer(speller, probes[i].name);
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++)
        af_speller_offer(speller, AF_WORD(emotion, emotion));
}

af_word af_probe_usage(const af_call *call)
{
    af_word usage, emotion = af_word_of(&af_emotion__descriptor, call->variant);
    snprintf(usage.text, sizeof usage.text, "%.20s(%.24s)",
             call->probe->name ? call->probe->name : emotion.text, call->probe->parameters);
    return usage;
}

af_name af_name_or_stranger(const af_world *world, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    return name || !*text ? name : AF_STRANGER;
}

bool af_probe_bind(af_world *world, af_call *call, size_t index, const char *text, af_error *error)
{
    af_takes takes = call->probe->takes[index];
    if (takes != AF_TAKES_ANYONE)
        call->arguments[index] =
            af_cast_find(world, text, takes == AF_TAKES_CHARACTER ? AF_CHARACTER : AF_GROUP, error);
    else if (af_name_check("the name", text, true, error))
        call->arguments[index] = af_name_or_stranger(world, text);
    return call->arguments[index];
}

bool af_probe_check_word(const af_call *call, const char *word, af_error *error)
{
    const ProtobufCEnumDescriptor *words = call->probe->words;
    return (words == &af_emotion__descriptor && af_same_keyword(word, "none")) ||
           af_word_parse(words, word, error);
}

static double group_mean(const af_world *world, const af_call *call)
{
    /* Whole numbers add up the same in any order. */
    int64_t sum = 0, count = 0;
    for (size_t place = af_group_size(world, call->arguments[0]); place-- > 0;) {
        const af_character *member =
            af_character_find(world, af_group_member(world, call->arguments[0], place));
        if (member) {
            sum += llrint(call->probe->read(world, member, call) * RESOLUTION);
            count++;
        }
    }
    return count ? (double)sum / RESOLUTION / (double)count : 0;
}

bool af_probe_read(af_world *world, const af_call *call, af_arena *arena, af_value *value)
{
    const af_character *character = af_character_find(world, call->arguments[0]);
    if (!af_afford_characters(world, character ? 1 : af_group_size(world, call->arguments[0])))
        return false;
    double number = character ? call->probe->read(world, character, call) : group_mean(world, call);
    *value = (af_value){.number = rint(number * RESOLUTION) / RESOLUTION};
    if (call->probe->words)
        value->word = af_arena_text(arena, af_word_of(call->probe->words, (int)number).text);
    return true;
}

void af_probe_explain(const af_world *world, const af_call *call, AfTerm *term, af_arena *arena)
{
    const af_character *character = af_character_find(world, call->arguments[0]);
    if (character)
        call->probe->explain(world, character, call, term, arena);
}
