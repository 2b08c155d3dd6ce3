/* A bond as the bytes in which it is kept and stored. Packing loses nothing, but it is short only
 * for what is usual: a field that has its default takes no byte, and an amount that af_coarse has
 * rounded takes two. */
#pragma once

#include "core/base/record.h"
#include "core/base/table.h"
#include "core/model/trace.h"

/* The first byte of a packed bond, which tells its own size. It does not tell its subject. */
typedef uint8_t af_packed;

enum { AF_PACKED_SLACK = 32 }; /* So many bytes past the end may be read. */

size_t af_packed_size(const af_packed *packed);

/* Each trace's `account` is its id in `accounts`. The result lies in `room` until that is used
 * again. */
af_reader af_bond_pack(const af_bond *bond, const af_table *accounts, af_buffer *room);

/* Where a trace lies within its packed bond. The size is 0 if it has changed since. */
typedef struct {
    uint32_t start, size;
} af_extent;

/* What goes with an unpacked bond's `traces`. */
typedef struct {
    af_extent *extents;
    size_t capacity;
} af_bond_room;

/* Traces may move. */
void af_bond_reserve(af_bond *bond, af_bond_room *room, size_t count);
/* For bytes of our own. Fills all but the subject, and adds to `accounts`. Returns where the last
 * trace ends. */
const uint8_t *af_bond_unpack(const af_packed *packed, af_bond *bond, af_bond_room *room,
                              af_table *accounts);
/* As af_bond_pack, but copies from `old`, if there is one, the traces that have not changed. The
 * first `unchanged` have not, and lie together. The extents are then those of the result. */
af_reader af_bond_repack(const af_bond *bond, const af_packed *old, af_extent *extents,
                         size_t unchanged, const af_table *accounts, af_buffer *room);

/* Records and shelves hold bonds as entries: a subject, and then its packed bond. */
typedef struct {
    af_name subject;
    const af_packed *packed;
} af_bond_entry;

typedef AF_ARRAY(af_bond_entry) af_bond_entries;

void af_bond_entry_append(af_buffer *out, af_name subject, const af_packed *packed);
/* The same for many, which it fetches together. */
void af_bond_entries_append(af_buffer *out, const af_bond_entry *entries, size_t count);
bool af_read_bond_entry(af_reader *in, af_reader *entry);

/* A bond apart from any world. It starts as zeros, and may be read into again and again. Free it
 * with af_stored_bond_free, even if it could not be read. */
typedef struct {
    af_bond bond;
    af_table accounts;
    af_bond_room room;
    af_buffer padded;
} af_stored_bond;

bool af_bond_read(af_stored_bond *stored, af_reader entry);
/* With 0 hops if the deed was seen. */
const af_account *af_stored_account(const af_stored_bond *stored, const af_trace *trace);
void af_stored_bond_free(af_stored_bond *stored);

static inline af_table af_accounts_table(void)
{
    return (af_table){.item_size = sizeof(af_account), .page_shift = AF_PAGE_SHIFT_MAX};
}

static inline uint32_t af_accounts_add(af_table *accounts, const af_account *account)
{
    uint32_t id = af_table_add(accounts);
    *(af_account *)af_table_at(accounts, id) = *account;
    return id;
}
