/* Keeps the tokens that the daemon knows, and encodes them for storage. Only a hash of each secret
 * is kept. Once there has been a token, one is always needed. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "storage/folder/state.h"

enum { AF_TOKEN_HASH_BYTES = 32 };

typedef struct {
    uint8_t hash[AF_TOKEN_HASH_BYTES];
    AfToken *grant;
    af_arena arena;
} af_token;

typedef struct {
    uint8_t bytes[AF_TOKEN_HASH_BYTES];
} af_token_hash;

typedef struct {
    AF_ARRAY(af_token *) all;
    /* Oldest first. They keep the daemon shut, and a backup from bringing their tokens back. */
    AF_ARRAY(af_token_hash) revoked;
    bool changed; /* Since they were last handed to a checkpoint. */
} af_tokens;

bool af_tokens_decode(af_tokens *tokens, af_reader encoded);
bool af_tokens_load(af_tokens *tokens, af_state *state, af_error *error);
void af_tokens_encode(const af_tokens *tokens, af_buffer *out);
void af_tokens_free(af_tokens *tokens);

/* True from the first token on, even once all are revoked. */
bool af_tokens_are_needed(const af_tokens *tokens);
/* Moves in those of a backup, but for any that has been revoked or whose name is taken. */
void af_tokens_merge(af_tokens *tokens, af_tokens *backup);

/* NULL if the secret is no token's. Takes the same time whichever it is. */
const AfToken *af_token_check(const af_tokens *tokens, const char *secret);
/* With its secret, in the arena. */
AfToken *af_token_create(af_tokens *tokens, const AfCreateToken *request, int64_t wall_ms,
                         af_arena *arena, af_error *error);
/* The token of that name, if it may be revoked. */
const AfToken *af_token_revocable(const af_tokens *tokens, const char *name, af_error *error);
void af_token_revoke(af_tokens *tokens, const AfToken *grant);
