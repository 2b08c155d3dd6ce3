/* Translates an HTTP request to the protocol's frames, and their replies to its response. It
 * touches nothing but the translation, so it runs on any thread. */
#pragma once

#include <jansson.h>

#include "proto/wire/frame.h"

typedef enum {
    AF_BODY_MESSAGE,
    AF_BODY_STEPS,
    AF_BODY_YAML_STEPS,
    AF_BODY_JSON_FILE,
    AF_BODY_YAML_FILE,
    AF_BODY_SAVE
} af_body_form;

static inline bool af_body_has_steps(af_body_form form)
{
    return form == AF_BODY_STEPS || form == AF_BODY_YAML_STEPS;
}

enum { AF_RAW_SAVE_BYTES_MAX = 48 << 20 }; /* The most that one message carries. */

/* One of a long poll's streams. */
typedef struct {
    uint64_t id;
    char *name;
} af_stream_name;

typedef struct {
    af_arena arena;
    AfRequest hello, request;
    ProtobufCMessage *kind; /* The request's, for the body to fill. */
    af_body_form form;
    af_buffer body;
    af_buffer frames;
    AF_ARRAY(uint32_t) step_of; /* Each event's. */
    size_t event_bytes;
    bool only_checks; /* The steps are not played, */
    json_t *checked;  /* but sent back as this list. */

    af_unframer replies;
    unsigned status; /* 0 until there is a response. */
    const char *type;
    af_buffer text;
    bool is_stream, is_complete;
    bool with_steps; /* Each Recorded also has its events as steps, which the schema lacks. */
    bool as_json;    /* A world file goes out as JSON, in place of YAML. */
    bool converts;   /* The world file in the body is only written out again. */
    uint64_t file_size, file_fetched; /* Of a backup, which passes through `text` in pieces. */

    AfLongPoll *poll;     /* NULL for any other request. It keeps the arena to the end. */
    AfLongPolled *polled; /* Its response, once there is a cursor for that. */
    AF_ARRAY(af_stream_name) stream_names;
} af_translation;

/* Fills `frames`, or else the response. */
void af_translate_request(af_translation *translation);
/* Appends to `text`, and to `frames` if there is more to ask for. */
void af_translate_replies(af_translation *translation);
/* Answers a long poll with the messages so far, even if there are none. */
void af_translate_polled(af_translation *translation);
/* With status 0, the one for its code. */
void af_translate_error(af_translation *translation, unsigned status, const af_error *error);
void af_translation_free(af_translation *translation);
