/* The fields of a world, in named parts. This header has types and no operations, so that
 * every module of the folder can include it without depending on any other. */
#pragma once

#include "core/base/heap.h"
#include "core/definition/definition.h"
#include "core/model/trace.h"
#include "core/world/types/gauge.h"
#include "core/world/types/handle.h"
#include "core/world/types/header.h"
#include "core/world/types/note_kinds.h"
#include "proto/wire/limits.h"

enum { AF_LOOKAHEAD = 16 };

/* What erases have found, as in Erased. */
typedef struct {
    uint64_t names, characters, memories, feelings, others;
    uint64_t parcels; /* Of those who have left, that held a name. */
    uint64_t amended; /* What a rename, a pardon or a retraction has changed. */
} af_found;

/* Stored, so a new kind goes at the end. */
typedef enum {
    AF_TIMER_EXPIRY,
    AF_TIMER_GOSSIP,
    AF_TIMER_DEED_ID,
    AF_TIMER_SORROW,
    AF_TIMER_AFTERMATH,
    AF_TIMER_FORMER,
    AF_TIMER_TRUCE,
    AF_TIMER_IDLE_GOSSIP, /* In place of AF_TIMER_GOSSIP, after a turn that told nobody anything. */
    AF_TIMER_KINDS
} af_timer_kind;

/* Stored. */
typedef struct {
    int64_t due_ms;
    uint64_t order;
    uint16_t kind;
    uint16_t count; /* For its handler. */
    af_name subject;
} af_timer;

typedef struct {
    af_table table;
    af_heap heap;
    af_map by_subject[AF_TIMER_KINDS];
} af_timers;

typedef struct {
    af_table table;
    af_map by_hash;
    af_heap by_age;
} af_tickets;

typedef struct {
    /* For each letter, those that follow it in some character's name. Few other words pass that, so
     * few are looked up. Built when it is first needed. */
    uint64_t *pairs;
    af_ids letters;  /* Those beyond ASCII in the same names, in lower case. */
    af_map suspects; /* The hashes of targets that have had a notice. */
} af_spellings;

typedef struct {
    af_gauge gauge;
    size_t credit;           /* What may be taken before the gauge is read again. */
    size_t ceiling;          /* More than this was found not to fit. */
    bool waived;             /* The event in hand frees memory. */
    bool in_lull;            /* The last turn of gossip was left out. */
    uint64_t missed;         /* Turns of gossip, since the last event. */
    AF_ARRAY(AfLull) lulls;  /* Since the last command. */
    const AfReply *recorded; /* In a replay. */
} af_memory_cap;

typedef struct {
    const char *field; /* Of the event; NULL for the whole of it. */
    size_t item;       /* Within that field, from 1; 0 for the whole of it. */
    char text[512];
} af_notice;

/* Of the event in hand. They count only if it is applied. */
typedef AF_ARRAY(af_notice) af_notices;

typedef enum { AF_TOUCH_CHANGED, AF_TOUCH_RECONSIDERED, AF_TOUCH_FATE } af_touch_kind;

/* One entry of touched.h's list. It holds both names. */
typedef struct {
    af_touch_kind kind;
    af_name name, subject;
} af_touch;

typedef struct {
    const af_map *watched; /* Has the names that streams look at. NULL until there is a stream. */
    AF_ARRAY(af_touch) list;
} af_touched;

/* One deed that has been passed on. It points to the teller's memory, and so is good only until the
 * event or the timer in hand is over. */
typedef struct {
    af_name teller, listener, actor;
    float belief;
    const af_trace *trace;
    af_ids actors; /* Of a joint deed: all who were named. It owns the list. */
} af_telling;

typedef AF_ARRAY(af_telling) af_tellings;

/* A filter of the subjects of a character's bonds. It passes all those that have fresh news. */
typedef struct {
    uint64_t bits[4];
} af_topics;

/* Of those who have had a turn of gossip since the last event. */
typedef struct {
    af_map places; /* By teller: its place in `list`, from 1. */
    AF_ARRAY(af_topics) list;
} af_gossips;

/* How the stored tables are turned into records and back. */
typedef struct {
    af_table *tables[AF_RECORD_KINDS];
    af_buffer snapshot; /* What the open one has encoded, and is not yet taken. */
    AF_ARRAY(struct af_past_group *) pasts; /* Of bond stores: see store/pasts.h. */
    struct af_loan *loan;                   /* See store/loans.h. */
    int64_t unloaded;                       /* While loading: the items still to come. */
} af_records;

/* Indexes and counts that follow from what is stored. Loading builds them again. */
typedef struct {
    af_map overrides_by_hash;
    af_table rosters;       /* By group: the af_ids of its memberships. */
    af_index awaiting;      /* By cause: the characters with such a prospect. */
    af_table acquaintances; /* By subject: the characters that have a bond with it. */
    af_index knowers;       /* By deed id: the characters that have a trace of it. */
    /* By a fact's whole name: those whose goals mention it, other than as their own. */
    af_index carers;
    af_index tied;           /* By name: those whose profile or notes have a tie to it. */
    af_index label_carriers; /* By name: the travellers who carry its label. */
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
    uint32_t event;       /* The index of the one in hand. */
    const af_map *spared; /* Those whom an erase from another world must leave alone, or NULL. */
    AfRole sender;        /* As in its Request. */
    bool allow_drop, allow_expiry; /* As in its Publish. */
    af_notices notices;
    af_tellings tellings;
    af_gossips gossips;
    int64_t unserved_ms, gossip_left; /* While downtime is made up for: see catch_up.h. */
    bool choosing;                    /* Keeps a decision from depending on itself. */
    af_name expected[2]; /* The character that the item in hand is likely to name, and the other. */
    af_name expected_crowd[AF_LOOKAHEAD]; /* Likewise its first witnesses. */
    uint32_t expected_count;
    af_ids targets, witnesses;
} af_job_state;

typedef struct {
    struct af_slot_size *sizes; /* NULL until it has a page. */
    uint64_t sparse;            /* A bit for each size that has too many holes. */
    size_t count;
    af_name first_pinned, last_pinned; /* Owners, or 0. */
    AF_ARRAY(uint8_t *) removed;       /* Their bonds that have gone since. */
} af_bond_heap;

typedef struct af_workspace af_workspace;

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
    af_bond_heap bond_heap;
    af_timers timers;
    af_tickets tickets;

    af_records records;
    af_derived derived;
    af_memory_cap memory_cap;
    af_job_state job;
    af_workspace *workspace; /* Reads change it too. */
    af_touched touched;
    struct af_streams *streams;   /* Only core/streams reads it. NULL until there is a stream. */
    struct af_follower *follower; /* See job/follower.h. NULL in a live world. */
};

static inline char *af_text(const af_world *world, af_name name)
{
    return af_name_text(&world->names, name);
}
