/* World files and story files, read as trees. The trees live in the caller's arena. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "proto/forms/tree.h"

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

/* The list of a file's documents; "-" is stdin. NULL on failure. Sets fault->path either way. */
const af_node *af_source_read(af_arena *arena, const char *path, af_fault *fault);
/* The same for a file of another format. */
typedef af_node *af_source_parser(af_arena *arena, const void *bytes, size_t size,
                                  af_mistake *mistake);
const af_node *af_source_parse(af_arena *arena, const char *path, af_source_parser *parse,
                               af_fault *fault);
/* Prints a document on stdout, so that af_source_read reads it back. */
void af_source_print(const af_node *document, bool as_json);

/* Errs on the side of yes, so that a story with misspelt keys is not passed over as a world. */
bool af_source_has_stories(const af_node *documents);
/* The same, but a no comes with a mistake. */
bool af_source_require_stories(const af_node *documents, af_fault *fault);
/* Whether the name ends in .yaml, .yml or .json. */
bool af_source_has_extension(const char *path);
/* The path of the file that the one at `path` calls `name`. */
const char *af_source_beside(af_arena *arena, const char *path, const char *name);
/* "village" for "worlds/village.yaml". */
char *af_source_stem(af_arena *arena, const char *path);

/* The bytes of the name that the text starts with, as `let` and `for_any` take names. */
size_t af_identifier_length(const char *text);

/* A definition, and where it was written. */
typedef struct af_written_world {
    const char *path;
    const af_node *node;
    AfDefinition *definition; /* With the characters of its cast lists. */
    size_t n_lists;
    struct af_written_world *lists;
} af_written_world;

/* Reads the cast lists that it names, too. */
bool af_world_from_node(af_arena *arena, const char *path, const af_node *node,
                        af_written_world *world, af_fault *fault);
/* From the documents of a world file. */
bool af_world_from_file(af_arena *arena, const char *path, const af_node *documents,
                        af_written_world *world, af_fault *fault);
/* `given` unless it is empty, else the file's `world`, else the file's stem. */
char *af_world_name(af_arena *arena, const af_written_world *world, const char *given);
/* Places the error that an Apply of this world met. */
void af_world_blame(const af_written_world *world, const af_error *error, af_fault *fault);
