#include "core/world/prefetch.h"

#include <string.h>

#include "core/world/character.h"
#include "core/world/groups.h"
#include "core/world/notes.h"

/* How many items behind the first each link is fetched. */
enum {
    NAMES = 3,
    FEELINGS = 6,
    BONDS = 9,
    PLACES = 11,
    TRACES = 13,
    DEPTH = 15,
    CACHE_LINE_BYTES = 64,
    LINES_MAX = 16,
    USUAL_BOND_BYTES = 320,
    WITNESSES_AT_ONCE = 12,
};

static void fetch(const void *start, size_t size)
{
    uintptr_t end = (uintptr_t)start + AF_LESSER(size, LINES_MAX * CACHE_LINE_BYTES);
    for (uintptr_t at = (uintptr_t)start & -CACHE_LINE_BYTES; at < end; at += CACHE_LINE_BYTES)
        af_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
}

static uint32_t fetch_slot(const af_names *names, const char *text)
{
    if (!text || !*text)
        return 0;
    uint32_t hash = af_names_hash(names, text, strlen(text));
    af_map_prefetch(&names->by_hash, hash);
    return hash;
}

/* Likely the right name; whoever uses it compares the text. */
static af_name fetch_name(const af_names *names, uint32_t hash)
{
    af_name name = hash ? af_map_get(&names->by_hash, hash) : 0;
    if (name)
        af_prefetch(af_name_at(names, name));
    return name;
}

static void fetch_character(const af_world *world, af_name who, af_name other)
{
    af_prefetch(af_character_find(world, who));
    if (world->touched.watched)
        af_map_prefetch(world->touched.watched, who);
    if (other)
        af_map_prefetch(&world->timers.by_subject[AF_TIMER_GOSSIP], who);
    if (other && who < world->bond_stores.pages.count)
        af_prefetch(&world->bond_stores.pages.items[who]);
}

static void fetch_stores(const af_world *world, af_name who)
{
    af_prefetch(af_bonds_of(world, who));
    af_prefetch(af_notes_of(world, who));
}

static void fetch_feelings(const af_world *world, af_name who)
{
    const af_character *character = af_character_find(world, who);
    if (character && character->count)
        fetch(character->feelings, character->count * sizeof(af_feeling));
}

static void fetch_bonds(const af_world *world, af_name who)
{
    const af_bond_store *store = af_bonds_of(world, who);
    if (store && store->near_count)
        fetch(store->subjects, store->near_count * sizeof(af_name));
    if (store && store->hefts_ms)
        fetch(af_store_hefts(store), store->near_count * sizeof(float));
    af_prefetch(af_notes_of(world, who)->items);
}

/* Of the bond with the other, and of the one from which a memory may have to go. */
static af_expected_bonds fetch_places(const af_bond_store *store, af_name other)
{
    af_expected_bonds places = {UINT32_MAX, UINT32_MAX};
    if (!store)
        return places;
    places.other = af_store_near_place(store, other);
    if (places.other < store->near_count)
        af_prefetch(&af_store_near(store)[places.other]);
    else if (store->shelf_count && !store->far.count)
        fetch(store->shelves, store->shelf_count * sizeof *store->shelves);
    if (store->hefts_ms && store->near_count)
        af_prefetch(&af_store_near(store)[places.lightest = af_store_lightest(store)]);
    return places;
}

static void fetch_traces(const af_bond_store *store, af_expected_bonds places, size_t bytes)
{
    if (store && places.other < store->near_count)
        fetch(af_store_near(store)[places.other], bytes);
    if (store && places.lightest < store->near_count)
        fetch(af_store_near(store)[places.lightest], bytes);
}

/* What a witness wants besides: its groups. */
static void fetch_ties(const af_world *world, af_name who)
{
    if (who)
        af_prefetch(af_membership_at(world, af_name_at(&world->names, who)->first_membership));
}

static void fetch_groups(const af_world *world, af_name who)
{
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, who)
        af_map_prefetch(&world->definition->groups.places, membership->group);
}

void af_look_ahead_at_crowd(af_world *world, char *const *texts, size_t count, af_name other)
{
    uint32_t *crowd = world->job.expected_crowd;
    count = AF_LESSER(count, AF_LOOKAHEAD);
    for (size_t i = 0; i < count; i++)
        crowd[i] = fetch_slot(&world->names, texts[i]);
    for (size_t i = 0; i < count; i++)
        fetch_character(world, crowd[i] = fetch_name(&world->names, crowd[i]), other);
    for (size_t i = 0; i < count; i++) {
        fetch_stores(world, crowd[i]);
        fetch_ties(world, crowd[i]);
    }
}

/* To find a page of memory takes longer than to fetch a few lines of it, and holds up the fetches
 * that follow. So the first line of each is asked for first, and the pages are found together. */
static void fetch_witnesses(const af_world *world, const af_name *who, size_t count, af_name other)
{
    const af_bond_store *stores[WITNESSES_AT_ONCE];
    af_expected_bonds places[WITNESSES_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        const af_character *character = af_character_find(world, who[i]);
        af_prefetch(character ? character->feelings : NULL);
        if ((stores[i] = af_bonds_of(world, who[i])))
            af_prefetch(stores[i]->subjects);
    }
    for (size_t i = 0; i < count; i++) {
        fetch_bonds(world, who[i]);
        fetch_groups(world, who[i]);
    }
    fetch_feelings(world, who[0]);
    for (size_t i = 0; i < count; i++)
        places[i] = fetch_places(stores[i], other);
    for (size_t i = 0; i < count; i++)
        fetch_traces(stores[i], places[i], 1);
    for (size_t i = 0; i < count; i++)
        fetch_traces(stores[i], places[i], USUAL_BOND_BYTES);
}

void af_look_ahead_at_witness(const af_world *world, const af_ids *witnesses, size_t place,
                              af_name other)
{
    size_t left = witnesses->count - place;
    if (place % WITNESSES_AT_ONCE == 0)
        fetch_witnesses(world, witnesses->items + place, AF_LESSER(left, WITNESSES_AT_ONCE), other);
    if (left > 1)
        fetch_feelings(world, witnesses->items[place + 1]);
}

#define SLOT(lag) (&ahead->ring[(turn - (lag)) % AF_LOOKAHEAD])
#define IS_DUE(lag) (turn - (lag) >= first && turn - (lag) < ahead->count)

static void take_turn(const af_world *world, af_lookahead *ahead, size_t turn, size_t first)
{
    if (IS_DUE(0)) {
        af_subjects subjects = ahead->subjects(ahead->items[turn]);
        SLOT(0)->who = fetch_slot(&world->names, subjects.who);
        SLOT(0)->other = fetch_slot(&world->names, subjects.other);
    }
    if (IS_DUE(NAMES)) {
        SLOT(NAMES)->who = fetch_name(&world->names, SLOT(NAMES)->who);
        SLOT(NAMES)->other = fetch_name(&world->names, SLOT(NAMES)->other);
        fetch_character(world, SLOT(NAMES)->who, SLOT(NAMES)->other);
    }
    if (IS_DUE(FEELINGS))
        fetch_feelings(world, SLOT(FEELINGS)->who);
    if (IS_DUE(FEELINGS) && SLOT(FEELINGS)->other)
        fetch_stores(world, SLOT(FEELINGS)->who);
    if (IS_DUE(BONDS) && SLOT(BONDS)->other)
        fetch_bonds(world, SLOT(BONDS)->who);
    if (IS_DUE(PLACES) && SLOT(PLACES)->other)
        SLOT(PLACES)->bonds =
            fetch_places(af_bonds_of(world, SLOT(PLACES)->who), SLOT(PLACES)->other);
    if (IS_DUE(TRACES) && SLOT(TRACES)->other)
        fetch_traces(af_bonds_of(world, SLOT(TRACES)->who), SLOT(TRACES)->bonds, USUAL_BOND_BYTES);
}

void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index)
{
    if (ahead->count == 1)
        return; /* Nothing to overlap with. */
    for (ahead->fetched = AF_GREATER(ahead->fetched, index); ahead->fetched <= index + DEPTH;
         ahead->fetched++)
        take_turn(world, ahead, ahead->fetched, index);
    world->job.expected[0] = ahead->ring[index % AF_LOOKAHEAD].who;
    world->job.expected[1] = ahead->ring[index % AF_LOOKAHEAD].other;
}
