/* World files and story files, read as trees. The trees live in the caller's arena. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "clients/cli/files/findings.h"

/* The list of a file's documents; "-" is stdin. NULL on failure. Sets fault->path either way. */
const af_node *af_source_read(af_arena *arena, const char *path, af_fault *fault);
/* Appends the bytes of a file, likewise. */
bool af_source_load(const char *path, af_buffer *bytes, af_fault *fault);
/* Prints a document on stdout, so that af_source_read reads it back. */
void af_source_print(const af_node *document, bool as_json);

/* Errs on the side of yes, so that a story with misspelt keys is not passed over as a world. */
bool af_source_has_stories(const af_node *documents);
/* The same, but a no comes with a mistake. */
bool af_source_require_stories(const af_node *documents, af_fault *fault);
/* Fails unless the documents are those of a world file. */
bool af_source_require_world(const af_node *documents, af_fault *fault);
/* Whether the name ends in .yaml, .yml or .json. */
bool af_source_has_extension(const char *path);
/* The path of the file that the one at `path` calls `name`. */
const char *af_source_beside(af_arena *arena, const char *path, const char *name);
/* "village" for "worlds/village.yaml". */
char *af_source_stem(af_arena *arena, const char *path);

/* The bytes of the name that the text starts with, as `let` and `for_any` take names. */
size_t af_identifier_length(const char *text);

/* What a sheet adds to a world, as the tree of a world file with one section. */
typedef struct {
    const char *path;
    const af_node *node;
    bool refines; /* Its entries may also be in other files, to which it then adds opinions. */
} af_world_part;

/* A definition, and where it was written. */
typedef struct {
    const char *path;
    const af_node *node;      /* Without `cast`. */
    AfDefinition *definition; /* With all that its sheets add. */
    const af_node *cast;      /* The sheets that it names, until they have been read. */
    bool lacks_sheets;        /* One could not be read, so names in the others may be unknown. */
    size_t n_parts;
    af_world_part *parts;
    af_findings findings;
} af_written_world;

/* A world that is still to be built. */
af_written_world af_world_of_node(af_arena *arena, const char *path, const af_node *node);
/* Makes the definition from the trees, and reads the sheets the first time. A row of a sheet that
 * is wrong goes to the findings and is left out; any other mistake fails. */
bool af_world_build(af_arena *arena, af_written_world *world, af_fault *fault);
/* The same, but each mistake goes to the findings, and it fails with the first. */
bool af_world_finish(af_arena *arena, af_written_world *world, af_fault *fault);
/* af_world_of_node, then af_world_finish. */
bool af_world_from_node(af_arena *arena, const char *path, const af_node *node,
                        af_written_world *world, af_fault *fault);
/* From the documents of a world file. */
bool af_world_from_file(af_arena *arena, const char *path, const af_node *documents,
                        af_written_world *world, af_fault *fault);
/* `given` unless it is empty, else the file's `world`, else the file's stem. */
char *af_world_name(af_arena *arena, const af_written_world *world, const char *given);
/* Places the error that an Apply of this world met. */
void af_world_blame(const af_written_world *world, const af_error *error, af_fault *fault);
