/* Collects the sentences of a description, each with an importance, and joins them. To fit a limit
 * it leaves out whole sentences, the least important first, and never keeps an aside without the
 * sentence that it adds to. Only those that are kept are put into words, so no pronoun points to a
 * sentence that was left out. */
#pragma once

#include "core/read/describe/history.h"
#include "core/read/narration.h"

typedef struct {
    const af_term *term;
    const af_term *alone; /* If given, it stands in where the remark before has been left out. */
    double importance;
    bool starts_line, is_aside, kept;
} af_remark;

typedef struct {
    af_world *world;
    af_name who;
    af_name of; /* 0 for nobody in particular; may be AF_STRANGER. */
    bool is_long;
    af_arena *arena;
    const af_voice *voice;
    af_history history;
    AF_ARRAY(af_remark) remarks;
    bool wants_line;
} af_speech;

#define AF_SAY(speech, importance, ...)                                                            \
    af_say(speech, importance, AF_TERM((speech)->voice, __VA_ARGS__))
#define AF_SAY_ASIDE(speech, share, ...)                                                           \
    af_say_aside(speech, share, AF_TERM((speech)->voice, __VA_ARGS__))

/* Importance runs from 0 to 1. The result lasts until the next is said. */
af_remark *af_say(af_speech *speech, double importance, const af_term *term);
/* Adds to what was last said, and is never kept without it. `share` of its importance, up to 1. */
void af_say_aside(af_speech *speech, double share, const af_term *term);
/* In the long form, what follows has a line of its own. */
void af_speech_new_line(af_speech *speech);

/* That key, or its blunt or gentle variant. The speaker's agreeableness leans one way, and a hash
 * of the seed, the key and `about` settles it. */
const char *af_speech_manner(const af_speech *speech, const char *key, const char *about);

/* The remarks from that one on, as a text that stands by itself. */
char *af_speech_since(af_speech *speech, size_t first);
/* Joins the most important remarks that fit. 0 is no limit. */
void af_speech_end(af_speech *speech, size_t bytes_max, AfDescription *description);
