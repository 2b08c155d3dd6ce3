#include "core/world/prefetch.h"

#include <string.h>

#include "core/world/character.h"
#include "core/world/groups.h"
#include "core/world/notes.h"
#include "core/world/store/pasts.h"

enum {
    CACHE_LINE_BYTES = 64,
    RUN_BYTES_MAX = 16 * CACHE_LINE_BYTES,
    LONE_BOND_BYTES = 64, /* One so short is likely to have a single memory. */
    WAVE_MAX = AF_WAVE + AF_LOOKAHEAD,
    LINES_PER_MEMBER = RUN_BYTES_MAX / CACHE_LINE_BYTES + 6,
};

typedef struct {
    af_name who, other;
    bool is_witness;
    uint32_t membership; /* Its first. */
    const af_character *character;
    af_bond_store *store;
} member;

/* To find a page of memory takes as long as to fetch dozens of lines, and holds up all that
 * follows. So the addresses of a link are listed first, and their pages are then found together. */
typedef struct {
    member members[WAVE_MAX], *end;
    const void *lines[LINES_PER_MEMBER * WAVE_MAX], **lines_end;
} wave;

#define EACH_MEMBER(m, w) /* NOLINTNEXTLINE: declares it */                                        \
    for (member *m = (w)->members; (m) < (w)->end; (m)++)

static void begin(wave *w)
{
    w->end = w->members;
    w->lines_end = w->lines;
}

static inline void want(wave *w, const void *address)
{
    if (address)
        *w->lines_end++ = address;
}

static inline void want_run(wave *w, const void *start, size_t size)
{
    const void **line = w->lines_end;
    size = AF_LESSER(size, RUN_BYTES_MAX);
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        *line++ = (const uint8_t *)start + at;
    *line++ = (const uint8_t *)start + size - 1;
    w->lines_end = line;
}

static inline void want_slot(wave *w, const af_map *map, uint32_t key)
{
    if (map && map->slots)
        want(w, &map->slots[af_map_home(map, key)]);
}

/* It reads them, since a processor drops prefetches when it has too many. */
static void fetch(wave *w)
{
#pragma GCC unroll 4
    for (const void **line = w->lines, **end = w->lines_end; line < end; line++)
        (void)*(const volatile uint8_t *)*line;
    w->lines_end = w->lines;
}

/* Adds it to the wave, if it is a character. */
static inline void want_character(wave *w, const af_world *world, member new)
{
    if (!(new.character = af_character_find(world, new.who)))
        return;
    *w->end++ = new;
    want(w, new.character);
    want_slot(w, world->touched.watched, new.who);
    if (!new.other)
        return;
    if (world->definition->gossip_ms)
        want_slot(w, &world->timers.by_subject[AF_TIMER_GOSSIP], new.who);
    if (new.who < world->bond_stores.pages.count)
        want(w, &world->bond_stores.pages.items[new.who]);
}

/* A witness seldom needs them. */
static const af_notes *notes_wanted(const af_world *world, const member *m)
{
    return !m->is_witness && af_table_has(&world->notes, m->who)
               ? af_table_at(&world->notes, m->who)
               : NULL;
}

/* Leaves in the wave only those who will want a bond. */
static void want_stores(wave *w, const af_world *world)
{
    member *kept = w->members;
    EACH_MEMBER (m, w) {
        want(w, m->character->feelings);
        if (!m->other)
            continue;
        want(w, notes_wanted(world, m));
        if ((m->membership = af_name_at(&world->names, m->who)->first_membership))
            want(w, af_membership_at(world, m->membership));
        want(w, af_table_pending(&world->bond_stores, m->who));
        want(w, af_past_slot(world, m->who));
        want(w, m->store = (af_bond_store *)af_bonds_of(world, m->who));
        *kept = *m;
        kept += m->store != NULL;
    }
    w->end = kept;
}

static const af_packed *near_at(const af_bond_store *store, size_t place)
{
    return place < store->near_count ? af_store_near(store)[place] : NULL;
}

/* The bond from which a memory may have to go. */
static const af_packed *lightest_of(const af_bond_store *store)
{
    return store->hefts_ms ? near_at(store, store->lightest) : NULL;
}

static void want_subjects(wave *w, const af_world *world)
{
    EACH_MEMBER (m, w) {
        const af_bond_store *store = m->store;
        const af_notes *notes = notes_wanted(world, m);
        if (notes)
            want(w, notes->items);
        if (m->membership)
            want_slot(w, &world->definition->groups.places,
                      af_membership_at(world, m->membership)->group);
        struct af_past **past = af_past_slot(world, m->who);
        want(w, past ? *past : NULL);
        if (!store->near_count)
            continue;
        want_run(w, store->subjects, store->near_count * sizeof(af_name));
        want(w, &af_store_near(store)[store->hefts_ms ? store->lightest : 0]);
    }
}

static void want_places(wave *w)
{
    EACH_MEMBER (m, w) {
        af_bond_store *store = m->store;
        store->expected = af_store_near_place(store, m->other);
        if (store->expected < store->near_count)
            want(w, &af_store_near(store)[store->expected]);
        want(w, lightest_of(store));
    }
}

/* Leaves in the wave only those who are likely to shelve a bond. */
static void want_bonds(wave *w)
{
    member *kept = w->members;
    EACH_MEMBER (m, w) {
        const af_bond_store *store = m->store;
        const af_packed *known = near_at(store, store->expected), *lightest = lightest_of(store);
        want(w, known);
        if (!store->shelf_count ||
            (known && !(lightest && af_packed_size(lightest) <= LONE_BOND_BYTES)))
            continue;
        size_t first = known || store->far ? store->shelf_count - 1 : 0;
        want_run(w, &store->shelves[first], (store->shelf_count - first) * sizeof *store->shelves);
        *kept++ = *m;
    }
    w->end = kept;
}

static void fetch_last_shelves(wave *w, const af_world *world)
{
    for (int link = 0; link < 3; link++) {
        EACH_MEMBER (m, w) {
            uint32_t id = m->store->shelves[m->store->shelf_count - 1].id;
            const af_shelf *shelf = link ? af_table_at(&world->shelves, id) : NULL;
            want(w, link == 0   ? &world->shelves.pages.items[id]
                    : link == 1 ? (const void *)shelf
                                : shelf->entries + shelf->size);
        }
        fetch(w);
    }
}

/* The links after the characters themselves. */
static void fetch_the_rest(wave *w, const af_world *world)
{
    want_stores(w, world);
    fetch(w);
    want_subjects(w, world);
    fetch(w);
    want_places(w);
    fetch(w);
    want_bonds(w);
    fetch(w);
    fetch_last_shelves(w, world);
}

static inline void prefetch_run(const void *start, size_t size)
{
    /* Two lines at a step, so that the end is mispredicted less often. */
    for (size_t at = 0; at < AF_LESSER(size, RUN_BYTES_MAX); at += 2 * CACHE_LINE_BYTES) {
        af_prefetch((const uint8_t *)start + at + CACHE_LINE_BYTES);
        af_prefetch((const uint8_t *)start + at + 2 * CACHE_LINE_BYTES);
    }
}

/* A wave has found the pages, and fetched the first line of each thing. The other lines come while
 * the character before this one is worked on. */
static void fetch_whole(const af_world *world, af_name who, bool with_bonds)
{
    const af_character *character = af_character_find(world, who);
    if (character && character->count)
        prefetch_run(character->feelings, character->count * sizeof(af_feeling));
    const af_bond_store *store = with_bonds ? af_bonds_of(world, who) : NULL;
    if (!store)
        return;
    const af_packed *known = near_at(store, store->expected), *lightest = lightest_of(store);
    if (known)
        prefetch_run(known, af_packed_size(known));
    if (lightest) {
        prefetch_run(lightest, af_packed_size(lightest));
        prefetch_run(af_store_hefts(store), store->near_count * sizeof(float));
    }
}

static void fetch_witnesses(const af_world *world, const af_name *who, size_t count, af_name other)
{
    wave w;
    begin(&w);
    for (size_t i = 0; i < count; i++) {
        want(&w, af_name_at(&world->names, who[i]));
        want_character(&w, world, (member){who[i], other, .is_witness = true});
    }
    fetch(&w);
    fetch_the_rest(&w, world);
}

void af_look_ahead_at_witness(af_world *world, const af_ids *witnesses, size_t place, af_name other)
{
    if (place >= witnesses->count)
        return;
    if (place % AF_WAVE == 0 && witnesses->count > world->job.expected_count)
        fetch_witnesses(world, witnesses->items + place,
                        AF_LESSER(witnesses->count - place, AF_WAVE), other);
    fetch_whole(world, witnesses->items[place], true);
}

static uint32_t want_name_slot(wave *w, const af_names *names, const char *text)
{
    if (!text || !*text)
        return 0;
    uint32_t hash = af_names_hash(names, text, strlen(text));
    want_slot(w, &names->by_hash, hash);
    return hash;
}

/* Takes as many items as make a wave. */
static void want_name_slots(wave *w, const af_names *names, af_lookahead *ahead)
{
    size_t count = 0, characters = 0;
    for (; ahead->end < ahead->count && characters < AF_WAVE; ahead->end++) {
        af_subjects named = ahead->subjects(ahead->items[ahead->end]);
        size_t witnesses = AF_LESSER(named.witness_count, AF_LOOKAHEAD);
        ahead->starts[ahead->end - ahead->first] = count;
        ahead->names[count++] = want_name_slot(w, names, named.who);
        ahead->names[count++] = want_name_slot(w, names, named.other);
        for (size_t i = 0; i < witnesses; i++)
            ahead->names[count++] = want_name_slot(w, names, named.witnesses[i]);
        characters += 1 + witnesses;
    }
    ahead->starts[ahead->end - ahead->first] = count;
}

static void fetch_items(const af_world *world, af_lookahead *ahead)
{
    wave w;
    begin(&w);
    const af_names *names = &world->names;
    want_name_slots(&w, names, ahead);
    fetch(&w);
    const uint8_t *starts_end = ahead->starts + (ahead->end - ahead->first);
    for (uint32_t *name = ahead->names; name < ahead->names + *starts_end; name++)
        /* Likely the right one; whoever uses it compares the text. */
        if (*name && (*name = af_map_get(&names->by_hash, *name)))
            want(&w, af_name_at(names, *name));
    for (const uint8_t *start = ahead->starts; start < starts_end; start++) {
        af_name other = ahead->names[*start + 1];
        want(&w, af_acquainted_with(world, other));
        want_character(&w, world, (member){ahead->names[*start], other, .is_witness = false});
        for (size_t at = *start + 2; at < start[1]; at++)
            want_character(
                &w, world,
                (member){ahead->names[at], other ? other : AF_STRANGER, .is_witness = true});
    }
    fetch(&w);
    for (const uint8_t *start = ahead->starts; start < starts_end; start++) {
        af_name other = ahead->names[*start + 1];
        const af_acquainted *list = af_acquainted_with(world, other);
        if (other)
            want(&w, af_text(world, other)); /* A long name lies apart. */
        if (list)
            want(&w, &list->listed[list->listed_count - 1]);
    }
    fetch_the_rest(&w, world);
}

void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index)
{
    world->job.expected_count = 0;
    if (ahead->count == 1)
        return; /* Nothing to overlap with. */
    if (index >= ahead->end) {
        ahead->first = ahead->end = index;
        fetch_items(world, ahead);
    }
    const uint8_t *start = &ahead->starts[index - ahead->first];
    if (index + 1 < ahead->end)
        fetch_whole(world, ahead->names[start[1]], ahead->names[start[1] + 1]);
    memcpy(world->job.expected, &ahead->names[*start], sizeof world->job.expected);
    for (size_t at = *start + 2; at < start[1]; at++)
        world->job.expected_crowd[world->job.expected_count++] = ahead->names[at];
}
