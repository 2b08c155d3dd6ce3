/* Terms for text, things, numbers, times and lists. All their words come from the phrasebook. */
#pragma once

#include "core/read/voice.h"

/* Text that is safe as it stands. */
af_term *af_verbatim(const af_voice *voice, const char *text);
/* Has a value, which prints nothing, only if `holds`: for "[ by accident{accident}]". */
af_term *af_flag(const af_voice *voice, bool holds);
/* Quoted and escaped, unless it is a few plain words and the voice does not quote all. */
af_term *af_players_text(const af_voice *voice, const char *text);
/* A name from the definition, with spaces for its underscores. */
af_term *af_designers_name(const af_voice *voice, const char *name);
/* Its label, else the phrase `name.NAME`, else its name. */
af_term *af_name_term(const af_voice *voice, af_name name);

/* "the rose", "40 gold". With 0, it is "something", and has no value. */
af_term *af_thing(const af_voice *voice, af_name name);
/* "the mill". NULL for 0. */
af_term *af_place(const af_voice *voice, af_name name);
/* The world's word for an act or a goal, or else its name. */
af_term *af_word_for(const af_voice *voice, const char *name);
af_term *af_emotion_word(const af_voice *voice, AfEmotion emotion);
/* How a feeling takes a person, as part of a key: "for", "toward", or NULL if it takes none. */
const char *af_aim_of(const af_feeling *feeling);

/* "four", "40". */
af_term *af_number(const af_voice *voice, uint64_t number);
/* In digits, with that many after the point. */
af_term *af_figure(const af_voice *voice, double number, int decimals);
/* The same with two, and always with its sign. */
af_term *af_signed_figure(const af_voice *voice, double number);
af_term *af_percent(const af_voice *voice, double share);
/* "twice". */
af_term *af_times(const af_voice *voice, uint64_t count);

/* To the nearest of its largest unit: "four days". */
af_term *af_span(const af_voice *voice, int64_t span_ms);
/* "just now", "yesterday", "four days ago". */
af_term *af_when(const af_voice *voice, int64_t then_ms);
/* After the last thing told: "later", "the next day", "two weeks later". */
af_term *af_after(const af_voice *voice, int64_t last_ms, int64_t then_ms);

/* "a, b and c". NULL if there are none. */
af_term *af_series(const af_voice *voice, const af_term *const *items, size_t count);
