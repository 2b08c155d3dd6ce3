/* Outlines an event, a timer or a telling in one form: who had which part in it, and whom else it
 * may reach. Names are text, since the world may not know them yet, or may forget them. */
#pragma once

#include "core/world/world.h"

enum { AF_DETAILS_MAX = 5 };

typedef enum {
    /* People and groups. */
    AF_PART_BY,
    AF_PART_ALSO_BY,
    AF_PART_TO,
    AF_PART_SEEN,  /* Those who see it or are told. */
    AF_PART_ABOUT, /* Those whose standing it changes. */
    AF_PART_OTHER,
    AF_PART_TELLER,
    AF_PEOPLE_PARTS,

    AF_PART_ACT = AF_PEOPLE_PARTS,
    AF_PART_ID,
    AF_PART_WITH,
    AF_PART_AT,
    AF_PART_CAUSE,
    AF_PART_NAME, /* Of a goal, a kind of tie, a world or the like. */
    AF_PART_FACTS,
    AF_INCIDENT_PARTS
} af_incident_part;

typedef struct {
    char *const *items;
    uint32_t count;
    uint32_t omitted; /* From a copy. */
} af_texts;

/* The characters that it reaches without naming them. */
typedef enum {
    AF_REACHES_NAMED,
    AF_REACHES_KNOWERS,       /* Of its id. */
    AF_REACHES_AWAITING,      /* The cause in its AF_PART_NAME. */
    AF_REACHES_CARERS,        /* For its facts. */
    AF_REACHES_ACQUAINTANCES, /* Of the one whom it is about. */
    AF_REACHES_ALL,
} af_reach;

typedef struct {
    enum {
        AF_DETAIL_TAG,
        AF_DETAIL_EMOTION,
        AF_DETAIL_APPRAISAL,
        AF_DETAIL_OPINION,
        AF_DETAIL_NUMBER,
        AF_DETAIL_TRUTH /* Of a fact. */
    } kind;
    int which;
    double value;
} af_incident_detail;

typedef struct {
    const char *kind;   /* As in Entry. */
    const char *phrase; /* The end of its key. */
    af_texts parts[AF_INCIDENT_PARTS];
    af_reach reach;
    bool is_to_minds; /* Only living characters count in AF_PART_TO, as always in AF_PART_SEEN. */
    bool is_if_felt;  /* It is worth an entry only where it changes a sample. */
    bool may_be_felt; /* Even by those whom it does not reach. */
    bool is_remote;   /* It may reach only some of those whom it would reach at home. */
    bool is_if_moved; /* It has happened only if the one whom it is about has come or gone. */
    bool takes_names; /* Those whom it is about lose their labels. */
    bool accident, hidden, of_goal;
    int64_t span_ms;
    size_t detail_count;
    af_incident_detail details[AF_DETAILS_MAX];
} af_incident;

/* Call before it happens. False if it is never an entry. It points into the occasion, the world and
 * the arena. */
bool af_incident_of(af_incident *incident, const af_world *world, const af_occasion *occasion,
                    af_arena *arena);
/* Makes it point into that buffer alone, and keeps only the first names of each part. */
void af_incident_keep(af_incident *incident, const af_world *world, af_buffer *texts);

/* The first of that part, or an empty text. */
static inline char *af_part_text(const af_incident *incident, af_incident_part part)
{
    return incident->parts[part].count ? incident->parts[part].items[0] : "";
}

static inline bool af_part_is_of_minds(const af_incident *incident, af_incident_part part)
{
    return part == AF_PART_SEEN || (part == AF_PART_TO && incident->is_to_minds);
}
