/* The mistakes and the notes that reading a world and its sheets gave. */
#pragma once

#include "proto/forms/tree.h"

#define AF_MISTAKES_MAX 50u /* Shown for one file and its sheets. */

/* What went wrong, and where. A mistake on line 0 is about the file as a whole. */
typedef struct {
    const char *path;
    af_mistake mistake;
} af_fault;

/* FILE:LINE:COLUMN: text */
const char *af_fault_text(af_arena *arena, const af_fault *fault);
/* Prints that on stderr, and returns AF_EXIT_FAILED. */
int af_fault_print(const af_fault *fault);
/* Moves a fault about a file as a whole to where another, at `path`, names it as a `kind`. */
void af_fault_refer(af_fault *fault, const char *path, const af_node *name, const char *kind);

/* Start with {.arena = arena}. The paths must outlive it. */
typedef struct {
    af_arena *arena;
    size_t n_mistakes, n_notes;
    af_fault *mistakes, *notes;
    bool has_more; /* The search stopped early, or found too many to keep. */
} af_findings;

/* Keeps one mistake for each place, and each file's in the order of its lines. */
void af_findings_add(af_findings *findings, const af_fault *fault);
/* A note is something to know, which does not stop the file from loading. */
void af_findings_note(af_findings *findings, const af_fault *note);
/* Prints the notes and then the mistakes on stderr. True if there is no mistake. */
bool af_findings_print(const af_findings *findings);
