#include "server/os/tokens.h"

#include <sodium.h>
#include <string.h>

#include "core/base/names.h"
#include "proto/wire/check.h"
#include "proto/wire/words.h"

enum {
    TOKENS_MAX = 1024,
    REVOKED_MAX = 16384,
    WORLDS_MAX = 256,
    SECRET_BYTES = 32,
    ENCODING = sodium_base64_VARIANT_URLSAFE_NO_PADDING
};

/* A secret is 256 random bits, so a fast hash is enough. */
static void hash_secret(uint8_t hash[AF_TOKEN_HASH_BYTES], const char *secret)
{
    crypto_generichash(hash, AF_TOKEN_HASH_BYTES, (const uint8_t *)secret, strlen(secret), NULL, 0);
}

static af_token *add(af_tokens *tokens)
{
    af_token *token = af_alloc(sizeof *token);
    AF_PUSH(&tokens->all) = token;
    return token;
}

static void note_revoked(af_tokens *tokens, const uint8_t hash[AF_TOKEN_HASH_BYTES])
{
    af_token_hash *oldest = tokens->revoked.items;
    if (tokens->revoked.count == REVOKED_MAX)
        memmove(oldest, oldest + 1, --tokens->revoked.count * sizeof *oldest);
    af_token_hash revoked;
    memcpy(revoked.bytes, hash, sizeof revoked.bytes);
    AF_PUSH(&tokens->revoked) = revoked;
}

/* Each is its hash and its grant. A revoked one's grant is empty. */
bool af_tokens_decode(af_tokens *tokens, af_reader encoded)
{
    for (af_reader piece; encoded.size;) {
        uint8_t hash[AF_TOKEN_HASH_BYTES];
        if (!af_read(&encoded, hash, sizeof hash) || !af_read_piece(&encoded, &piece))
            return false;
        if (!piece.size) {
            note_revoked(tokens, hash);
            continue;
        }
        af_token *token = add(tokens);
        memcpy(token->hash, hash, sizeof hash);
        if (!(token->grant =
                  af_arena_unpack(&token->arena, &af_token__descriptor, piece.bytes, piece.size)))
            return false;
    }
    return true;
}

bool af_tokens_load(af_tokens *tokens, af_state *state, af_error *error)
{
    af_buffer stored = {0};
    bool ok = af_state_read_tokens(state, &stored, error) &&
              (af_tokens_decode(tokens, (af_reader){stored.bytes, stored.size}) ||
               af_fail(error, AF_CODE_UNAVAILABLE, "%s: a token is damaged; restore a backup",
                       state->database.path));
    af_buffer_free(&stored);
    return ok;
}

void af_tokens_encode(const af_tokens *tokens, af_buffer *out)
{
    AF_EACH (token, &tokens->all) {
        af_buffer_append(out, (*token)->hash, AF_TOKEN_HASH_BYTES);
        size_t piece = af_piece_begin(out);
        af_buffer_pack(out, &(*token)->grant->base);
        af_piece_end(out, piece);
    }
    AF_EACH (hash, &tokens->revoked) {
        af_buffer_append(out, hash->bytes, sizeof hash->bytes);
        af_piece_end(out, af_piece_begin(out));
    }
}

static void destroy(af_token *token)
{
    af_arena_free(&token->arena);
    free(token);
}

void af_tokens_free(af_tokens *tokens)
{
    AF_EACH (token, &tokens->all)
        destroy(*token);
    free(tokens->all.items);
    free(tokens->revoked.items);
}

bool af_tokens_are_needed(const af_tokens *tokens)
{
    return tokens->all.count || tokens->revoked.count;
}

static const AfToken *hashed(const af_tokens *tokens, const uint8_t hash[AF_TOKEN_HASH_BYTES])
{
    const AfToken *grant = NULL;
    AF_EACH (token, &tokens->all)
        if (sodium_memcmp(hash, (*token)->hash, AF_TOKEN_HASH_BYTES) == 0)
            grant = (*token)->grant;
    return grant;
}

const AfToken *af_token_check(const af_tokens *tokens, const char *secret)
{
    uint8_t hash[AF_TOKEN_HASH_BYTES];
    hash_secret(hash, secret);
    return hashed(tokens, hash);
}

static const AfToken *named(const af_tokens *tokens, const char *name)
{
    AF_EACH (token, &tokens->all)
        if (strcmp((*token)->grant->name, name) == 0)
            return (*token)->grant;
    return NULL;
}

static bool is_revoked(const af_tokens *tokens, const uint8_t hash[AF_TOKEN_HASH_BYTES])
{
    AF_EACH (revoked, &tokens->revoked)
        if (memcmp(revoked->bytes, hash, AF_TOKEN_HASH_BYTES) == 0)
            return true;
    return false;
}

void af_tokens_merge(af_tokens *tokens, af_tokens *backup)
{
    /* The folder may be the older of the two. */
    AF_EACH (hash, &backup->revoked) {
        const AfToken *grant = hashed(tokens, hash->bytes);
        if (grant)
            af_token_revoke(tokens, grant);
        else if (!is_revoked(tokens, hash->bytes))
            note_revoked(tokens, hash->bytes);
    }
    AF_EACH (token, &backup->all) {
        if (is_revoked(tokens, (*token)->hash) || named(tokens, (*token)->grant->name))
            destroy(*token);
        else
            AF_PUSH(&tokens->all) = *token;
    }
    backup->all.count = 0;
}

static bool is_master(AfRole role, size_t worlds)
{
    return role == AF_ROLE_ADMIN && !worlds;
}

static bool check_request(const af_tokens *tokens, const AfCreateToken *request, af_error *error)
{
    if (!af_name_check("name", request->name, true, error) ||
        !af_check_range("worlds", (double)request->n_worlds, 0, WORLDS_MAX, error))
        return false;
    for (size_t i = 0; i < request->n_worlds; i++)
        if (!af_name_check("worlds", request->worlds[i], true, error))
            return false;
    if (!request->role)
        return af_fail_at(error, "role", AF_CODE_INVALID,
                          "role is missing; use viewer, game, designer or admin");
    if (named(tokens, request->name))
        return af_fail_at(error, "name", AF_CODE_CONFLICT,
                          "there is a token \"%s\" already; revoke it, or choose another name",
                          request->name);
    if (!tokens->all.count && !is_master(request->role, request->n_worlds))
        return af_fail_at(
            error, "role", AF_CODE_CONFLICT,
            "the first token must be an admin's, for all worlds, or nobody could make the next");
    return tokens->all.count < TOKENS_MAX ||
           af_fail(error, AF_CODE_LIMIT, "the daemon is at its limit of %d tokens; revoke some",
                   TOKENS_MAX);
}

AfToken *af_token_create(af_tokens *tokens, const AfCreateToken *request, int64_t wall_ms,
                         af_arena *arena, af_error *error)
{
    if (!check_request(tokens, request, error))
        return NULL;
    AfToken *shown = AF_NEW(arena, token);
    shown->name = request->name;
    shown->role = request->role;
    shown->n_worlds = request->n_worlds;
    shown->worlds = request->worlds;
    shown->created_unix_ms = wall_ms;
    af_token *token = add(tokens);
    if (!(token->grant = af_arena_clone(&token->arena, &shown->base)) ||
        !af_check_message(&token->grant->base, error)) {
        destroy(tokens->all.items[--tokens->all.count]);
        return NULL;
    }
    uint8_t random[SECRET_BYTES];
    char encoded[sodium_base64_ENCODED_LEN(SECRET_BYTES, ENCODING)];
    randombytes_buf(random, sizeof random);
    shown->secret = af_arena_printf(
        arena, "afd_%s",
        sodium_bin2base64(encoded, sizeof encoded, random, sizeof random, ENCODING));
    hash_secret(token->hash, shown->secret);
    return shown;
}

const AfToken *af_token_revocable(const af_tokens *tokens, const char *name, af_error *error)
{
    const AfToken *grant = named(tokens, name);
    af_speller speller = {.word = name};
    size_t masters = 0;
    AF_EACH (token, &tokens->all) {
        af_speller_offer(&speller, (*token)->grant->name);
        masters +=
            (*token)->grant != grant && is_master((*token)->grant->role, (*token)->grant->n_worlds);
    }
    /* The name is not repeated: it may be a secret, given by mistake. */
    if (!grant)
        af_error_set(error, AF_CODE_NOT_FOUND, "there is no token of that name%s", speller.hint);
    else if (!masters && tokens->all.count > 1)
        af_error_set(error, AF_CODE_CONFLICT,
                     "\"%s\" is the last admin token; make another first, or revoke the rest",
                     name);
    else
        return grant;
    return NULL;
}

void af_token_revoke(af_tokens *tokens, const AfToken *grant)
{
    size_t kept = 0;
    AF_EACH (token, &tokens->all) {
        if ((*token)->grant != grant) {
            tokens->all.items[kept++] = *token;
            continue;
        }
        note_revoked(tokens, (*token)->hash);
        destroy(*token);
    }
    tokens->all.count = kept;
}
