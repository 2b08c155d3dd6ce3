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
    TRACES = 12,
    DEPTH = 15,
    CACHE_LINE_BYTES = 64,
    LINES_MAX = 12,
    USUAL_BOND_BYTES = 256,
};

static void fetch(const void *start, size_t size)
{
    const char *end = (const char *)start + AF_LESSER(size, LINES_MAX * CACHE_LINE_BYTES);
    for (const char *at = start; at < end; at += CACHE_LINE_BYTES)
        af_prefetch(at);
    af_prefetch(end - 1);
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

static void fetch_feelings(const af_world *world, af_name who, af_name other)
{
    const af_character *character = af_character_find(world, who);
    if (character && character->count)
        fetch(character->feelings, character->count * sizeof(af_feeling));
    if (other) {
        af_prefetch(af_bonds_of(world, who));
        af_prefetch(af_notes_of(world, who));
    }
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

static void fetch_traces(const af_world *world, af_name who, af_name other)
{
    af_bond_place place = af_store_find(world, af_bonds_of(world, who), other);
    if (place.packed)
        fetch(place.packed, USUAL_BOND_BYTES);
}

/* What a witness wants besides: its groups. */
static void fetch_ties(const af_world *world, af_name who)
{
    if (who)
        af_prefetch(af_membership_at(world, af_name_at(&world->names, who)->first_membership));
}

static void fetch_groups(const af_world *world, af_name who)
{
    if (who)
        AF_EACH_DIRECT_MEMBERSHIP (membership, world, who)
            af_map_prefetch(&world->definition->groups.places, membership->group);
}

void af_look_ahead_at_crowd(af_world *world, char *const *texts, size_t count, af_name other)
{
    uint32_t *crowd = world->job.expected_crowd;
    count = AF_LESSER(count, AF_LOOKAHEAD);
    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        crowd[i] = fetch_slot(&world->names, texts[i]);
    for (size_t i = 0; i < count; i++)
        fetch_character(world, crowd[i] = fetch_name(&world->names, crowd[i]), other);
    for (size_t i = 0; i < count; i++) {
        fetch_feelings(world, crowd[i], other);
        fetch_ties(world, crowd[i]);
    }
    for (size_t i = 0; i < count; i++) {
        fetch_bonds(world, crowd[i]);
        fetch_groups(world, crowd[i]);
    }
    for (size_t i = 0; other && i < count; i++)
        fetch_traces(world, crowd[i], other);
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
        fetch_feelings(world, SLOT(FEELINGS)->who, SLOT(FEELINGS)->other);
    if (IS_DUE(BONDS) && SLOT(BONDS)->other)
        fetch_bonds(world, SLOT(BONDS)->who);
    if (IS_DUE(TRACES) && SLOT(TRACES)->other)
        fetch_traces(world, SLOT(TRACES)->who, SLOT(TRACES)->other);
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
