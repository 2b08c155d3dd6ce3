#include "core/read/reputation/rumour.h"

#include <string.h>
#include <xxhash.h>

#include "core/base/powers.h"
#include "core/read/reputation/asking.h"
#include "core/read/reputation/deed_message.h"
#include "core/world/cast.h"
#include "core/world/people/labels.h"
#include "proto/wire/limits.h"

enum { BRANCHES_MAX = 64, KNOWER_UNITS = 6 };

typedef struct node {
    const struct node *teller;
    af_name name;
    const char *text;
    const af_knower *knower; /* NULL for one who is only in others' accounts. */
    uint32_t hops, reached;
    struct node **told;
    size_t n_told;
} node;

typedef struct {
    af_known_deeds known;
    node root;
    AF_ARRAY(node *) nodes;
    af_map places;     /* From the hash of a teller's node and a name to a place, from 1. */
    size_t whole_left; /* How many more may be shown for `whole_up_to`. */
    af_arena *arena;
} tree;

static uint32_t hash_of(const node *teller, af_name name)
{
    return (uint32_t)XXH3_64bits((uint64_t[]){(uintptr_t)teller, name}, 2 * sizeof(uint64_t));
}

static node *find_told(const tree *t, const node *teller, af_name name)
{
    uint32_t hash = hash_of(teller, name);
    for (const af_slot *slot = NULL; (slot = af_map_find(&t->places, hash, slot));) {
        node *found = t->nodes.items[slot->value - 1];
        if (found->teller == teller && found->name == name)
            return found;
    }
    return NULL;
}

static node *reach(tree *t, node *teller, af_name name, uint32_t hops)
{
    teller->reached++;
    node *told = find_told(t, teller, name);
    if (told)
        return told;
    node new = {teller, name, af_text(t->known.world, name), .hops = hops};
    told = af_arena_copy(&t->known.arena, &new, sizeof new);
    AF_PUSH(&t->nodes) = AF_APPEND(&t->known.arena, teller, told) = told;
    af_map_add(&t->places, hash_of(teller, name), t->nodes.count);
    return told;
}

static void grow(tree *t)
{
    AF_EACH (knower, &t->known.knowers) {
        const af_account *account = &knower->account;
        node *at = &t->root;
        for (uint32_t i = 0; i < account->hops; i++)
            at = reach(t, at, account->tellers[i], i);
        reach(t, at, knower->who, account->hops)->knower = knower;
    }
}

static int compare_reach(const void *left, const void *right)
{
    const node *a = *(node *const *)left, *b = *(node *const *)right;
    int order = AF_ORDER(b->reached, a->reached);
    if (!order && a->knower && b->knower)
        order = AF_ORDER(a->knower->knowing, b->knower->knowing);
    order = order ? order : AF_ORDER(!a->knower, !b->knower);
    return order ? order : strverscmp(a->text, b->text);
}

static void sort_told(node *teller)
{
    if (teller->n_told)
        qsort(teller->told, teller->n_told, sizeof(node *), compare_reach);
}

static AfTeller *message_of(const tree *t, const node *at)
{
    AfTeller *shown = AF_NEW(t->arena, teller);
    const char *label = at->name ? af_label(t->known.world, at->name) : NULL;
    shown->name = (char *)at->text;
    shown->label = label ? (char *)label : shown->label;
    shown->hops = at->hops;
    shown->told = at->n_told;
    shown->reached = at->reached;
    if (!at->knower) {
        shown->knowing = at->name == t->known.of ? AF_KNOWING_DID : AF_KNOWING_UNSPECIFIED;
        return shown;
    }
    shown->knowing = at->knower->knowing;
    shown->learnt_ms = at->knower->learnt_ms;
    shown->belief = at->knower->account.belief;
    shown->worth = (float)af_tanh(at->knower->evidence);
    shown->pardoned = at->knower->pardoned;
    shown->hidden = at->knower->hidden;
    return shown;
}

static void show(const tree *t, const node *at, bool is_whole, AfTellers *shown)
{
    AF_APPEND(t->arena, shown, tellers) = message_of(t, at);
    for (size_t i = 0; is_whole && i < at->n_told; i++)
        show(t, at->told[i], true, shown);
}

/* A chain by which nobody has heard of it gives an empty branch, since memories come and go. */
static AfTellers *show_branch(tree *t, const AfBranch *branch, uint32_t whole_up_to)
{
    AfTellers *shown = AF_NEW(t->arena, tellers);
    const node *at = &t->root;
    for (size_t i = 0; at && i < branch->n_tellers; i++)
        at = find_told(t, at, af_name_or_stranger(t->known.world, branch->tellers[i]));
    af_page_span span = af_paging_span(branch->paging, shown->count = at ? at->n_told : 0);
    for (size_t i = span.first; at && i < span.end; i++) {
        const node *told = at->told[i];
        bool is_whole = told->reached <= AF_LESSER(whole_up_to, t->whole_left);
        t->whole_left -= is_whole ? told->reached : 0;
        show(t, told, is_whole, shown);
    }
    return shown;
}

static bool check(const AfFindRumour *asked, af_error *error)
{
    if (asked->n_branches > BRANCHES_MAX)
        return af_fail_at(error, "branches", AF_CODE_LIMIT,
                          "there are %zu branches; ask for at most %d at a time", asked->n_branches,
                          BRANCHES_MAX);
    for (size_t i = 0; i < asked->n_branches; i++)
        if (!af_paging_check("paging", asked->branches[i]->paging, error))
            return af_within(error, "branches");
    return af_name_check("of", asked->of, true, error) &&
           (*asked->deed || af_name_check("deed", asked->deed, true, error)) &&
           af_paging_check("targets", asked->targets, error) &&
           af_check_range("whole_up_to", asked->whole_up_to, 0, AF_PAGE_LIMIT_MAX, error);
}

static bool refuse_deed(af_known_deeds *known, af_error *error)
{
    af_speller speller = {.word = known->sought};
    af_names *names = &known->world->names;
    for (size_t i = 0; i < known->deeds.count && names->spelling_left; i++, names->spelling_left--)
        af_speller_offer(&speller, known->deeds.items[i].key);
    return af_fail_at(error, "deed", AF_CODE_NOT_FOUND,
                      "nobody remembers a deed \"%.300s\" by \"%s\"%s", known->sought,
                      af_text(known->world, known->of), speller.hint);
}

static bool fill(tree *t, const AfFindRumour *asked, AfRumour *shown, af_error *error)
{
    af_known_deeds *known = &t->known;
    if (!known->of)
        return af_refuse_unheard_of(known->world, asked->of, error);
    if (!af_known_deeds_count(known))
        return false;
    if (!known->found)
        return refuse_deed(known, error);
    size_t units = (KNOWER_UNITS + asked->n_branches / 8) * known->knowers.count;
    if (!af_afford(known->world, AF_KNOWN_DEED_UNITS + (int64_t)units))
        return false;
    grow(t);
    sort_told(&t->root);
    AF_EACH (teller, &t->nodes)
        sort_told(*teller);
    shown->deed = af_known_deed_message(known, known->found, asked->targets, t->arena);
    for (size_t i = 0; i < asked->n_branches; i++)
        AF_APPEND(t->arena, shown, branches) =
            show_branch(t, asked->branches[i], asked->whole_up_to);
    return true;
}

AfRumour *af_find_rumour(af_world *world, const AfFindRumour *asked, af_arena *arena,
                         af_error *error)
{
    tree t = {{world, af_name_find(&world->names, asked->of), .sought = asked->deed},
              .whole_left = AF_BATCH_MAX,
              .arena = arena};
    AfRumour *shown = AF_NEW(arena, rumour);
    bool ok = check(asked, error) && fill(&t, asked, shown, error);
    af_known_deeds_free(&t.known);
    free(t.nodes.items);
    af_map_free(&t.places);
    return ok ? shown : NULL;
}
