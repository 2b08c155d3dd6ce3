#include "core/read/list/grievances.h"

#include <string.h>

#include "core/read/state.h"
#include "core/world/death.h"
#include "core/world/secrets.h"

enum { LISTED_BY_DEFAULT = 100, ANGER_UNITS = 8 };

typedef struct {
    const af_world *world;
    af_ids names;
} suspects;

static void suspect_subject(const af_bond *bond, void *context)
{
    suspects *s = context;
    af_temper temper = af_temper_now(s->world, bond);
    if (bond->subject && (temper.count >= AF_CALM_BELOW || temper.bouts))
        AF_PUSH(&s->names) = bond->subject;
}

/* Every name at which it may be angry, each once. Free its items. */
static af_ids suspects_of(const af_world *world, af_name who)
{
    suspects s = {.world = world};
    af_bonds_visit(world, who, suspect_subject, &s);
    AF_EACH (note, af_notes_of(world, who))
        if (note->kind == AF_NOTE_ENVY)
            AF_PUSH(&s.names) = note->envy.other;
    AF_EACH_FEELING (feeling, af_character_find(world, who))
        if (feeling->emotion == AF_EMOTION_ANGER && feeling->toward)
            AF_PUSH(&s.names) = feeling->toward;
    af_ids_dedupe(&s.names);
    return s.names;
}

static void consider(af_world *world, af_name who, af_name toward, af_grievances *found)
{
    AF_BOND_SCOPE(world);
    af_grievance it = {
        .felt = af_anger_felt(af_character_find(world, who), toward, world->header.now_ms),
        .anger.temper = AF_TEMPER_CALM};
    if (toward) {
        it.anger = af_anger_toward(world, who, toward);
        it.anger.worst = NULL; /* It ends with the scope. */
        world->job.budget -= ANGER_UNITS;
    }
    if (!af_grievance_is_angry(&it) && !it.anger.grudge)
        return;
    it.toward = af_text(world, toward);
    AF_PUSH(found) = it;
}

static int hottest_first(const void *first, const void *second)
{
    const af_grievance *a = first, *b = second;
    int order = AF_ORDER(af_grievance_is_angry(b), af_grievance_is_angry(a));
    order = order ? order : AF_ORDER(af_grievance_heat(b), af_grievance_heat(a));
    order = order ? order : AF_ORDER(b->anger.held, a->anger.held);
    return order ? order : strverscmp(a->toward, b->toward);
}

static int64_t units_to_visit(const af_world *world, af_name who)
{
    const af_bond_store *store = af_bonds_of(world, who);
    return (int64_t)(1 + af_bonds_count(store) + af_bonds_remembered(store) / 4);
}

void af_grievances_find(af_world *world, af_name who, af_name toward, af_grievances *found)
{
    found->count = 0;
    if (af_is_dead(world, who))
        return;
    consider(world, who, toward ? af_known_as(world, who, toward) : 0, found);
    if (toward)
        return;
    world->job.budget -= units_to_visit(world, who);
    af_ids names = suspects_of(world, who);
    AF_EACH (name, &names)
        consider(world, who, *name, found);
    free(names.items);
    AF_SORT(found, hottest_first);
}

AfGrievance *af_grievance_message(const af_grievance *grievance, af_arena *arena)
{
    AfGrievance *shown = AF_NEW(arena, grievance);
    shown->toward = (char *)grievance->toward;
    shown->anger = af_anger_message(&grievance->anger, arena);
    shown->felt = (float)grievance->felt;
    return shown;
}

AfGrievances *af_grievances_answer(af_world *world, af_name who, af_name toward, uint32_t limit,
                                   af_arena *arena, af_error *error)
{
    if (!af_check_range("limit", limit, 0, AF_BATCH_MAX, error) ||
        !af_afford(world, toward ? 1 : units_to_visit(world, who)))
        return NULL;
    af_grievances found = {0};
    af_grievances_find(world, who, toward, &found);
    AfGrievances *answer = AF_NEW(arena, grievances);
    answer->count = found.count;
    for (size_t i = 0; i < AF_LESSER(found.count, limit ? limit : LISTED_BY_DEFAULT); i++)
        AF_APPEND(arena, answer, grievances) = af_grievance_message(&found.items[i], arena);
    free(found.items);
    return answer;
}
