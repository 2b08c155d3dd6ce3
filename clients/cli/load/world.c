#include "clients/cli/load/world.h"

#include <assert.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/source.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

enum { HOUSEHOLD = 4, FACTION = AF_PLAYERS / 10 };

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

static const char town_settings[] = "gossip: {every: 1m}\n"
                                    "facts: {\"*.health\": {value: 100, range: [0, 100]}}\n";
static const char town_profile[] =
    ", goals: {stay_well: {want: self.health >= 60, importance: mid}}";

static void write_entries(af_buffer *text, const char *key, const entry *entries, size_t count)
{
    af_buffer_printf(text, "%s:\n", key);
    for (size_t i = 0; i < count; i++)
        af_buffer_printf(text, "  %s: %s\n", entries[i].name, entries[i].definition);
}

static AfDefinition *define(af_arena *arena, uint32_t characters, const af_workload *workload)
{
    bool as_town = workload->is_town;
    af_buffer text = {0};
    uint32_t kinds = AF_COUNT(archetypes);
    write_entries(&text, "acts", acts, AF_COUNT(acts));
    write_entries(&text, "archetypes", archetypes, kinds);
    af_buffer_printf(&text, "%scharacters:\n", as_town ? town_settings : "");
    for (uint32_t i = 0; i < AF_LESSER(kinds, characters); i++)
        af_buffer_printf(&text, "  %s: {archetype: %s, count: %u%s%s}\n", archetypes[i].name,
                         archetypes[i].name, (characters - i + kinds - 1) / kinds,
                         as_town || workload->matures ? ", vary: 0.2" : "",
                         as_town ? town_profile : "");
    af_mistake mistake;
    const af_node *documents = af_yaml_read(arena, text.bytes, text.size, &mistake);
    af_buffer_free(&text);
    assert(documents);
    return af_read_message(arena, &af_definition__descriptor, documents->items[0], &mistake);
}

static AfGroup *add_group(af_crowd *crowd, AfDefinition *definition, char *name)
{
    AfDefinition__GroupsEntry *group = AF_NEW(&crowd->arena, definition__groups_entry);
    AF_APPEND(&crowd->arena, definition, groups) = group;
    group->key = name;
    return group->value = AF_NEW(&crowd->arena, group);
}

static void add_opinion(af_crowd *crowd, AfGroup *group, char *of, float value)
{
    AfGroup__OpinionsEntry *opinion = AF_NEW(&crowd->arena, group__opinions_entry);
    AF_APPEND(&crowd->arena, group, opinions) = opinion;
    opinion->key = of;
    opinion->value = value;
}

/* The one at `place` among the runs of that size. Its members think `regard` of each other. */
static AfGroup *add_dwelling(af_crowd *crowd, AfDefinition *definition, const char *kind,
                             uint32_t place, uint32_t size, float regard)
{
    char *name = af_crowd_numbered(crowd, kind, place + 1);
    AfGroup *group = add_group(crowd, definition, name);
    for (uint32_t i = place * size; i < AF_LESSER((place + 1) * size, crowd->characters); i++)
        AF_APPEND(&crowd->arena, group, members) = af_crowd_character(crowd, i);
    add_opinion(crowd, group, name, regard);
    return group;
}

static void add_faction(af_crowd *crowd, AfDefinition *definition, char *name, uint32_t first)
{
    AfGroup *group = add_group(crowd, definition, name);
    for (uint32_t i = first; i < first + FACTION; i++)
        AF_APPEND(&crowd->arena, group, members) = af_crowd_numbered(crowd, "player", i + 1);
}

static void add_town(af_crowd *crowd, AfDefinition *definition)
{
    add_faction(crowd, definition, "outlaws", 0);
    add_faction(crowd, definition, "knights", FACTION);
    for (uint32_t i = 0; i * HOUSEHOLD < crowd->characters; i++)
        add_dwelling(crowd, definition, "house", i, HOUSEHOLD, 0.8f);
    for (; crowd->streets * AF_STREET < crowd->characters; crowd->streets++) {
        AfGroup *street =
            add_dwelling(crowd, definition, "street", crowd->streets, AF_STREET, 0.3f);
        add_opinion(crowd, street, "outlaws", -0.5f);
        add_opinion(crowd, street, "knights", 0.4f);
    }
    AfDefinition__FactsEntry *safe = AF_NEW(&crowd->arena, definition__facts_entry);
    safe->key = "*.safe";
    safe->value = AF_NEW(&crowd->arena, fact);
    AfValue *at_first = safe->value->value = AF_NEW(&crowd->arena, value);
    at_first->kind_case = AF_VALUE__KIND_TRUTH;
    at_first->truth = true;
    AfDefinition__FactsEntry **facts;
    AF_NEW_ARRAY(&crowd->arena, facts, definition->n_facts + 1);
    memcpy(facts, definition->facts, definition->n_facts * sizeof *facts);
    facts[definition->n_facts++] = safe;
    definition->facts = facts;
}

/* A number without a range goes from 0 to twice its first value, or to 1. */
static void learn_fact(af_crowd *crowd, const char *name, const AfFact *given)
{
    if (!given || !given->value || given->irreversible)
        return;
    af_crowd_fact fact = {.per_name = *name == '*',
                          .is_truth = given->value->kind_case == AF_VALUE__KIND_TRUTH};
    fact.name = af_arena_text(&crowd->kept, name + fact.per_name);
    if (given->n_range == 2) {
        fact.low = given->range[0];
        fact.high = given->range[1];
    } else if (!fact.is_truth) {
        fact.high = given->value->number ? 2 * given->value->number : 1;
    }
    AF_PUSH(&crowd->facts) = fact;
}

static bool has_standard_acts(const AfDefinition *definition)
{
    for (size_t i = 0; i < definition->n_include; i++)
        if (af_same_keyword(definition->include[i], "standard_acts") ||
            af_same_keyword(definition->include[i], "standard_people"))
            return true;
    return false;
}

static void learn(af_crowd *crowd, const AfDefinition *definition)
{
    /* Not all of them, as those that kill would empty the town. */
    static char *const everyday[] = {"insult", "cheat",  "steal", "attack",
                                     "give",   "praise", "repay", "rescue"};
    if (!definition->n_acts && has_standard_acts(definition))
        for (size_t i = 0; i < AF_COUNT(everyday); i++)
            AF_PUSH(&crowd->acts) = everyday[i];
    for (size_t i = 0; i < definition->n_acts; i++)
        AF_PUSH(&crowd->acts) = af_arena_text(&crowd->kept, definition->acts[i]->key);
    for (size_t i = 0; i < definition->n_facts; i++)
        learn_fact(crowd, definition->facts[i]->key, definition->facts[i]->value);
    crowd->gossip_ms = definition->gossip ? definition->gossip->every_ms : 0;
}

bool af_load_world_build(af_crowd *crowd, af_client *client, uint32_t characters,
                         const af_workload *workload)
{
    crowd->characters = characters;
    for (size_t i = 0; i < AF_COUNT(archetypes); i++)
        AF_PUSH(&crowd->archetypes) = (char *)archetypes[i].name;
    AfApply apply = AF_APPLY__INIT;
    apply.definition = define(&crowd->arena, characters, workload);
    learn(crowd, apply.definition);
    if (workload->is_town)
        add_town(crowd, apply.definition);
    return af_crowd_call(crowd, client, AF_REQUEST_OF(APPLY, apply, &apply));
}

bool af_load_world_copy(af_crowd *crowd, af_client *client, const char *path)
{
    af_fault fault;
    af_written_world world;
    const af_node *documents = af_source_read(&crowd->arena, path, &fault);
    if (documents && af_world_from_file(&crowd->arena, path, documents, &world, &fault)) {
        AfApply apply = AF_APPLY__INIT;
        apply.definition = world.definition;
        apply.definition->clock = AF_CLOCK_REALTIME;
        apply.definition->has_expires_case = AF_DEFINITION__HAS_EXPIRES__NOT_SET;
        af_error error;
        AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
        request.world = crowd->world;
        if (af_client_call(client, &request, &crowd->arena, &error)) {
            learn(crowd, world.definition);
            return true;
        }
        af_world_blame(&world, &error, &fault);
    }
    af_fault_print(&fault);
    return false;
}

typedef struct {
    char *groups, *name;
} resident;

static int by_groups(const void *left, const void *right)
{
    const resident *a = left, *b = right;
    int order = strcmp(a->groups, b->groups);
    return order ? order : strverscmp(a->name, b->name);
}

static resident resident_of(af_crowd *crowd, const AfCharacterState *state)
{
    af_buffer groups = {0};
    af_buffer_printf(&groups, "%s", "");
    for (size_t i = 0; i < state->n_groups; i++)
        af_buffer_printf(&groups, "%s\n", state->groups[i]);
    resident one = {af_arena_text(&crowd->kept, (char *)groups.bytes),
                    af_arena_text(&crowd->kept, state->name)};
    af_buffer_free(&groups);
    return one;
}

bool af_load_world_list(af_crowd *crowd, af_client *client)
{
    AF_ARRAY(resident) residents = {0};
    AfList page = AF_LIST__INIT;
    page.detail = AF_DETAIL_FULL;
    const AfReply *reply;
    af_error error;
    do {
        af_arena_reset(&crowd->arena);
        reply = af_client_call(client, &AF_REQUEST_OF(LIST, list, &page), &crowd->arena, &error);
        for (size_t i = 0; reply && i < reply->listing->n_characters; i++)
            AF_PUSH(&residents) = resident_of(crowd, reply->listing->characters[i]);
    } while (reply && (page.cursor = reply->listing->cursor));
    AF_SORT(&residents, by_groups);
    AF_EACH (one, &residents)
        AF_PUSH(&crowd->names) = one->name;
    crowd->characters = residents.count;
    free(residents.items);
    if (!reply)
        af_cli_fail("%s", error.text);
    return reply;
}
