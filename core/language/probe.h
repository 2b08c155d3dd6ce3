/* A probe is a function by which an expression reads a world, such as `anger(ann)`. This module
 * finds and calls probes. It has none of its own: a world is given its vocabulary when it is
 * created, and probes/probes.c holds that table.
 *
 * A probe changes nothing. Its first argument has been checked to be a character before it is
 * read. */
#pragma once

#include "core/language/value.h"
#include "core/world/world.h"

enum { AF_ARGUMENTS_MAX = 3 };

typedef enum {
    AF_TAKES_CHARACTER = 1,
    AF_TAKES_CHARACTER_OR_GROUP,
    AF_TAKES_ANYONE, /* This and those above it may be a person. */
    AF_TAKES_ACT,
    AF_TAKES_CONCEPT,
    AF_TAKES_DECISION,
    AF_TAKES_VALUE,
    AF_TAKES_GROUP,
} af_takes;

/* The roles `self` and `other`: arguments that are filled in at each evaluation. */
#define AF_SELF (AF_STRANGER - 1)
#define AF_OTHER (AF_STRANGER - 2)

/* The arguments are 0 where left out. */
typedef struct {
    const struct af_probe *probe;
    int variant; /* Which emotion or axis. */
    af_name arguments[AF_ARGUMENTS_MAX];
} af_probe_call;

typedef struct af_probe { /* NOLINT(*.Padding): in the order that a row is read */
    const char *name, *parameters;
    af_type type;
    unsigned required;
    af_takes takes[AF_ARGUMENTS_MAX];
    /* The first argument is a character here. A word is a number in `words`. */
    double (*read)(const af_world *world, const af_probe_call *call);
    void (*explain)(const af_world *world, const af_probe_call *call, AfTerm *term,
                    af_arena *arena);
    const ProtobufCEnumDescriptor *words;
    int variant;
    /* In place of `read`, for one that needs memory to work in, may fail, or gives a name. */
    bool (*compute)(af_world *world, const af_probe_call *call, af_arena *arena, af_value *value,
                    af_error *error);
    bool gives_tie; /* Its word is one of the world's kinds of tie, or none. */
} af_probe;

/* The probes that a world's expressions may call. */
typedef struct af_vocabulary {
    const af_probe *probes;
    size_t count;
    const af_probe *emotion; /* Called by the name of any emotion, which becomes the variant. */
} af_vocabulary;

/* How an output is called, and how `stage` is. They have no `read`. */
extern const af_probe af_output_probe, af_stage_probe;

bool af_probe_find(const af_world *world, const char *name, af_probe_call *call);
void af_probes_offer(const af_world *world, af_speller *speller);
/* Fails if the probe never gives that word. */
bool af_probe_check_word(const af_probe *probe, const char *word, af_error *error);

/* The call with these names in place of its roles. */
af_probe_call af_probe_call_in(const af_probe_call *call, af_name self, af_name other);

/* May pause: see af_afford. */
bool af_probe_read(af_world *world, const af_probe_call *call, af_arena *arena, af_value *value,
                   af_error *error);
void af_probe_explain(const af_world *world, const af_probe_call *call, AfTerm *term,
                      af_arena *arena);
