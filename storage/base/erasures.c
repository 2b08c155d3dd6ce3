#include "storage/base/erasures.h"

#include <sodium.h>
#include <string.h>

#include "proto/wire/limits.h"
#include "proto/wire/words.h"
#include "storage/base/format.h"

static void hash_name(uint8_t hash[AF_ERASURE_HASH_BYTES], const char *name)
{
    crypto_generichash(hash, AF_ERASURE_HASH_BYTES, (const uint8_t *)name, strlen(name), NULL, 0);
}

void af_erasures_add(af_erasures *erasures, af_erasure entry)
{
    entry.worlds = af_copy_text(entry.worlds);
    AF_PUSH(erasures) = entry;
}

void af_erasures_add_since(af_erasures *erasures, const af_erasures *more, int64_t since_wall_ms)
{
    AF_EACH (entry, more)
        if (entry->wall_ms >= since_wall_ms)
            af_erasures_add(erasures, *entry);
}

void af_erasures_add_events(af_erasures *erasures, AfEvent *const *events, size_t count,
                            const AfPublished *answer, const char *worlds, int64_t wall_ms)
{
    for (size_t i = 0, refusal = 0; i < count; i++) {
        if (answer && refusal < answer->n_refusals && answer->refusals[refusal]->event == i) {
            refusal++;
        } else if (events[i]->kind_case == AF_EVENT__KIND_ERASE) {
            af_erasure entry = {.wall_ms = wall_ms, .worlds = (char *)worlds};
            hash_name(entry.hash, events[i]->erase);
            af_erasures_add(erasures, entry);
        }
    }
}

void af_erasures_add_command(af_erasures *erasures, const AfRequest *request, const AfReply *answer,
                             const char *world, int64_t wall_ms)
{
    if (answer->kind_case != AF_REPLY__KIND_PUBLISHED)
        return;
    if (request->kind_case == AF_REQUEST__KIND_PUBLISH)
        af_erasures_add_events(erasures, request->publish->events, request->publish->n_events,
                               answer->published, world, wall_ms);
    if (request->kind_case != AF_REQUEST__KIND_TRANSFER ||
        request->transfer->stage_case != AF_TRANSFER__STAGE_AMENDS)
        return;
    const AfAmends *amends = request->transfer->amends;
    if (amends->whole && amends->permitted)
        af_erasures_add_events(erasures, amends->events, amends->n_events, NULL, world, wall_ms);
}

int64_t af_erasure_checksum(const af_erasure *entry)
{
    return af_checksum(af_checksum(entry->wall_ms, (af_reader){entry->hash, sizeof entry->hash}),
                       (af_reader){(const uint8_t *)entry->worlds, strlen(entry->worlds)});
}

bool af_erasures_add_row(af_erasures *erasures, af_reader hash, af_reader worlds, int64_t wall_ms,
                         int64_t checksum)
{
    char text[AF_NAME_BYTES_MAX + 1] = "";
    af_erasure entry = {.wall_ms = wall_ms, .worlds = text};
    bool is_sound =
        worlds.size && worlds.size < sizeof text && af_read(&worlds, text, worlds.size) &&
        af_read(&hash, entry.hash, sizeof entry.hash) && af_erasure_checksum(&entry) == checksum;
    if (is_sound)
        af_erasures_add(erasures, entry);
    return is_sound;
}

typedef struct {
    const af_erasure *entry;
    char *name;
} match;

typedef struct {
    const af_erasures *erasures;
    af_map unmatched; /* Their places, from 1, by the first bytes of their hashes. */
    AF_ARRAY(match) matches;
    af_arena arena;
} search;

static uint32_t key_of(const uint8_t hash[AF_ERASURE_HASH_BYTES])
{
    uint32_t key;
    memcpy(&key, hash, sizeof key);
    return key;
}

static void look_up(void *context, const char *name)
{
    search *s = context;
    uint8_t hash[AF_ERASURE_HASH_BYTES];
    hash_name(hash, name);
    for (const af_slot *slot = NULL; (slot = af_map_find(&s->unmatched, key_of(hash), slot));) {
        const af_erasure *entry = &s->erasures->items[slot->value - 1];
        if (memcmp(entry->hash, hash, sizeof hash) != 0)
            continue;
        AF_PUSH(&s->matches) = (match){entry, af_arena_text(&s->arena, name)};
        af_map_remove(&s->unmatched, slot->key, slot->value);
        slot = NULL; /* The others have moved. */
    }
}

/* The outcome must not depend on the ids of names. */
static int compare_matches(const void *a, const void *b)
{
    const match *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->entry->worlds, second->entry->worlds);
}

size_t af_erasures_apply(const af_erasures *erasures, af_world *world, const char *former_name,
                         int64_t taken_wall_ms)
{
    search s = {.erasures = erasures};
    for (size_t i = 0; i < erasures->count; i++)
        if (erasures->items[i].wall_ms >= taken_wall_ms)
            af_map_add(&s.unmatched, key_of(erasures->items[i].hash), i + 1);
    if (s.unmatched.count)
        af_world_visit_names(world, look_up, &s);
    AF_SORT(&s.matches, compare_matches);

    char **sources;
    size_t n_sources = af_world_sources(world, &s.arena, &sources), count = 0;
    const char *counted = "";
    AF_EACH (found, &s.matches) {
        const char *worlds = found->entry->worlds;
        bool is_whole = af_pattern_matches(worlds, af_world_name_of(world)) ||
                        af_pattern_matches(worlds, former_name);
        for (size_t i = 0; i < n_sources; i++)
            is_whole |= af_pattern_matches(worlds, sources[i]);
        if (af_world_repeat_erase(world, found->name, is_whole ? NULL : worlds)) {
            count += strcmp(counted, found->name) != 0;
            counted = found->name;
        }
    }
    af_map_free(&s.unmatched);
    free(s.matches.items);
    af_arena_free(&s.arena);
    return count;
}

void af_erasures_free(af_erasures *erasures)
{
    AF_EACH (entry, erasures)
        free(entry->worlds);
    free(erasures->items);
    *erasures = (af_erasures){0};
}
