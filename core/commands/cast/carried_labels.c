#include "core/commands/cast/carried_labels.h"

#include <string.h>

#include "core/rules/memory/ties.h"
#include "core/world/bonds.h"
#include "core/world/notes.h"
#include "core/world/people/labels.h"

enum { CARRIED_MAX = 256 };

/* Why it may speak of someone. The first have the first claim to the room. */
typedef enum { TIED = 1, KNOWN, MENTIONED } claim;

typedef struct {
    af_note note;
    const char *name;
    claim claim;
} candidate;

typedef struct {
    af_world *world;
    af_name who;
    af_map claims;
} survey;

static void consider(survey *s, af_name name, claim by)
{
    uint32_t earlier = name && name != s->who ? af_map_get(&s->claims, name) : TIED;
    if (!earlier || by < earlier)
        af_map_set(&s->claims, name, by);
}

static void consider_bond(const af_bond *bond, void *context)
{
    survey *s = context;
    consider(s, bond->subject, bond->remembered ? KNOWN : MENTIONED);
    AF_EACH_TRACE (trace, bond) {
        consider(s, trace->target, MENTIONED);
        consider(s, trace->with, MENTIONED);
        consider(s, trace->at, MENTIONED);
        const af_account *account = af_account_of(s->world, trace);
        for (size_t i = 0; account && i < account->hops; i++)
            consider(s, account->tellers[i], MENTIONED);
    }
}

static void consider_all(survey *s)
{
    af_ties ties = af_ties_of(s->world, s->who);
    AF_EACH (tie, &ties)
        consider(s, tie->other, TIED);
    free(ties.items);
    const af_character *character = af_character_find(s->world, s->who);
    const af_attitudes *written = &af_profile_of(s->world, character)->attitudes;
    AF_EACH (opinion, &written->opinions.ratings)
        consider(s, opinion->name, KNOWN);
    AF_EACH (story, &written->backstory)
        consider(s, story->about, KNOWN);
    AF_EACH_FEELING (feeling, character)
        consider(s, af_feeling_toward(feeling), MENTIONED);
    af_bonds_visit(s->world, s->who, consider_bond, s);
}

static int by_claim(const void *a, const void *b)
{
    const candidate *x = a, *y = b;
    return x->claim != y->claim ? AF_ORDER(x->claim, y->claim) : strcmp(x->name, y->name);
}

static bool is_carried(const af_world *world, af_name owner, const af_note *note,
                       const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind == AF_NOTE_CARRIED_LABEL;
}

void af_labels_take_along(af_world *world, af_name who)
{
    survey s = {world, who, {0}};
    consider_all(&s);
    af_ids names = {0};
    af_map_keys(&s.claims, &names);
    AF_ARRAY(candidate) found = {0};
    AF_EACH (name, &names) {
        af_known_label known = af_label_known_to(world, who, *name);
        if (!known.text && !known.pronouns)
            continue;
        af_name text = af_label_intern(world, known.text ? known.text : "");
        af_note note = {AF_NOTE_CARRIED_LABEL, .pronouns = known.pronouns,
                        .carried = {.of = *name, .text = text}, .value = known.came_in_play};
        AF_PUSH(&found) = (candidate){note, NULL, af_map_get(&s.claims, *name)};
    }
    AF_EACH (each, &found) /* Only now, since interning may move the texts. */
        each->name = af_text(world, each->note.carried.of);
    AF_SORT(&found, by_claim);
    af_notes_remove(world, who, is_carried, NULL);
    for (size_t i = 0; i < found.count; i++) {
        if (i < CARRIED_MAX)
            af_note_put(world, who, found.items[i].note);
        af_name_release(&world->names, found.items[i].note.carried.text);
    }
    free(found.items);
    free(names.items);
    af_map_free(&s.claims);
}

static bool is_needless(const af_world *world, af_name owner, const af_note *note,
                        const void *context)
{
    return is_carried(world, owner, note, context) &&
           (!note->carried.text || af_label(world, note->carried.of)) &&
           (!note->pronouns || af_pronouns(world, note->carried.of));
}

void af_labels_arrive(af_world *world, af_name who)
{
    af_notes_remove(world, who, is_needless, NULL);
}
