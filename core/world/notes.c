#include "core/world/notes.h"

#include <assert.h>
#include <string.h>

#include "core/base/powers.h"
#include "core/world/validation.h"

static const struct {
    uint8_t key_names; /* How many of its first names tell it from others of the kind. */
    uint8_t persons;   /* A bit for each of its names that may be a person's. */
} kinds[AF_NOTE_KINDS] = {
    [AF_NOTE_FACT] = {1, 0},         [AF_NOTE_BELIEF] = {2, 0x1},
    [AF_NOTE_GOAL] = {1, 0},         [AF_NOTE_CARE] = {2, 0},
    [AF_NOTE_MOVED] = {1, 0x2},      [AF_NOTE_AWAIT] = {4, 0x4},
    [AF_NOTE_ENVY] = {1, 0x1},       [AF_NOTE_CHRONIC] = {0, 0},
    [AF_NOTE_DISPLACED] = {0, 0x1},  [AF_NOTE_SORROW] = {0, 0x3},
    [AF_NOTE_USE] = {4, 0xe},        [AF_NOTE_LINK] = {4, 0xa},
    [AF_NOTE_HELD] = {4, 0xe},       [AF_NOTE_FOCUS] = {0, 0xe},
    [AF_NOTE_FORMER] = {1, 0},       [AF_NOTE_ABROAD] = {1, 0},
    [AF_NOTE_UNDONE] = {1, 0},       [AF_NOTE_JOINED] = {1, 0},
    [AF_NOTE_SOURCE] = {1, 0},       [AF_NOTE_TIE] = {1, 0x1},
    [AF_NOTE_FORMER_TIE] = {1, 0x1}, [AF_NOTE_MOURNED] = {1, 0x1},
    [AF_NOTE_EXPOSED] = {1, 0x4},    [AF_NOTE_UNMASKED] = {1, 0x3},
    [AF_NOTE_TENURE] = {1, 0},       [AF_NOTE_TRUCE] = {1, 0x1},
    [AF_NOTE_HOME] = {1, 0},         [AF_NOTE_CARRIED_LABEL] = {1, 0x1},
};

const af_notes *af_notes_of(const af_world *world, af_name owner)
{
    static const af_notes none;
    return af_table_has(&world->notes, owner) ? af_table_at(&world->notes, owner) : &none;
}

static bool has_key(const af_world *world, af_name owner, const af_note *note, const void *context)
{
    (void)world, (void)owner;
    const af_note *key = context;
    bool like = note->kind == key->kind;
    for (size_t i = 0; like && i < kinds[key->kind].key_names; i++)
        like = note->names[i] == key->names[i];
    return like;
}

const af_note *af_note_find(const af_world *world, af_name owner, af_note key)
{
    if (!world->derived.note_counts[key.kind])
        return NULL;
    const af_notes *notes = af_notes_of(world, owner);
    AF_EACH (note, notes)
        if (has_key(world, owner, note, &key))
            return note;
    return NULL;
}

static void enter(af_world *world, af_name owner, const af_note *note)
{
    af_names_hold(&world->names, note->names, AF_NOTE_NAMES);
    world->derived.note_counts[note->kind]++;
    if (note->kind == AF_NOTE_CARE)
        af_index_add(&world->derived.carers, note->care.fact, owner);
    if (af_note_is_tie(note))
        af_index_add(&world->derived.tied, note->tie.other, owner);
    if (note->kind == AF_NOTE_CARRIED_LABEL)
        af_index_add(&world->derived.label_carriers, note->carried.of, owner);
}

static void leave(af_world *world, af_name owner, const af_note *note)
{
    assert(world->derived.note_counts[note->kind]);
    if (note->kind == AF_NOTE_CARE)
        af_index_remove(&world->derived.carers, note->care.fact, owner);
    if (af_note_is_tie(note))
        af_index_remove(&world->derived.tied, note->tie.other, owner);
    if (note->kind == AF_NOTE_CARRIED_LABEL)
        af_index_remove(&world->derived.label_carriers, note->carried.of, owner);
    af_names_drop(&world->names, note->names, AF_NOTE_NAMES);
    world->derived.note_counts[note->kind]--;
}

void af_note_append(af_world *world, af_name owner, const af_note *note)
{
    assert(note->kind < AF_NOTE_KINDS);
    af_notes *notes = af_table_has(&world->notes, owner)
                          ? af_table_edit(&world->notes, owner)
                          : af_table_put(&world->notes, af_name_hold(&world->names, owner));
    if (!notes->items) /* Most owners have one. */
        *notes = (af_notes){af_alloc(sizeof *note), 0, 1};
    AF_PUSH(notes) = *note;
    enter(world, owner, note);
}

static void overwrite(af_world *world, af_name owner, const af_note *old, af_note note)
{
    af_table_edit(&world->notes, owner);
    if (memcmp(old->names, note.names, sizeof note.names) != 0) {
        enter(world, owner, &note);
        leave(world, owner, old);
    }
    *(af_note *)old = note;
}

bool af_note_put(af_world *world, af_name owner, af_note note)
{
    note.at_ms = world->header.now_ms;
    const af_note *old = af_note_find(world, owner, note);
    if (old)
        overwrite(world, owner, old, note);
    else
        af_note_append(world, owner, &note);
    return !old;
}

void af_note_put_under(af_world *world, const char *text, af_note note)
{
    af_name owner = af_name_intern(&world->names, text);
    af_note_put(world, owner, note);
    af_name_release(&world->names, owner);
}

void af_notes_remove(af_world *world, af_name owner, af_note_test *test, const void *context)
{
    af_notes *notes = (af_notes *)af_notes_of(world, owner);
    size_t kept = 0;
    for (size_t i = 0; i < notes->count; i++) {
        af_note note = notes->items[i];
        if (test && !test(world, owner, &notes->items[i], context)) {
            notes->items[kept++] = note;
            continue;
        }
        if (kept == i) /* The first to go. */
            af_table_edit(&world->notes, owner);
        leave(world, owner, &note);
    }
    if (kept < notes->count)
        notes->count = kept;
    if (!notes->count && notes->items) {
        free(notes->items);
        af_table_clear(&world->notes, owner);
        af_name_release(&world->names, owner);
    }
}

void af_note_remove(af_world *world, af_name owner, af_note key)
{
    if (world->derived.note_counts[key.kind])
        af_notes_remove(world, owner, has_key, &key);
}

typedef struct {
    af_note_kind kind;
    int64_t at_ms;
    const af_note *place;
} newest_to_go;

static int by_age(const void *a, const void *b)
{
    const af_note *x = *(const af_note *const *)a, *y = *(const af_note *const *)b;
    return x->at_ms != y->at_ms ? AF_ORDER(x->at_ms, y->at_ms) : AF_ORDER(x, y);
}

static bool is_no_newer(const af_world *world, af_name owner, const af_note *note, const void *last)
{
    (void)world, (void)owner;
    const newest_to_go *line = last;
    return note->kind == line->kind &&
           (note->at_ms < line->at_ms || (note->at_ms == line->at_ms && note <= line->place));
}

void af_notes_limit(af_world *world, af_name owner, af_note_kind kind, size_t most)
{
    const af_notes *notes = af_notes_of(world, owner);
    size_t count = 0;
    for (size_t i = 0; notes->count > most && i < notes->count; i++)
        count += notes->items[i].kind == kind;
    if (count <= most)
        return;
    const af_note **order = af_alloc(count * sizeof *order), **next = order;
    AF_EACH (note, notes)
        if (note->kind == kind)
            *next++ = note;
    qsort(order, count, sizeof *order, by_age);
    const af_note *last = order[count - most - 1];
    af_notes_remove(world, owner, is_no_newer, &(newest_to_go){kind, last->at_ms, last});
    free(order);
}

static bool is_keyed_by(const af_world *world, af_name owner, const af_note *note, const void *name)
{
    (void)world, (void)owner;
    bool found = false;
    AF_EACH_BIT (i, kinds[note->kind].persons)
        found |= i < kinds[note->kind].key_names && note->names[i] == *(const af_name *)name;
    return found;
}

/* A cause is no person, so a rename leaves it; an erase ends the prospects that it names. The same
 * goes for the id of a tale. */
static bool is_erased_with(const af_world *world, af_name owner, const af_note *note,
                           const void *name)
{
    return is_keyed_by(world, owner, note, name) ||
           (note->kind == AF_NOTE_AWAIT && note->awaited.cause == *(const af_name *)name) ||
           (note->kind == AF_NOTE_EXPOSED && note->exposed.id == *(const af_name *)name);
}

static af_note substituted(af_note note, af_name old, af_name new)
{
    AF_EACH_BIT (i, kinds[note.kind].persons)
        note.names[i] = note.names[i] == old ? new : note.names[i];
    return note;
}

/* Whether a note of the old name is about to take this one's key. */
static bool gives_way(const af_world *world, af_name owner, const af_note *note,
                      const void *context)
{
    const af_name *old = context, *new = old + 1;
    return is_keyed_by(world, owner, note, new) &&
           af_note_find(world, owner, substituted(*note, *new, *old));
}

void af_notes_substitute(af_world *world, af_name owner, af_name old, af_name new)
{
    af_notes_remove(world, owner, new ? gives_way : is_erased_with, (af_name[]){old, new});
    const af_notes *notes = af_notes_of(world, owner);
    AF_EACH (note, notes) {
        af_note changed = substituted(*note, old, new);
        if (memcmp(changed.names, note->names, sizeof note->names) != 0)
            overwrite(world, owner, note, changed);
    }
}

double af_note_faded(const af_world *world, const af_note *note, double half_life_ms)
{
    return note ? note->value * af_exp2((double)(note->at_ms - world->header.now_ms) / half_life_ms)
                : 0;
}

bool af_note_is_valid(const af_world *world, const af_note *note)
{
    /* Of the values that are turned into integers. */
    static const double most[AF_NOTE_KINDS] = {[AF_NOTE_ENVY] = UINT8_MAX,
                                               [AF_NOTE_SORROW] = 2,
                                               [AF_NOTE_FOCUS] = (double)AF_VALID_MAX,
                                               [AF_NOTE_STAMP] = 0x1p63};
    return note->kind < AF_NOTE_KINDS && af_is_past(world, note->at_ms) &&
           (most[note->kind] == 0 || af_is_within(note->value, 0, most[note->kind]));
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_notes *notes = item;
    af_buffer_append(out, notes->items, notes->count * sizeof(af_note));
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_notes *notes = item;
    size_t count = in->size / sizeof(af_note);
    *notes = (af_notes){af_alloc(count * sizeof(af_note)), count, count};
    af_read(in, notes->items, count * sizeof(af_note));
    AF_EACH (note, notes) {
        if (!af_note_is_valid(world, note) ||
            (note->kind == AF_NOTE_CARE && !af_table_has(&world->characters, id)) ||
            !af_names_exist(&world->names, note->names, AF_NOTE_NAMES))
            return false;
        enter(world, id, note);
    }
    return count && af_name_restore(&world->names, id);
}

static void destroy(void *item)
{
    free(((af_notes *)item)->items);
}

const af_table_type af_notes_type = {sizeof(af_notes), 3, true, encode, decode, destroy, NULL};
