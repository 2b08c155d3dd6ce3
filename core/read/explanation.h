/* A few sentences in the third person about one character and, perhaps, someone else. */
#pragma once

#include "core/read/narration.h"

typedef struct {
    af_voice voice;
    af_name of;
    char *text; /* So far. */
} af_explanation;

static inline af_explanation af_explanation_of(const af_world *world, af_name who, af_name of,
                                               af_arena *arena)
{
    return (af_explanation){{world, who, .arena = arena}, of, ""};
}

/* Adds a sentence, and gives all of the text. Its phrase has {who} and {of} as well. */
#define AF_EXPLAIN(e, key, ...)                                                                    \
    ((e)->text = af_sentence_after(                                                                \
         &(e)->voice, (e)->text,                                                                   \
         AF_TERM(&(e)->voice, key,                                                                 \
                 __VA_ARGS__ __VA_OPT__(, ){"who", af_person(&(e)->voice, (e)->voice.who)},        \
                 {"of", af_person(&(e)->voice, (e)->of)})))

/* The clause for one of the character's traces of the other, with no time. */
static inline af_term *af_explained_deed(const af_explanation *e, const af_trace *trace)
{
    af_deed_told deed = af_deed_in(&e->voice, e->voice.who, e->of, trace);
    return af_clause(&e->voice, &deed);
}

/* "Mia is Ann's daughter." They must have a tie. */
static inline char *af_explain_tie(af_explanation *e)
{
    const af_voice *v = &e->voice;
    return AF_EXPLAIN(e, "why.tie", {"of", af_person_by_name(v, e->of)},
                      {"tie", af_tie_word(v, e->of)});
}
