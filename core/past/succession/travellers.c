#include "core/past/succession/travellers.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/moves/arrival.h"
#include "core/past/succession/settling.h"
#include "core/world/absences.h"
#include "core/world/groups.h"
#include "core/world/store/workspace.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/past_guests.h"
#include "core/world/travel/serials.h"

typedef struct {
    af_world *next;
    const af_world *present;
    AfRestored *report;
    af_arena *arena;

    af_notes serials; /* The present's, in their order. */
    af_notes issued;  /* Those of `next`, likewise. */
    af_map matches;   /* From a name of the present's to the same character's in `next`, */
    af_map matched;   /* and back. */
    af_map revived;   /* The names in `next` of those who live again. */
    af_ids comers;    /* The present's characters that are to be carried over. */
    af_ids ended;     /* Those that are not, since `next` has removed them or never had them. */
    af_ids held;      /* In `next`. */
} following;

static int by_serial(const void *a, const void *b)
{
    return AF_ORDER(((const af_note *)a)->serial, ((const af_note *)b)->serial);
}

/* Its name in the present, or 0. */
static af_name bearer_of(const following *f, uint64_t serial)
{
    const af_note *note = f->serials.count ? bsearch(&(af_note){.serial = serial}, f->serials.items,
                                                     f->serials.count, sizeof *note, by_serial)
                                           : NULL;
    return note ? note->traveller.who : 0;
}

static af_name in_next(following *f, af_name name)
{
    return af_name_keep(&f->next->names, &f->held, af_text(f->present, name));
}

static int is_within_issue(const void *serial, const void *issue)
{
    const af_note *note = issue;
    uint64_t wanted = *(const uint64_t *)serial;
    return wanted - note->serial < note->issued ? 0 : AF_ORDER(wanted, note->serial);
}

/* The first serial of the name that it had when it got its own. */
static uint64_t first_of(const following *f, af_name who, uint64_t serial)
{
    const af_note *issue = f->issued.count ? bsearch(&serial, f->issued.items, f->issued.count,
                                                     sizeof *issue, is_within_issue)
                                           : NULL;
    return issue ? issue->serial : af_serial_first(f->next, af_text(f->next, who));
}

/* Then it has not left the present. If it has a serial even so, the present is from an older save.
 */
static bool is_unissued(const following *f, af_name who, uint64_t serial)
{
    return af_serial_is_to_come(f->present, first_of(f, who, serial), serial);
}

static bool may_have_travelled(const af_world *next, af_name who, const void *f)
{
    return af_is_away(next, who) || af_serial_of(next, who) ||
           !is_unissued(f, who, af_serial_foreseen(next, who));
}

static void take_out(following *f, af_name who)
{
    if (af_character_find(f->next, who))
        af_settle_report(&f->report->stayed_away, &f->report->n_stayed_away, af_text(f->next, who),
                         f->arena);
    af_settle_take_out(f->next, who);
}

static void judge(following *f, af_name who)
{
    af_world *next = f->next;
    uint64_t serial = af_settle_serial(next, who);
    af_name now = bearer_of(f, serial);
    if (af_is_away(next, who) && af_character_find(next, who))
        af_absence_end(next, who); /* That was the name of a guest that had ended. */
    if (now && af_character_find(f->present, now) && af_character_find(next, who) &&
        !af_map_get(&f->matches, now)) {
        af_map_set(&f->matches, now, who);
        af_map_set(&f->matched, who, now);
    } else if (!now && (af_serial_is_removed(f->present, serial) || is_unissued(f, who, serial))) {
        af_serial_put(next, who, serial);
        af_map_set(&f->revived, who, 1);
    } else {
        take_out(f, who);
    }
}

/* Whoever has that name in `next` gives way. If the present has that one too, it comes from there.
 */
static void make_room(following *f, af_name name)
{
    af_name who = in_next(f, name), now = af_map_set(&f->matched, who, 0);
    if (now) {
        af_map_set(&f->matches, now, 0);
        AF_PUSH(&f->comers) = now;
    }
    af_map_set(&f->revived, who, 0);
    af_settle_take_out(f->next, who);
}

/* One that has only been renamed has a serial too. */
static bool has_crossed(const af_world *world, af_name who)
{
    return af_book_find(world, who, AF_NOTE_STAMP) || af_book_find(world, who, AF_NOTE_GUEST);
}

static void choose_comers(following *f)
{
    const af_world *present = f->present;
    AF_EACH (note, &f->serials) {
        af_name who = note->traveller.who;
        if (!af_character_find(present, who) || af_map_get(&f->matches, who))
            continue;
        bool comes = has_crossed(present, who) && !af_serial_is_removed(f->next, note->serial);
        *(comes ? &AF_PUSH(&f->comers) : &AF_PUSH(&f->ended)) = who;
    }
    AF_EACH_ID (who, &present->absences)
        if (!(af_guest_flags(present, who) & AF_GUEST_GONE))
            make_room(f, who);
    for (size_t i = 0; i < f->comers.count; i++)
        make_room(f, f->comers.items[i]);
    af_sort_by_text(present, &f->comers);
}

static bool is_of_book(const af_world *world, af_name owner, const af_note *note,
                       const void *revived)
{
    if (af_book_place_of(note->kind) == AF_BOOK_PERSONAL)
        return !af_map_get(revived, note->traveller.who) || note->kind == AF_NOTE_GONE ||
               note->kind == AF_NOTE_COPY;
    return af_book_place_of(note->kind) ||
           (note->kind == AF_NOTE_HOME && af_is_book_page(world, owner));
}

/* Its names are held until the end. */
static af_note translated(following *f, af_note note)
{
    for (size_t i = 0; i < AF_NOTE_NAMES; i++)
        note.names[i] = in_next(f, note.names[i]);
    note.at_ms = AF_LESSER(note.at_ms, f->next->header.now_ms);
    return note;
}

/* A page goes with its character. If that name is another's in `next`, only where its earlier
 * bearers went is still of use. */
static void copy_personal(following *f, const af_note *original)
{
    af_note note = translated(f, *original);
    af_name match = af_map_get(&f->matches, original->traveller.who), who = note.traveller.who;
    if (match && note.kind != AF_NOTE_GONE)
        note.traveller.who = match;
    else if (note.kind != AF_NOTE_GONE &&
             (af_map_get(&f->matched, who) || af_map_get(&f->revived, who)))
        return;
    af_book_put(f->next, note);
}

static void copy_book(following *f)
{
    static const af_map nobody;
    AF_EACH_ID (owner, &f->next->notes)
        af_notes_remove(f->next, owner, is_of_book, &f->revived);
    AF_EACH_ID (owner, &f->present->notes) {
        const af_notes *page = af_notes_of(f->present, owner);
        AF_EACH (note, page) {
            if (af_book_place_of(note->kind) == AF_BOOK_PERSONAL) {
                copy_personal(f, note);
            } else if (is_of_book(f->present, owner, note, &nobody)) {
                af_note copy = translated(f, *note);
                af_note_append(f->next, in_next(f, owner), &copy);
            }
        }
    }
}

/* Its page comes from the save, which must not name a home that no guest has come from. */
static void live_again(following *f, af_name who)
{
    af_world *next = f->next;
    if (af_is_away(next, who))
        af_settle_wake(next, who);
    uint64_t serial = af_serial_of(next, who);
    af_serial_set_removed(next, serial, false);
    af_serial_use_up(next, first_of(f, who, serial), serial);
    const af_note *guest = af_book_find(next, who, AF_NOTE_GUEST);
    bool is_known = guest && guest->traveller.homes[0];
    for (size_t i = 0; is_known && i < AF_HOMES_MAX && guest->traveller.homes[i]; i++)
        is_known = af_has_had_guests_from(next, af_text(next, guest->traveller.homes[i]));
    if (is_known)
        af_guest_set_flags(
            next, who, guest->guest_flags & (AF_GUEST_FROZEN | AF_GUEST_COPY | AF_GUEST_STAND_IN));
    else
        af_book_remove(next, who, AF_NOTE_GUEST);
}

static void copy_absence(following *f, af_name name)
{
    af_world *next = f->next;
    af_name who = in_next(f, name);
    if (af_map_get(&f->matched, who) || af_map_get(&f->revived, who))
        return; /* Word of a guest that has ended, and whose name is in use. */
    const af_absence *original = af_absence_at(f->present, name);
    af_absence *absence = af_absence_begin(next, who, original->number, original->to_world);
    af_buffer_append(&absence->parcel, original->parcel.bytes, original->parcel.size);
}

static void carry_over(following *f, af_name name)
{
    af_world *next = f->next;
    af_name given = in_next(f, name);
    af_buffer parcel = {0};
    af_parcel_copy(f->present, name, &parcel);
    af_name who = af_take_in(next, (af_reader){parcel.bytes, parcel.size}, af_text(next, given),
                             af_is_group(next, given), f->arena);
    af_buffer_free(&parcel);
    if (who != given)
        af_book_move(next, given, who);
    if (who)
        af_settle_report(&f->report->stayed_here, &f->report->n_stayed_here, af_text(next, who),
                         f->arena);
}

/* The book must tell of it as of one who was removed, so that a later state can bring it back. */
static void note_ended(following *f, af_name name)
{
    af_name who = in_next(f, name);
    if (!af_map_get(&f->matched, who) && !af_map_get(&f->revived, who)) {
        af_guest_remove(f->next, who);
        af_copies_forget(f->next, who);
    }
    af_serial_set_removed(f->next, af_serial_of(f->present, name), true);
}

void af_travellers_follow(af_world *next, const af_world *present, AfRestored *report,
                          af_arena *arena)
{
    following f = {next, present, report, arena, .serials = af_book_list(present, AF_NOTE_SERIAL)};
    f.issued = af_book_list(next, AF_NOTE_ISSUED);
    AF_SORT(&f.serials, by_serial);
    AF_SORT(&f.issued, by_serial);
    af_settle_copies(next, false);
    af_ids doubtful = af_settle_select(next, may_have_travelled, &f);
    AF_EACH (who, &doubtful)
        judge(&f, *who);
    choose_comers(&f);
    copy_book(&f);
    AF_EACH (who, &doubtful)
        if (af_map_get(&f.revived, *who))
            live_again(&f, *who);
    AF_EACH_ID (who, &present->absences)
        copy_absence(&f, who);
    AF_EACH (who, &f.ended)
        note_ended(&f, *who);
    AF_EACH (who, &f.comers)
        carry_over(&f, *who);

    af_workspace_rest(present->workspace);
    af_names_release(&next->names, &doubtful);
    af_names_release(&next->names, &f.held);
    af_map_free(&f.matches);
    af_map_free(&f.matched);
    af_map_free(&f.revived);
    free(f.serials.items);
    free(f.issued.items);
    free(f.comers.items);
    free(f.ended.items);
}
