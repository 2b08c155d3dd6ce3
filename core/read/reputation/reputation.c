#include "core/read/reputation/reputation.h"

#include <math.h>
#include <string.h>

#include "core/read/reputation/asking.h"
#include "core/read/reputation/deed_message.h"
#include "core/read/reputation/opinions.h"
#include "core/read/state.h"
#include "core/world/groups.h"
#include "core/world/people/labels.h"

enum { BANDS_A_SIDE = 10, SORTING_UNITS = 2 };

/* Those who think ill, and then those who think well; of each, the strongest opinion first. */
static int compare_opinions(const void *left, const void *right)
{
    const af_held_opinion *a = left, *b = right;
    int order = AF_ORDER(AF_ORDER(a->opinion, 0), AF_ORDER(b->opinion, 0));
    order = order ? order : AF_ORDER(fabs(b->opinion), fabs(a->opinion));
    return order ? order : strverscmp(a->text, b->text);
}

static int compare_fame(const void *left, const void *right)
{
    const af_known_deed *a = left, *b = right;
    int order = AF_ORDER(b->suffered + b->saw + b->heard, a->suffered + a->saw + a->heard);
    order = order ? order : AF_ORDER(b->happened_ms, a->happened_ms);
    return order ? order : strcmp(a->key, b->key);
}

static AfCharacterState *state_of(af_world *world, af_name who, af_name of, af_arena *arena)
{
    return af_state_of(world, who, &(af_state_options){of, .detail = AF_DETAIL_BRIEF}, arena);
}

static bool add_opinions(af_world *world, const AfFindReputation *asked, af_name of,
                         af_held_opinions *held, AfReputation *shown, af_arena *arena)
{
    AF_NEW_ARRAY(arena, shown->bands, shown->n_bands = 2 * BANDS_A_SIDE + 1);
    AF_EACH (each, held) {
        /* In single precision, or a written 0.75 might fall either way. */
        shown->bands[lroundf((float)each->opinion * BANDS_A_SIDE) + BANDS_A_SIDE]++;
        shown->ill += each->opinion < 0;
        shown->well += each->opinion > 0;
    }
    shown->known_by = held->count;
    af_page_span worst = af_paging_span(asked->worst, shown->ill),
                 best = af_paging_span(asked->best, shown->well);
    if (!af_afford(world, SORTING_UNITS * (int64_t)held->count) ||
        !af_afford_states(world, worst.end - worst.first + best.end - best.first, AF_DETAIL_BRIEF))
        return false;
    AF_SORT(held, compare_opinions);
    for (size_t i = worst.first; i < worst.end; i++)
        AF_APPEND(arena, shown, worst) = state_of(world, held->items[i].who, of, arena);
    for (size_t i = best.first; i < best.end; i++)
        AF_APPEND(arena, shown, best) =
            state_of(world, held->items[held->count - shown->well + i].who, of, arena);
    return true;
}

static bool add_deeds(af_known_deeds *known, const AfPaging *paging, AfReputation *shown,
                      af_arena *arena)
{
    af_page_span span = af_paging_span(paging, shown->deed_count = known->deeds.count);
    if (!af_afford(known->world, AF_KNOWN_DEED_UNITS * (int64_t)(span.end - span.first)))
        return false;
    shown->remembered_by = known->remembered_by;
    AF_SORT(&known->deeds, compare_fame);
    for (size_t i = span.first; i < span.end; i++)
        AF_APPEND(arena, shown, deeds) =
            af_known_deed_message(known, &known->deeds.items[i], NULL, arena);
    return true;
}

static bool fill(af_world *world, const AfFindReputation *asked, af_name of, AfReputation *shown,
                 af_arena *arena)
{
    const char *label = af_label(world, of);
    shown->label = label ? (char *)label : shown->label;
    shown->character = af_character_find(world, of) != NULL;
    shown->characters = world->characters.count;
    af_held_opinions held = {0};
    af_known_deeds known = {world, .of = of};
    bool ok = af_opinions_gather(world, of, &held) && af_known_deeds_count(&known) &&
              add_opinions(world, asked, of, &held, shown, arena) &&
              add_deeds(&known, asked->deeds, shown, arena);
    free(held.items);
    af_known_deeds_free(&known);
    return ok;
}

AfReputation *af_find_reputation(af_world *world, const AfFindReputation *asked, af_arena *arena,
                                 af_error *error)
{
    if (!af_name_check("of", asked->of, true, error) ||
        !af_paging_check("worst", asked->worst, error) ||
        !af_paging_check("best", asked->best, error) ||
        !af_paging_check("deeds", asked->deeds, error))
        return NULL;
    af_name of = af_name_find(&world->names, asked->of);
    AfReputation *shown = AF_NEW(arena, reputation);
    if (of && !fill(world, asked, of, shown, arena))
        return NULL;
    /* The world also has names for acts, places and things. */
    if (shown->known_by || shown->deed_count || shown->character || af_is_group(world, of))
        return shown;
    af_refuse_unheard_of(world, asked->of, error);
    return NULL;
}
