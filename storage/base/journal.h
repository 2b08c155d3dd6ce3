/* The journal holds the commands in the order in which they were applied, so that a world can be
 * rebuilt from its last snapshot. Commands are written in batches, which are numbered from 1
 * without gaps. A command is acknowledged only once its batch has been appended.
 *
 * This module has the encoding of a command, and the interface that a data folder's journal and
 * a cluster's both implement. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "proto/wire/error.h"

typedef struct {
    /* The fields before `name` are stored as they lie in memory. */
    uint64_t world : 56;
    uint64_t rules : 8; /* The AF_RULES_VERSION that it ran under; 0 stands for 1. */
    uint64_t position;  /* In that world, from 1; 0 drops the world. */
    int64_t wall_ms;

    af_reader name; /* The world's, at position 1. */
    af_reader client, request, answer;
} af_command;

/* Returns the offset of its request in the batch. If `request` has a size but no bytes, that
 * much space is left there for the caller to fill. */
size_t af_command_append(af_buffer *batch, const af_command *command);
/* False at the end of the batch, or if the command is truncated. */
bool af_command_read(af_reader *batch, af_command *command);
/* Both decode into the arena, and return NULL if the bytes are damaged. */
AfRequest *af_command_request(const af_command *command, af_arena *arena);
AfReply *af_command_answer(const af_command *command, af_arena *arena);

/* A world, and its last command that a stored snapshot holds. */
typedef struct {
    uint64_t world, position;
} af_stored_position;

typedef AF_ARRAY(af_stored_position) af_stored_positions;

/* The commands that a purge removes. */
typedef struct {
    uint64_t through;           /* All in the batches up to this one, */
    uint64_t drops_through;     /* all of each world that was dropped by this one, */
    af_stored_positions worlds; /* and these worlds' own. Of two for one world, the later counts. */
} af_obsolete;

/* How far a file has been brought down to the size that it needs. */
typedef enum {
    AF_TIDY_DONE,
    AF_TIDY_MORE,
    AF_TIDY_HELD, /* Another program that is reading it keeps its log long. */
    AF_TIDY_LATER /* The disk is full, or a reader is in the way. */
} af_tidiness;

typedef bool af_batch_visitor(void *context, uint64_t number, af_reader batch, af_error *error);

/* Each call blocks, and is made from one thread at a time. AF_CODE_LIMIT means that the disk was
 * full, and nothing was written. After any other failure nobody knows what was written, so the
 * journal must be opened again and replayed. */
typedef struct af_journal af_journal;
struct af_journal {
    /* Returns once the batch would survive a loss of power. */
    bool (*append)(af_journal *journal, uint64_t number, af_reader batch, af_error *error);
    /* Deletes the batches up to that one, which a checkpoint now holds. */
    bool (*trim)(af_journal *journal, uint64_t through, af_error *error);
    /* Removes those commands, and overwrites the bytes of all that is gone. Sets `clean` to false
     * if another program that is reading the file prevents that. */
    bool (*purge)(af_journal *journal, const af_obsolete *obsolete, bool *clean, af_error *error);
    /* Where trimming is held up: removes those worlds' own commands from the batches after `after`
     * and up to `through`. */
    bool (*thin)(af_journal *journal, uint64_t after, uint64_t through,
                 const af_stored_positions *worlds, af_error *error);
    /* Gives the disk back what the journal no longer needs. */
    bool (*tidy)(af_journal *journal, af_tidiness *result, af_error *error);
    /* Visits every batch after that one, and fails if one is missing or altered. */
    bool (*read)(af_journal *journal, uint64_t after, af_batch_visitor *visit, void *context,
                 af_error *error);
    void (*close)(af_journal *journal);
};
