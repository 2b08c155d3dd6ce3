#include "core/language/mentions.h"

#include <assert.h>
#include <string.h>

#include "core/definition/merge.h"
#include "core/language/substitute.h"

typedef struct {
    const af_world *world;
    af_arena *arena;
    const char *name, *replacement;
    bool found;
} search;

/* For a repeated field of strings or, with an offset, of messages that hold one there. */
static void substitute(search *s, void *list, size_t *count, size_t offset)
{
    char **items = list;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        char **text = offset ? (char **)(void *)(items[i] + offset) : &items[i];
        bool matches = strcmp(*text, s->name) == 0;
        s->found |= matches;
        if (matches && s->replacement)
            *text = (char *)s->replacement;
        if (!matches || s->replacement)
            items[kept++] = items[i];
    }
    *count = kept;
}

#define SUBSTITUTE(s, message, field, member)                                                      \
    substitute(s, (message)->field, &(message)->n_##field,                                         \
               offsetof(__typeof__(**(message)->field), member))

/* An erased name leaves the goal in place, since a child may give it only another importance. */
static void in_goal(search *s, AfGoal *goal)
{
    char *want = goal
                     ? af_expression_substitute(s->world, goal->want, s->name,
                                                s->replacement ? s->replacement : s->name, s->arena)
                     : NULL;
    s->found |= want != NULL;
    if (want && s->replacement != s->name)
        goal->want = s->replacement ? want : "true";
}

static void in_expression(search *s, char **text)
{
    char *changed = af_expression_substitute(s->world, *text, s->name,
                                             s->replacement ? s->replacement : AF_ERASED, s->arena);
    s->found |= changed != NULL;
    if (changed && s->replacement != s->name)
        *text = changed;
}

static void in_decision(search *s, AfDecision *decision)
{
    for (size_t i = 0; decision && i < decision->n_options; i++) {
        AfOption *option = decision->options[i]->value;
        for (size_t k = 0; option && k < option->n_outcomes; k++) {
            in_expression(s, &option->outcomes[k]->chance);
            in_expression(s, &option->outcomes[k]->value);
        }
    }
}

static void in_profile(search *s, AfProfile *profile)
{
    if (!profile)
        return;
    SUBSTITUTE(s, profile, opinions, key);
    SUBSTITUTE(s, profile, ties, key);
    SUBSTITUTE(s, profile, remembers, about);
    for (size_t i = 0; i < profile->n_goals; i++)
        in_goal(s, profile->goals[i]->value);
    for (size_t i = 0; i < profile->n_reactions; i++)
        if (profile->reactions[i]->value)
            SUBSTITUTE(s, profile->reactions[i]->value, by, key);
}

static void in_group(search *s, AfGroup *group)
{
    if (!group)
        return;
    substitute(s, group->members, &group->n_members, 0);
    SUBSTITUTE(s, group, opinions, key);
    SUBSTITUTE(s, group, remembers, about);
}

/* An entry such as `trader7` may rely on the keys of a counted entry, which its new name would not
 * match. So it gets all of those keys as its own. */
static void make_entry_whole(const search *s, const AfDefinition *definition)
{
    for (size_t i = 0; i < definition->n_characters; i++) {
        AfDefinition__CharactersEntry *entry = definition->characters[i];
        if (strcmp(entry->key, s->name) != 0 || (entry->value && entry->value->has_count_case))
            continue;
        entry->value =
            af_arena_clone(s->arena, &af_authored_profile(definition, s->name, s->arena)->base);
        entry->value->has_count_case = 0;
    }
}

/* The key of an entry with a `count` is no name. */
static void in_cast(search *s, AfDefinition *definition)
{
    assert(s->name);
    if (s->replacement && s->replacement != s->name)
        make_entry_whole(s, definition);
    size_t kept = 0;
    for (size_t i = 0; i < definition->n_characters; i++) {
        AfProfile *profile = definition->characters[i]->value;
        size_t stays = 1;
        in_profile(s, profile);
        if (!profile || !profile->has_count_case)
            substitute(s, &definition->characters[i], &stays,
                       offsetof(AfDefinition__CharactersEntry, key));
        if (stays)
            definition->characters[kept++] = definition->characters[i];
    }
    definition->n_characters = kept;
}

bool af_profile_substitute(const af_world *world, AfProfile *profile, const char *name,
                           const char *replacement, af_arena *arena)
{
    search s = {world, arena, name, replacement, false};
    in_profile(&s, profile);
    return s.found;
}

bool af_definition_substitute(const af_world *world, AfDefinition *definition, const char *name,
                              const char *replacement, af_arena *arena)
{
    search s = {world, arena, name, replacement, false};
    in_cast(&s, definition);
    for (size_t i = 0; i < definition->n_archetypes; i++)
        in_profile(&s, definition->archetypes[i]->value);
    for (size_t i = 0; i < definition->n_groups; i++)
        in_group(&s, definition->groups[i]->value);
    for (size_t i = 0; i < definition->n_outputs; i++)
        in_expression(&s, &definition->outputs[i]->value);
    for (size_t i = 0; definition->model && i < definition->model->n_stages; i++)
        in_expression(&s, &definition->model->stages[i]->when);
    for (size_t i = 0; i < definition->n_decisions; i++)
        in_decision(&s, definition->decisions[i]->value);
    SUBSTITUTE(&s, definition, renamed, value);
    if (!replacement)
        SUBSTITUTE(&s, definition, renamed, key);
    return s.found;
}

void af_note_renamed(AfDefinition *definition, const char *name, const char *replacement,
                     af_arena *arena)
{
    AfDefinition *note = AF_NEW(arena, definition);
    AfDefinition__RenamedEntry *entry = AF_NEW(arena, definition__renamed_entry);
    entry->key = af_arena_text(arena, name);
    entry->value = af_arena_text(arena, replacement);
    AF_APPEND(arena, note, renamed) = entry;
    *definition = *(AfDefinition *)af_merge(arena, definition, note);
}

const AfDefinition *af_follow_renames(const af_world *world, const AfDefinition *before,
                                      const AfDefinition *given, af_arena *arena)
{
    if (!before->n_renamed)
        return given;
    AfDefinition *copy = af_arena_clone(arena, &given->base);
    for (size_t i = 0; i < before->n_renamed; i++) {
        const char *name = before->renamed[i]->key, *replacement = before->renamed[i]->value;
        size_t notes = copy->n_renamed;
        copy->n_renamed = 0;
        bool follows = !af_definition_substitute(world, copy, replacement, replacement, arena) &&
                       af_definition_substitute(world, copy, name, replacement, arena);
        copy->n_renamed = notes;
        if (follows)
            af_note_renamed(copy, name, replacement, arena);
    }
    return copy;
}
