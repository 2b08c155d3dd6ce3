#include "core/prefetch.h"

#include <string.h>

static void fetch_run(const af_world *world, af_lookahead *ahead)
{
    const af_names *names = &world->names;
    size_t count = ahead->end - ahead->start;
    uint32_t hashes[AF_LOOKAHEAD];
    for (size_t i = 0; i < count; i++) {
        const char *text = ahead->subject(ahead->items[ahead->start + i]);
        hashes[i] = text ? af_names_hash(names, text, strlen(text)) : 0;
        af_map_prefetch(&names->by_hash, hashes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ahead->names[i] = af_map_get(&names->by_hash, hashes[i]);
        const af_character *character = af_character_find(world, ahead->names[i]);
        if (character) {
            __builtin_prefetch(af_name_at(names, ahead->names[i]));
            __builtin_prefetch(character);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const af_character *character = af_character_find(world, ahead->names[i]);
        for (size_t at = 0; character && character->count && at <= character->count; at += 2)
            __builtin_prefetch(character->feelings + at);
    }
}

void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index)
{
    if (index >= ahead->end) {
        ahead->start = index;
        ahead->end = AF_LESSER(index + AF_LOOKAHEAD, ahead->count);
        fetch_run(world, ahead);
    }
    world->expected = ahead->names[index - ahead->start];
}
