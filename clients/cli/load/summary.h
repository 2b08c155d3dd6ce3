/* A run's figures, for a terminal and for programs. */
#pragma once

#include "clients/cli/load/drive.h"

/* Rewrites one line of stderr, if that is a terminal. */
void af_load_progress(const af_load_plan *plan, const af_interval *interval, uint64_t errors);
/* The same with plain text; "" wipes the line. */
void af_load_status(const char *text);

typedef struct {
    const char *label, *text;
} af_load_line;

typedef struct {
    size_t n_lines;
    af_load_line *lines;
} af_load_summary;

/* The settings and the results, in words. Names in them are not escaped. */
af_load_summary af_load_summarise(const af_load_plan *plan, const af_meter *meter, af_arena *arena);
void af_load_print_json(const char *world, const af_load_plan *plan, const af_meter *meter);
