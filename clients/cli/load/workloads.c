#include "clients/cli/load/workloads.h"

#include <string.h>

enum { PLAYERS = 10000, NAME_BYTES = 24, PLAIN_TAGS = AF_TAG_NASTY_THING };

static const struct {
    const char *name;
    float openness, conscientiousness, extraversion, agreeableness, neuroticism;
} archetypes[] = {
    {"guard", -0.3f, 0.7f, 0.1f, -0.3f, -0.2f},  {"baker", 0.1f, 0.5f, 0.5f, 0.7f, 0.1f},
    {"trader", 0.4f, 0.3f, 0.7f, -0.2f, -0.1f},  {"priest", 0.2f, 0.6f, -0.4f, 0.6f, -0.5f},
    {"thief", 0.5f, -0.6f, -0.2f, -0.7f, 0.4f},  {"farmer", -0.5f, 0.4f, -0.3f, 0.3f, 0.0f},
    {"minstrel", 0.9f, -0.4f, 0.8f, 0.4f, 0.3f}, {"hermit", 0.3f, 0.0f, -0.9f, -0.4f, 0.7f},
};

/* A 64-bit linear congruential generator, of which only the high half is used. */
static uint32_t random_below(af_crowd *crowd, uint32_t bound)
{
    crowd->random = crowd->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((crowd->random >> 32) * bound >> 32);
}

/* Not with printf, which would cost as much as all the rest of an event. */
static char *numbered(af_crowd *crowd, const char *prefix, uint32_t number)
{
    char *at = (char *)af_arena_alloc(&crowd->arena, NAME_BYTES) + NAME_BYTES - 1;
    for (; number; number /= 10)
        *--at = (char)('0' + number % 10);
    for (size_t i = strlen(prefix); i > 0; i--)
        *--at = prefix[i - 1];
    return at;
}

static char *character(af_crowd *crowd, uint32_t index)
{
    uint32_t kinds = AF_COUNT(archetypes);
    return numbered(crowd, archetypes[index % kinds].name, index / kinds + 1);
}

static char *any_character(af_crowd *crowd)
{
    return character(crowd, random_below(crowd, crowd->characters));
}

static char *any_player(af_crowd *crowd)
{
    return numbered(crowd, "player", random_below(crowd, PLAYERS) + 1);
}

static AfProfile *archetype_profile(af_arena *arena, size_t index)
{
    AfPersonality *traits = AF_NEW(arena, personality);
#define SET(trait, TRAIT)                                                                          \
    (traits->has_##trait##_case = AF_PERSONALITY__HAS_##TRAIT##_##TRAIT,                           \
     traits->trait = archetypes[index].trait)
    SET(openness, OPENNESS);
    SET(conscientiousness, CONSCIENTIOUSNESS);
    SET(extraversion, EXTRAVERSION);
    SET(agreeableness, AGREEABLENESS);
    SET(neuroticism, NEUROTICISM);
#undef SET
    AfProfile *profile = AF_NEW(arena, profile);
    profile->personality = traits;
    return profile;
}

AfRequest af_crowd_define(af_crowd *crowd)
{
    af_arena *arena = &crowd->arena;
    AfApply *apply = AF_NEW(arena, apply);
    AfDefinition *world = apply->definition = AF_NEW(arena, definition);
    uint32_t kinds = AF_COUNT(archetypes);
    for (uint32_t i = 0; i < AF_LESSER(kinds, crowd->characters); i++) {
        AfDefinition__ArchetypesEntry *archetype = AF_NEW(arena, definition__archetypes_entry);
        archetype->key = (char *)archetypes[i].name;
        archetype->value = archetype_profile(arena, i);
        AF_APPEND(arena, world, archetypes) = archetype;

        AfDefinition__CharactersEntry *cast = AF_NEW(arena, definition__characters_entry);
        cast->value = AF_NEW(arena, profile);
        cast->key = cast->value->archetype = archetype->key;
        cast->value->has_count_case = AF_PROFILE__HAS_COUNT_COUNT;
        cast->value->count = (crowd->characters - i + kinds - 1) / kinds;
        AF_APPEND(arena, world, characters) = cast;
    }
    return AF_REQUEST_OF(APPLY, apply, apply);
}

static AfEvent *any_tag(af_crowd *crowd, char *to)
{
    struct {
        AfEvent event;
        AfTagged tagged;
        char *to;
        AfTag tag;
    } *all = af_arena_alloc(&crowd->arena, sizeof *all);
    all->to = to;
    all->tag = (AfTag)(random_below(crowd, PLAIN_TAGS) + 1);
    af_tagged__init(&all->tagged);
    all->tagged.n_to = all->tagged.n_tags = 1;
    all->tagged.to = &all->to;
    all->tagged.tags = &all->tag;
    all->tagged.has_intensity_case = AF_TAGGED__HAS_INTENSITY_INTENSITY;
    all->tagged.intensity = (float)(random_below(crowd, 1000) + 1) / 1000;
    af_event__init(&all->event);
    all->event.kind_case = AF_EVENT__KIND_TAG;
    all->event.tag = &all->tagged;
    return &all->event;
}

/* With room for its events. */
static AfRequest new_publish(af_crowd *crowd, uint32_t count)
{
    AfPublish *publish = AF_NEW(&crowd->arena, publish);
    AF_NEW_ARRAY(&crowd->arena, publish->events, publish->n_events = count);
    return AF_REQUEST_OF(PUBLISH, publish, publish);
}

AfRequest af_crowd_stir(af_crowd *crowd, uint32_t first, uint32_t count)
{
    AfRequest request = new_publish(crowd, count);
    for (uint32_t i = 0; i < count; i++) {
        request.publish->events[i] = any_tag(crowd, character(crowd, first + i));
        request.publish->events[i]->tag->by = any_player(crowd);
    }
    return request;
}

static AfRequest next_tags(af_crowd *crowd, uint32_t count)
{
    AfRequest request = new_publish(crowd, count);
    for (uint32_t i = 0; i < count; i++)
        request.publish->events[i] = any_tag(crowd, any_character(crowd));
    return request;
}

static AfRequest next_queries(af_crowd *crowd, uint32_t count)
{
    AfQuery *query = AF_NEW(&crowd->arena, query);
    query->detail = AF_DETAIL_BRIEF;
    AF_NEW_ARRAY(&crowd->arena, query->questions, query->n_questions = count);
    for (uint32_t i = 0; i < count; i++) {
        AfQuestion *question = query->questions[i] = AF_NEW(&crowd->arena, question);
        question->kind_case = AF_QUESTION__KIND_WHO;
        question->who = any_character(crowd);
        question->toward = any_player(crowd);
    }
    return AF_REQUEST_OF(QUERY, query, query);
}

const af_workload af_workloads[] = {
    {"tags", "events", false, next_tags},
    {"queries", "answers", true, next_queries},
    {0},
};
