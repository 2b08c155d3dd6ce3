/* Keeps the latest entries of a history. A sentence costs many times what its event did, so an
 * entry is worded only when it is handed over, or when the world is about to lose the words for it.
 */
#pragma once

#include "core/past/chronicle/incident.h"
#include "core/past/chronicle/sample.h"
#include "core/past/chronicle/unsaid.h"

typedef struct {
    af_incident incident;
    af_buffer texts; /* The incident's. */
    int64_t time_ms;
    uint64_t command;
    const char *witness;               /* As in wording.h. */
    const char *toward, *toward_after; /* Whom the samples' opinion is of, or empty. */
    bool is_of_other;                  /* The samples are of History.of. */
    af_sample before, after;
    char *text; /* NULL until it is worded. */
} af_kept_entry;

typedef struct {
    af_world *world;
    af_unsaid unsaid;
    size_t limit;
    AF_ARRAY(af_kept_entry *) ring;
    uint64_t added, worded; /* The nth to be added is at n % limit. */
    af_kept_entry *draft;   /* NULL until the first. */
} af_entries;

/* Begins the draft, with a copy of the incident. */
af_kept_entry *af_entries_draft(af_entries *entries, const af_incident *incident);
/* The draft takes the place of the oldest. */
void af_entries_add(af_entries *entries);
/* Words all that are kept, and the draft if that is asked for. */
void af_entries_word(af_entries *entries, bool draft_too);
/* Sets `entries` and `entries_omitted`, and frees them all. */
void af_entries_hand_over(af_entries *entries, bool with_others_samples, AfChronicle *chronicle,
                          af_arena *arena);
