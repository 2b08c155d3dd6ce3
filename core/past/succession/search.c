#include "core/past/succession/search.h"

#include <string.h>

#include "core/commands/moves/moves.h"
#include "core/past/succession/settling.h"
#include "core/past/succession/succession.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/serials.h"

/* Far above any real one. A crafted save must not use up the positions of another world. */
#define POINT_MAX 0x1p50

static int compare_serials(const void *a, const void *b)
{
    return AF_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool has_serial(const uint64_t *serials, size_t count, uint64_t serial)
{
    return count && bsearch(&serial, serials, count, sizeof serial, compare_serials);
}

AfSeek *af_world_seek(const af_world *next, af_arena *arena)
{
    AfSeek *seek = AF_NEW(arena, seek);
    seek->birth = af_stamp_now(next, AF_STAMP_LEFT).birth;
    af_notes serials = af_book_list(next, AF_NOTE_SERIAL),
             guests = af_book_list(next, AF_NOTE_GUEST);
    AF_EACH (note, &serials)
        AF_APPEND(arena, seek, serials) = note->serial;
    if (seek->n_serials)
        qsort(seek->serials, seek->n_serials, sizeof *seek->serials, compare_serials);
    AF_EACH (guest, &guests)
        AF_APPEND(arena, seek, guests) = af_arena_text(arena, af_text(next, guest->traveller.who));
    free(serials.items);
    free(guests.items);
    return seek;
}

static AfWhereabouts *add_answer(const af_world *world, af_name who, AfFound *found,
                                 af_arena *arena)
{
    AfWhereabouts *answer = AF_APPEND(arena, found, all) = AF_NEW(arena, whereabouts);
    answer->who = af_arena_text(arena, af_text(world, who));
    answer->world = af_arena_text(arena, world->name);
    return answer;
}

/* Fills in the points of its stamps from the world that asks. */
static void read_passport(const af_world *world, af_name who, const AfTransfer *question,
                          AfWhereabouts *answer)
{
    const af_notes *page = af_notes_of(world, af_book_page(world, who));
    AF_EACH (note, page) {
        if (note->kind != AF_NOTE_STAMP || note->birth != question->seek->birth ||
            note->point > POINT_MAX ||
            !af_name_is(&world->names, note->stamp.world, question->from_world))
            continue;
        answer->latest_point = AF_GREATER(answer->latest_point, (uint64_t)note->point);
        if (note->stamp_kind == AF_STAMP_LEFT)
            answer->point = (uint64_t)note->point;
    }
}

static void find_traveller(const af_world *world, af_name who, const AfTransfer *question,
                           AfFound *found, af_arena *arena)
{
    uint64_t serial = af_settle_serial(world, who);
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    AfWhereabouts stamped = AF_WHEREABOUTS__INIT;
    read_passport(world, who, question, &stamped);
    const AfSeek *seek = question->seek;
    if (!serial ||
        !(stamped.point || has_serial(seek->serials, seek->n_serials, serial) ||
          af_serial_is_from(serial, question->from_world, seek->birth, af_text(world, who))))
        return;
    AfWhereabouts *answer = add_answer(world, who, found, arena);
    answer->serial = serial;
    if (guest && guest->guest_flags & AF_GUEST_STAND_IN) /* Its original has not left. */
        stamped.point = 0;
    answer->point = stamped.point;
    answer->latest_point = stamped.latest_point;
    answer->is_visit = af_world_is_temporary(world);
    answer->frozen = stamped.point && af_guest_flags(world, who) & AF_GUEST_FROZEN &&
                     af_character_find(world, who) &&
                     af_name_is(&world->names, guest->traveller.homes[0], question->from_world);
}

AfFound *af_world_find(const af_world *world, const AfTransfer *question, af_arena *arena)
{
    AfFound *found = AF_NEW(arena, found);
    af_notes serials = af_book_list(world, AF_NOTE_SERIAL);
    AF_EACH (note, &serials)
        find_traveller(world, note->traveller.who, question, found, arena);
    free(serials.items);
    for (size_t i = 0; i < question->seek->n_guests; i++) {
        af_name who = af_name_find(&world->names, question->seek->guests[i]);
        const af_note *gone = who ? af_book_find(world, who, AF_NOTE_GONE) : NULL;
        if (!af_serial_of(world, who)) /* This world may be from before it left. */
            find_traveller(world, who, question, found, arena);
        if (gone)
            add_answer(world, who, found, arena)->gone_to =
                af_arena_text(arena, af_text(world, gone->gone.to_world));
    }
    return found;
}

/* The answers, by a hash of their serial or, for one who was only sent on, of its name. */
typedef struct {
    const AfFound *found;
    af_map places; /* From 1. */
} findings;

static uint32_t hash_of(const af_world *world, const char *text)
{
    return af_names_hash(&world->names, text, strlen(text));
}

static const AfWhereabouts *found_as(const findings *f, uint64_t serial)
{
    const AfWhereabouts *best = NULL;
    for (const af_slot *slot = NULL; (slot = af_map_find(&f->places, (uint32_t)serial, slot));) {
        const AfWhereabouts *answer = f->found->all[slot->value - 1];
        if (serial && answer->serial == serial && (!best || answer->frozen))
            best = answer;
    }
    return best;
}

static bool was_sent(const af_world *world, const findings *f, const char *who, const char *from,
                     const char *to)
{
    for (const af_slot *slot = NULL; (slot = af_map_find(&f->places, hash_of(world, who), slot));) {
        const AfWhereabouts *answer = f->found->all[slot->value - 1];
        if (strcmp(answer->who, who) == 0 && strcmp(answer->world, from) == 0 &&
            strcmp(answer->gone_to, to) == 0)
            return true;
    }
    return false;
}

/* It keeps the homes that say that they sent it here, or to the next of them. A copy keeps its one
 * home, which decides when it gets the report. */
static void confirm_homes(af_world *world, const findings *f, af_name who)
{
    const af_note *old = af_book_find(world, who, AF_NOTE_GUEST);
    if (!old)
        return;
    unsigned flags = old->guest_flags & (AF_GUEST_GONE | AF_GUEST_COPY | AF_GUEST_STAND_IN);
    af_note guest = {AF_NOTE_GUEST, .guest_flags = flags, .traveller.who = who};
    const char *to = world->name;
    for (size_t i = 0; i < AF_HOMES_MAX && old->traveller.homes[i]; i++) {
        const char *home = af_text(world, old->traveller.homes[i]);
        if (flags & AF_GUEST_STAND_IN ? i > 0 : !was_sent(world, f, af_text(world, who), home, to))
            break;
        guest.traveller.homes[i] = old->traveller.homes[i];
        to = home;
    }
    if (guest.traveller.homes[0])
        af_book_put(world, guest);
    else
        af_book_remove(world, who, AF_NOTE_GUEST);
}

/* A copy is sent again to where it is found, which takes no notice of one under that name. */
static bool freeze(af_world *world, af_name who, const AfWhereabouts *answer)
{
    AfMove move = AF_MOVE__INIT;
    move.who = answer->who;
    move.to_world = answer->world;
    return answer->frozen && world->definition->saved &&
           af_name_is(&world->names, who, answer->who) && af_move(world, &move, &(af_error){0});
}

/* Writes what its move would have left in the book. */
static void note_departure(af_world *world, const AfWhereabouts *answer)
{
    af_name who = af_name_intern(&world->names, answer->who),
            to_world = af_name_intern(&world->names, answer->world);
    if (!af_is_away(world, who))
        af_book_put(world, (af_note){AF_NOTE_GONE, .is_visit = answer->is_visit,
                                     .gone = {.who = who, .to_world = to_world}});
    if (answer->is_visit && !af_character_find(world, who)) {
        AfStamp left = af_stamp_now(world, AF_STAMP_LEFT);
        left.point = answer->point;
        af_book_remove(world, who, AF_NOTE_STAMP);
        af_passport_add(world, who, left);
    }
    af_names_drop(&world->names, (af_name[]){who, to_world}, 2);
}

static bool is_in_doubt(const af_world *world, af_name who, const void *f)
{
    return af_is_away(world, who) || found_as(f, af_settle_serial(world, who));
}

void af_search_settle(af_world *next, const AfFound *found, AfRestored *report, af_arena *arena)
{
    findings f = {.found = found};
    for (size_t i = 0; i < found->n_all; i++) {
        const AfWhereabouts *answer = found->all[i];
        af_map_add(&f.places,
                   *answer->gone_to ? hash_of(next, answer->who) : (uint32_t)answer->serial, i + 1);
        next->header.position =
            AF_GREATER(next->header.position, answer->latest_point / AF_BATCH_MAX + 1);
    }
    af_settle_copies(next, true);
    af_ids doubtful = af_settle_select(next, is_in_doubt, &f);
    AF_EACH (who, &doubtful)
        if (af_is_away(next, *who))
            af_settle_wake(next, *who);
    af_notes guests = af_book_list(next, AF_NOTE_GUEST);
    AF_EACH (guest, &guests)
        confirm_homes(next, &f, guest->traveller.who);
    AF_EACH (who, &doubtful) {
        const AfWhereabouts *answer = found_as(&f, af_settle_serial(next, *who));
        if (!answer)
            continue;
        af_settle_report(&report->stayed_away, &report->n_stayed_away, af_text(next, *who), arena);
        af_serial_use_up(next, af_serial_first(next, af_text(next, *who)), answer->serial);
        af_serial_put(next, *who, answer->serial);
        if (!freeze(next, *who, answer))
            af_settle_take_out(next, *who);
    }
    for (size_t i = 0; i < found->n_all; i++) {
        const AfWhereabouts *answer = found->all[i];
        af_serial_use_up(next, af_serial_first(next, answer->who), answer->serial);
        if (answer->point)
            note_departure(next, answer);
    }
    af_names_release(&next->names, &doubtful);
    af_map_free(&f.places);
    free(guests.items);
}
