/* Collects the sentences of a description, each with a topic and an importance, and joins them.
 * To fit a limit it leaves out whole sentences, the least important first, and never keeps an
 * aside without the sentence that it adds to. */
#pragma once

#include "core/read/narration.h"
#include "core/world/world.h"

/* In the order of speaking. In the long form, each has a line. */
typedef enum {
    AF_TOPIC_SELF,
    AF_TOPIC_MOOD,
    AF_TOPIC_FEELINGS,
    AF_TOPIC_GOALS,
    AF_TOPIC_OPINIONS,
    AF_TOPIC_MEMORIES,
    AF_TOPICS
} af_topic;

typedef struct {
    af_topic topic;
    double importance;
    const char *text;
    bool is_aside, kept;
} af_remark;

typedef struct {
    af_world *world;
    af_name who;
    af_name of; /* 0 for nobody in particular; may be AF_STRANGER. */
    bool is_long;
    af_arena *arena;
    AF_ARRAY(af_remark) remarks;
} af_speech;

/* A phrase, filled in: AF_PHRASE(speech, "stranger", "name", text), or with NULL for nothing. */
#define AF_PHRASE(speech, key, ...)                                                                \
    af_speech_phrase(speech, key, (const char *[]){__VA_ARGS__, NULL})
const char *af_speech_phrase(const af_speech *speech, const char *key, const char *const *fillings);
af_voice af_speech_voice(const af_speech *speech);

/* Its label, or else its name. Quoted, unless this is the short form and it is one plain word. No
 * name is "someone". */
const char *af_speech_name(const af_speech *speech, const char *name);
/* Such as "her". */
const char *af_speech_pronoun(const af_speech *speech, const char *name);
/* The world's word for an act or a goal, or else its name. */
const char *af_speech_word(const af_speech *speech, const char *name);
const char *af_speech_emotion(const af_speech *speech, AfEmotion emotion);
/* The key for a rating from 0 to 100, such as "liking.low.hedged". */
const char *af_speech_rating(const af_speech *speech, const char *subject, double rating);

/* Importance runs from 0 to 1. */
void af_say(af_speech *speech, af_topic topic, double importance, const char *text);
/* Adds to what was last said, and is never kept without it. `share` of its importance, up to 1. */
void af_say_aside(af_speech *speech, double share, const char *text);
/* Joins the most important remarks that fit, and releases them all. 0 is no limit. */
AfDescription *af_speech_end(af_speech *speech, size_t bytes_max);
