/* The sentence maker. A voice fills phrases with terms: people, things, numbers, times and other
 * phrases. A term becomes text only when its sentence is made, from left to right, so it takes the
 * form that its placeholder asks for, and a person becomes a pronoun once that is unambiguous.
 *
 *   af_voice voice = {world, who, arena, .is_first_person = true};
 *   AF_SENTENCE(&voice, "stranger", {"name", af_person(&voice, of)});
 *
 * terms.h makes the terms, and narration.h tells deeds. */
#pragma once

#include "core/world/people/labels.h"

enum { AF_MENTIONS_MAX = 16 };

typedef struct {
    af_name name;
    uint32_t sentence; /* The latest to have it. */
} af_mention;

typedef struct {
    af_mention items[AF_MENTIONS_MAX]; /* The latest first. */
    uint32_t sentence;
} af_mentions;

typedef struct {
    const af_world *world;
    af_name who; /* Whose point of view it is. May be 0. */
    af_arena *arena;
    bool is_first_person; /* `who` is "I". */
    bool quotes_all;      /* Players' text is quoted even where it is plain words. */
    af_mentions mentions;
    af_name labels_of; /* With no `who`: whose carried labels it uses. */
} af_voice;

static inline af_known_label af_voice_label(const af_voice *voice, af_name name)
{
    return af_label_known_to(voice->world, voice->who ? voice->who : voice->labels_of, name);
}

/* NULL has no value, and prints nothing. */
typedef struct af_term af_term;

typedef struct {
    const char *name;
    const af_term *term;
} af_blank;

/* One who may be named in several ways. */
typedef struct {
    af_name name;
    af_name subject;    /* Of the clause that it is the object of, or 0. */
    bool is_pronoun;    /* Always. */
    bool is_untied;     /* Never "my daughter". */
    bool is_not_late;   /* For the sentence that tells of the death. */
    bool never_pronoun; /* But for "I". */
    struct {
        const af_name *items;
        size_t count;
    } joint; /* In place of `subject`, where that is several. */
} af_naming;

struct af_term {
    enum { AF_TERM_TEXT, AF_TERM_PHRASE, AF_TERM_PERSON } kind;
    const char *text;       /* The text itself, or the phrase. */
    const af_blank *blanks; /* Up to one without a name. */
    const char *features;   /* For tests, separated by spaces. May be NULL. */
    bool keeps_case;        /* At the start of a sentence. */
    bool is_missing;        /* It has no value, but prints "someone" or the like. */
    af_naming person;
};

#define AF_BLANKS(...) ((const af_blank[]){__VA_ARGS__ __VA_OPT__(, ){0}})
/* A phrase as a term for another: AF_TERM(voice, "trait.very", {"trait", term}). */
#define AF_TERM(voice, key, ...) af_phrase_term(voice, key, AF_BLANKS(__VA_ARGS__))
#define AF_SENTENCE(voice, key, ...) af_sentence(voice, AF_TERM(voice, key, __VA_ARGS__))
#define AF_KEY(voice, ...) af_arena_printf((voice)->arena, __VA_ARGS__)

/* NULL if there is no such phrase. Both copy the blanks. */
af_term *af_phrase_term(const af_voice *voice, const char *key, const af_blank *blanks);
af_term *af_template_term(const af_voice *voice, const char *text, const af_blank *blanks);

/* The next sentence, with a capital letter. Make them in the order in which they will be read. */
char *af_sentence(af_voice *voice, const af_term *term);
/* The sentences so far, and then this one. */
char *af_sentence_after(af_voice *voice, const char *text, const af_term *term);
/* Text that is no sentence, such as a separator. It leaves no mark on what follows. */
char *af_fragment(const af_voice *voice, const af_term *term);
