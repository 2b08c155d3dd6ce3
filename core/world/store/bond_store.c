#include "core/world/store/bond_store.h"

#include <math.h>

#include "core/base/shuffle.h"
#include "core/world/store/bond_heap.h"
#include "core/world/store/pasts.h"

enum {
    LANES = 4, /* The near arrays are scanned so many at a time, and are padded for that. */
    NEAR_BYTES = sizeof(af_name) + sizeof(float) + sizeof(af_packed *),
    SCANNED_SHELVES_MAX = 16,
    SHELF_STEP_BYTES = 256,
};

size_t af_store_near_place(const af_bond_store *store, af_name subject)
{
    return af_words_find(store->subjects, store->near_count, subject);
}

void af_store_find_lightest(af_bond_store *store)
{
    const float *hefts = af_store_hefts(store);
    float least[LANES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < store->near_count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            least[lane] = AF_LESSER(hefts[i + lane], least[lane]);
    float heft = AF_LESSER(AF_LESSER(least[0], least[1]), AF_LESSER(least[2], least[3]));
    uint32_t bits;
    memcpy(&bits, &heft, sizeof bits);
    size_t place = af_words_find(hefts, store->near_count, bits);
    store->lightest = place < store->near_count ? place : 0;
}

void af_store_set_heft(af_bond_store *store, size_t place, float heft)
{
    float *hefts = af_store_hefts(store), least = hefts[store->lightest];
    hefts[place] = heft;
    if (heft < least || (heft == least && place < store->lightest))
        store->lightest = place;
    else if (place == store->lightest && heft > least)
        af_store_find_lightest(store);
}

static af_shelf *shelf_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->shelves, id);
}

static af_name subject_of(const uint8_t *entry)
{
    af_name subject;
    memcpy(&subject, entry, sizeof subject);
    return subject;
}

#define AF_EACH_ENTRY(entry, shelf) /* NOLINTNEXTLINE: declares it */                              \
    for (const uint8_t *entry = (shelf)->entries;                                                  \
         (entry) && (entry) < (shelf)->entries + (shelf)->size;                                    \
         (entry) += sizeof(af_name) + af_packed_size((entry) + sizeof(af_name)))

size_t af_shelf_list(const af_world *world, uint32_t id, af_bond_entry bonds[AF_SHELF_BONDS])
{
    size_t count = 0;
    AF_EACH_ENTRY (entry, shelf_at(world, id))
        bonds[count++] = (af_bond_entry){subject_of(entry), entry + sizeof(af_name)};
    return count;
}

static af_bond_place find_on(const af_world *world, uint32_t id, af_name subject)
{
    AF_EACH_ENTRY (entry, shelf_at(world, id))
        if (subject_of(entry) == subject)
            return (af_bond_place){entry + sizeof subject, id, 0};
    return (af_bond_place){0};
}

static bool may_have(const af_shelf_tags *shelf, af_name subject)
{
    af_longs matches = {0};
    for (size_t i = 0; i < AF_SHELF_BONDS; i += 2 * LANES)
        matches |= (af_longs)((af_halves)af_words_at(&shelf->tags[i]) == (uint16_t)subject);
    return af_is_any(matches);
}

af_bond_place af_store_find(const af_world *world, const af_bond_store *store, af_name subject)
{
    af_bond_place place = {0};
    if (!store)
        return place;
    size_t near =
        af_store_expects(store, subject) ? store->expected : af_store_near_place(store, subject);
    if (near < store->near_count)
        return (af_bond_place){af_store_near(store)[near], 0, near};
    if (store->far) {
        uint32_t id = af_map_get(store->far, subject);
        return id ? find_on(world, id, subject) : place;
    }
    for (size_t i = 0; i < store->shelf_count && !place.packed; i++)
        if (may_have(&store->shelves[i], subject))
            place = find_on(world, store->shelves[i].id, subject);
    return place;
}

static void follow_move(void *world, af_name owner, const af_packed *from, af_packed *to)
{
    af_packed **near = af_store_near(af_bonds_of(world, owner));
    while (*near != from)
        near++;
    *near = to;
}

static void compact(af_world *world)
{
    if (world->bond_heap.sparse && !world->bond_heap.last_pinned)
        af_bond_heap_compact(&world->bond_heap, follow_move, world);
}

af_bond_store *af_store_edit(af_world *world, af_name who)
{
    compact(world);
    af_bond_store *store = (af_bond_store *)af_bonds_of(world, who);
    if (!store)
        return af_table_put(&world->bond_stores, who);
    if (af_table_edit_in_part(&world->bond_stores, who))
        af_past_begin(world, who, store);
    return store;
}

void af_store_reserve(af_bond_store *store, size_t count)
{
    af_bond_store old = *store;
    store->capacity = (count + LANES) / LANES * LANES;
    count = store->near_count;
    store->subjects = af_alloc((size_t)store->capacity * NEAR_BYTES + AF_WORDS_READ_PAST);
    for (size_t i = 0; i < store->capacity; i++)
        af_store_hefts(store)[i] = i < count ? af_store_hefts(&old)[i] : INFINITY;
    if (count) {
        memcpy(store->subjects, old.subjects, count * sizeof(af_name));
        memcpy(af_store_near(store), af_store_near(&old), count * sizeof(af_packed *));
    }
    free(old.subjects);
}

/* To a little more than it needs. */
static void resize_near(af_bond_store *store)
{
    af_store_reserve(store, store->near_count + store->near_count / 8);
}

void af_store_shrink(af_bond_store *store)
{
    if (store->capacity > 2 * store->near_count + LANES)
        resize_near(store);
}

void af_store_add_near(af_world *world, af_name who, af_bond_store *store, af_name subject,
                       af_reader packed)
{
    if (store->near_count == store->capacity)
        resize_near(store);
    store->subjects[store->near_count] = subject;
    af_store_near(store)[store->near_count++] = af_bond_heap_add(&world->bond_heap, who, packed);
}

static void close_gap(void *array, size_t item_size, size_t place, size_t count_after)
{
    uint8_t *gap = (uint8_t *)array + place * item_size;
    memmove(gap, gap + item_size, (count_after - place) * item_size);
}

static void remove_near(af_world *world, af_name who, af_bond_store *store, size_t place)
{
    size_t count = --store->near_count;
    af_bond_heap_remove(&world->bond_heap, who, af_store_near(store)[place]);
    close_gap(store->subjects, sizeof(af_name), place, count);
    close_gap(af_store_hefts(store), sizeof(float), place, count);
    close_gap(af_store_near(store), sizeof(af_packed *), place, count);
    af_store_hefts(store)[count] = INFINITY;
    if (place == store->lightest && store->hefts_ms)
        af_store_find_lightest(store);
    else
        store->lightest -= place < store->lightest;
}

/* Makes `size` bytes of the `had` at that offset, and returns them. */
static uint8_t *splice(af_shelf *shelf, size_t offset, size_t had, size_t size)
{
    size_t after = shelf->size - offset - had;
    shelf->size += size - had;
    if (shelf->size + AF_PACKED_SLACK > shelf->capacity) {
        shelf->capacity = (shelf->size + AF_PACKED_SLACK) / SHELF_STEP_BYTES * SHELF_STEP_BYTES +
                          SHELF_STEP_BYTES;
        shelf->entries = af_enlarge(shelf->entries, offset + had + after, shelf->capacity);
    }
    memmove(shelf->entries + offset + size, shelf->entries + offset + had, after);
    return shelf->entries + offset;
}

static void index_shelves(const af_world *world, af_bond_store *store)
{
    store->far = af_alloc(sizeof *store->far);
    for (size_t i = 0; i < store->shelf_count; i++)
        AF_EACH_ENTRY (entry, shelf_at(world, store->shelves[i].id))
            af_map_add(store->far, subject_of(entry), store->shelves[i].id);
}

af_shelf_tags *af_store_attach_shelf(af_bond_store *store, uint32_t id)
{
    store->shelves = af_realloc(store->shelves, ++store->shelf_count * sizeof *store->shelves);
    store->shelves[store->shelf_count - 1] = (af_shelf_tags){.id = id};
    return &store->shelves[store->shelf_count - 1];
}

void af_shelf_add(af_world *world, af_bond_store *store, af_shelf_tags *tags, af_name subject,
                  af_reader packed)
{
    af_shelf *shelf = shelf_at(world, tags->id);
    uint8_t *entry = splice(shelf, shelf->size, 0, sizeof subject + packed.size);
    memcpy(entry, &subject, sizeof subject);
    memcpy(entry + sizeof subject, packed.bytes, packed.size);
    tags->tags[tags->count++] = (uint16_t)subject;
    store->far_count++;
    if (store->far)
        af_map_set(store->far, subject, tags->id);
    else if (store->shelf_count > SCANNED_SHELVES_MAX)
        index_shelves(world, store);
}

void af_store_add_far(af_world *world, af_name who, af_bond_store *store, af_name subject,
                      af_reader packed)
{
    af_shelf_tags *last = store->shelf_count ? &store->shelves[store->shelf_count - 1] : NULL;
    if (!last || last->count == AF_SHELF_BONDS) {
        uint64_t serial = last ? shelf_at(world, last->id)->label.serial + 1 : 0;
        last = af_store_attach_shelf(store, af_table_add(&world->shelves));
        shelf_at(world, last->id)->label = (af_shelf_label){serial, who, 0};
    }
    af_shelf *shelf = shelf_at(world, last->id);
    if (af_table_edit_in_part(&world->shelves, last->id) && !shelf->past_size)
        shelf->past_size = shelf->size;
    af_shelf_add(world, store, last, subject, packed);
}

/* Returns it, with its entries still to be freed. */
static af_shelf detach_shelf(af_world *world, af_bond_store *store, size_t place)
{
    af_shelf shelf = *shelf_at(world, store->shelves[place].id);
    store->far_count -= store->shelves[place].count;
    af_table_drop(&world->shelves, store->shelves[place].id);
    close_gap(store->shelves, sizeof *store->shelves, place, --store->shelf_count);
    return shelf;
}

static af_shelf_tags *tags_of(const af_world *world, const af_bond_store *store, uint64_t serial)
{
    size_t low = 0;
    for (size_t high = store->shelf_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(shelf_at(world, store->shelves[middle].id)->label.serial <= serial ? &low : &high) =
            middle;
    }
    return &store->shelves[low];
}

static void remove_far(af_world *world, af_bond_store *store, af_bond_place place)
{
    af_shelf *shelf = af_table_edit(&world->shelves, place.shelf);
    const uint8_t *entry = place.packed - sizeof(af_name);
    af_name subject = subject_of(entry);
    splice(shelf, entry - shelf->entries, sizeof subject + af_packed_size(place.packed), 0);
    if (store->far)
        af_map_set(store->far, subject, 0);
    store->far_count--;
    af_shelf_tags *tags = tags_of(world, store, shelf->label.serial);
    uint16_t *tag = tags->tags;
    while (*tag != (uint16_t)subject)
        tag++;
    *tag = tags->tags[--tags->count];
    if (!tags->count)
        free(detach_shelf(world, store, tags - store->shelves).entries);
}

void af_store_remove(af_world *world, af_name who, af_bond_store *store, af_bond_place place)
{
    if (place.shelf) {
        remove_far(world, store, place);
        return;
    }
    af_past_keep(world, who, store, place.near, AF_BOND_REMOVED);
    remove_near(world, who, store, place.near);
}

void af_store_replace(af_world *world, af_name who, af_bond_store *store, af_bond_place place,
                      af_reader packed)
{
    if (place.shelf) {
        af_shelf *shelf = af_table_edit(&world->shelves, place.shelf);
        memcpy(
            splice(shelf, place.packed - shelf->entries, af_packed_size(place.packed), packed.size),
            packed.bytes, packed.size);
        return;
    }
    af_past_keep(world, who, store, place.near, AF_BOND_REPLACED);
    af_packed **near = &af_store_near(store)[place.near];
    af_bond_heap_remove(&world->bond_heap, who, *near);
    *near = af_bond_heap_add(&world->bond_heap, who, packed);
}

void af_store_swap(af_world *world, af_name who, af_name one, af_name other)
{
    af_bond_store *store =
        af_table_edit(&world->bond_stores, who); /* Whole, as the order changes. */
    size_t a = af_store_near_place(store, one), b = af_store_near_place(store, other);
    af_packed **near = af_store_near(store), *packed = near[a];
    near[a] = near[b];
    near[b] = packed;
    store->subjects[a] = other;
    store->subjects[b] = one;
    store->hefts_ms = 0;
}

void af_store_rotate(af_world *world, af_name who, af_bond_store *store)
{
    af_shelf oldest = detach_shelf(world, store, 0);
    AF_EACH_ENTRY (entry, &oldest) {
        const af_packed *packed = entry + sizeof(af_name);
        af_store_add_far(world, who, store, subject_of(entry),
                         (af_reader){packed, af_packed_size(packed)});
    }
    free(oldest.entries);
}

void af_store_drop(af_world *world, af_name who)
{
    af_bond_store *store = af_table_edit(&world->bond_stores, who);
    while (store->shelf_count)
        free(detach_shelf(world, store, store->shelf_count - 1).entries);
    while (store->near_count)
        remove_near(world, who, store, store->near_count - 1);
    af_store_destroy(store);
    af_table_clear(&world->bond_stores, who);
    compact(world);
}

static int compare_serials(const void *a, const void *b, void *world)
{
    return AF_ORDER(shelf_at(world, ((const af_shelf_tags *)a)->id)->label.serial,
                    shelf_at(world, ((const af_shelf_tags *)b)->id)->label.serial);
}

bool af_stores_order_shelves(af_world *world)
{
    bool ok = true;
    AF_EACH_ID (who, &world->bond_stores) {
        const af_bond_store *store = af_bonds_of(world, who);
        if (store->shelf_count)
            qsort_r(store->shelves, store->shelf_count, sizeof *store->shelves, compare_serials,
                    world);
        for (size_t i = 1; i < store->shelf_count; i++)
            ok &= compare_serials(&store->shelves[i - 1], &store->shelves[i], world) < 0;
    }
    return ok;
}

void af_store_encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_bond_store *store = item;
    af_store_fetch(store);
    for (size_t i = 0; i < store->near_count; i++)
        af_bond_entry_append(out, store->subjects[i], af_store_near(store)[i]);
}

void af_store_destroy(void *item)
{
    af_bond_store *store = item;
    for (size_t i = 0; i < store->near_count; i++)
        af_bond_heap_abandon(af_store_near(store)[i]);
    free(store->subjects);
    free(store->shelves);
    if (store->far)
        af_map_free(store->far);
    free(store->far);
}

static void encode_shelf(const af_shelf *shelf, size_t size, af_buffer *out)
{
    af_buffer_append(out, &shelf->label, sizeof shelf->label);
    af_buffer_append(out, shelf->entries, size);
}

void af_shelf_encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    encode_shelf(item, ((const af_shelf *)item)->size, out);
}

bool af_shelf_encode_past(void *owner, uint32_t id, af_buffer *out)
{
    af_shelf *shelf = shelf_at(owner, id);
    if (!shelf->past_size)
        return false;
    encode_shelf(shelf, shelf->past_size, out);
    shelf->past_size = 0;
    return true;
}

void af_shelf_destroy(void *item)
{
    free(((af_shelf *)item)->entries);
}
