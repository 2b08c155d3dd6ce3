#include "core/world/people/labels.h"

#include <stdio.h>

#include "core/world/character.h"
#include "core/world/job/touched.h"
#include "core/world/notes.h"

static const af_note *given_label(const af_world *world, af_name name)
{
    return af_note_find(world, name, (af_note){.kind = AF_NOTE_LABEL});
}

/* Sets a label's text apart from all names, so that an erase can take it out of stored records
 * without reading whoever else might hold it. A label of the greatest length has no room for it. */
#define MARK "\n"

af_name af_label_intern(af_world *world, const char *label)
{
    char marked[AF_NAME_BYTES_MAX + 1];
    bool fits = *label && snprintf(marked, sizeof marked, MARK "%s", label) < (int)sizeof marked;
    return af_name_intern(&world->names, fits ? marked : label);
}

static const char *unmarked(const af_world *world, af_name label)
{
    const char *text = af_text(world, label);
    return *text ? text + (*text == *MARK) : NULL;
}

const char *af_label(const af_world *world, af_name name)
{
    const af_note *given = given_label(world, name);
    const char *text = unmarked(world, given ? given->label.text : 0);
    if (text)
        return text;
    const af_character *character = af_character_find(world, name);
    if (character)
        return af_profile_of(world, character)->label;
    const af_group *group = af_catalog_get(&world->definition->groups, name);
    return group ? group->label : NULL;
}

static bool came_in_play(const af_world *world, af_name name)
{
    const af_note *given = given_label(world, name);
    const af_character *character = af_character_find(world, name);
    return (given && given->label.text) || (character && character->spawned);
}

AfPronouns af_pronouns(const af_world *world, af_name name)
{
    const af_note *given = given_label(world, name);
    if (given && given->pronouns && given->pronouns <= AF_PRONOUNS_IT)
        return given->pronouns;
    const af_character *character = af_character_find(world, name);
    return character ? af_profile_of(world, character)->pronouns : AF_PRONOUNS_UNSPECIFIED;
}

af_known_label af_label_known_to(const af_world *world, af_name who, af_name of)
{
    af_known_label known = {af_label(world, of), came_in_play(world, of), af_pronouns(world, of)};
    const af_note *note =
        af_note_find(world, who, (af_note){AF_NOTE_CARRIED_LABEL, .carried.of = of});
    if (note && !known.text) {
        known.text = unmarked(world, note->carried.text);
        known.came_in_play = note->value != 0;
    }
    if (note && !known.pronouns && note->pronouns <= AF_PRONOUNS_IT)
        known.pronouns = note->pronouns;
    return known;
}

static void take_from_travellers(af_world *world, af_name of)
{
    af_ids carriers = {0};
    af_map_keys(af_index_get(&world->derived.label_carriers, of), &carriers);
    AF_EACH (who, &carriers)
        af_note_remove(world, *who, (af_note){AF_NOTE_CARRIED_LABEL, .carried.of = of});
    free(carriers.items);
}

bool af_set_label(af_world *world, const AfSetLabel *event, af_error *error)
{
    if (!af_name_check("who", event->who, true, error) ||
        !af_name_check("label", event->label, false, error))
        return false;
    af_name who = af_name_intern(&world->names, event->who),
            text = af_label_intern(world, event->label);
    const af_note *old = given_label(world, who);
    af_note note = {AF_NOTE_LABEL, .label.text = text,
                    .pronouns = event->pronouns || !old ? event->pronouns : old->pronouns};
    if (text || event->pronouns)
        af_note_put(world, who, note);
    else
        af_note_remove(world, who, note);
    if (!text && !event->pronouns)
        take_from_travellers(world, who);
    if (af_character_find(world, who))
        af_world_touch(world, who);
    af_name_release(&world->names, text);
    af_name_release(&world->names, who);
    return true;
}
