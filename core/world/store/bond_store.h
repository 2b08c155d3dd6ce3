/* Where each character's packed bonds lie. A bond with something remembered is near, and all those
 * are one record. The rest are far, and lie on shelves of a record each, so that a character who
 * knows thousands is never written whole. Nothing here looks into a bond or holds a name. */
#pragma once

#include "core/world/store/packing.h"
#include "core/world/types/state.h"

enum { AF_SHELF_BONDS = 64 };

/* The head of a stored shelf. A stored bond store has none. Entries follow either. */
typedef struct {
    uint64_t serial;
    af_name owner;
    uint32_t unused;
} af_shelf_label;

typedef struct {
    af_shelf_label label;
    uint8_t *entries;
    uint32_t size, capacity;
    uint32_t past_size; /* If it has only grown since a snapshot that needs it began; or 0. */
} af_shelf;

/* What a store knows of one of its shelves, so that most searches need not go there. */
typedef struct {
    uint16_t tags[AF_SHELF_BONDS]; /* The low bits of its subjects, in no order. */
    uint32_t id, count;
} af_shelf_tags;

/* Under the id of its character. */
typedef struct {
    /* The near bonds, in the order in which they became so. Two more arrays follow this one. */
    af_name *subjects;
    uint32_t near_count, capacity;
    uint32_t remembered; /* Traces. */
    uint32_t far_count;
    int64_t hefts_ms;       /* The time for which af_store_hefts holds, or 0. */
    af_shelf_tags *shelves; /* Oldest first. */
    af_map *far;            /* Subject to shelf, once there are too many tags to scan. */
    uint32_t shelf_count;
    uint32_t lightest; /* The place of the first near bond with the least heft. */
    uint32_t expected; /* The place of the one that is likely to be sought next. */
} af_bond_store;

_Static_assert(sizeof(af_bond_store) == 64, "one cache line");

/* For each near bond, the heft of its lightest memory. They are not stored. */
static inline float *af_store_hefts(const af_bond_store *store)
{
    return (float *)(store->subjects + store->capacity);
}

static inline af_packed **af_store_near(const af_bond_store *store)
{
    return (af_packed **)(store->subjects + 2 * (size_t)store->capacity);
}

/* NULL if it has no bond. */
static inline const af_bond_store *af_bonds_of(const af_world *world, af_name who)
{
    return af_table_find(&world->bond_stores, who, sizeof(af_bond_store), 0);
}

static inline size_t af_bonds_count(const af_bond_store *store)
{
    return store ? store->near_count + store->far_count : 0;
}

static inline size_t af_bonds_remembered(const af_bond_store *store)
{
    return store ? store->remembered : 0;
}

/* Call before going through all its near bonds, to fetch them together. The store may be NULL. */
static inline void af_store_fetch(const af_bond_store *store)
{
    enum { USUAL_BYTES = 192, LINE_BYTES = 64 };
    for (size_t offset = 0; store && offset < USUAL_BYTES; offset += LINE_BYTES)
        for (size_t i = 0; i < store->near_count; i++)
            af_prefetch(af_store_near(store)[i] + offset);
}

/* Good until its store next changes. */
typedef struct {
    const af_packed *packed; /* NULL if there is no such bond. */
    uint32_t shelf;          /* Its id; 0 if the bond is near. */
    uint32_t near;
} af_bond_place;

static inline bool af_store_expects(const af_bond_store *store, af_name subject)
{
    return store->expected < store->near_count && store->subjects[store->expected] == subject;
}

/* The store may be NULL. */
af_bond_place af_store_find(const af_world *world, const af_bond_store *store, af_name subject);
/* No less than `near_count` if it has no such near bond. */
size_t af_store_near_place(const af_bond_store *store, af_name subject);
/* Sets `lightest`, after a change to many hefts. */
void af_store_find_lightest(af_bond_store *store);
void af_store_set_heft(af_bond_store *store, size_t place, float heft);

/* Returns how many there are. */
size_t af_shelf_list(const af_world *world, uint32_t id, af_bond_entry bonds[AF_SHELF_BONDS]);

/* Makes it if there is none, and may move any packed bond. What follows takes a store that came
 * from here. */
af_bond_store *af_store_edit(af_world *world, af_name who);
/* Each of these puts a copy of the bond last. */
void af_store_add_near(af_world *world, af_name who, af_bond_store *store, af_name subject,
                       af_reader packed);
void af_store_add_far(af_world *world, af_name who, af_bond_store *store, af_name subject,
                      af_reader packed);
void af_store_replace(af_world *world, af_name who, af_bond_store *store, af_bond_place place,
                      af_reader packed);
void af_store_remove(af_world *world, af_name who, af_bond_store *store, af_bond_place place);
/* Two near bonds change places. */
void af_store_swap(af_world *world, af_name who, af_name one, af_name other);
/* Moves the bonds of the oldest shelf to the back. */
void af_store_rotate(af_world *world, af_name who, af_bond_store *store);
/* Frees the space left by bonds that are no longer near. */
void af_store_shrink(af_bond_store *store);
void af_store_drop(af_world *world, af_name who);

/* For loading: makes room for so many near bonds. */
void af_store_reserve(af_bond_store *store, size_t count);
/* For loading: a shelf joins its store empty, and is then filled. */
af_shelf_tags *af_store_attach_shelf(af_bond_store *store, uint32_t id);
void af_shelf_add(af_world *world, af_bond_store *store, af_shelf_tags *tags, af_name subject,
                  af_reader packed);
/* False if two of one store have the same serial. */
bool af_stores_order_shelves(af_world *world);

/* For the types of the two tables. */
void af_store_encode(const void *owner, const void *item, af_buffer *out);
void af_store_destroy(void *item);
void af_shelf_encode(const void *owner, const void *item, af_buffer *out);
bool af_shelf_encode_past(void *owner, uint32_t id, af_buffer *out);
void af_shelf_destroy(void *item);
