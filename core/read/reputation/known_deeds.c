#include "core/read/reputation/known_deeds.h"

#include <string.h>
#include <xxhash.h>

#include "core/rules/memory/memory.h"
#include "core/world/deed_ids.h"

/* For both passes. */
enum { HOLDER_UNITS = 6, TRACE_UNITS = 2, STRAND_UNITS = 16, IDS_PER_UNIT = 8 };

typedef void memory_visitor(af_known_deeds *known, af_name who, const af_trace *trace,
                            bool is_hidden);

/* Returns how many traces it has looked at. */
static size_t visit_memories(af_known_deeds *known, af_name who, memory_visitor *visit)
{
    AF_BOND_SCOPE(known->world);
    size_t count = 0;
    for (int is_hidden = 0; is_hidden <= (known->ids.count > 0); is_hidden++) {
        const af_bond *bond = af_bond_find(known->world, who, is_hidden ? 0 : known->of);
        AF_EACH_TRACE (trace, bond) {
            count++;
            if (trace->state == AF_TRACE_REMEMBERED &&
                (!known->only_id || trace->id == known->only_id) &&
                (!is_hidden || af_map_get(&known->ids, trace->id)))
                visit(known, who, trace, is_hidden);
        }
    }
    return count;
}

static bool add_knowers(af_known_deeds *known, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(known->world, id);
    bool is_own = deed->actor == known->of || af_deed_has(deed, AF_ACCOMPLICES, known->of);
    if (!is_own && id != known->only_id)
        return true;
    const af_map *knowers = af_index_get(&known->world->derived.knowers, id);
    if (!af_afford(known->world, knowers->count))
        return false;
    af_map_keys(knowers, &known->holders);
    af_map_set(&known->ids, id, is_own);
    return true;
}

/* Those who know of a hidden deed are no acquaintances, and are found by its id. */
static bool find_holders(af_known_deeds *known)
{
    af_world *world = known->world;
    af_name id = known->sought ? af_name_find(&world->names, known->sought) : 0;
    if (af_deed_id_find(world, id))
        return add_knowers(known, known->only_id = id);
    if (!af_afford(world, (int64_t)(af_acquaintance_count(world, known->of) +
                                    world->deed_ids.count / IDS_PER_UNIT)))
        return false;
    known->holders = af_acquaintances_of(world, known->of);
    AF_EACH_ID (each, &world->deed_ids)
        if (!add_knowers(known, each))
            return false;
    af_ids_dedupe(&known->holders);
    return true;
}

/* Adds it if it is new. */
static af_strand *strand_of(af_known_deeds *known, const af_trace *trace)
{
    af_strand_key key = {trace->id,
                         trace->act,
                         trace->target,
                         trace->with,
                         trace->at,
                         trace->of_goal,
                         trace->alleged && !trace->id};
    uint32_t hash = (uint32_t)XXH3_64bits(&key, sizeof key);
    for (const af_slot *slot = NULL; (slot = af_map_find(&known->places, hash, slot));)
        if (memcmp(&known->strands.items[slot->value - 1]->key, &key, sizeof key) == 0)
            return known->strands.items[slot->value - 1];
    af_strand new = {key, af_text(known->world, key.target), INT64_MIN, .accident = true,
                     .alleged = true};
    af_strand *strand = AF_PUSH(&known->strands) = af_arena_copy(&known->arena, &new, sizeof new);
    af_map_add(&known->places, hash, known->strands.count);
    return strand;
}

static void add_to_strand(af_known_deeds *known, af_name who, const af_trace *trace, bool is_hidden)
{
    (void)who, (void)is_hidden;
    af_strand *strand = strand_of(known, trace);
    strand->happened_ms = AF_GREATER(strand->happened_ms, af_happened_ms(known->world, trace));
    strand->count = AF_GREATER(strand->count, trace->count);
    strand->accident &= trace->accident;
    strand->alleged &= trace->alleged;
}

/* 0 for the strands of one deed. The order of deeds depends on ids, and is never shown. */
static int compare_deeds(const af_strand *a, const af_strand *b)
{
    if (a->key.id || b->key.id)
        return AF_ORDER(a->key.id, b->key.id);
    af_strand_key like = b->key;
    like.target = a->key.target;
    int order = memcmp(&a->key, &like, sizeof like);
    order = order ? order : AF_ORDER(a->happened_ms, b->happened_ms);
    order = order ? order : AF_ORDER(a->count, b->count);
    return order ? order : AF_ORDER(a->accident, b->accident);
}

static int compare_strands(const void *left, const void *right)
{
    const af_strand *a = *(af_strand *const *)left, *b = *(af_strand *const *)right;
    int order = compare_deeds(a, b);
    return order ? order : strverscmp(a->target, b->target);
}

/* It leaves out the time and the count, so that a link to a deed outlasts a repeat. */
static const char *key_of(af_known_deeds *known, const af_strand *strand)
{
    const af_strand_key *key = &strand->key;
    if (key->id)
        return af_text(known->world, key->id);
    uint64_t hash = key->of_goal << 1 | key->is_mere_tale;
    const af_name parts[] = {key->target, key->with, key->at};
    for (size_t i = 0; i < AF_COUNT(parts); i++) {
        const char *text = af_text(known->world, parts[i]);
        hash = XXH3_64bits_withSeed(text, strlen(text), hash);
    }
    return af_arena_printf(&known->arena, "%s-%08x", af_text(known->world, key->act),
                           (uint32_t)hash);
}

/* The key of any of its strands finds a deed. */
static void join_strands(af_known_deeds *known)
{
    af_strand **sorted = af_arena_copy(&known->arena, known->strands.items,
                                       known->strands.count * sizeof(af_strand *));
    const af_strand *sought = NULL;
    qsort(sorted, known->strands.count, sizeof(af_strand *), compare_strands);
    for (size_t i = 0; i < known->strands.count; i++) {
        if (!i || compare_deeds(sorted[i - 1], sorted[i]))
            AF_PUSH(&known->deeds) = (af_known_deed){sorted + i, .key = key_of(known, sorted[i]),
                                                     .happened_ms = INT64_MIN};
        af_known_deed *deed = &known->deeds.items[sorted[i]->deed = known->deeds.count - 1];
        deed->strand_count++;
        deed->happened_ms = AF_GREATER(deed->happened_ms, sorted[i]->happened_ms);
        if (known->sought && strcmp(key_of(known, sorted[i]), known->sought) == 0)
            sought = sorted[i];
    }
    known->found = sought ? &known->deeds.items[sought->deed] : NULL;
}

static void weigh_memory(af_known_deeds *known, af_name who, const af_trace *trace, bool is_hidden)
{
    size_t place = strand_of(known, trace)->deed;
    af_knower *knower = &known->deeds.items[place].latest;
    if (knower->who != who) {
        *knower = (af_knower){who, .hidden = true};
        AF_PUSH(&known->in_hand) = place;
    }
    const af_account *account = af_account_of(known->world, trace);
    AfKnowing knowing = account                ? AF_KNOWING_HEARD
                        : trace->target == who ? AF_KNOWING_SUFFERED
                                               : AF_KNOWING_SAW;
    if (!knower->knowing || knowing < knower->knowing ||
        (account && account->hops < knower->account.hops)) {
        knower->knowing = knowing;
        knower->account = account ? *account : (af_account){.belief = 1};
        knower->learnt_ms = trace->learnt_ms;
    }
    knower->evidence += af_trace_evidence(trace, known->world->header.now_ms);
    knower->pardoned |= trace->pardoned;
    knower->hidden &= is_hidden;
}

static void count_holder(af_known_deeds *known, af_name who)
{
    known->in_hand.count = 0;
    visit_memories(known, who, weigh_memory);
    bool remembers = false;
    AF_EACH (place, &known->in_hand) {
        af_known_deed *deed = &known->deeds.items[*place];
        const af_knower *knower = &deed->latest;
        deed->suffered += knower->knowing == AF_KNOWING_SUFFERED;
        deed->saw += knower->knowing == AF_KNOWING_SAW;
        deed->heard += knower->knowing == AF_KNOWING_HEARD;
        if (knower->account.hops)
            deed->heard_by_hop[knower->account.hops - 1]++;
        deed->pardoned += knower->pardoned;
        deed->hidden += knower->hidden;
        remembers |= !knower->hidden;
        if (deed == known->found)
            AF_PUSH(&known->knowers) = *knower;
    }
    known->remembered_by += remembers;
}

bool af_known_deeds_count(af_known_deeds *known)
{
    af_world *world = known->world;
    if (!find_holders(known) || !af_afford(world, HOLDER_UNITS * (int64_t)known->holders.count))
        return false;
    AF_EACH (who, &known->holders)
        if (!af_afford(world, TRACE_UNITS * (int64_t)visit_memories(known, *who, add_to_strand)))
            return false;
    if (!af_afford(world, STRAND_UNITS * (int64_t)known->strands.count))
        return false;
    if (known->strands.count)
        join_strands(known);
    AF_EACH (who, &known->holders)
        if (*who != known->of)
            count_holder(known, *who);
    return true;
}

void af_known_deeds_free(af_known_deeds *known)
{
    free(known->deeds.items);
    free(known->knowers.items);
    free(known->holders.items);
    free(known->strands.items);
    free(known->in_hand.items);
    af_map_free(&known->ids);
    af_map_free(&known->places);
    af_arena_free(&known->arena);
}
