#include "core/read/list/name_search.h"

#include <endian.h>
#include <string.h>

#include "core/world/people/labels.h"
#include "proto/wire/unicode.h"

enum { KEY_UNITS = 2, SOUGHT_BYTES_MAX = 4096 };

af_name_search af_name_search_for(af_world *world, const char *text, af_arena *scratch)
{
    /* A longer one is in no name or label, however it is folded. */
    bool may_match = strlen(text) <= SOUGHT_BYTES_MAX;
    return (af_name_search){world, text, may_match ? af_fold(scratch, text, AF_COMPOSED) : text,
                            scratch};
}

/* Beyond ASCII, folding takes about a unit for each byte. */
static const char *fold(const af_name_search *search, const char *text, af_normal_form form)
{
    search->world->job.budget -= af_is_ascii(text) ? 0 : (int64_t)strlen(text);
    return af_fold(search->scratch, text, form);
}

static bool is_within(const af_name_search *search, const char *text)
{
    return text && strstr(fold(search, text, AF_COMPOSED), search->folded);
}

static bool is_whole(const af_name_search *search, const char *text)
{
    return text && strcmp(fold(search, text, AF_COMPOSED), search->folded) == 0;
}

bool af_name_search_finds(const af_name_search *search, af_name name)
{
    return !*search->text || is_within(search, af_text(search->world, name)) ||
           is_within(search, af_label(search->world, name));
}

typedef enum { SAME_NAME, NAME_IN_OTHER_CASE, SAME_LABEL, IN_PART } closeness;

static closeness closeness_of(const af_name_search *search, const char *name, const char *label)
{
    return !*search->text                    ? IN_PART
           : strcmp(name, search->text) == 0 ? SAME_NAME
           : is_whole(search, name)          ? NAME_IN_OTHER_CASE
           : is_whole(search, label)         ? SAME_LABEL
                                             : IN_PART;
}

/* The bits of a positive double rise with it, and those of a negative one fall. */
static uint8_t *put_rank(uint8_t *at, double rank)
{
    uint64_t bits = 0; /* Also for -0. */
    if (rank != 0)
        memcpy(&bits, &rank, sizeof bits);
    bits = htobe64(rank < 0 ? bits : bits ^ INT64_MAX);
    return mempcpy(at, &bits, sizeof bits);
}

/* A number becomes "0", its length and its digits, so that a shorter one comes first. */
static uint8_t *put_naturally(uint8_t *at, const char *text)
{
    while (*text) {
        if (*text < '0' || *text > '9') {
            *at++ = (uint8_t)*text++;
            continue;
        }
        text += strspn(text, "0");
        size_t digits = strspn(text, "0123456789");
        *at++ = '0';
        *at++ = (uint8_t)digits;
        at = mempcpy(at, text, digits);
        text += digits;
    }
    return at;
}

ProtobufCBinaryData af_sort_key(const af_name_search *search, const char *name, const char *label,
                                double rank)
{
    search->world->job.budget -= KEY_UNITS;
    const char *folded = fold(search, name, AF_DECOMPOSED); /* So that é comes before f. */
    uint8_t *key =
        af_arena_take(search->scratch, sizeof rank + 2 + 3 * strlen(folded) + strlen(name));
    uint8_t *at = put_rank(key, rank);
    *at++ = closeness_of(search, name, label);
    at = put_naturally(at, folded);
    *at++ = 0;
    at = mempcpy(at, name, strlen(name));
    return (ProtobufCBinaryData){(size_t)(at - key), key};
}
