/* Plays the same events in two worlds of a private engine, and reports how they come to differ.
 * Whatever fails here is reported on stderr. */
#pragma once

#include "clients/cli/admin/differences.h"
#include "clients/cli/cli.h"
#include "clients/cli/files/source.h"

/* Where an event comes from. */
typedef struct {
    uint32_t line; /* In the story; 0 for an event of the history. */
    uint64_t time_ms;
} af_event_origin;

/* An event that only one side refuses. */
typedef struct {
    af_event_origin origin;
    int side;
    const char *message;
} af_dispute;

typedef struct {
    af_arena arena;
    af_arena batch_arena; /* Emptied whenever the events that were held back have been played. */
    af_rehearsal worlds[AF_SIDES];
    af_differences differences;
    uint64_t now_ms, every_ms, due_ms; /* The last two are of samples. */
    AF_ARRAY(AfEvent *) events;
    AF_ARRAY(af_event_origin) origins;
    AF_ARRAY(af_dispute) disputes;
} af_comparison;

enum { AF_SAMPLES_DEFAULT = 20 };

/* Names the worlds, which its caller then makes. The outputs that both define will be compared. */
void af_comparison_begin(af_comparison *c, af_client *client, const AfDefinition *before,
                         const AfDefinition *after);
/* Creates or redefines one side. A failure is not reported, but placed in `world`'s file. */
bool af_comparison_define(af_comparison *c, int side, const af_written_world *world,
                          AfDefinition definition, af_fault *fault);
/* The event may be held back until the next flush. */
bool af_comparison_play(af_comparison *c, AfEvent *event, uint32_t line);
bool af_comparison_wait(af_comparison *c, uint64_t ms);
bool af_comparison_flush(af_comparison *c);
/* Compares them now, and again a minute later. */
bool af_comparison_end(af_comparison *c);
/* `path` is the story's, if there is one. */
void af_comparison_print(af_comparison *c, const af_cli *cli, const char *path, size_t limit);
void af_comparison_free(af_comparison *c);
