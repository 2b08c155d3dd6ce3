#include "core/read/act_search.h"

#include <string.h>

enum { SEARCH_UNITS = 8, PLAY_UNITS = 200 };

/* The better, the higher. */
typedef enum { NO_MATCH, NEAR_NAME, IN_WORDS, IN_KEYWORD, IN_NAME, IS_KEYWORD, IS_NAME } match;

typedef struct {
    const char *name;
    const af_act *act;
    match match;
    unsigned fit;
    size_t order;
} candidate;

typedef AF_ARRAY(candidate) candidates;

static int folded(char c)
{
    return c == '_' || c == '-' ? ' ' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool starts_with(const char *text, const char *sought)
{
    while (*sought && folded(*text) == folded(*sought))
        text++, sought++;
    return !*sought;
}

static bool is_same(const char *text, const char *sought)
{
    return strlen(text) == strlen(sought) && starts_with(text, sought);
}

/* At the start of a word, which a placeholder is not. */
static bool holds(const char *text, const char *sought)
{
    for (const char *at = text; *at; at++)
        if ((at == text || strchr(" _-[|]", at[-1])) && starts_with(at, sought))
            return true;
    return false;
}

static match match_of(const char *name, const AfAct *act, const char *sought)
{
    if (!*sought || is_same(name, sought))
        return IS_NAME;
    af_speller speller = {.word = sought};
    af_speller_offer(&speller, name);
    match best = holds(name, sought)                                        ? IN_NAME
                 : holds(act->words, sought) || holds(act->routine, sought) ? IN_WORDS
                 : *speller.hint                                            ? NEAR_NAME
                                                                            : NO_MATCH;
    for (size_t i = 0; i < act->n_keywords; i++)
        if (holds(act->keywords[i], sought))
            best = AF_GREATER(best, is_same(act->keywords[i], sought) ? IS_KEYWORD : IN_KEYWORD);
    return best;
}

static void add(candidates *all, const char *name, const af_act *act)
{
    size_t order = all->count;
    AF_PUSH(all) = (candidate){name, act, NO_MATCH, 0, order};
}

/* In the order of their files. */
static candidates usable_acts(const af_world *world)
{
    const af_definition *definition = world->definition;
    candidates all = {0};
    AF_EACH (entry, &definition->acts.entries)
        if (!((const af_act *)entry->item)->is_standard)
            add(&all, af_text(world, entry->name), entry->item);
    for (const af_standard_act *s = NULL; (s = af_standard_act_after(definition->includes, s));)
        if (af_act_find(&world->names, definition, s->name)->is_standard)
            add(&all, s->name, &s->act);
    return all;
}

static int compare_best_first(const void *a, const void *b)
{
    const candidate *first = a, *second = b;
    return first->match != second->match ? AF_ORDER(second->match, first->match)
           : first->fit != second->fit   ? AF_ORDER(second->fit, first->fit)
                                         : AF_ORDER(first->order, second->order);
}

/* A near spelling counts only if there is nothing better. */
static AfFoundActs *best_of(candidates *all, const char *sought, af_arena *arena)
{
    AF_EACH (each, all) {
        each->match = match_of(each->name, each->act->given, sought);
        each->fit = af_keyword_fit(each->act->given, sought);
    }
    AF_SORT(all, compare_best_first);
    AfFoundActs *found = AF_NEW(arena, found_acts);
    AF_EACH (each, all) {
        if (each->match < (all->items->match > NEAR_NAME ? IN_WORDS : NEAR_NAME))
            break;
        AfFoundAct *act = AF_APPEND(arena, found, acts) = AF_NEW(arena, found_act);
        act->name = (char *)each->name;
        act->standard = each->act->is_standard;
        act->act = (AfAct *)each->act->given;
    }
    return found;
}

AfFoundActs *af_spoken_acts(af_world *world, af_arena *arena)
{
    candidates all = usable_acts(world);
    size_t kept = 0;
    bool is_paid = af_afford(world, (int64_t)all.count * SEARCH_UNITS);
    AF_EACH (each, &all)
        if (af_act_is_spoken(each->act))
            all.items[kept++] = *each;
    all.count = kept;
    AfFoundActs *found = is_paid ? best_of(&all, "", arena) : NULL;
    free(all.items);
    return found;
}

AfFoundActs *af_find_acts(af_world *world, const AfFindActs *asked, af_arena *arena,
                          af_error *error)
{
    if (!af_name_check("search", asked->search, false, error))
        return NULL;
    candidates all = usable_acts(world);
    AfFoundActs *found = af_afford(world, (int64_t)all.count * SEARCH_UNITS)
                             ? best_of(&all, asked->search, arena)
                             : NULL;
    free(all.items);
    if (found && asked->play &&
        !af_afford(world, (int64_t)(found->n_acts * PLAY_UNITS + world->definition->authored.size)))
        return NULL;
    return found;
}
