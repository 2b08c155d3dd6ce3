/* The inside of a world, shared by the files of core/. Others use engine.h. */
#pragma once

#include "core/character.h"
#include "core/clients.h"
#include "core/clock.h"
#include "core/definition.h"
#include "core/engine.h"
#include "core/sheet.h"
#include "core/timers.h"
#include "proto/wire/limits.h"

struct af_world {
    char *name;
    af_header header;
    af_definition *definition;

    /* Stored. */
    af_names names;
    af_table definitions; /* One item, which stands for `definition`. */
    af_table sheets, memberships, characters;
    af_timers timers;
    af_clients clients;
    af_table *tables[AF_RECORD_KINDS];
    af_buffer cut;
    int64_t unloaded; /* While loading: the items still to come. */

    /* Worked out from what is stored. */
    af_map sheets_by_hash;
    af_table rosters;   /* By group: the af_ids of its memberships. */
    af_index awaiting;  /* By cause: the characters with such a prospect. */
    uint32_t steps_max; /* The most mood steps that any profile may need to catch up. */

    struct af_streams *streams; /* NULL until there has been one. */

    /* The job in hand. */
    int64_t budget;
    bool paused;
    uint32_t spelling_left; /* Names that may yet be tried against a misspelt one. */
    af_name expected;       /* The character that the event is likely to name first. */
    af_ids targets, witnesses;
};

static inline const af_profile *af_profile_of(const af_world *world, const af_character *character)
{
    return ((af_sheet *)af_table_at(&world->sheets, character->sheet))->resolved.profile;
}

static inline char *af_text(const af_world *world, af_name name)
{
    return af_name_text(&world->names, name);
}

/* Call before changing anything. If the job cannot pay for that much work now, this fails, and the
 * caller is run again from its start when the job resumes. */
bool af_afford(af_world *world, int64_t units);

static inline bool af_afford_characters(af_world *world, size_t count)
{
    return af_afford(world, (int64_t)count * (1 + world->steps_max / 16));
}

void af_streams_touch(af_world *world, af_name name);

/* Tells the streams that something about this name may have changed. */
static inline void af_world_touch(af_world *world, af_name name)
{
    if (world->streams)
        af_streams_touch(world, name);
}

/* Orders names by their text, for work whose outcome depends on its order. */
void af_sort_by_text(const af_world *world, af_ids *names);
