#include "clients/cli/load/workloads.h"

#include <assert.h>
#include <string.h>

#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

enum { PLAYERS = 10000, NAME_BYTES = 24, PLAIN_TAGS = AF_TAG_NASTY_THING };

typedef struct {
    const char *name, *definition;
} entry;

static const entry archetypes[] = {
    {"guard", "{personality: [-0.3, 0.7, 0.1, -0.3, -0.2], values: {property: 0.8, respect: 0.9}}"},
    {"baker", "{personality: [0.1, 0.5, 0.5, 0.7, 0.1], values: {property: 0.6, kindness: 0.8}}"},
    {"trader", "{personality: [0.4, 0.3, 0.7, -0.2, -0.1], values: {property: 1, honesty: 0.7}}"},
    {"priest", "{personality: [0.2, 0.6, -0.4, 0.6, -0.5], values: {life: 1, honesty: 0.9}}"},
    {"thief", "{personality: [0.5, -0.6, -0.2, -0.7, 0.4], values: {property: 0.1, respect: 0.7}}"},
    {"farmer", "{personality: [-0.5, 0.4, -0.3, 0.3, 0], values: {property: 0.7, life: 0.9}}"},
    {"minstrel", "{personality: [0.9, -0.4, 0.8, 0.4, 0.3], values: {respect: 0.8, honesty: 0.2}}"},
    {"hermit", "{personality: [0.3, 0, -0.9, -0.4, 0.7], values: {kindness: 0.3, life: 0.8}}"},
};

static const entry acts[] = {
    {"insult", "{effect: -0.3, breaks: respect}"},
    {"cheat", "{effect: -0.4, breaks: honesty}"},
    {"steal", "{effect: -0.6, breaks: property}"},
    {"attack", "{effect: -0.8, breaks: life, lasts: 1y}"},
    {"gift", "{effect: 0.15, upholds: kindness}"},
    {"praise", "{effect: 0.2, upholds: respect}"},
    {"repay", "{effect: 0.4, upholds: honesty}"},
    {"rescue", "{effect: 0.9, upholds: life, lasts: 1y}"},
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

/* One of the players who frequent a character. The stride keeps them apart, and no table is kept.
 */
static char *regular(af_crowd *crowd, uint32_t index, uint32_t which)
{
    uint64_t mixed = (index + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 16;
    uint64_t stride = mixed / PLAYERS % (PLAYERS / AF_REGULARS - 1) + 1;
    return numbered(crowd, "player", (uint32_t)((mixed + which * stride) % PLAYERS) + 1);
}

static void write_entries(af_buffer *text, const char *key, const entry *entries, size_t count)
{
    af_buffer_printf(text, "%s:\n", key);
    for (size_t i = 0; i < count; i++)
        af_buffer_printf(text, "  %s: %s\n", entries[i].name, entries[i].definition);
}

AfRequest af_crowd_define(af_crowd *crowd)
{
    af_buffer text = {0};
    uint32_t kinds = AF_COUNT(archetypes);
    write_entries(&text, "acts", acts, AF_COUNT(acts));
    write_entries(&text, "archetypes", archetypes, kinds);
    af_buffer_printf(&text, "characters:\n");
    for (uint32_t i = 0; i < AF_LESSER(kinds, crowd->characters); i++)
        af_buffer_printf(&text, "  %s: {archetype: %s, count: %u}\n", archetypes[i].name,
                         archetypes[i].name, (crowd->characters - i + kinds - 1) / kinds);
    af_mistake mistake;
    const af_node *documents = af_yaml_read(&crowd->arena, text.bytes, text.size, &mistake);
    af_buffer_free(&text);
    assert(documents);
    AfApply *apply = AF_NEW(&crowd->arena, apply);
    apply->definition =
        af_read_message(&crowd->arena, &af_definition__descriptor, documents->items[0], &mistake);
    return AF_REQUEST_OF(APPLY, apply, apply);
}

static AfEvent *any_deed(af_crowd *crowd, uint32_t index, uint32_t which_regular)
{
    struct {
        AfEvent event;
        AfDeed deed;
        char *to;
    } *all = af_arena_alloc(&crowd->arena, sizeof *all);
    all->to = character(crowd, index);
    af_deed__init(&all->deed);
    all->deed.act = (char *)acts[random_below(crowd, AF_COUNT(acts))].name;
    all->deed.by = regular(crowd, index, which_regular);
    all->deed.n_to = 1;
    all->deed.to = &all->to;
    af_event__init(&all->event);
    all->event.kind_case = AF_EVENT__KIND_ACT;
    all->event.act = &all->deed;
    return &all->event;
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
    AfRequest request = new_publish(crowd, count * AF_REGULARS);
    for (uint32_t i = 0; i < count * AF_REGULARS; i++)
        request.publish->events[i] = any_deed(crowd, first + i / AF_REGULARS, i % AF_REGULARS);
    return request;
}

static AfRequest next_deeds(af_crowd *crowd, uint32_t count)
{
    AfRequest request = new_publish(crowd, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = random_below(crowd, crowd->characters);
        request.publish->events[i] = any_deed(crowd, index, random_below(crowd, AF_REGULARS));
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
        uint32_t index = random_below(crowd, crowd->characters);
        question->who = character(crowd, index);
        question->toward = regular(crowd, index, random_below(crowd, AF_REGULARS));
    }
    return AF_REQUEST_OF(QUERY, query, query);
}

const af_workload af_workloads[] = {
    {"tags", "events", false, next_tags},
    {"deeds", "events", false, next_deeds},
    {"queries", "answers", true, next_queries},
    {0},
};
