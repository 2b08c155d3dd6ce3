#include "core/read/reputation/deed_message.h"

#include "core/read/narration.h"
#include "core/read/reputation/asking.h"
#include "core/rules/memory/memory.h"
#include "core/world/deed_ids.h"

enum { TARGETS_NAMED = 4 };

static af_ids targets_of(const af_known_deed *deed)
{
    af_ids targets = {0};
    for (size_t i = 0; i < deed->strand_count; i++) {
        af_name target = deed->strands[i]->key.target;
        if (target && (!i || target != deed->strands[i - 1]->key.target))
            AF_PUSH(&targets) = target;
    }
    return targets;
}

static af_term *several(const af_voice *voice, const af_ids *targets)
{
    const af_term *each[TARGETS_NAMED];
    size_t named = targets->count > TARGETS_NAMED ? TARGETS_NAMED - 1 : targets->count;
    for (size_t i = 0; i < named; i++)
        each[i] = af_person_by_name(voice, targets->items[i]);
    return af_crowd(voice, each, named, targets->count);
}

static char *sentence(const af_known_deeds *known, const af_strand_key *key, const af_ids *targets,
                      af_arena *arena)
{
    af_arena scratch = {0}; /* The terms are far larger than the text. */
    af_voice nobody = {known->world, .arena = &scratch};
    af_ids actors = {0};
    if (af_map_get(&known->ids, key->id))
        af_deed_actors(af_deed_id_find(known->world, key->id), &actors);
    af_deed_told told = {key->act,
                         key->of_goal,
                         known->of,
                         actors.items,
                         actors.count > 1 ? actors.count : 0,
                         .target = targets->count ? targets->items[0] : 0,
                         .with = key->with,
                         .at = key->at,
                         .targets = targets->count > 1 ? several(&nobody, targets) : NULL};
    char *text = af_arena_text(arena, af_sentence(&nobody, af_clause(&nobody, &told)));
    free(actors.items);
    af_arena_free(&scratch);
    return text;
}

static void add_counts(AfKnownDeed *shown, const af_known_deed *deed, af_arena *arena)
{
    shown->suffered = deed->suffered;
    shown->saw = deed->saw;
    shown->heard = deed->heard;
    shown->pardoned = deed->pardoned;
    shown->hidden = deed->hidden;
    shown->heard_by_hop = af_arena_copy(arena, deed->heard_by_hop, sizeof deed->heard_by_hop);
    for (size_t i = 0; i < AF_HOPS_MAX; i++)
        if (deed->heard_by_hop[i])
            shown->n_heard_by_hop = i + 1;
}

AfKnownDeed *af_known_deed_message(const af_known_deeds *known, const af_known_deed *deed,
                                   const AfPaging *targets, af_arena *arena)
{
    const af_world *world = known->world;
    const af_strand_key *key = &deed->strands[0]->key;
    const af_act *act =
        af_act_of(world->definition, &(af_trace){.act = key->act, .of_goal = key->of_goal});
    AfKnownDeed *shown = AF_NEW(arena, known_deed);
    shown->key = af_arena_text(arena, deed->key);
    shown->id = af_text(world, key->id);
    shown->act = af_text(world, key->act);
    shown->with = af_text(world, key->with);
    shown->at = af_text(world, key->at);
    shown->effect = act ? act->effect : 0;
    shown->happened_ms = deed->happened_ms;
    shown->alleged = shown->accident = true;
    for (size_t i = 0; i < deed->strand_count; i++) {
        shown->count = AF_GREATER(shown->count, deed->strands[i]->count);
        shown->alleged &= deed->strands[i]->alleged;
        shown->accident &= deed->strands[i]->accident;
    }
    af_ids all = targets_of(deed);
    af_page_span span = af_paging_span(targets, shown->target_count = all.count);
    for (size_t i = span.first; all.items && i < span.end; i++)
        AF_APPEND(arena, shown, targets) = af_text(world, all.items[i]);
    shown->text = sentence(known, key, &all, arena);
    free(all.items);
    add_counts(shown, deed, arena);
    return shown;
}
