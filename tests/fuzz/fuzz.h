/* What the fuzzers share: one world in this process, and files in memory. */
#pragma once

#include "clients/cli/files/story.h"
#include "core/engine.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

extern af_arena arena;
extern af_world *world;
/* All requests since `begin`, as frames, and the commands among them, as a batch of the journal. */
extern af_buffer transcript, journal;

void begin(void);
/* Whether the world is defined, and no job is under way. */
bool is_at_rest(void);
/* Aborts unless the world can be stored and loaded again as it is. */
void check_storable(void);
void end(void);

/* NULL if it gets no reply: it is no request, it opens a stream, or it or an earlier one is more
 * work than a fuzzer has time for. `recorded` makes it a replay. */
const AfReply *receive(af_reader bytes, const AfReply *recorded);
/* The daemon's refusal, if there is one. */
const AfError *apply(AfDefinition *definition);
void publish(AfEvent *event);
void ask(const char *expression);
/* Asks for all that is answered in sentences. `toward` may be empty. */
void interview(char *who, char *toward);
/* Reads out all that a game or a designer could see. */
void inspect(void);
/* A story that the fuzzer itself holds, and that must be sound. */
af_story read_scene(const char *text);
/* In its first world, with each step once. */
void play(const af_story *story);

/* Applies a batch of the journal, as far as it goes. */
void replay(af_reader batch);
/* Whether loading them takes little memory. */
bool is_small(af_reader records);
void store(af_buffer *records);
bool load(af_world *empty, af_reader records);

/* Between the files of one input. */
#define NEXT_FILE "\n#next file\n"

/* Cuts the input into files "0", "1" and "2", and returns how many there are. Any other path means
 * "1", so no input can make a fuzzer open a real file. */
size_t serve_files(const uint8_t *bytes, size_t size);
