/* The functions through which an expression reads a world. */
#pragma once

#include "core/world.h"
#include "proto/wire/words.h"

typedef enum { AF_TYPE_NUMBER, AF_TYPE_TRUTH, AF_TYPE_WORD } af_type;

typedef struct {
    double number; /* A truth is 0 or 1. */
    const char *word;
} af_value;

enum { AF_ARGUMENTS_MAX = 3 };

typedef enum { AF_TAKES_CHARACTER = 1, AF_TAKES_CHARACTER_OR_GROUP, AF_TAKES_ANYONE } af_takes;

typedef struct af_call af_call;

typedef struct { /* NOLINT(*.Padding): in the order that a row is read */
    const char *name, *parameters;
    af_type type;
    unsigned required;
    af_takes takes[AF_ARGUMENTS_MAX];
    /* Of one character. A word is a number in `words`. */
    double (*read)(const af_world *world, const af_character *character, const af_call *call);
    void (*explain)(const af_world *world, const af_character *character, const af_call *call,
                    AfTerm *term, af_arena *arena);
    const ProtobufCEnumDescriptor *words;
    int variant;
} af_probe;

struct af_call {
    const af_probe *probe;
    int variant;                         /* Which emotion or axis. */
    af_name arguments[AF_ARGUMENTS_MAX]; /* 0 where left out. */
};

bool af_probe_find(const char *name, af_call *call);
void af_probes_offer(af_speller *speller);
af_word af_probe_usage(const af_call *call);
bool af_probe_bind(af_world *world, af_call *call, size_t index, const char *text, af_error *error);
/* Fails if the probe never gives that word. */
bool af_probe_check_word(const af_call *call, const char *word, af_error *error);

/* False only to pause: see af_afford. */
bool af_probe_read(af_world *world, const af_call *call, af_arena *arena, af_value *value);
void af_probe_explain(const af_world *world, const af_call *call, AfTerm *term, af_arena *arena);

/* The id to look for when a read names anyone at all; 0 for no name. */
af_name af_name_or_stranger(const af_world *world, const char *text);
