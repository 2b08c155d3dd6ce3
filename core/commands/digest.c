#include "core/commands/digest.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "core/commands/cast/parcel.h"
#include "core/world/absences.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/travel/guests.h"

enum { UNITS_PER_ITEM = 4 };

typedef struct {
    const af_world *world;
    af_buffer item;
    uint64_t high, low;
} digest;

#define ADD(d, value) af_buffer_append(&(d)->item, &(value), sizeof(value))

static void add_name(digest *d, af_name name)
{
    const char *text = af_text(d->world, name);
    af_buffer_append(&d->item, text, strlen(text) + 1);
}

static void end_item(digest *d, af_record_kind kind)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(d->item.bytes, d->item.size, kind);
    d->high += hash.high64;
    d->low += hash.low64;
    d->item.size = 0;
}

static void add_character(digest *d, af_name name)
{
    const af_character *character = af_character_find(d->world, name);
    const af_overrides *overrides = af_overrides_at(d->world, character->overrides);
    add_name(d, name);
    ADD(d, character->traits);
    ADD(d, character->mood);
    ADD(d, character->next_step_ms);
    ADD(d, character->spawned);
    ADD(d, character->condition);
    af_piece_append(&d->item, overrides->bytes, overrides->size);
    af_parcel_append_life(d->world, name, 0, &d->item);
    end_item(d, AF_RECORD_CHARACTERS);
}

static void add_parties(digest *d, const af_parties *parties)
{
    if (!parties)
        return;
    ADD(d, parties->alleged);
    for (af_part part = 0; part < AF_PARTS; part++) {
        AF_EACH (name, &parties->names[part])
            add_name(d, *name);
        add_name(d, 0);
    }
}

static void add_clock(digest *d, const af_header *header)
{
    ADD(d, header->scale);
    ADD(d, header->paused);
    ADD(d, header->expires_ms);
    if (af_clock_rate(header) == 0)
        ADD(d, header->now_ms);
    end_item(d, AF_RECORD_HEADER);
}

char *af_digest(af_world *world, af_arena *arena)
{
    size_t items = world->definition->authored.size / 1024 + world->derived.traces;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        items += world->records.tables[kind]->count;
    if (!af_afford(world, (int64_t)items * UNITS_PER_ITEM))
        return NULL;
    digest d = {.world = world};
    add_clock(&d, &world->header);
    af_buffer_append(&d.item, world->definition->authored.bytes, world->definition->authored.size);
    end_item(&d, AF_RECORD_DEFINITION);
    AF_EACH_ID (name, &world->characters)
        add_character(&d, name);
    AF_EACH_ID (id, &world->memberships) {
        const af_membership *membership = af_membership_at(world, id);
        add_name(&d, membership->group);
        add_name(&d, membership->member);
        uint32_t place = membership->place | (uint32_t)membership->is_implied << 31;
        ADD(&d, place);
        end_item(&d, AF_RECORD_MEMBERSHIPS);
    }
    AF_EACH_ID (id, &world->deed_ids) {
        add_name(&d, id);
        add_name(&d, af_deed_id_find(world, id)->act);
        add_name(&d, af_deed_id_find(world, id)->actor);
        add_parties(&d, af_deed_id_find(world, id)->parties);
        end_item(&d, AF_RECORD_DEED_IDS);
    }
    AF_EACH_ID (owner, &world->notes) {
        if (af_is_book_page(world, owner))
            continue;
        add_name(&d, owner);
        af_parcel_append_notes(world, owner, 0, &d.item);
        end_item(&d, AF_RECORD_NOTES);
    }
    AF_EACH_ID (id, &world->absences) {
        af_absences_type.encode(world, af_table_at(&world->absences, id), &d.item);
        end_item(&d, AF_RECORD_ABSENCES);
    }
    AF_EACH_ID (id, &world->timers.table) {
        af_timer timer = *(af_timer *)af_table_at(&world->timers.table, id);
        add_name(&d, timer.subject);
        timer.subject = 0;
        ADD(&d, timer);
        end_item(&d, AF_RECORD_TIMERS);
    }
    af_buffer_free(&d.item);
    return af_arena_printf(arena, "%016" PRIx64 "%016" PRIx64, d.high, d.low);
}
