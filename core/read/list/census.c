#include "core/read/list/census.h"

#include "core/rules/emotion/demeanour.h"
#include "core/world/character.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/mood.h"

void af_census_add(af_census *census, af_world *world, af_name who)
{
    world->job.budget -= 1 + world->derived.steps_max / 16;
    census->matched++;
    if (af_is_dead(world, who)) {
        census->dead++;
        return;
    }
    const af_character *character = af_character_find(world, who);
    af_pad mood = af_character_mood(world, character);
    census->moods[af_mood_word(mood)]++;
    census->demeanours[af_demeanour(world, character, mood)]++;
}

void af_census_add_groups(af_census *census, af_world *world, af_name who)
{
    AF_EACH_MEMBERSHIP (in, world, who) {
        af_map_set(&census->groups, in->group, af_map_get(&census->groups, in->group) + 1);
        world->job.budget--;
    }
}

void af_census_show(const af_census *census, AfListing *listing, af_arena *arena)
{
    listing->matched = census->matched;
    listing->dead = census->dead;
    for (size_t mood = 0; mood < AF_COUNT(census->moods); mood++) {
        if (!census->moods[mood])
            continue;
        AfMoodCount *count = AF_APPEND(arena, listing, moods) = AF_NEW(arena, mood_count);
        count->mood = mood;
        count->count = census->moods[mood];
    }
    for (size_t word = 0; word < AF_COUNT(census->demeanours); word++) {
        if (!census->demeanours[word])
            continue;
        AfDemeanourCount *count = AF_NEW(arena, demeanour_count);
        count->demeanour = word;
        count->count = census->demeanours[word];
        AF_APPEND(arena, listing, demeanours) = count;
    }
}

void af_census_show_groups(const af_census *census, const af_world *world, bool all,
                           AfListing *listing, af_arena *arena)
{
    AF_EACH (group, &world->definition->groups.entries) {
        uint32_t characters = af_map_get(&census->groups, group->name);
        if (!characters && !all)
            continue;
        AfGroupCount *count = AF_APPEND(arena, listing, groups) = AF_NEW(arena, group_count);
        count->name = af_text(world, group->name);
        count->count = characters;
        count->members = af_group_size(world, group->name);
    }
}

void af_census_free(af_census *census)
{
    af_map_free(&census->groups);
}
