/* Turns a character's memories and backstory into the messages that clients see. It changes
 * nothing: reading a memory is no use of it. The messages' names point into the world. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/world.h"
#include "proto/wire/words.h"

/* A fainter feeling is left out of sentences. */
#define AF_NOTICEABLE 0.05f

typedef struct {
    af_name about, act; /* 0 for any. */
    int64_t since_ms, until_ms;
} af_memory_filter;

AfMemories *af_recollect(const af_world *world, af_name who, const af_memory_filter *filter,
                         af_arena *arena);
AfMemory *af_memory_of_trace(const af_world *world, af_name who, af_name subject,
                             const af_trace *trace, af_arena *arena);
AfMemory *af_memory_of_backstory(const af_world *world, af_name who, const af_backstory *story,
                                 af_arena *arena);

/* Such as "p1's steal against baker". */
char *af_deed_text(const af_world *world, af_name who, af_name subject, const af_trace *trace,
                   af_arena *arena);

/* Appends its thing and its place, as in ", with rose, at mill". */
void af_say_circumstances(af_buffer *text, const af_world *world, const af_trace *trace);

/* To the nearest of its largest unit: "20s", "56d". */
af_word af_roughly(int64_t span_ms);
/* Roughly: "just now", "3h ago". */
af_word af_ago(const af_world *world, int64_t then_ms);
/* Moves the text into the arena, and frees the buffer. */
char *af_sentence_end(af_buffer *text, af_arena *arena);
