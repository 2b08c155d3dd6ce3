#include "core/world/travel/lineage.h"

#include "core/world/notes.h"

#define SOURCES_PAGE "\t"

static void add_source(af_world *world, const char *text)
{
    af_name source = af_name_intern(&world->names, text);
    af_note_put_under(world, SOURCES_PAGE, (af_note){AF_NOTE_SOURCE, .source.world = source});
    af_name_release(&world->names, source);
}

void af_sources_note(af_world *world, const char *from, char *const *earlier, size_t count)
{
    if (*from)
        add_source(world, from);
    for (size_t i = 0; i < count; i++)
        add_source(world, earlier[i]);
}

static const af_notes *sources_of(const af_world *world)
{
    return af_notes_of(world, af_name_find(&world->names, SOURCES_PAGE));
}

size_t af_world_sources(const af_world *world, af_arena *arena, char ***names)
{
    const af_notes *sources = sources_of(world);
    size_t count = 0;
    *names = af_arena_alloc(arena, (sources->count + 1) * sizeof **names);
    AF_EACH (source, sources)
        (*names)[count++] = af_arena_text(arena, af_text(world, source->source.world));
    return count;
}

bool af_is_made_from(const af_world *world, const char *source)
{
    const af_notes *sources = sources_of(world);
    AF_EACH (note, sources)
        if (af_name_is(&world->names, note->source.world, source))
            return true;
    return false;
}

bool af_world_lacks_lineage(const af_world *world)
{
    return !world->header.has_lineage;
}

bool af_world_is_temporary(const af_world *world)
{
    return !world->definition->saved || world->header.expires_ms ||
           world->derived.note_counts[AF_NOTE_SOURCE];
}
