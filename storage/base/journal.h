/* Commands in the order that they were applied, in batches that are numbered from 1. */
#pragma once

#include "core/base/record.h"
#include "proto/wire/error.h"

typedef struct {
    /* Stored as they lie, up to `name`. */
    uint64_t world : 56;
    uint64_t rules : 8; /* The AF_RULES_VERSION that it ran under; 0 stands for 1. */
    uint64_t position;  /* In that world, from 1; 0 drops the world. */
    int64_t wall_ms;

    af_reader name; /* The world's, at position 1. */
    af_reader client, request, answer;
} af_command;

/* Returns where its request lies. If that has only a size, its place is left for the caller to
 * fill. */
size_t af_command_append(af_buffer *batch, const af_command *command);
bool af_command_read(af_reader *batch, af_command *command);

typedef bool af_batch_visitor(void *context, uint64_t number, af_reader batch, af_error *error);

/* Each call blocks, and is made from one thread at a time. AF_CODE_LIMIT means that there was no
 * room, and nothing was written. After any other failure that is unknown, so it must be opened
 * again and replayed. */
typedef struct af_journal af_journal;
struct af_journal {
    /* Returns once the batch would survive a loss of power. */
    bool (*append)(af_journal *journal, uint64_t number, af_reader batch, af_error *error);
    bool (*trim)(af_journal *journal, uint64_t through, af_error *error);
    /* Trims, and leaves no trace of what is gone. Not `clean` while another's reader is in the way.
     */
    bool (*purge)(af_journal *journal, uint64_t through, bool *clean, af_error *error);
    /* Visits every batch after that one, and fails if one is missing or altered. */
    bool (*read)(af_journal *journal, uint64_t after, af_batch_visitor *visit, void *context,
                 af_error *error);
    void (*close)(af_journal *journal);
};
