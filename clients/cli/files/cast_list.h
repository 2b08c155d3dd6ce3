/* A world's characters as a table: a row for each, and a column for each key of their profiles. */
#pragma once

#include "clients/cli/files/source.h"
#include "proto/forms/shape.h"

#define AF_CAST_LISTS_MAX 64u /* Under one world's `cast`. */

/* Whether its extension is that of a table. */
bool af_cast_is_list(const char *path);
/* Reads a definition that holds only characters, to be merged into `into`. A heading such as
 * Opinions.Mia takes its letter case from the names there and in the list. */
bool af_cast_read(af_arena *arena, const char *path, const AfDefinition *into,
                  af_written_world *cast, af_fault *fault);
/* Reads the lists under the world's `cast` into its characters, and clears that key. */
bool af_cast_join(af_arena *arena, af_written_world *world, af_fault *fault);
/* Prints CSV on stdout. False, with nothing printed, after reporting too many columns. */
bool af_cast_print(const AfDefinition *world);

/* A key of a profile, or one within that. The column of the names has no field. */
typedef struct {
    const af_node *heading; /* NULL where the header is empty. */
    af_field *field;        /* Of Profile. */
    const char *inner;      /* NULL for a key that has none. */
    af_field *leaf;         /* What a cell fills. */
    bool skipped;           /* Its heading starts with #. */
} af_column;

/* Reads the header. The columns are indexed by a cell's place.column. NULL on a mistake. */
af_column *af_columns_read(af_arena *arena, const af_node *rows, const AfDefinition *into,
                           af_mistake *mistake);
/* Whether a key of a profile is spread over several columns. */
bool af_field_has_columns(af_field *field);
