#include "proto/wire/lookalikes.h"

#include <string.h>

#include "proto/wire/buffer.h"

#define SPACE AF_LIKE_BLANK, "a no-break space; use a plain one"
#define INVISIBLE AF_LIKE_BLANK, "an invisible character; remove it"
#define QUOTE AF_LIKE_QUOTE, "a curly quote; use a straight one"
#define DASH AF_LIKE_DASH, "a typographic dash or bullet; use a plain -"

static const af_lookalike lookalikes[] = {
    {"\u00a0", SPACE}, {"\u202f", SPACE}, {"\u200b", INVISIBLE}, {"\ufeff", INVISIBLE},
    {"\u2018", QUOTE}, {"\u2019", QUOTE}, {"\u201a", QUOTE},     {"\u201c", QUOTE},
    {"\u201d", QUOTE}, {"\u201e", QUOTE}, {"\u2013", DASH},      {"\u2014", DASH},
    {"\u2212", DASH},  {"\u2022", DASH},
};

const af_lookalike *af_lookalike_at(const char *text)
{
    for (size_t i = 0; *text & 0x80 && i < AF_COUNT(lookalikes); i++)
        if (strncmp(text, lookalikes[i].text, strlen(lookalikes[i].text)) == 0)
            return &lookalikes[i];
    return NULL;
}

static const af_lookalike *at_end(const char *text)
{
    const char *last = text + strlen(text);
    while (last > text && (*--last & 0xc0) == 0x80)
        ;
    return af_lookalike_at(last);
}

const af_lookalike *af_lookalike_within(const char *text)
{
    while (*text && !af_lookalike_at(text))
        text++;
    return af_lookalike_at(text);
}

const af_lookalike *af_lookalike_around(const char *text)
{
    const af_lookalike *first = af_lookalike_at(text), *last = at_end(text);
    if (last && last->like == AF_LIKE_BLANK)
        return last;
    return first && (first->like == AF_LIKE_BLANK ||
                     (first->like == AF_LIKE_QUOTE && last && last->like == AF_LIKE_QUOTE))
               ? first
               : NULL;
}
