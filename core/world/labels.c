#include "core/world/labels.h"

#include "core/world/character.h"
#include "core/world/notes.h"

static const af_note *given_label(const af_world *world, af_name name)
{
    return af_note_find(world, name, (af_note){.kind = AF_NOTE_LABEL});
}

const char *af_label(const af_world *world, af_name name)
{
    const af_note *given = given_label(world, name);
    if (given && given->label.text)
        return af_text(world, given->label.text);
    const af_character *character = af_character_find(world, name);
    if (character)
        return af_profile_of(world, character)->label;
    const af_group *group = af_catalog_get(&world->definition->groups, name);
    return group ? group->label : NULL;
}

AfPronouns af_pronouns(const af_world *world, af_name name)
{
    const af_note *given = given_label(world, name);
    if (given && given->pronouns)
        return given->pronouns;
    const af_character *character = af_character_find(world, name);
    return character ? af_profile_of(world, character)->pronouns : AF_PRONOUNS_UNSPECIFIED;
}
