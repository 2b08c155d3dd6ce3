/* The inside of a world, shared by the files of core/. Others use engine.h. */
#pragma once

#include "core/definition/definition.h"
#include "core/engine.h"
#include "core/world/character.h"
#include "core/world/clock.h"
#include "core/world/memory_cap.h"
#include "core/world/misspelling.h"
#include "core/world/notes.h"
#include "core/world/notices.h"
#include "core/world/overrides.h"
#include "core/world/tickets.h"
#include "core/world/timers.h"
#include "proto/wire/limits.h"

enum { AF_LOOKAHEAD = 16 };

/* What erases have found, as in Erased. */
typedef struct {
    uint64_t names, characters, memories, feelings, others;
    uint64_t parcels; /* Of those who have left, that held a name. */
    uint64_t amended; /* What a rename, a pardon or a retraction has changed. */
} af_found;

/* How the stored tables are turned into records and back. */
typedef struct {
    af_table *tables[AF_RECORD_KINDS];
    af_open_snapshot snapshot;
    int64_t unloaded; /* While loading: the items still to come. */
} af_records;

/* Indexes and counts that follow from what is stored. Loading builds them again. */
typedef struct {
    af_map overrides_by_hash;
    af_table rosters;       /* By group: the af_ids of its memberships. */
    af_index awaiting;      /* By cause: the characters with such a prospect. */
    af_index acquaintances; /* By subject: the characters that have a bond with it. */
    af_index knowers;       /* By deed id: the characters that have a trace of it. */
    /* By a fact's whole name: those whose goals mention it, other than as their own. */
    af_index carers;
    size_t traces;
    uint32_t note_counts[AF_NOTE_KINDS]; /* Most kinds have none, and need not be looked for. */
    af_map absences_by_number;
    uint32_t steps_max; /* The most mood steps that any profile may need to catch up. */
    af_spellings spellings;
} af_derived;

/* The working state of the job in hand. Nothing in it is stored. */
typedef struct {
    int64_t budget;
    bool paused;
    af_found found;
    AfRole sender;                 /* As in its Request. */
    bool allow_drop, allow_expiry; /* As in its Publish. */
    af_notices notices;
    bool choosing;       /* Keeps a decision from depending on itself. */
    af_name expected[2]; /* The character that the item in hand is likely to name, and the other. */
    af_name expected_crowd[AF_LOOKAHEAD]; /* Likewise its first witnesses. */
    af_ids targets, witnesses;
} af_job_state;

struct af_world {
    char *name;

    /* Stored. */
    af_header header;
    af_definition *definition;
    const struct af_vocabulary *vocabulary; /* The probes that its expressions may call. */
    af_names names;
    af_table definitions; /* One item, which stands for `definition`. */
    af_table overrides, memberships, characters;
    af_table deed_ids, bond_stores, shelves, notes, absences;
    af_table accounts; /* Of the traces that were heard; stored with them. */
    af_timers timers;
    af_tickets tickets;

    af_records records;
    af_derived derived;
    af_memory_cap memory_cap;
    af_job_state job;
    struct af_streams *streams; /* NULL until there has been one. */
};

static inline af_overrides *af_overrides_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->overrides, id);
}

static inline const af_profile *af_profile_of(const af_world *world, const af_character *character)
{
    return af_overrides_at(world, character->overrides)->resolved.profile;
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
    return af_afford(world, (int64_t)count * (1 + world->derived.steps_max / 16));
}

/* Something about a character may have changed: with `subject`, its bond with that name. */
void af_streams_touch(af_world *world, af_name name, af_name subject);
/* What anyone thinks of this name, and it of them, may have changed; with 0, of any name. */
void af_world_reconsider(af_world *world, af_name name);
/* How many of a name's holders are streams. */
uint32_t af_streams_holding(const af_world *world, af_name name);

static inline void af_world_touch(af_world *world, af_name name)
{
    if (world->streams)
        af_streams_touch(world, name, 0);
}

/* Orders names by their text, for work whose outcome depends on its order. */
void af_sort_by_text(const af_world *world, af_ids *names);
