#include "core/language/facts.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/language/keywords.h"
#include "core/world/cast.h"
#include "core/world/notes.h"

typedef struct {
    char text[2 * AF_NAME_BYTES_MAX + 2];
} fact_name;

static bool read_range(af_fact *fact, const AfFact *given, af_error *error)
{
    fact->low = -INFINITY;
    fact->high = INFINITY;
    if (!given->n_range)
        return true;
    if (fact->type != AF_TYPE_NUMBER)
        return af_fail_at(error, "range", AF_CODE_INVALID, "only a number has a range");
    if (given->n_range != 2 || given->range[0] >= given->range[1])
        return af_fail_at(error, "range", AF_CODE_INVALID, "write the range as [lowest, highest]");
    fact->low = given->range[0];
    fact->high = given->range[1];
    return af_check_range("value", fact->first, fact->low, fact->high, error);
}

bool af_fact_read(af_fact *fact, const char *name, const AfFact *given, af_error *error)
{
    fact->per_name = strncmp(name, "*.", 2) == 0;
    fact->irreversible = given->irreversible;
    if (fact->per_name && (!name[2] || strpbrk(name + 2, ".*")))
        return af_fail(error, AF_CODE_INVALID, "write a fact of every name as \"*.word\"");
    if (!fact->per_name && (af_role_of(name) || !af_check_new_word(name, error)))
        return af_role_of(name)
                   ? af_fail(error, AF_CODE_INVALID, "declare a fact of every name as \"*%s\"",
                             strchr(name, '.'))
                   : false;
    AfValue__KindCase kind = given->value ? given->value->kind_case : 0;
    if (kind != AF_VALUE__KIND_NUMBER && kind != AF_VALUE__KIND_TRUTH)
        return af_fail_at(error, "value", AF_CODE_INVALID,
                          "a fact needs a value: a number, true or false");
    fact->type = kind == AF_VALUE__KIND_NUMBER ? AF_TYPE_NUMBER : AF_TYPE_TRUTH;
    fact->first = kind == AF_VALUE__KIND_NUMBER ? given->value->number : given->value->truth != 0;
    return read_range(fact, given, error);
}

/* As snprintf would, at a fraction of the cost. */
static void join(fact_name *name, const char *start, size_t start_length, const char *ending)
{
    size_t first = AF_LESSER(start_length, sizeof name->text - 1);
    char *rest = mempcpy(name->text, start, first);
    *(char *)mempcpy(rest, ending, strnlen(ending, sizeof name->text - 1 - first)) = '\0';
}

static const af_fact *declared(const af_world *world, const af_definition *definition,
                               const char *start, const char *ending)
{
    fact_name name;
    join(&name, start, strlen(start), ending);
    return af_catalog_get(&definition->facts, af_name_find(&world->names, name.text));
}

af_fact_key af_fact_find(const af_world *world, const af_definition *definition, const char *text)
{
    const af_fact *fact = declared(world, definition, "", text);
    if (fact && !fact->per_name)
        return (af_fact_key){fact, fact->name, 0};
    const char *ending = strrchr(text, '.');
    if (fact || !ending || ending == text || ending - text > AF_NAME_BYTES_MAX ||
        !(fact = declared(world, definition, "*", ending)))
        return (af_fact_key){0};
    fact_name owner;
    join(&owner, text, (size_t)(ending - text), "");
    return (af_fact_key){fact, af_name_or_stranger(world, owner.text), fact->name};
}

af_fact_key af_fact_of(const af_world *world, af_name owner, const char *ending)
{
    const af_fact *fact = owner != AF_STRANGER
                              ? declared(world, world->definition, af_text(world, owner), ending)
                              : NULL;
    if (fact && !fact->per_name)
        return (af_fact_key){fact, fact->name, 0};
    fact = declared(world, world->definition, "*", ending);
    return (af_fact_key){fact, owner, fact ? fact->name : 0};
}

bool af_fact_require(af_world *world, const af_definition *definition, const char *text,
                     af_fact_key *key, af_error *error)
{
    if ((*key = af_fact_find(world, definition, text)).fact)
        return true;
    const char *ending = strrchr(text, '.');
    af_speller speller = {.word = text};
    for (size_t i = 0; i < definition->facts.entries.count && world->names.spelling_left;
         i++, world->names.spelling_left--) {
        const af_fact *fact = definition->facts.entries.items[i].item;
        fact_name name;
        snprintf(name.text, sizeof name.text, "%.*s%s",
                 fact->per_name && ending ? (int)AF_LESSER(ending - text, AF_NAME_BYTES_MAX) : 0,
                 text, af_text(world, fact->name) + (fact->per_name && ending));
        af_speller_offer(&speller, name.text);
    }
    return af_fail(error, AF_CODE_NOT_FOUND, "unknown fact \"%.255s\"%s", text,
                   *speller.hint ? speller.hint : "; declare it in the world's facts");
}

char *af_fact_text(const af_world *world, af_name owner, af_name attribute, af_arena *arena)
{
    return af_arena_printf(arena, "%s%s", af_text(world, owner),
                           af_text(world, attribute) + (attribute != 0));
}

/* The declaration may have changed since the note was made. */
static double value_of(const af_fact *fact, const af_note *note)
{
    return fact->type == AF_TYPE_TRUTH ? note->value != 0
                                       : af_clamp(note->value, fact->low, fact->high);
}

af_fact_status af_fact_status_of(const af_world *world, af_fact_key key, af_name believer)
{
    assert(key.fact);
    const af_note *note = af_note_find(
        world, believer,
        (af_note){AF_NOTE_BELIEF, .belief = {.owner = key.owner, .attribute = key.attribute}});
    if (!note)
        note = af_note_find(world, key.owner,
                            (af_note){AF_NOTE_FACT, .fact.attribute = key.attribute});
    if (!note)
        return (af_fact_status){key.fact->first, false};
    return (af_fact_status){value_of(key.fact, note), note->is_final && key.fact->irreversible};
}

static bool is_no_fact(const af_world *world, af_name owner, const af_note *note,
                       const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind != AF_NOTE_FACT;
}

/* Whether no goal mentions this fact. A fact with no attribute belongs to the world, and merely
 * has the same name as the character, so it is kept. */
static bool is_unwanted(const af_world *world, af_name owner, const af_note *note,
                        const void *context)
{
    (void)context;
    if (!note->fact.attribute)
        return false;
    fact_name name;
    const char *start = af_text(world, owner);
    join(&name, start, strlen(start), af_text(world, note->fact.attribute) + 1);
    return !af_index_get(&world->derived.carers, af_name_find(&world->names, name.text))->count;
}

void af_facts_leave_behind(af_world *world, af_name who)
{
    af_notes_remove(world, who, is_no_fact, NULL); /* First, as its own goals do not count. */
    af_notes_remove(world, who, is_unwanted, NULL);
    const af_notes *left = af_notes_of(world, who);
    for (size_t i = 0; i < left->count; i++) {
        af_note note = left->items[i];
        note.left_behind = note.fact.attribute != 0;
        af_note_put(world, who, note);
    }
}

static bool is_left_behind(const af_world *world, af_name owner, const af_note *note,
                           const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind == AF_NOTE_FACT && note->left_behind != 0;
}

void af_facts_reclaim(af_world *world, af_name who)
{
    af_notes_remove(world, who, is_left_behind, NULL);
}

void af_facts_list_reclaimed(const af_world *world, af_name who, af_losses *losses)
{
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (is_left_behind(world, who, note, NULL))
            af_lose(losses, AF_LOSS_KIND_FACTS, 1, "%s%s", af_text(world, who),
                    af_text(world, note->fact.attribute) + 1);
}

static bool is_narrower(const af_fact *was, const af_fact *is)
{
    return is->type != was->type || is->low > was->low || is->high < was->high;
}

bool af_facts_differ(const af_definition *old, const af_definition *next)
{
    AF_EACH (entry, &old->facts.entries) {
        const af_fact *was = entry->item, *is = af_catalog_get(&next->facts, entry->name);
        if (!is || is_narrower(was, is))
            return true;
    }
    /* A new fact, such as `ann.health`, may hide her value of `*.health`. */
    return old->facts.entries.count && next->facts.entries.count > old->facts.entries.count;
}

/* With no fact unless the note is a value or a belief of one that the definition declares. */
static af_fact_key key_of(const af_definition *definition, af_name owner, const af_note *note)
{
    bool is_belief = note->kind == AF_NOTE_BELIEF;
    af_fact_key key = {NULL, is_belief ? note->belief.owner : owner,
                       is_belief ? note->belief.attribute : note->fact.attribute};
    if (is_belief || note->kind == AF_NOTE_FACT)
        key.fact = af_catalog_get(&definition->facts, key.attribute ? key.attribute : key.owner);
    return key;
}

/* NULL unless that text means the very same fact there. */
static const af_fact *fact_under(const af_world *world, const af_definition *definition,
                                 af_fact_key key, const char *text)
{
    af_fact_key found = af_fact_find(world, definition, text);
    return af_fact_same(found, key) ? found.fact : NULL;
}

bool af_own_facts_narrow(const af_world *world, af_name who, const af_definition *next,
                         af_arena *arena)
{
    AF_EACH (entry, &world->definition->facts.entries) {
        const af_fact *was = entry->item;
        if (!was->per_name || !af_catalog_get(&next->facts, was->name))
            continue;
        af_fact_key key = {was, who, was->name};
        const char *text = af_fact_text(world, who, was->name, arena);
        const af_fact *is = fact_under(world, next, key, text);
        if (fact_under(world, world->definition, key, text) && (!is || is_narrower(was, is)))
            return true;
    }
    return false;
}

static bool is_lost(const af_note *note, const af_fact *was, const af_fact *is)
{
    /* Such a value was set while the fact was a number, and has been kept since. */
    bool is_number = was->type == AF_TYPE_TRUTH && note->value != 0 && note->value != 1;
    double value = is_number ? note->value : value_of(was, note);
    if (is && is_number && is->type == AF_TYPE_TRUTH)
        return false;
    if (is && (is_number || is->type == was->type))
        return value < is->low || value > is->high;
    return value != was->first || note->is_final || note->kind == AF_NOTE_BELIEF;
}

void af_facts_list_losses(const af_world *world, af_name owner, const af_definition *next,
                          af_losses *losses)
{
    const af_notes *notes = af_notes_of(world, owner);
    AF_EACH (note, notes) {
        af_fact_key key = key_of(world->definition, owner, note);
        if (!key.fact)
            continue;
        fact_name name;
        const char *start = af_text(world, key.owner);
        join(&name, start, strlen(start), af_text(world, key.attribute) + (key.attribute != 0));
        if (!fact_under(world, world->definition, key, name.text) ||
            !is_lost(note, key.fact, fact_under(world, next, key, name.text)))
            continue;
        if (note->kind == AF_NOTE_FACT)
            af_lose(losses, AF_LOSS_KIND_FACTS, 1, "%s", name.text);
        else
            af_lose(losses, AF_LOSS_KIND_BELIEFS, 1, "%s of %s", af_text(world, owner), name.text);
    }
}

static bool is_undeclared(const af_world *world, af_name owner, const af_note *note,
                          const void *old)
{
    return key_of(old, owner, note).fact && !key_of(world->definition, owner, note).fact;
}

void af_facts_prune(af_world *world, const af_definition *old)
{
    AF_EACH_ID (owner, &world->notes)
        af_notes_remove(world, owner, is_undeclared, old);
}
