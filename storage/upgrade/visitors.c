#include "storage/upgrade/visitors.h"

#include <string.h>

#include "core/definition/merge.h"
#include "core/world/absences.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/serials.h"
#include "core/world/world.h"

enum { LISTED_MAX = 20 };

typedef struct af_surveyed_world surveyed_world;

/* A character that its world's definition lacks, and whose home is not recorded. */
typedef struct {
    const char *name;
    bool has_past; /* It remembers something from before this world began. */
    const surveyed_world *home;
} stranger;

typedef AF_ARRAY(const char *) texts;

struct af_surveyed_world {
    const char *name;
    bool expires, has_been_left;
    int64_t created_wall_ms;
    AF_ARRAY(stranger) strangers;
    af_buffer inheritance; /* What an instance would take from its definition. */
    /* Only if it has been left. */
    const AfDefinition *definition;
    texts taken, remembered; /* Sorted. */
};

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort(texts *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_text);
}

static bool has(const texts *sorted, const char *text)
{
    return sorted->count && bsearch(&text, sorted->items, sorted->count, sizeof text, by_text);
}

static void find_past(const af_bond *bond, void *has_past)
{
    AF_EACH_TRACE (trace, bond)
        *(bool *)has_past |= trace->learnt_ms < 0;
}

static void survey_names(surveyed_world *seen, const af_world *world, af_arena *arena)
{
    AF_EACH_ID (name, &world->names.table) {
        if (af_character_find(world, name) || af_is_away(world, name) || af_is_group(world, name))
            AF_PUSH(&seen->taken) = af_arena_text(arena, af_text(world, name));
        else if (af_acquaintance_count(world, name))
            AF_PUSH(&seen->remembered) = af_arena_text(arena, af_text(world, name));
    }
    sort(&seen->taken);
    sort(&seen->remembered);
}

void af_visitors_survey(af_visitors *visitors, const af_world *world, const char *name)
{
    af_arena *arena = &visitors->arena, scratch = {0};
    surveyed_world *seen = AF_PUSH(&visitors->worlds) = af_arena_alloc(arena, sizeof *seen);
    *seen = (surveyed_world){.name = af_arena_text(arena, name),
                             .expires = world->header.expires_ms,
                             .has_been_left = world->header.moves,
                             .created_wall_ms = world->header.created_wall_ms};
    AF_EACH_ID (who, &world->characters) {
        if (!af_character_find(world, who)->spawned || af_book_find(world, who, AF_NOTE_GUEST))
            continue;
        stranger found = {.name = af_arena_text(arena, af_text(world, who))};
        af_bonds_visit(world, who, find_past, &found.has_past);
        AF_PUSH(&seen->strangers) = found;
    }
    AfDefinition *inherited = af_definition_authored(world->definition, &scratch);
    inherited->n_characters = inherited->n_renamed = inherited->has_expires_case = 0;
    af_buffer_pack(&seen->inheritance, &inherited->base);
    af_arena_free(&scratch);
    if (seen->has_been_left) {
        seen->definition = af_definition_authored(world->definition, arena);
        survey_names(seen, world, arena);
    }
}

static bool are_alike(const surveyed_world *a, const surveyed_world *b)
{
    return a->inheritance.size == b->inheritance.size &&
           (!a->inheritance.size ||
            memcmp(a->inheritance.bytes, b->inheritance.bytes, a->inheritance.size) == 0);
}

/* How well the world fits as its home; 0 for not at all. A likeness alone proves nothing, or every
 * monster that an instance has spawned would go to town. */
static int fit(const surveyed_world *home, const surveyed_world *here, const stranger *who,
               af_arena *arena)
{
    if (!home->has_been_left || has(&home->taken, who->name))
        return 0;
    bool is_authored = af_authored_profile(home->definition, who->name, arena),
         is_alike = are_alike(home, here),
         may_be_source = !home->expires && home->created_wall_ms <= here->created_wall_ms,
         has_come = who->has_past ? here->expires || is_alike
                                  : here->expires && is_alike && has(&home->remembered, who->name);
    return is_authored || (may_be_source && has_come)
               ? 1 + 4 * is_authored + 2 * !home->expires + is_alike
               : 0;
}

/* NULL unless one world fits better than all the others. */
static const surveyed_world *find_home(af_visitors *visitors, const surveyed_world *here,
                                       const stranger *who)
{
    const surveyed_world *home = NULL;
    int best = 0;
    AF_EACH (other, &visitors->worlds) {
        int score = fit(*other, here, who, &visitors->arena);
        if (score >= best)
            home = score > best ? *other : NULL;
        best = AF_GREATER(best, score);
    }
    return home;
}

static int by_claim(const void *a, const void *b)
{
    const stranger *x = *(stranger *const *)a, *y = *(stranger *const *)b;
    return x->home != y->home ? strcmp(x->home->name, y->home->name) : strcmp(x->name, y->name);
}

/* Of several that would take one place, only one that has plainly travelled may. */
static void drop_rivals(stranger **placed, size_t count)
{
    if (count)
        qsort(placed, count, sizeof *placed, by_claim);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t travelled = 0;
        for (; end < count && by_claim(&placed[first], &placed[end]) == 0; end++)
            travelled += placed[end]->has_past;
        for (size_t i = first; end - first > 1 && i < end; i++)
            if (travelled != 1 || !placed[i]->has_past)
                placed[i]->home = NULL;
    }
}

/* In a world that lasts, those who may just have been spawned are too many to be worth naming. */
static void report(const surveyed_world *here, af_buffer *log)
{
    texts unplaced = {0};
    AF_EACH (who, &here->strangers) {
        if (who->home)
            af_buffer_printf(log, "took \"%s\" in the world \"%s\" for a visitor from \"%s\"\n",
                             who->name, here->name, who->home->name);
        else if (here->expires || who->has_past)
            AF_PUSH(&unplaced) = who->name;
    }
    sort(&unplaced);
    if (unplaced.count)
        af_buffer_printf(log, "found no home for %zu in the world \"%s\"", unplaced.count,
                         here->name);
    for (size_t i = 0; i < AF_LESSER(unplaced.count, LISTED_MAX); i++)
        af_buffer_printf(log, "%s\"%s\"", i ? ", " : " (", unplaced.items[i]);
    if (unplaced.count)
        af_buffer_printf(log, "%s); move out any that are visitors, or they end with it\n",
                         unplaced.count > LISTED_MAX ? ", ..." : "");
    free(unplaced.items);
}

void af_visitors_place(af_visitors *visitors, af_buffer *log)
{
    AF_ARRAY(stranger *) placed = {0};
    AF_EACH (here, &visitors->worlds)
        AF_EACH (who, &(*here)->strangers)
            if ((who->home = find_home(visitors, *here, who)))
                AF_PUSH(&placed) = who;
    drop_rivals(placed.items, placed.count);
    free(placed.items);
    AF_EACH (here, &visitors->worlds)
        report(*here, log);
}

static void put(af_world *world, af_note note, const char *who, const char *other_world)
{
    note.names[0] = af_name_intern(&world->names, who);
    note.names[1] = af_name_intern(&world->names, other_world);
    af_book_put(world, note);
    if (note.kind == AF_NOTE_GUEST)
        af_serial_issue(world, note.traveller.who);
    else
        af_serial_use_up(world, af_serial_first(world, who),
                         af_serial_foreseen(world, note.gone.who));
    af_names_drop(&world->names, note.names, 2);
}

void af_visitors_note(const af_visitors *visitors, af_world *world, const char *name)
{
    AF_EACH_ID (who, &world->absences)
        af_serial_issue(world, who);
    AF_EACH (seen, &visitors->worlds) {
        const surveyed_world *here = *seen;
        AF_EACH (who, &here->strangers) {
            if (who->home && strcmp(here->name, name) == 0)
                put(world, (af_note){.kind = AF_NOTE_GUEST}, who->name, who->home->name);
            else if (who->home && strcmp(who->home->name, name) == 0)
                put(world, (af_note){AF_NOTE_GONE, .is_visit = here->expires}, who->name,
                    here->name);
        }
    }
}

void af_visitors_free(af_visitors *visitors)
{
    AF_EACH (seen, &visitors->worlds) {
        free((*seen)->strangers.items);
        free((*seen)->taken.items);
        free((*seen)->remembered.items);
        af_buffer_free(&(*seen)->inheritance);
    }
    free(visitors->worlds.items);
    af_arena_free(&visitors->arena);
}
