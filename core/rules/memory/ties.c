#include "core/rules/memory/ties.h"

#include <math.h>
#include <string.h>

#include "core/base/powers.h"
#include "core/world/world.h"

/* Of the notes of ended ties, and of former ones, that one name keeps. */
enum { PAST_MAX = 64 };

const af_catalog *af_written_ties(const af_world *world, af_name who)
{
    static const af_catalog none;
    const af_character *character = af_character_find(world, who);
    return character ? &af_profile_of(world, character)->ties : &none;
}

static const af_tie_kind *written(const af_world *world, af_name who, af_name of)
{
    const char *kind = af_catalog_get(af_written_ties(world, who), of);
    return kind ? af_tie_kind_find(&world->definition->ties, kind) : NULL;
}

/* Profiles from two worlds may disagree, and then the first name's counts. */
static const af_tie_kind *written_by_either(const af_world *world, af_name who, af_name of)
{
    const af_tie_kind *own = written(world, who, of), *theirs = written(world, of, who);
    return theirs && (!own || strcmp(af_text(world, of), af_text(world, who)) < 0) ? theirs->inverse
                                                                                   : own;
}

static const af_note *own_note(const af_world *world, af_note_kind kind, af_name who, af_name of)
{
    return af_note_find(world, who, (af_note){kind, .tie.other = of});
}

/* The note of `owner`, as the other side would keep it. */
static af_note mirrored(af_note note, af_name owner)
{
    af_name kind = note.tie.kind;
    note.tie.other = owner;
    note.has_left = false;
    note.tie.kind = note.tie.inverse;
    note.tie.inverse = kind;
    return note;
}

static bool find_note(const af_world *world, af_note_kind kind, af_name who, af_name of,
                      af_note *found)
{
    const af_note *own = own_note(world, kind, who, of),
                  *theirs = own ? NULL : own_note(world, kind, of, who);
    if (own || theirs)
        *found = own ? *own : mirrored(*theirs, of);
    return own || theirs;
}

static const af_map *naming(const af_world *world, af_name name)
{
    return af_index_get(&world->derived.tied, name);
}

static bool may_be_tied(const af_world *world, af_name who, af_name of)
{
    return af_has_ties(world) && who != of &&
           (af_map_get(naming(world, of), who) || af_map_get(naming(world, who), of));
}

const af_tie_kind *af_tie_noted(const af_world *world, const af_definition *definition,
                                const af_note *note)
{
    const af_tie_kind *kind = af_tie_kind_find(&definition->ties, af_text(world, note->tie.kind));
    return kind && af_name_is(&world->names, note->tie.inverse, kind->inverse->name) ? kind : NULL;
}

const af_tie_kind *af_tie(const af_world *world, af_name who, af_name of)
{
    af_note note;
    if (!may_be_tied(world, who, of))
        return NULL;
    if (find_note(world, AF_NOTE_TIE, who, of, &note))
        return af_tie_noted(world, world->definition, &note);
    const af_tie_kind *kind = written_by_either(world, who, of);
    return kind || !find_note(world, AF_NOTE_FORMER_TIE, who, of, &note)
               ? kind
               : af_tie_noted(world, world->definition, &note);
}

int64_t af_tie_since_ms(const af_world *world, af_name who, af_name of)
{
    af_note note;
    return find_note(world, AF_NOTE_TIE, who, of, &note) ? note.at_ms : INT64_MIN;
}

static double parting_ms(const af_world *world)
{
    return af_constants_of(world)->parting_days * AF_DAY_MS;
}

double af_tie_attachment(const af_world *world, af_name who, af_name of)
{
    af_note note;
    if (!may_be_tied(world, who, of))
        return 0;
    const af_tie_kind *kind = af_tie(world, who, of);
    bool is_noted = find_note(world, AF_NOTE_TIE, who, of, &note);
    return fmax(kind ? kind->attachment : 0,
                is_noted ? af_note_faded(world, &note, parting_ms(world)) : 0);
}

/* Those whom its profile or its notes name and, if asked, those who name it. */
static af_ids candidates(const af_world *world, af_name who, bool from_both_sides)
{
    af_ids names = {0};
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (entry, &af_written_ties(world, who)->entries)
        if (entry->name != who)
            AF_PUSH(&names) = entry->name;
    AF_EACH (note, notes)
        if (af_note_is_tie(note))
            AF_PUSH(&names) = note->tie.other;
    if (from_both_sides)
        af_map_keys(naming(world, who), &names);
    af_ids_dedupe(&names);
    af_sort_by_text(world, &names);
    return names;
}

size_t af_ties_cost(const af_world *world, af_name who)
{
    return af_has_ties(world) ? af_written_ties(world, who)->entries.count +
                                    af_notes_of(world, who)->count + naming(world, who)->count
                              : 0;
}

static int by_closeness(const void *left, const void *right)
{
    const af_tied *a = left, *b = right;
    int order = AF_ORDER(b->kind->attachment, a->kind->attachment);
    return order ? order : strcmp(a->text, b->text);
}

af_ties af_ties_of(const af_world *world, af_name who)
{
    af_ties ties = {0};
    if (!af_has_ties(world))
        return ties;
    af_ids names = candidates(world, who, true);
    AF_EACH (other, &names) {
        const af_tie_kind *kind = af_tie(world, who, *other);
        if (kind)
            AF_PUSH(&ties) = (af_tied){*other, kind, af_text(world, *other)};
    }
    free(names.items);
    AF_SORT(&ties, by_closeness);
    return ties;
}

bool af_ties_have_room(const af_world *world, af_name who, af_name of)
{
    const af_notes *notes = af_notes_of(world, who);
    size_t count = 0;
    AF_EACH (note, notes)
        count +=
            note->kind == AF_NOTE_TIE && note->tie.kind && !note->has_left && note->tie.other != of;
    return count < AF_TIES_MAX;
}

/* A note that overrules the owner's own profile must never be forgotten. */
static bool is_past(const af_world *world, af_name owner, const af_note *note)
{
    return note->kind == AF_NOTE_FORMER_TIE ||
           (note->kind == AF_NOTE_TIE && (!note->tie.kind || note->has_left) &&
            !af_catalog_get(af_written_ties(world, owner), note->tie.other));
}

/* The least dear go first, and of those the oldest, so that a stream of guards does not make their
 * captain forget his wife. */
static void limit_past(af_world *world, af_name owner, af_note_kind kind)
{
    const af_notes *notes = af_notes_of(world, owner);
    const af_note *least = NULL;
    double lowest = INFINITY;
    size_t count = 0;
    for (size_t i = 0; notes->count > PAST_MAX && i < notes->count; i++) {
        const af_note *note = &notes->items[i];
        if (note->kind != kind || !is_past(world, owner, note))
            continue;
        const af_tie_kind *tie = af_tie_noted(world, world->definition, note);
        double dear = tie ? tie->attachment : af_note_faded(world, note, parting_ms(world));
        least = dear < lowest ? note : least;
        lowest = fmin(dear, lowest);
        count++;
    }
    if (count > PAST_MAX) {
        af_world_touch_bond(world, owner, least->tie.other);
        af_note_remove(world, owner, *least);
    }
}

static void put_note(af_world *world, af_name owner, af_note note, const af_tie_kind *kind)
{
    note.tie.kind = af_name_intern(&world->names, kind ? kind->name : "");
    note.tie.inverse = af_name_intern(&world->names, kind ? kind->inverse->name : "");
    af_note_put(world, owner, note);
    af_names_drop(&world->names, (af_name[]){note.tie.kind, note.tie.inverse}, 2);
}

/* A tie that was made in play leaves only as much as has had time to grow, or a day's marriage
 * would buy months of devotion. */
static double attachment_left(const af_world *world, af_name who, af_name of)
{
    const af_tie_kind *kind = af_tie(world, who, of);
    double whole = kind ? kind->attachment : 0;
    af_note note;
    if (!find_note(world, AF_NOTE_TIE, who, of, &note))
        return whole;
    double fading = af_exp2((double)(note.at_ms - world->header.now_ms) / parting_ms(world));
    return note.value * fading + whole * (1 - fading);
}

static void forget(af_world *world, af_note_kind kind, af_name who, af_name of)
{
    af_note_remove(world, who, (af_note){kind, .tie.other = of});
}

static void touch_pair(af_world *world, af_name who, af_name of)
{
    if (af_character_find(world, who))
        af_world_touch_bond(world, who, of);
    if (af_character_find(world, of))
        af_world_touch_bond(world, of, who);
}

void af_tie_set(af_world *world, af_name who, af_name of, const af_tie_kind *kind)
{
    af_note old;
    uint32_t revision = find_note(world, AF_NOTE_TIE, who, of, &old) ? old.revision + 1 : 1;
    const af_name pair[] = {who, of};
    const double left[] = {attachment_left(world, who, of), attachment_left(world, of, who)};
    for (int side = 0; side < 2; side++) {
        af_note note = {AF_NOTE_TIE, .revision = revision, .tie.other = pair[!side],
                        .value = left[side]};
        put_note(world, pair[side], note, kind && side ? kind->inverse : kind);
        forget(world, AF_NOTE_FORMER_TIE, pair[side], pair[!side]);
        limit_past(world, pair[side], AF_NOTE_TIE);
    }
    touch_pair(world, who, of);
}

/* A tie to someone who has gone takes up none of the room for ties made in play. */
static void mark_left(af_world *world, af_name keeper, af_name other, bool has_left)
{
    const af_note *note = own_note(world, AF_NOTE_TIE, keeper, other);
    if (note && note->has_left != has_left) {
        af_table_edit(&world->notes, keeper);
        ((af_note *)note)->has_left = has_left;
    }
}

void af_ties_spawn(af_world *world, af_name who)
{
    af_ties_arrive(world, who);
    AF_EACH (entry, &af_written_ties(world, who)->entries) {
        const af_tie_kind *kind = entry->name == who ? NULL : written(world, who, entry->name);
        if (kind && af_tie(world, who, entry->name) != kind)
            af_tie_set(world, who, entry->name, kind);
    }
}

/* Sees to it that `keeper` knows the tie without the help of `other`. */
static void keep_alone(af_world *world, af_name keeper, af_name other)
{
    af_note note;
    const af_tie_kind *kind = written_by_either(world, keeper, other);
    if (find_note(world, AF_NOTE_TIE, keeper, other, &note) ||
        (!kind && find_note(world, AF_NOTE_FORMER_TIE, keeper, other, &note))) {
        if (!own_note(world, note.kind, keeper, other))
            af_note_append(world, keeper, &note);
    } else if (kind) {
        put_note(world, keeper, (af_note){AF_NOTE_FORMER_TIE, .tie.other = other}, kind);
    }
}

void af_ties_leave_behind(af_world *world, af_name who)
{
    if (!af_has_ties(world))
        return;
    af_ids names = candidates(world, who, false);
    af_names_hold(&world->names, names.items, names.count);
    AF_EACH (other, &names) {
        if (af_character_find(world, *other) &&
            (!written(world, *other, who) || own_note(world, AF_NOTE_TIE, who, *other)))
            keep_alone(world, *other, who);
        mark_left(world, *other, who, true);
        limit_past(world, *other, AF_NOTE_FORMER_TIE);
        limit_past(world, *other, AF_NOTE_TIE);
    }
    af_names_release(&world->names, &names);
}

void af_ties_take_along(af_world *world, af_name who)
{
    af_ties ties = af_ties_of(world, who);
    for (size_t i = 0; i < AF_LESSER(ties.count, (size_t)AF_TIES_MAX); i++)
        keep_alone(world, who, ties.items[i].other);
    free(ties.items);
    AF_EACH (entry, &af_written_ties(world, who)->entries) /* These may have ended. */
        if (entry->name != who)
            keep_alone(world, who, entry->name);
}

static bool is_authored(const af_world *world, af_name name)
{
    const af_character *character = af_character_find(world, name);
    return character && !character->spawned;
}

/* Two worlds' clocks need not keep pace, so the number of changes goes before their age. */
static bool is_later(const af_note *a, const af_note *b)
{
    return a->revision != b->revision ? a->revision > b->revision : a->at_ms > b->at_ms;
}

static void settle(af_world *world, af_name who, af_name of)
{
    const af_note *own = own_note(world, AF_NOTE_TIE, who, of),
                  *theirs = own_note(world, AF_NOTE_TIE, of, who);
    if (own && theirs &&
        (own->tie.kind != theirs->tie.inverse || own->revision != theirs->revision)) {
        bool prevails = is_later(own, theirs);
        forget(world, AF_NOTE_TIE, prevails ? of : who, prevails ? who : of);
    }
    mark_left(world, of, who, false);
    if (af_character_find(world, of))
        mark_left(world, who, of, false);
    /* If the definition has both, it decides, and their former tie is dropped. */
    bool is_written =
        written_by_either(world, who, of) || (is_authored(world, who) && is_authored(world, of));
    if (is_written || own_note(world, AF_NOTE_FORMER_TIE, who, of))
        forget(world, AF_NOTE_FORMER_TIE, of, who);
    if (is_written)
        forget(world, AF_NOTE_FORMER_TIE, who, of);
    touch_pair(world, who, of);
}

void af_ties_arrive(af_world *world, af_name who)
{
    if (!af_has_ties(world))
        return;
    af_ids names = candidates(world, who, true);
    af_names_hold(&world->names, names.items, names.count);
    AF_EACH (other, &names)
        settle(world, who, *other);
    af_names_release(&world->names, &names);
}
